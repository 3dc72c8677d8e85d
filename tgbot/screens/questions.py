"""What the host is asked before ending a game or removing a player."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import EndQuestion, KickQuestion
from tgbot.screens.buttons import dangerous, game_button, rows
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, escape, lines, paragraphs


def end(view: EndQuestion, locale: Locale) -> Screen:
    text = locale.gettext(
        "<b>End game {number}?</b>\nNobody wins, and it cannot be resumed. "
        "Streaks stay as they are.",
        number=view.ref.game,
    )
    if view.by_typing:
        text = paragraphs(text, typed_answers(locale, _example("end", "yes", locale)))
    confirm = dangerous(game_button(locale.gettext("🏁 End the game"), view.ref, CallbackKind.END))
    return Screen(
        text, [[confirm, game_button(locale.gettext("Keep playing"), view.ref, CallbackKind.KEEP)]]
    )


def kick(view: KickQuestion, locale: Locale) -> Screen:
    text = locale.gettext(
        "<b>Remove whom from game {number}?</b>\nAfter the deal, they cannot join it again.",
        number=view.ref.game,
    )
    if view.by_typing:
        examples = [
            f"{_example('kick', n, locale)} · {escape(name)}" for _, name, n in view.players
        ]
        text = paragraphs(text, typed_answers(locale, *examples))
    players = [
        game_button(f"🚪 {name}", view.ref, CallbackKind.KICK, str(user))
        for user, name, _ in view.players
    ]
    return Screen(
        text,
        [*rows(players, 2), [game_button(locale.gettext("Nobody"), view.ref, CallbackKind.KEEP)]],
    )


def typed_answers(locale: Locale, *examples: str) -> str:
    return lines(locale.gettext("An anonymous admin answers by typing:"), *examples)


def _example(command: str, argument: object, locale: Locale) -> str:
    return f"<code>{locale.command(command)} {argument}</code>"
