"""All that a screen is told. A view for the group has no field that could hold a secret."""

from enum import StrEnum
from typing import NamedTuple

from engine import Action, Card, Cards, Colour, Event, Seat
from engine.phases import Phase
from engine.titles import Streak, Title
from tgbot.domain.addresses import Address
from tgbot.domain.notices import Notice
from tgbot.domain.pace import Pace
from tgbot.domain.profile import Profile
from tgbot.domain.state import Ending, Level, Pause, Record, Tip


class GameRef(NamedTuple):
    """Which game a screen belongs to."""

    room: Address
    game: int
    title: str


class PlayerView(NamedTuple):
    """What everyone sees of a player."""

    name: str
    is_computer: bool = False
    awaited: bool = False
    blocked: bool = False
    away: bool = False
    left: bool = False


PlayerViews = tuple[PlayerView, ...]


class Turn(NamedTuple):
    number: int
    events: tuple[Event, ...]


class Position(NamedTuple):
    """What everyone can see of a game."""

    seats: tuple[Seat, ...]
    cheater: Seat | None
    turn: int
    current: Seat
    dice: tuple[int, ...]
    phase: Phase
    top_discard: Card | None
    to_draw: int


class Prompt(NamedTuple):
    """A decision that a person is being asked for."""

    number: int
    deadline: int | None
    countdown: bool  # a date and a minute would be too coarse
    can_extend: bool


class LobbyView(NamedTuple):
    ref: GameRef
    players: PlayerViews
    host: Seat | None
    pace: Pace
    level: Level


class TableView(NamedTuple):
    ref: GameRef
    players: PlayerViews
    game: Position
    actions: tuple[Action, ...]  # those that name no hidden card
    turns: tuple[Turn, ...]
    prompt: Prompt | None
    pause: Pause | None
    aiming: bool
    ending: Ending | None


class Decision(NamedTuple):
    game: Position
    actions: tuple[Action, ...]
    prompt: Prompt
    aiming: str
    reminded: bool
    tip: Tip | None


class HandView(NamedTuple):
    """Holds nothing of other people's turns, except when it is asked for a decision."""

    ref: GameRef
    names: tuple[str, ...]
    seat: Seat
    hand: Cards
    fresh: Cards
    colour: Colour | None
    turns: tuple[Turn, ...]
    decision: Decision | None
    pause: Pause | None
    away: bool
    on_holiday: bool


class HistoryView(NamedTuple):
    ref: GameRef
    names: tuple[str, ...]
    seat: Seat
    turns: tuple[Turn, ...]
    older: int | None
    newer: int | None


class KnownView(NamedTuple):
    ref: GameRef
    names: tuple[str, ...]
    known: tuple[tuple[Seat, Cards], ...]


class ClosedView(NamedTuple):
    """What stays of a lobby, or of a hand, that is no longer played."""

    ref: GameRef
    ending: Ending | None  # None: this player left, and the game goes on
    names: tuple[str, ...] = ()
    seat: Seat | None = None
    turns: tuple[Turn, ...] = ()
    removed: bool = False


class Win(NamedTuple):
    seat: Seat
    colour: Colour
    turns: int
    streak: int
    title: Title
    progress: tuple[str, ...]


class ResultView(NamedTuple):
    ref: GameRef
    ending: Ending
    names: tuple[str, ...]
    win: Win | None


class EndQuestion(NamedTuple):
    ref: GameRef
    by_typing: bool = False  # asked by an anonymous admin, whose taps prove nothing


class KickQuestion(NamedTuple):
    ref: GameRef
    players: tuple[tuple[int, str, int], ...]  # id, name, and the number to type
    by_typing: bool = False


class GroupSettings(NamedTuple):
    pace: Pace
    pinning: bool = True
    by_typing: bool = False


class GroupStats(NamedTuple):
    records: tuple[Record, ...]
    streak: Streak | None
    holder: str


class Page(StrEnum):
    WELCOME = "start"
    HELP = "help"
    RULES = "rules"
    GAMES = "games"
    STATS = "stats"
    FORGET = "forgetme"
    SETTINGS = "settings"
    HIDE = "hide"
    AUTOPILOT = "autopilot"
    QUIET = "quiet"
    ZONE = "zone"
    LANGUAGE = "language"


class SettingsView(NamedTuple):
    page: Page
    profile: Profile
    zones: tuple[str, ...] = ()  # what a typed place may mean
    now: float = 0
    typed: str = ""


class GameSummary(NamedTuple):
    ref: GameRef
    turn: int  # 0 in the lobby
    waiting: bool  # for this person
    deadline: int | None
    paused: bool
    defending: bool = False


class GamesView(NamedTuple):
    games: tuple[GameSummary, ...]


class PersonStats(NamedTuple):
    rooms: tuple[tuple[GameRef, Record, int], ...]  # with the wins of their current streak


# What may be shown in a group.
PublicView = (
    LobbyView
    | TableView
    | ClosedView
    | ResultView
    | EndQuestion
    | KickQuestion
    | GroupSettings
    | GroupStats
    | Page
    | Notice
)
PrivateView = HandView | HistoryView | KnownView | SettingsView | GamesView | PersonStats
AnyView = PublicView | PrivateView
