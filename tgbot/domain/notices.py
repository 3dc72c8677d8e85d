"""Short things to tell one person: a toast for a tap, a reply to a command."""

from enum import Enum, auto
from typing import NamedTuple, TypeVar

from engine import Action, Cards
from tgbot.domain.parsing.durations import PaceProblem

T = TypeVar("T")


class NoticeKind(Enum):
    # What happened
    JOINED = auto()
    START_ME = auto()
    YOU_ARE_IN = auto()
    YOU_LEFT = auto()
    HAS_LEFT = auto()
    WAS_KICKED = auto()
    KEPT = auto()
    YOUR_HAND = auto()
    REFRESHED = auto()
    HAND_SENT = auto()
    HINT = auto()
    TIME_ADDED = auto()
    WELCOME_BACK = auto()
    PAUSED = auto()
    RESUMED = auto()
    SAVED = auto()
    FORGOTTEN = auto()
    DAMAGED = auto()
    # Why not
    UNKNOWN_BUTTON = auto()
    UNKNOWN_COMMAND = auto()
    GROUPS_ONLY = auto()
    PRIVATE_ONLY = auto()
    TOO_FAST = auto()
    FAILED = auto()
    NO_GAME = auto()
    NO_GAMES = auto()
    NO_SOLO_GAME = auto()
    GAME_OVER = auto()
    GAME_RUNNING = auto()
    TOO_MANY_TABLES = auto()
    NOT_DEALT = auto()
    ALREADY_DEALT = auto()
    TOO_LATE = auto()
    ALREADY_SEATED = auto()
    ALREADY_SO = auto()
    NOT_SEATED = auto()
    JOIN_FIRST = auto()
    ANONYMOUS = auto()
    TABLE_FULL = auto()
    TOO_FEW = auto()
    STILL_AWAITED = auto()
    NOT_YOUR_TURN = auto()
    STALE = auto()
    DISCARD_FIRST = auto()
    ILLEGAL = auto()
    IS_PAUSED = auto()
    IS_CUT_OFF = auto()
    IS_UNATTENDED = auto()
    NOT_PAUSED = auto()
    ALREADY_EXTENDED = auto()
    HOST_ONLY = auto()
    HOST_ONLY_TAP = auto()
    UNKNOWN_PLAYER = auto()
    UNKNOWN_SETTING = auto()
    NO_DIRECT_MESSAGES = auto()
    ADMINS_UNKNOWN = auto()
    UNREACHABLE = auto()
    UNKNOWN_PLACE = auto()
    QUIET_TOO_LONG = auto()


class Notice(NamedTuple):
    kind: NoticeKind | PaceProblem
    name: str = ""  # a player's
    text: str = ""  # as someone typed it
    cards: Cards = ()
    action: Action | None = None
    start: str = ""  # opens the private chat, with this as the argument of /start


class Refused(Exception):
    """Raised before anything has changed, to tell the sender why not."""

    def __init__(
        self, kind: NoticeKind | PaceProblem, name: str = "", text: str = "", start: str = ""
    ) -> None:
        self.notice = Notice(kind, name, text, start=start)


def chosen(choice: T | None, current: T) -> T:
    """A button's choice, if it is a real one and changes something."""
    if choice is None:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if choice == current:
        raise Refused(NoticeKind.ALREADY_SO)
    return choice
