"""All that a screen is told. A view for the group has no field that could hold a secret."""

from enum import Enum, StrEnum, auto
from typing import NamedTuple

from engine import Action, Card, Cards, Colour, Seat, Variant
from engine.phases import Phase
from engine.titles import Title
from tgbot.domain.addresses import Address, Venue, venue_of
from tgbot.domain.callback_data import QuestionId
from tgbot.domain.documents import Standing
from tgbot.domain.notices import Notice
from tgbot.domain.pace import Pace
from tgbot.domain.profile import Offer, Profile
from tgbot.domain.table.state import FINAL, Call, Ending, Level, Pause, Setup, Tip, Turn


class GameRef(NamedTuple):
    """Which game a screen belongs to."""

    room: Address
    game: int
    title: str
    round: int | None = None  # of a tournament

    @property
    def venue(self) -> Venue:
        return venue_of(self.room)

    @property
    def has_board(self) -> bool:
        """Whether one message shows the game to everyone."""
        return self.venue is Venue.GROUP and self.round in (None, FINAL)


class PlayerView(NamedTuple):
    """What everyone sees of a player."""

    name: str
    is_computer: bool = False
    awaited: bool = False
    blocked: bool = False
    away: bool = False
    left: bool = False
    is_host: bool = False
    known: Cards = ()  # those of their cards that everyone has seen
    hidden: int = 0  # and how many others they hold


PlayerViews = tuple[PlayerView, ...]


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
    variant: Variant


class Prompt(NamedTuple):
    """A decision that a person is being asked for."""

    number: int
    deadline: int | None
    countdown: bool  # a date and a minute would be too coarse
    can_extend: bool
    question: QuestionId


class LobbyView(NamedTuple):
    ref: GameRef
    players: PlayerViews
    opener: str  # the host, if they have no seat
    pace: Pace
    level: Level
    variant: Variant = Variant.STANDARD
    token: str = ""
    shows_more: bool = False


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
    setup: Setup
    names: tuple[str, ...]  # for the story
    shows_more: bool = False


class Decision(NamedTuple):
    game: Position
    players: PlayerViews
    actions: tuple[Action, ...]
    prompt: Prompt
    aiming: Action | None  # the attack whose targets are listed
    reminded: bool
    tip: Tip | None
    played_for: int  # turns since they last moved
    hides_if_late: bool = False


class MoreTools(NamedTuple):
    """What the More button has opened."""

    prompt: Prompt | None
    by_hand: bool | None  # None unless the game is brisk
    is_host: bool
    setup: Setup


class HandView(NamedTuple):
    """In a group's game it holds nothing of others' turns, except when it asks for a decision."""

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
    variant: Variant
    lost: Cards  # since they last tapped a move
    offer: Offer | None
    more: MoreTools | None
    table: TableView | None  # in a game that has no group to show it


class ShoutView(NamedTuple):
    """For everyone but a winner who has yet to shout."""

    ref: GameRef
    names: tuple[str, ...]
    winner: str
    turns: tuple[Turn, ...]
    deadline: int | None
    players: PlayerViews
    game: Position


class WordView(NamedTuple):
    """For that winner."""

    ref: GameRef
    names: tuple[str, ...]
    seat: Seat
    turn: Turn
    word: Cards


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


class ReplayView(NamedTuple):
    ref: GameRef
    players: PlayerViews  # with every card known
    game: Position  # as the turn left it
    turn: Turn
    last: int
    earlier: int  # the nearest turning points, or else the two ends
    later: int
    holders: tuple[str, ...]  # for the story


class ClosedView(NamedTuple):
    """What stays of a lobby, or of a hand, that is no longer played."""

    ref: GameRef
    ending: Ending | None  # None: this player left, and the game goes on
    names: tuple[str, ...] = ()
    seat: Seat | None = None
    turns: tuple[Turn, ...] = ()
    removed: bool = False


class FeatKind(Enum):
    TOOK = auto()  # the most cards, by TAKE and by steals
    WAITED = auto()  # the most turns in a row, one letter short
    BLOCKED = auto()
    BUSTED = auto()
    CLOSEST = auto()  # of the others, by letters short
    DREW_LAST = auto()
    TOOK_LAST = auto()
    PICKED_UP_LAST = auto()


class Feat(NamedTuple):
    kind: FeatKind
    seat: Seat
    number: int


class Win(NamedTuple):
    seat: Seat
    colour: Colour
    turns: int
    streak: int
    title: Title
    progress: tuple[str, ...]
    variant: Variant = Variant.STANDARD
    feats: tuple[Feat, ...] = ()


class ResultView(NamedTuple):
    ref: GameRef
    ending: Ending
    names: tuple[str, ...]
    win: Win | None
    was_dealt: bool = True
    winner: str = ""  # also of a walkover


class HighlightKind(Enum):
    BUST = auto()
    FULL_BUST = auto()  # of as many cards as the die allowed, and more than one
    ONE_SHORT = auto()
    THEFT = auto()  # of a letter, from a hand that was at most two short
    ESCAPE = auto()  # a block, by someone who is known to be one letter short
    LATE_BLOCK = auto()  # with the clock nearly out


class Highlight(NamedTuple):
    kind: HighlightKind
    cards: Cards  # busted, shown or taken, in everyone's sight
    attacker: str
    target: str
    variant: Variant
    wording: int
    game: int = 0


class Nudge(NamedTuple):
    ref: GameRef
    user: int
    name: str
    by: str


class DealtWithout(NamedTuple):
    ref: GameRef
    people: tuple[tuple[int, str], ...]


class Invitation(NamedTuple):
    ref: GameRef
    by: str
    token: str
    is_rematch: bool


class LanguageOffer(NamedTuple):
    """Of the language that it is shown in."""


class GameChoice(NamedTuple):
    ref: GameRef
    names: tuple[str, ...]
    is_tournament: bool = False


class WhichGame(NamedTuple):
    command: str
    games: tuple[GameChoice, ...]
    by_typing: bool = False


class LeaveQuestion(NamedTuple):
    ref: GameRef
    user: int
    name: str
    can_hand_on: bool
    by_host: bool = False
    is_loss: bool = True


class PaceQuestion(NamedTuple):
    ref: GameRef
    pace: Pace
    days: int = 0  # that the game has taken, if nobody asked for this


class SpedUp(NamedTuple):
    ref: GameRef
    pace: Pace


class LobbyCall(NamedTuple):
    ref: GameRef
    call: Call
    name: str  # of the friend who came, or of the host who is mentioned
    host: int = 0
    is_seated: bool = True
    awaited: tuple[str, ...] = ()


class TimeQuestion(NamedTuple):
    at: int


class EndQuestion(NamedTuple):
    ref: GameRef
    by_typing: bool = False  # asked by an anonymous admin, whose taps prove nothing
    winner: str = ""  # who has yet to shout


class KickQuestion(NamedTuple):
    ref: GameRef
    players: tuple[tuple[int, str, int], ...]  # id, name, and the number to type
    by_typing: bool = False
    is_dealt: bool = True


class GroupSettings(NamedTuple):
    pace: Pace
    pinning: bool = True
    highlights: bool = True
    by_typing: bool = False
    pictures: bool = True


class Versus(NamedTuple):
    name: str
    won: int
    lost: int


class GroupStats(NamedTuple):
    all_time: tuple[Standing, ...]
    in_month: tuple[Standing, ...]
    champions: tuple[Standing, ...]  # of last month
    reader: str
    opponents: tuple[Versus, ...]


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
    winner: str = ""  # who has yet to shout


class GamesView(NamedTuple):
    games: tuple[GameSummary, ...]


class PersonStats(NamedTuple):
    rooms: tuple[tuple[GameRef, Standing, tuple[Versus, ...]], ...]


class EntrantView(NamedTuple):
    name: str
    wins: int
    awaited: bool
    away: bool


class SignUpView(NamedTuple):
    ref: GameRef
    host: str
    setup: Setup
    rounds: int
    entrants: tuple[EntrantView, ...]
    length: int  # minutes when live, or else days
    starts_at: int | None
    awaits_zone: bool


class MatchView(NamedTuple):
    game: int
    names: tuple[str, ...]
    winner: str
    is_open: bool


class StandingsView(NamedTuple):
    ref: GameRef
    ranked: tuple[EntrantView, ...]
    rounds: int = 0
    tables: tuple[MatchView, ...] = ()
    until: int | None = None
    is_break: bool = False
    is_paused: bool = False
    ending: Ending | None = None
    champion: str = ""


class News(Enum):
    SOON = auto()
    SITTING_OUT = auto()
    NO_FINAL = auto()
    ROUND_OVER = auto()


class TournamentNews(NamedTuple):
    ref: GameRef
    news: News
    winners: tuple[str, ...] = ()
    at: int = 0


class ChampionView(NamedTuple):
    podium: tuple[str, ...]


class Asking(Enum):
    LEAVE = auto()
    KICK = auto()
    END = auto()


class TournamentQuestion(NamedTuple):
    ref: GameRef
    asking: Asking
    people: tuple[tuple[int, str], ...]
    by_typing: bool = False


class ZoneQuestion(NamedTuple):
    """For the host of a game night."""

    ref: GameRef
    at: int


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
    | Highlight
    | Nudge
    | DealtWithout
    | WhichGame
    | LeaveQuestion
    | PaceQuestion
    | ShoutView
    | LobbyCall
    | SignUpView
    | StandingsView
    | TournamentNews
    | ChampionView
    | TournamentQuestion
    | ZoneQuestion
)
PrivateView = (
    HandView
    | HistoryView
    | KnownView
    | SettingsView
    | GamesView
    | PersonStats
    | ReplayView
    | Invitation
    | LanguageOffer
    | WordView
    | SpedUp
    | TimeQuestion
)
AnyView = PublicView | PrivateView
