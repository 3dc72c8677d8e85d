"""A person's games, each a tap from its hand."""

from tgbot.domain.addresses import is_solo
from tgbot.domain.callback_data import Do
from tgbot.domain.views.types import GameSummary, GamesView
from tgbot.screens.buttons import game_key, ways_to_start
from tgbot.screens.headings import heading, place
from tgbot.screens.locales import Voice
from tgbot.screens.screen import Key, Screen, lines, paragraphs
from tgbot.screens.times import deadline

_MOST_LISTED = 15


def games(view: GamesView, voice: Voice) -> Screen:
    if not view.games:
        return Screen(voice.say("You are not in any game yet."), ways_to_start(voice))
    listed, unlisted = view.games[:_MOST_LISTED], len(view.games) - _MOST_LISTED
    keyboard = [[_key(game, voice)] for game in listed if game.turn or is_solo(game.label.room)]
    text = paragraphs(
        voice.say("<b>Your games</b>"),
        *[lines(heading(game.label, voice), _state(game, voice)) for game in listed],
        voice.say("…and {number} more", number=unlisted) if unlisted > 0 else "",
        voice.say("Tap a game to get your hand.") if keyboard else "",
    )
    return Screen(text, keyboard)


def _state(game: GameSummary, voice: Voice) -> str:
    if game.waiting:
        until = deadline(game.deadline, voice, countdown=True)
        if game.defending:
            return lines(voice.say("🛡 <b>You are under attack</b>"), until)
        return lines(voice.say("🔔 <b>Your turn</b>"), until)
    if not game.turn:
        return voice.say("Not dealt yet")
    if game.paused:
        return voice.say("⏸ Paused")
    return voice.say("Turn {number} · others to play", number=game.turn)


def _key(game: GameSummary, voice: Voice) -> Key:
    name = voice.say("{place} · game {n}", place=place(game.label, voice), n=game.label.game)
    return game_key(f"{'🔔' if game.waiting else '🃏'} {name}", game.label, Do.SEND_HAND)
