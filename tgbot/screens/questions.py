"""What the host is asked before ending a game or removing a player."""

from tgbot.screens.keys import dangerous, game_key, rows
from tgbot.screens.screen import Screen
from tgbot.screens.voice import Voice
from tgbot.table.buttons import Do
from tgbot.table.views import EndQuestion, KickQuestion


def end(view: EndQuestion, voice: Voice) -> Screen:
    text = voice.say(
        "<b>End game {number}?</b>\nNobody wins, and it cannot be resumed. "
        "Streaks stay as they are.",
        number=view.label.game,
    )
    confirm = dangerous(game_key(voice.say("🏁 End the game"), view.label, Do.END))
    return Screen(text, [[confirm, game_key(voice.say("Keep playing"), view.label, Do.KEEP)]])


def kick(view: KickQuestion, voice: Voice) -> Screen:
    text = voice.say(
        "<b>Remove whom from game {number}?</b>\nAfter the deal, they cannot join it again.",
        number=view.label.game,
    )
    players = [
        game_key(f"🚪 {name}", view.label, Do.KICK, str(user)) for user, name in view.players
    ]
    return Screen(text, [*rows(players, 2), [game_key(voice.say("Nobody"), view.label, Do.KEEP)]])
