"""What a button carries. Buttons outlive releases, so no `CallbackKind` may change its value."""

from enum import StrEnum
from typing import NamedTuple, Self

from engine import Action, Card, Seat, Variant, Verb
from tgbot.domain.addresses import Address, is_address
from tgbot.domain.pace import PACES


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
    POSTED = "post"  # Join or Deal, on an inline message that nobody has tapped yet
    # In a game
    MOVE = "move"
    AIM = "aim"  # list the targets of an attack
    BACK = "back"
    SHOUT = "shout"
    PEEK = "peek"  # My hand, as an alert
    SEND_HAND = "hand"
    PLAY_HERE = "here"  # the hand, as an ephemeral message in the group
    MORE = "more"  # the other tools
    TABLE_MORE = "tools"  # the same, on the message that everyone shares
    PICTURE = "picture"  # of a table that has no such message
    NUDGE = "nudge"
    HINT = "hint"
    HISTORY = "history"
    KNOWN = "known"
    MORE_TIME = "time"
    RETURN = "return"  # from holiday
    RESUME = "resume"
    SLOW_DOWN = "slow"  # continue a live game as a slow one
    SPEED_UP = "faster"  # and a slow one as a brisk one
    QUIT = "quit"  # the answers to /leave
    TAKE_SEAT = "seat"
    NEXT_GAME = "next"  # tell me of it
    CHOOSE_KICK = "whom"  # ask how a player is to go
    KICK = "kick"
    END = "end"
    KEEP = "keep"  # neither kick nor end
    # On a tournament's card
    SIGN_UP = "enter"  # or come back to it
    ROUNDS = "rounds"
    ZONE = "zone"  # of its time to start
    START = "begin"
    # In a chat
    NEW_GAME = "new"
    INVITE = "invite"
    REMATCH = "rematch"
    REPLAY = "replay"
    COMMAND = "command"  # a command, on one of several games
    ACCEPT = "accept"  # an offer
    SEND = "send"  # a page, as a new message
    OPEN = "open"  # a page, in place
    CLOSE = "close"  # the message that it is on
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


# What a callback's value can be, besides a number or an enum's value. `str` encodes each, and
# `decode` raises ValueError.


def decode_action(value: str) -> Action:
    verb, *rest = value.split(" ")
    target = int(rest.pop()) if rest and rest[-1].isdecimal() else None
    return Action(Verb(verb), Card(" ".join(rest)) if rest else None, target)


def aim_of(action: Action) -> Action:
    """An attack without its target, as an Aim button carries it."""
    return Action(action.verb, action.card)


class Way(StrEnum):
    """In which a player goes."""

    FOR_GOOD = "out"
    HAND_ON = "seat"
    STAY = "stay"


class Going(NamedTuple):
    user: int
    way: Way = Way.FOR_GOOD

    def __str__(self) -> str:
        return f"{self.user}.{self.way}"

    @classmethod
    def decode(cls, value: str) -> Self:
        user, _, way = value.partition(".")
        return cls(int(user), Way(way or Way.FOR_GOOD))


class QuestionId(NamedTuple):
    turn: int
    seat: Seat

    def __str__(self) -> str:
        return f"{self.turn}.{self.seat}"

    @classmethod
    def decode(cls, value: str) -> Self:
        turn, seat = value.split(".")
        return cls(int(turn), int(seat))


class Setting(NamedTuple):
    name: str
    value: str

    @classmethod
    def decode(cls, value: str) -> Self:
        name, chosen = value.split("=")
        return cls(name, chosen)


class Posted(NamedTuple):
    """All that a game in any chat starts from, since a query stores nothing."""

    kind: CallbackKind
    host: int
    pace: str
    variant: Variant
    language: str

    def __str__(self) -> str:
        return ".".join(map(str, self))

    @classmethod
    def decode(cls, value: str) -> Self:
        kind, host, pace, variant, language, *_signature = value.split(".")
        return cls(CallbackKind(kind), int(host), PACES[pace].name, Variant(variant), language)


class Switch(StrEnum):
    ON = "on"
    OFF = "off"


class Consent(StrEnum):
    """Of a button that does more once its question has been put."""

    NOT_ASKED = ""
    YES = "yes"
    NOW = "now"  # Deal, without those who are awaited


def decode_turn(value: str) -> int | None:
    if value and not value.isdecimal():
        raise ValueError(value)
    return int(value) if value else None


def hand_link(room: Address, game: int) -> str:
    """The argument of /start that asks for a hand."""
    return f"hand_{room}_{game}"


def invite_link(room: Address, game: int, token: str) -> str:
    """The argument of /start that asks for a seat."""
    return f"in_{room}_{game}_{token}"
