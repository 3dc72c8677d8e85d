"""What the host is asked before ending a game or removing a player."""

from tgbot.domain.callback_data import Do
from tgbot.domain.views.types import EndQuestion, KickQuestion
from tgbot.screens.buttons import dangerous, game_key, rows
from tgbot.screens.locales import Voice
from tgbot.screens.screen import Screen, escape, lines, paragraphs


def end(view: EndQuestion, voice: Voice) -> Screen:
    text = voice.say(
        "<b>End game {number}?</b>\nNobody wins, and it cannot be resumed. "
        "Streaks stay as they are.",
        number=view.label.game,
    )
    if view.by_typing:
        text = paragraphs(text, typed_answers(voice, _example("end", "yes", voice)))
    confirm = dangerous(game_key(voice.say("🏁 End the game"), view.label, Do.END))
    return Screen(text, [[confirm, game_key(voice.say("Keep playing"), view.label, Do.KEEP)]])


def kick(view: KickQuestion, voice: Voice) -> Screen:
    text = voice.say(
        "<b>Remove whom from game {number}?</b>\nAfter the deal, they cannot join it again.",
        number=view.label.game,
    )
    if view.by_typing:
        examples = [f"{_example('kick', n, voice)} · {escape(name)}" for _, name, n in view.players]
        text = paragraphs(text, typed_answers(voice, *examples))
    players = [
        game_key(f"🚪 {name}", view.label, Do.KICK, str(user)) for user, name, _ in view.players
    ]
    return Screen(text, [*rows(players, 2), [game_key(voice.say("Nobody"), view.label, Do.KEEP)]])


def typed_answers(voice: Voice, *examples: str) -> str:
    return lines(voice.say("An anonymous admin answers by typing:"), *examples)


def _example(command: str, argument: object, voice: Voice) -> str:
    return f"<code>{voice.command(command)} {argument}</code>"
