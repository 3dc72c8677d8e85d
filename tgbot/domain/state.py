"""What is stored: a room with its tables, and a person."""

from enum import StrEnum

from msgspec import Struct, field

from engine import Event, Game, Seat, check
from engine.titles import Streak, Title
from tgbot.domain.addresses import Address
from tgbot.domain.clock import Clock
from tgbot.domain.inputs import Request, Rights
from tgbot.domain.pace import FORMAT_1_SLOW, Pace
from tgbot.domain.parsing.quiet_hours import QuietHours
from tgbot.domain.policy import Policy, policy_of
from tgbot.domain.profile import Autopilot, Profile
from tgbot.domain.quota import Quota

NOBODY = 0  # the id in the seat of a person who has been forgotten


class Level(StrEnum):
    STEADY = "steady"
    SHARP = "sharp"


class Pause(StrEnum):
    ASKED = "asked"
    CUT_OFF = "cut-off"  # the bot cannot write at the table
    UNATTENDED = "unattended"  # every person is on holiday


class Ending(StrEnum):
    WON = "won"
    DESERTED = "deserted"
    CANCELLED = "cancelled"
    IDLE = "idle"


class Tip(StrEnum):
    """The situations that a game against the computer explains, once each."""

    DRAW = "draw"
    DISCARD = "discard"
    ACTION_CARD = "action"
    CHEATER = "cheater"
    DEFEND = "defend"
    PICK = "pick"
    BUST = "bust"


class Player(Struct, omit_defaults=True, rename={"generation": "edition"}):
    id: int  # the Telegram user, or below zero for a computer
    name: str
    profile: Profile = Profile()
    awaited: bool = False  # has yet to open the private chat
    blocked: bool = False
    left: bool = False
    removed: bool = False  # left because the host or an admin said so
    timeouts: int = 0  # in a row
    away: bool = False  # on holiday because of them
    acted_in: int = 0  # the last turn in which they tapped a move
    progress: str = ""  # a digit every `Table.stride` turns; secret until the end
    # Their private message:
    generation: int = 0  # a new generation is a new message
    asked_for: bool = False  # they asked for this generation, so it need not ring
    aiming: str = ""  # the attack whose targets are listed
    history_to: int | None = None  # the last turn on the open page of the history
    shows_known: bool = False

    @property
    def is_computer(self) -> bool:
        return self.id < 0

    @property
    def on_holiday(self) -> bool:
        return self.away or self.profile.autopilot is Autopilot.EVERYTHING

    def close_menus(self) -> None:
        self.aiming, self.history_to, self.shows_known = "", None, False

    def send_anew(self, *, asked_for: bool = False) -> None:
        """A new private message, which opens on the hand and its question."""
        self.generation += 1
        self.asked_for = asked_for
        self.close_menus()


class Table(Struct, omit_defaults=True, rename={"generation": "edition"}):
    """One game, from its lobby to its end."""

    number: int
    topic: int
    pace: Pace
    host: int | None
    touched: float  # when a person last did something here, or a pause began
    players: list[Player] = []  # by seat
    level: Level = Level.STEADY
    game: Game | None = None
    log: list[Event] = []
    stride: int = 1
    prompt: int = 0  # changes with each decision, so that older buttons are refused
    clock: Clock | None = None
    overdue_turn: int = 0  # the autopilot finishes this turn
    carry_on_at: float | None = None  # a run of automatic turns goes on then
    pauses: set[Pause] = set()
    tip: Tip | None = None
    ending: Ending | None = None
    # The message in the group:
    generation: int = 0
    thread: int = 0  # the post among whose comments it stays
    pinned: bool | None = None  # None until it has been tried
    pinned_at: float = 0
    posted_in: int = 0  # turn
    posted_at: float = 0
    shown_turn: int = 0
    log_from: int = 0  # turn
    aiming: bool = False  # the targets of a steal are listed

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not (player.is_computer or player.left)]

    @property
    def dealt(self) -> Game:
        assert self.game, "the table is still a lobby"
        return self.game

    def player(self, user: int) -> Player | None:
        return next((p for p in self.players if p.id == user and not p.left), None)

    def seat_of(self, player: Player) -> Seat:
        return next(seat for seat, other in enumerate(self.players) if other is player)

    def quiet_hours(self, player: Player) -> QuietHours:
        """Those that count at this table: whoever sits down to a live game is awake."""
        quiet = player.profile.quiet
        return QuietHours(quiet.zone) if self.pace.live else quiet

    def waits_for(self, player: Player) -> bool:
        return self.clock is not None and self.players[self.clock.seat] is player

    def check(self) -> None:
        """Raise ValueError unless play could have led to this table."""
        if self.game:
            check(self.game)
            if len(self.players) != len(self.game.hands):
                raise ValueError("the players and the hands differ in number")
        if self.clock and not (self.game and self.clock.seat in range(len(self.players))):
            raise ValueError("the clock is nobody's")


class Record(Struct, omit_defaults=True):
    name: str
    games: int = 0
    wins: int = 0
    best: Title = Title.NONE


class LastGame(Struct):
    """What a rematch repeats."""

    number: int
    pace: Pace
    computers: int
    level: Level


class Room(Struct, omit_defaults=True, rename={"quota": "allowance"}):
    """A group, with a table in any of its topics; or one person's games against the computer."""

    address: Address
    chat_id: int
    title: str = ""
    language: str = ""  # none until someone is heard
    pace: Pace = FORMAT_1_SLOW
    games: int = 0
    tables: list[Table] = []
    last_games: dict[int, LastGame] = {}  # by topic
    records: dict[int, Record] = {}
    streak: Streak | None = None
    tips_given: set[Tip] = set()
    quota: Quota = field(default_factory=Quota)
    posted: dict[str, int] = {}  # a checksum of what each message was last asked to show
    pinning: bool = True
    rights: Rights | None = None  # None until Telegram has told
    welcome_due: float | None = None
    welcomed_at: float = 0

    @property
    def policy(self) -> Policy:
        return policy_of(self.address)

    @property
    def open_tables(self) -> list[Table]:
        return [table for table in self.tables if not table.ending]

    def table_in(self, topic: int, thread: int = 0) -> Table | None:
        anywhere = not self.policy.shared_table
        here = (t for t in self.open_tables if anywhere or (t.topic, t.thread) == (topic, thread))
        return next(here, None)

    def table_for(self, request: Request) -> Table | None:
        """A game among a post's comments can be ruled from the rest of the chat too."""
        near = (table for table in self.open_tables if table.topic == request.topic)
        return self.table_in(request.topic, request.thread) or next(near, None)

    def table_numbered(self, number: int) -> Table | None:
        return next((table for table in self.open_tables if table.number == number), None)


class Person(Struct, omit_defaults=True, rename={"quota": "allowance"}):
    id: int
    profile: Profile | None = None  # None until we meet, and once they are forgotten
    rooms: dict[Address, bool] = {}  # those that remember them: True where they are playing
    typing_until: float = 0  # a settings page has asked for a city or for hours
    quota: Quota = field(default_factory=Quota)

    @property
    def playing_in(self) -> list[Address]:
        return [room for room, playing in self.rooms.items() if playing]


State = Room | Person
