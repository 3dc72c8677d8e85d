"""The end of a game: its result, and what stays of its other messages."""

from engine.titles import Title
from tgbot.domain.addresses import WITH_FRIENDS, Venue
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.table.state import Ending
from tgbot.domain.views.types import ClosedView, Feat, FeatKind, GameRef, Page, ResultView, Win
from tgbot.languages import phrase
from tgbot.screens.buttons import chat_button, game_button, invite_button, primary
from tgbot.screens.cards import in_a_line
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.picture import Trophy
from tgbot.screens.screen import Button, Photo, Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator

_FEATS = {
    FeatKind.DREW_LAST: phrase("🃏 The last letter came off the pile"),
    FeatKind.TOOK_LAST: phrase("🎭 The last letter came from a rival’s hand"),
    FeatKind.PICKED_UP_LAST: phrase("♻️ The last letter came off the discards"),
}

_ROOM_FOR_THE_STORY = 3000
_LAST_TURNS_TOLD = 4
_TITLES = {
    Title.EXCELLENT: phrase("Excellent Cheater"),
    Title.ULTIMATE: phrase("Ultimate Cheater"),
    Title.INFINITE: phrase("Infinite Cheater"),
    Title.INCREDIBLE: phrase("Incredible Cheater"),
}
_ENDINGS = {
    Ending.WON: phrase("🏁 The game is over."),
    Ending.WALKOVER: phrase("🏁 Only one player was left, and wins."),
    Ending.DESERTED: phrase("🏁 Too few players were left, so the game ended without a winner."),
    Ending.CANCELLED: phrase("🏁 The game was called off."),
    Ending.IDLE: phrase("💤 Nobody played for a long time, so I closed the game."),
}


def title_name(title: Title, locale: Locale) -> str:
    return locale.gettext(_TITLES[title]) if title else ""


def streak_length(wins: int, locale: Locale) -> str:
    return locale.plural("🔥 {n} win", "🔥 {n} wins in a row", wins)


def how_it_ended(ending: Ending, locale: Locale) -> str:
    return locale.gettext(_ENDINGS[ending])


def closed(view: ClosedView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    last_turns = sorted(view.turns)[-_LAST_TURNS_TOLD:]
    if view.ending:
        status = how_it_ended(view.ending, locale)
    elif view.removed:
        status = locale.gettext("🚪 The host or an admin removed you from this game.")
    else:
        status = locale.gettext("👋 You are no longer in this game.")
    story = quoted(narrator.tell_all(last_turns, _ROOM_FOR_THE_STORY))
    # Where there is no group, the result follows in this chat and has these buttons.
    is_last_word = view.turns and view.ref.has_board
    keyboard = [[*_rematch(view.ref, locale), _replay(view.ref, locale)]] if is_last_word else []
    return Screen(paragraphs(heading(view.ref, locale), story, status), keyboard)


def result(view: ResultView, locale: Locale) -> Screen:
    buttons = _rematch(view.ref, locale)
    if view.was_dealt and not locale.in_group:
        buttons.append(_replay(view.ref, locale))
    elif (
        view.ref.venue in WITH_FRIENDS and not locale.in_group
    ):  # nothing is kept of who sat in a lobby
        buttons = [invite_button(locale)]
    if not (win := view.win):
        winner = f"🏆 {bold(escape(view.winner))}" if view.winner else ""
        text = lines(heading(view.ref, locale), how_it_ended(view.ending, locale), winner)
        return Screen(text, [buttons] if buttons else [])
    title = title_name(win.title, locale)
    text = paragraphs(
        lines(
            f"🏆 {bold(escape(view.names[win.seat]))} {_headline(win, locale)}",
            in_a_line(win.variant.words[win.colour], locale),
            streak_length(win.streak, locale) if win.streak > 1 else "",
            f"👑 {bold(title)}" if title else "",
        ),
        lines(*[_feat(feat, escape(view.names[feat.seat]), locale) for feat in win.feats]),
        heading(view.ref, locale),
    )
    trophy = Trophy(
        colour=win.colour,
        winner=win.seat,
        names=view.names,
        progress=win.progress,
        headline=_headline(win, locale),
        title=title,
        chart_label=locale.gettext("Letters of the word"),
        turn_label=locale.gettext("turn"),
        turns=win.turns,
        variant=win.variant,
        bot=locale.bot,
    )
    if not (locale.in_group and view.ref.venue is Venue.INLINE):  # where no page can be sent
        buttons.append(chat_button(locale.gettext("📊 Stats"), CallbackKind.SEND, Page.STATS))
    return Screen(text, [buttons], Photo(trophy, text))


def _rematch(ref: GameRef, locale: Locale) -> list[Button]:
    """A tournament's game has none."""
    button = primary(game_button(locale.gettext("🔁 Rematch"), ref, CallbackKind.REMATCH))
    return [button] if ref.round is None else []


def _replay(ref: GameRef, locale: Locale) -> Button:
    return game_button(locale.gettext("🎞 Replay"), ref, CallbackKind.REPLAY)


def _feat(feat: Feat, name: str, locale: Locale) -> str:
    n = feat.number
    match feat.kind:
        case FeatKind.TOOK:
            return locale.gettext("🎭 Most cards stolen: {name} ({n})", name=name, n=n)
        case FeatKind.BLOCKED:
            return locale.gettext("🛡 Most attacks blocked: {name} ({n})", name=name, n=n)
        case FeatKind.BUSTED:
            return locale.gettext("💥 Most cards busted: {name} ({n})", name=name, n=n)
        case FeatKind.WAITED:
            return locale.plural(
                "⏳ {name} waited {n} turn for the last letter",
                "⏳ {name} waited {n} turns for the last letter",
                n,
                name=name,
            )
        case FeatKind.CLOSEST:
            return locale.plural(
                "🥈 {name} ended {n} letter short",
                "🥈 {name} ended {n} letters short",
                n,
                name=name,
            )
    return locale.gettext(_FEATS[feat.kind])


def _headline(win: Win, locale: Locale) -> str:
    """Follows the winner's name."""
    if not win.turns:
        return locale.gettext("wins on the deal")
    return locale.plural("wins in {n} turn", "wins in {n} turns", win.turns)
