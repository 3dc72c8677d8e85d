"""What a button carries. Buttons outlive releases, so no `CallbackKind` may change its value."""

from enum import StrEnum
from typing import NamedTuple, Self

from engine import Action
from tgbot.domain.addresses import Address, is_address


class CallbackKind(StrEnum):
    # In a lobby
    JOIN = "join"
    LEAVE = "leave"
    PACE = "pace"
    ADD_COMPUTER = "add"
    REMOVE_COMPUTER = "remove"
    LEVEL = "level"
    VARIANT = "word"
    BY_HAND = "byhand"  # out of a brisk game's orders, or back in
    DEAL = "deal"
    # In a game
    MOVE = "move"
    AIM = "aim"  # list the targets of an attack
    BACK = "back"
    PEEK = "peek"  # My hand, as an alert
    SEND_HAND = "hand"
    PLAY_HERE = "here"  # the hand, as an ephemeral message in the group
    MORE = "more"  # the other tools
    NUDGE = "nudge"
    HINT = "hint"
    HISTORY = "history"
    KNOWN = "known"
    MORE_TIME = "time"
    RETURN = "return"  # from holiday
    RESUME = "resume"
    SLOW_DOWN = "slow"  # continue a live game as a slow one
    QUIT = "quit"  # the answers to /leave
    TAKE_SEAT = "seat"
    NEXT_GAME = "next"  # tell me of it
    CHOOSE_KICK = "whom"  # ask how a player is to go
    KICK = "kick"
    END = "end"
    KEEP = "keep"  # neither kick nor end
    # In a chat
    NEW_GAME = "new"
    INVITE = "invite"
    REMATCH = "rematch"
    REPLAY = "replay"
    COMMAND = "command"  # a command, on one of several games
    ACCEPT = "accept"  # an offer
    SEND = "send"  # a page, as a new message
    OPEN = "open"  # a page, in place
    SET = "set"
    FORGET = "forget"


class Callback(NamedTuple):
    """Never who may tap it: that comes from the sender."""

    kind: CallbackKind
    value: str = ""
    room: Address = ""  # none: for the chat that it is tapped in
    game: int = 0
    prompt: int = 0

    def encode(self) -> str:
        return f"{self.kind}|{self.value}|{self.room}|{self.game}|{self.prompt}"

    @classmethod
    def decode(cls, data: str) -> Self | None:
        try:
            kind, value, room, game, prompt = data.split("|")
            callback = cls(CallbackKind(kind), value, room, int(game), int(prompt))
        except ValueError:
            return None
        in_range = 0 <= callback.game < 2**31 and 0 <= callback.prompt < 2**63
        return callback if in_range and (not room or is_address(room)) else None


def aim_of(action: Action) -> str:
    """An attack without its target, as an Aim button carries it."""
    return str(Action(action.verb, action.card))


def hand_link(room: Address, game: int) -> str:
    """The argument of /start that asks for a hand."""
    return f"hand_{room}_{game}"


def invite_link(room: Address, game: int, token: str) -> str:
    """The argument of /start that asks for a seat."""
    return f"in_{room}_{game}_{token}"
