"""A game before its deal."""

from engine import MAX_PLAYERS, MIN_PLAYERS, Seat
from tgbot.domain.callback_data import Do
from tgbot.domain.state import Level
from tgbot.domain.views.types import LobbyView
from tgbot.screens.buttons import game_key, primary, private_chat_key, rules_key
from tgbot.screens.headings import heading
from tgbot.screens.locales import Voice, phrase
from tgbot.screens.screen import Keyboard, Screen, escape, lines, paragraphs
from tgbot.screens.times import clocks, pace_name

_PLAYERS_ON_THE_BOX = 4
_LEVELS = {
    Level.STEADY: phrase("🤖 Steady computers: an easier game"),
    Level.SHARP: phrase("🧠 Sharp computers: a harder game"),
}


def lobby(view: LobbyView, voice: Voice) -> Screen:
    pace = pace_name(view.pace.live, voice) + ": " + clocks(view.pace, voice)
    long_game = voice.say("⚠️ More than 4 players make a long game.")
    text = paragraphs(
        lines(
            heading(view.label, voice), voice.say("Be the first to spell CHEATER in one colour.")
        ),
        lines(*[_seat(view, seat, voice) for seat in range(len(view.faces))]),
        lines(
            voice.say("No clock: take your time.") if view.is_solo else pace,
            voice.say(_LEVELS[view.level]) if _has_computer(view) else "",
            long_game if len(view.faces) > _PLAYERS_ON_THE_BOX else "",
        ),
        _next_step(view, voice),
    )
    return Screen(text, _keyboard(view, voice))


def _has_computer(view: LobbyView) -> bool:
    return any(face.is_computer for face in view.faces)


def _has_person(view: LobbyView) -> bool:
    return not all(face.is_computer for face in view.faces)


def _seat(view: LobbyView, seat: Seat, voice: Voice) -> str:
    face = view.faces[seat]
    line = ("⏳ " if face.awaited else "✅ ") + escape(face.name)
    return line + " · " + voice.say("host") if seat == view.host and not view.is_solo else line


def _next_step(view: LobbyView, voice: Voice) -> str:
    if awaited := [escape(face.name) for face in view.faces if face.awaited]:
        return voice.say(
            "<b>Waiting for {names}.</b> Open the private chat and tap Start, "
            "so that I can send you your cards.",
            names=", ".join(awaited),
        )
    if not _has_person(view):
        return voice.say("<b>Tap Join to take a seat.</b>")
    if len(view.faces) < MIN_PLAYERS:
        if view.is_solo:
            return voice.say("<b>Add a computer to play against.</b>")
        return voice.say("<b>One more player is needed.</b>\nWait for a friend, or add a computer.")
    if view.is_solo or len(view.faces) == MAX_PLAYERS:
        return voice.say("<b>Tap Deal to begin.</b>")
    return voice.say("<b>Tap Deal when everyone is in.</b>")


def _keyboard(view: LobbyView, voice: Voice) -> Keyboard:
    label, has_room = view.label, len(view.faces) < MAX_PLAYERS
    seating, computers, options, start = [], [], [], []
    if has_room and not (view.is_solo and _has_person(view)):
        seating.append(primary(game_key(voice.say("🙋 Join"), label, Do.JOIN)))
    if _has_person(view) and not view.is_solo:
        seating.append(game_key(voice.say("🚪 Leave"), label, Do.LEAVE))
    if has_room and _has_person(view):
        computers.append(game_key(voice.say("🤖 Add computer"), label, Do.ADD_COMPUTER))
    if _has_computer(view):
        computers.append(game_key(voice.say("➖ Drop computer"), label, Do.REMOVE_COMPUTER))
        if view.level is Level.STEADY:
            options.append(game_key(voice.say("🧠 Make it sharp"), label, Do.LEVEL, Level.SHARP))
        else:
            options.append(game_key(voice.say("🤖 Make it steady"), label, Do.LEVEL, Level.STEADY))
    if view.is_solo:
        options.append(rules_key(voice))
    elif view.pace.live:
        options.append(game_key(voice.say("🐢 Play slow"), label, Do.PACE, "slow"))
    else:
        options.append(game_key(voice.say("⚡ Play live"), label, Do.PACE, "live"))
    if any(face.awaited for face in view.faces):
        start.append(private_chat_key("join", voice))
    deal = game_key(voice.say("🃏 Deal"), label, Do.DEAL)
    ready = len(view.faces) >= MIN_PLAYERS and not start
    keyboard = [seating, start, computers, options, [primary(deal) if ready else deal]]
    return [row for row in keyboard if row]
