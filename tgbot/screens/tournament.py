"""A tournament's card, its news and its champion."""

from collections.abc import Sequence

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.table.state import FINAL, Ending
from tgbot.domain.tournament.state import MOST_ROUNDS
from tgbot.domain.views import types as views
from tgbot.languages import phrase
from tgbot.screens import buttons
from tgbot.screens.headings import place, round_name
from tgbot.screens.lobby import waiting_for
from tgbot.screens.locales import Locale
from tgbot.screens.picture import Podium
from tgbot.screens.questions import typed_answers
from tgbot.screens.screen import (
    Button,
    Photo,
    Screen,
    bold,
    escape,
    folded,
    length,
    lines,
    paragraphs,
)
from tgbot.screens.times import about, deadline, how_it_goes, pace_name, when

_ROOM_FOR_NAMES = 3000  # of 4,096. Only the longest of names leave anyone out
_TABLES_WITH_NAMES, _AWAITED_NAMED = 6, 5
_SCORING = phrase(
    "A win is 1 point at any table. Ties go by opponents’ points, and then by letters held at the "
    "games’ ends. The best four who are not on holiday play the final."
)
_ENDINGS = {
    Ending.CANCELLED: NoticeKind.TOURNAMENT_ENDED.value,
    Ending.DESERTED: NoticeKind.TOO_FEW_ENTRANTS.value,
    Ending.IDLE: phrase("💤 Nobody started the tournament, so I closed it."),
}


def sign_up(view: views.SignUpView, locale: Locale) -> Screen:
    ref, setup = view.ref, view.setup
    awaited = [each.name for each in view.entrants if each.awaited][:_AWAITED_NAMED]
    names = [
        ("⏳" if each.awaited else "✅") + "\N{NO-BREAK SPACE}" + escape(each.name)
        for each in view.entrants
    ]
    text = paragraphs(
        lines(
            _title(locale),
            locale.gettext("Be the first to spell {word} in one colour.", word=setup.variant.word),
            locale.plural("{n} round and a final", "{n} rounds and a final", view.rounds),
            f"{pace_name(setup.pace, locale)}: {about(view.length, setup.pace, locale)}",
            how_it_goes(setup.pace, locale),
            _starts(view.starts_at, locale) if view.starts_at else "",
            locale.gettext("🕗 It starts by itself, once the host has said by whose clock.")
            * view.awaits_zone,
        ),
        lines(
            locale.gettext("<b>Signed up: {n}</b> · it takes 5 to 100", n=len(names)),
            locale.in_a_row(_as_many_as_fit(names, _ROOM_FOR_NAMES - 500, locale)),
            locale.gettext("Opened by {name}, the host", name=escape(view.host)) * bool(view.host),
        ),
        waiting_for(awaited, locale),
        ""
        if view.host
        else typed_answers(locale, f"<code>{locale.command('tournament')} start</code>"),
        f"<i>{locale.gettext(_SCORING)}</i>",
    )

    def button(label: str, kind: CallbackKind, value: str = "") -> Button:
        return buttons.game_button(label, ref, kind, value)

    rounds = locale.gettext("Rounds: {n}", n=view.rounds)
    keyboard = [
        [
            buttons.primary(button(locale.gettext("✍️ Sign up"), CallbackKind.SIGN_UP)),
            button(locale.gettext("🚪 Leave"), CallbackKind.LEAVE),
        ],
        buttons.pace_choices(ref, setup.pace, locale),
        [
            buttons.variant_button(ref, setup.variant, locale),
            button(rounds, CallbackKind.ROUNDS, str(view.rounds % MOST_ROUNDS + 1)),
        ],
        [buttons.private_chat_button("join", locale)] * bool(awaited)
        + [button(locale.gettext("▶️ Start now"), CallbackKind.START)],
    ]
    return Screen(text, keyboard)


def standings(view: views.StandingsView, locale: Locale) -> Screen:
    tables = lines(*[_table(table, len(view.tables), locale) for table in view.tables])
    rows = [
        f"{number}. {escape(row.name)}{' 🏖' * row.away}{' 🔕' * row.awaited} · {row.wins}"
        for number, row in enumerate(view.ranked, start=1)
    ]
    listed = lines(*_as_many_as_fit(rows, _ROOM_FOR_NAMES - length(tables), locale))
    text = paragraphs(
        lines(_title(locale), _status(view, locale)),
        tables,
        lines(locale.gettext("<b>Points</b>"), folded(listed)) if rows else "",
        f"<i>{locale.gettext(_SCORING)}</i>" if rows else "",
    )
    if view.ending:
        return Screen(text, buttons.ways_to_start(locale) if view.ending is Ending.DESERTED else [])
    looks = [
        buttons.game_button(f"👁 {game}", view.ref._replace(game=game), CallbackKind.PICTURE)
        for game, _, _, is_open in view.tables
        if is_open and view.ref.round != FINAL
    ]
    last = [buttons.resume_button(view.ref, locale)] * view.is_paused
    last += [_return_button(view.ref, locale)] * any(row.away for row in view.ranked)
    return Screen(text, [*buttons.rows(looks, 4), *buttons.rows(last, 1)])


def _status(view: views.StandingsView, locale: Locale) -> str:
    if view.ending:
        return (
            _wins(view.champion, locale) if view.champion else locale.gettext(_ENDINGS[view.ending])
        )
    number = view.ref.round or FINAL
    stage = bold(round_name(number, locale))
    stage += "" if number == FINAL else f" · {locale.ltr(f'{number}/{view.rounds}')}"
    if view.is_paused:
        return lines(stage, locale.gettext("⏸ Paused"))
    if view.until is None:
        return lines(
            stage, locale.gettext("🤖 Time is up, so the autopilot is finishing the games.")
        )
    if view.is_break:
        return lines(stage, _starts(view.until, locale))
    then = locale.gettext("Then the autopilot finishes any game that is left.")
    return lines(stage, deadline(view.until, locale, countdown=False), then)


def _table(table: views.MatchView, tables: int, locale: Locale) -> str:
    """Its number is the game's, as on its players' messages and on its button."""
    if table.is_open:
        names = locale.in_a_row(map(escape, table.names)) if tables <= _TABLES_WITH_NAMES else ""
        state = f"▶️ {names}".strip()
    else:
        state = f"🏆 {escape(table.winner)}" if table.winner else "🏁"
    return f"🃏 {table.game} {state}"


def news(view: views.TournamentNews, locale: Locale) -> Screen:
    if view.news is views.News.ROUND_OVER:
        over = locale.gettext("🏁 <b>Round {number} is over.</b>", number=view.ref.round)
        winners = locale.in_a_row(f"🏆 {escape(name)}" for name in view.winners)
        return Screen(lines(over, winners), [])
    title = f"{_title(locale)} · {escape(place(view.ref, locale))}"
    if view.news is views.News.SOON:
        return Screen(lines(title, _starts(view.at, locale)), [])
    if view.news is views.News.NO_FINAL:
        text = locale.gettext(
            "🏖 To play in the final, turn your autopilot off before this round ends."
        )
        autopilot = buttons.chat_button(
            locale.gettext("🤖 Autopilot"), CallbackKind.SEND, views.Page.AUTOPILOT
        )
        return Screen(lines(title, text), [[autopilot]])
    text = locale.gettext("🏖 You missed your turns, so you sit out the rounds until you return.")
    return Screen(lines(title, text), [[buttons.primary(_return_button(view.ref, locale))]])


def champion(view: views.ChampionView, locale: Locale) -> Screen:
    first, *others = view.podium
    medals = [f"{medal} {escape(name)}" for medal, name in zip("🥈🥉", others, strict=False)]
    text = lines(_wins(first, locale), *medals)
    podium = Podium(view.podium, locale.gettext("wins the tournament"), locale.bot)
    stats = buttons.chat_button(locale.gettext("📊 Stats"), CallbackKind.SEND, views.Page.STATS)
    return Screen(text, [[stats]], Photo(podium, text))


def _title(locale: Locale) -> str:
    return bold(locale.gettext("🏆 Tournament"))


def _wins(name: str, locale: Locale) -> str:
    # Translators: follows the champion's name.
    return f"🏆 {bold(escape(name))} " + locale.gettext("wins the tournament")


def _starts(at: int, locale: Locale) -> str:
    return locale.gettext("🕗 Starts: {when}", when=when(at, locale))


def _return_button(ref: views.GameRef, locale: Locale) -> Button:
    return buttons.game_button(locale.gettext("👋 I’m here again"), ref, CallbackKind.SIGN_UP)


def _as_many_as_fit(parts: Sequence[str], room: int, locale: Locale) -> list[str]:
    kept = list(parts)
    while length("  · ".join(kept)) > room:
        kept.pop()
    left_out = len(parts) - len(kept)
    return [*kept, locale.gettext("…and {number} more", number=left_out)] if left_out else kept
