"""What is asked before something that cannot be undone, and which game a command means."""

from tgbot.domain.callback_data import CallbackKind, Consent, Going, Way
from tgbot.domain.notices import NoticeKind
from tgbot.domain.views import types as views
from tgbot.screens.buttons import by_hand_button, dangerous, game_button, pace_button, primary, rows
from tgbot.screens.headings import game_name, heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Screen, escape, lines, paragraphs
from tgbot.screens.shout import about_to_shout
from tgbot.screens.times import how_it_goes

_MOST_GAMES_LISTED = 8


def end(view: views.EndQuestion, locale: Locale) -> Screen:
    text = locale.gettext(
        "<b>End game {number}?</b>\nNobody wins, and it cannot be resumed. "
        "Streaks stay as they are.",
        number=view.ref.game,
    )
    if view.winner:
        text = lines(text.partition("\n")[0], about_to_shout(view.winner, locale))
    if view.by_typing:
        text = paragraphs(text, typed_answers(locale, _example("end", "yes", view.ref, locale)))
    confirm = dangerous(game_button(locale.gettext("🏁 End the game"), view.ref, CallbackKind.END))
    return Screen(text, [[confirm, _keep(view.ref, locale)]])


def kick(view: views.KickQuestion, locale: Locale) -> Screen:
    text = locale.gettext(
        "<b>Remove whom from game {number}?</b>\nThey cannot join it again.", number=view.ref.game
    )
    if view.by_typing:
        examples = [
            f"{_example('kick', n, view.ref, locale)} · {escape(name)}"
            for _, name, n in view.players
        ]
        if view.is_dealt:
            examples.append(
                locale.gettext(
                    "Add {word} to hand the seat to a computer.", word=f"<code>{Way.HAND_ON}</code>"
                )
            )
        text = paragraphs(text, typed_answers(locale, *examples))
    kind = CallbackKind.CHOOSE_KICK if view.is_dealt else CallbackKind.KICK
    players = [
        game_button(f"🚪 {name}", view.ref, kind, str(user)) for user, name, _ in view.players
    ]
    nobody = game_button(locale.gettext("Nobody"), view.ref, CallbackKind.KEEP)
    return Screen(text, [*rows(players, 2), [nobody]])


def leave(view: views.LeaveQuestion, locale: Locale) -> Screen:
    ref, name = view.ref, escape(view.name)
    if view.by_host:
        question = locale.gettext(
            "<b>Remove {name} from game {number}?</b>", name=name, number=ref.game
        )
        kind, stay = CallbackKind.KICK, _keep(ref, locale)
        for_good = locale.gettext("🚪 Remove for good")
        hand_on = locale.gettext("🤖 Hand the seat on")
    else:
        question = locale.gettext(
            "<b>{name}, leave game {number}?</b>\nIt counts as a loss.", name=name, number=ref.game
        )
        if not view.is_loss:
            question = question.partition("\n")[0]
        kind = CallbackKind.QUIT
        stay = game_button(
            locale.gettext("Keep playing"), ref, kind, str(Going(view.user, Way.STAY))
        )
        for_good = locale.gettext("🚪 Leave for good")
        hand_on = locale.gettext("🤖 Hand my seat on")
    keyboard = [
        [dangerous(game_button(for_good, ref, kind, str(Going(view.user, Way.FOR_GOOD))))],
        [stay],
    ]
    if view.can_hand_on:
        question = lines(
            question,
            locale.gettext("A seat that is handed on keeps its cards, and a computer plays it."),
        )
        keyboard.insert(0, [game_button(hand_on, ref, kind, str(Going(view.user, Way.HAND_ON)))])
    return Screen(question, keyboard)


def change_pace(view: views.PaceQuestion, locale: Locale) -> Screen:
    ref, pace, drags = view.ref, view.pace, ""
    question = locale.gettext("<b>Continue game {number} as a slow game?</b>", number=ref.game)
    if pace.brisk:
        question = locale.gettext("<b>Continue game {number} as a brisk game?</b>", number=ref.game)
    if view.days:
        taken = locale.plural(
            "🐢 It has taken {n} day so far.", "🐢 It has taken {n} days so far.", view.days
        )
        drags = lines(heading(ref, locale), taken)
    text = paragraphs(drags, lines(question, how_it_goes(pace, locale)))
    confirm = pace_button(ref, locale, is_live=not pace.brisk, consent=Consent.YES)
    return Screen(text, [[primary(confirm), _keep(ref, locale)]])


def sped_up(view: views.SpedUp, locale: Locale) -> Screen:
    news = lines(locale.gettext(NoticeKind.SPED_UP.value), heading(view.ref, locale))
    return Screen(
        paragraphs(news, how_it_goes(view.pace, locale)), [[by_hand_button(view.ref, locale)]]
    )


def which_game(view: views.WhichGame, locale: Locale) -> Screen:
    games = view.games[:_MOST_GAMES_LISTED]
    whole = locale.gettext("🏆 Tournament")
    listed = [
        whole if g.is_tournament else lines(heading(g.ref, locale), escape(", ".join(g.names)))
        for g in games
    ]
    text = paragraphs(locale.gettext("<b>Which game?</b>"), *listed)
    if view.by_typing:
        examples = [_example(view.command, "", game.ref, locale) for game in games]
        text = paragraphs(text, typed_answers(locale, *examples))
    keyboard = [
        [
            game_button(
                whole if g.is_tournament else game_name(g.ref, locale),
                g.ref,
                CallbackKind.COMMAND,
                view.command,
            )
        ]
        for g in games
    ]
    return Screen(text, keyboard)


def about_a_tournament(view: views.TournamentQuestion, locale: Locale) -> Screen:
    ref, keep = view.ref, _keep(view.ref, locale)
    if view.asking is views.Asking.LEAVE:
        [(user, name)] = view.people
        text = locale.gettext(
            "<b>{name}, leave the tournament?</b>\nYou cannot come back.", name=escape(name)
        )
        go = game_button(
            locale.gettext("🚪 Leave for good"), ref, CallbackKind.QUIT, str(Going(user))
        )
        stay = game_button(keep["text"], ref, CallbackKind.QUIT, str(Going(user, Way.STAY)))
        return Screen(text, [[dangerous(go)], [stay]])
    if view.asking is views.Asking.END:
        text = locale.gettext("<b>End the tournament?</b>\nNobody wins it, and its games end too.")
        confirm = game_button(locale.gettext("🏁 End the tournament"), ref, CallbackKind.END)
        keyboard, example = [[dangerous(confirm)], [keep]], _example("end", "yes", ref, locale)
    else:
        text = locale.gettext(
            "<b>Remove whom from the tournament?</b>\nThey cannot come back. To search, type part "
            "of a name after {kick}",
            kick=locale.command("kick"),
        )
        people = [game_button(f"🚪 {n}", ref, CallbackKind.KICK, str(u)) for u, n in view.people]
        keyboard = [*rows(people, 2), [keep | {"text": locale.gettext("Nobody")}]]
        example = _example("kick", f"{escape(view.people[0][1])} yes", ref, locale)
    return Screen(paragraphs(text, typed_answers(locale, example) * view.by_typing), keyboard)


def _keep(ref: views.GameRef, locale: Locale) -> Button:
    return game_button(locale.gettext("Keep playing"), ref, CallbackKind.KEEP)


def typed_answers(locale: Locale, *examples: str) -> str:
    return lines(locale.gettext("An anonymous admin answers by typing:"), *examples)


def _example(command: str, argument: object, ref: views.GameRef, locale: Locale) -> str:
    typed = " ".join(f"{locale.command(command)} #{ref.game} {argument}".split())
    return f"<code>{typed}</code>"
