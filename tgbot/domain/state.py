"""What is stored: a room with its tables, and a person."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine import MAX_PLAYERS, Card, Event, Game, Seat, Variant, check
from engine.orders import HideOrder
from engine.titles import Streak
from tgbot.domain.addresses import Address
from tgbot.domain.clock import Clock
from tgbot.domain.documents import Level, Record
from tgbot.domain.inputs import Request, Rights
from tgbot.domain.pace import FORMAT_1_SLOW, Pace
from tgbot.domain.policy import Policy, policy_of
from tgbot.domain.profile import Autopilot, Offer, Profile
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.quota import Quota

NOBODY = 0  # the id in the seat of a person who has been forgotten


class Turn(NamedTuple):
    number: int
    events: tuple[Event, ...]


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
    missed_turns: int = 0  # among those
    away: bool = False  # on holiday because of them
    by_hand: bool = False  # has opted out of a brisk game's orders
    sat_down_live: bool = False  # so they are awake, until they change their autopilot
    dull_turns: int = 0
    offer: Offer | None = None
    offered_in: int = 0  # turn
    lost: list[Card] = []  # taken or busted since they last tapped a move
    acted_in: int = 0  # the last turn in which they tapped a move
    progress: str = ""  # a digit every `Table.stride` turns; secret until the end
    # Their private message:
    generation: int = 0  # a new generation is a new message
    asked_for: bool = False  # they asked for this generation, so it need not ring
    aiming: str = ""  # the attack whose targets are listed
    history_to: int | None = None  # only format 1 sets it, and the next menu that closes clears it
    history: list[Turn] = []  # that page, which it takes a replay to find
    shows_known: bool = False
    shows_more: bool = False
    topic: int | None = None  # of their private chat, if they asked for their hand in one

    @property
    def is_computer(self) -> bool:
        return self.id < 0

    def close_menus(self) -> None:
        self.aiming, self.history_to, self.history = "", None, []
        self.shows_known = self.shows_more = False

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
    former: list[Player] = []  # had a seat, which is now gone or another's
    barred: set[str] = set()  # a mark for each forgotten person who may not sit down again
    opener: str = ""  # the host's name, while they have no seat
    token: str = ""  # lets someone into a lobby that has no group
    level: Level = Level.STEADY
    variant: Variant = Variant.STANDARD
    game: Game | None = None
    moves: str | None = None  # see move_list. None if format 1 dealt the game, or it is too long
    too_long: bool = False
    unseen_draw: int | None = None  # until its discard, by how much a plain draw changed the pile
    log: list[Event] = []
    stride: int = 1
    prompt: int = 0  # changes with each decision, so that older buttons are refused
    public_prompt: int = 0  # the latest that does not tell of an unseen draw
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

    def orders(self, player: Player) -> Profile:
        """The standing orders that hold at this table."""
        orders = player.profile
        if self.pace.live:
            if player.sat_down_live or Offer.ROUTINE in orders.slow_only:
                orders = replace(orders, autopilot=Autopilot.OFF)
            if Offer.HIDE in orders.slow_only:
                orders = replace(orders, hide=HideOrder.ASK)
        elif self.pace.brisk and not player.by_hand:
            if orders.autopilot is Autopilot.OFF:
                orders = replace(orders, autopilot=Autopilot.ROUTINE)
            if orders.hide is HideOrder.ASK:
                orders = replace(orders, hide=HideOrder.ALWAYS, allow_show=True)
        return orders

    def would_help(self, player: Player, offer: Offer) -> bool:
        orders = self.orders(player)
        if self.pace.live or player.by_hand:
            return False
        if offer is Offer.QUIET:
            return orders.quiet.start == orders.quiet.end
        if offer is Offer.ROUTINE:
            return orders.autopilot is Autopilot.OFF
        return orders.hide is HideOrder.ASK

    def on_holiday(self, player: Player) -> bool:
        return player.away or self.orders(player).autopilot is Autopilot.EVERYTHING

    @property
    def replaced(self) -> list[Player]:
        """Those whose seat changed hands after the deal, in the order of the changes."""
        return [player for player in self.former if player.progress]

    def can_hand_on(self, player: Player) -> bool:
        """Computers do not play on alone."""
        return self.game is not None and not player.is_computer and len(self.people) > 1

    @property
    def host_name(self) -> str:
        host = self.player(self.host) if self.host else None
        return host.name if host else self.opener if self.host else ""

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MAX_PLAYERS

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


class LastGame(Struct):
    """What a rematch repeats, if its game was never dealt or is no longer kept."""

    number: int
    pace: Pace
    computers: int
    level: Level
    variant: Variant | None = None  # None in format 1


class Room(Struct, omit_defaults=True, rename={"quota": "allowance"}):
    """A group, some friends who came by a link, or one person's games against the computer."""

    address: Address
    chat_id: int
    title: str = ""
    language: str = ""  # none until someone writes or taps
    pace: Pace = FORMAT_1_SLOW
    games: int = 0
    tables: list[Table] = []
    last_games: dict[int, LastGame] = {}  # by topic
    # As format 1 stored them. The room's next step moves them into documents.
    records: dict[int, Record] = {}
    streak: Streak | None = None
    recorded: int = 0  # how many people have a record
    waiting: dict[int, int] = {}  # who wants to hear of the next game, and in which topic
    highlights: bool = True
    highlighted_at: list[float] = []  # the latest few
    tips_given: set[Tip] = set()
    quota: Quota = field(default_factory=Quota)
    acted_on: dict[int, float] = {}  # the latest commands that ran, by message, and when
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

    def tables_in(self, topic: int, thread: int | None = None) -> list[Table]:
        if not self.policy.shared_table:
            return self.open_tables
        return [t for t in self.open_tables if t.topic == topic and thread in (None, t.thread)]

    def tables_for(self, request: Request) -> list[Table]:
        """Those that a command may mean: the sender's own, or else all that are near."""
        user = request.sender.id
        # A game among a post's comments can be ruled from the rest of the chat too.
        near = self.tables_in(request.topic, request.thread) or self.tables_in(request.topic)
        own = [t for t in self.tables_in(request.topic) if t.player(user) or t.host == user]
        return [table for table in own if table in near] or own or near

    def table_numbered(self, number: int) -> Table | None:
        return next((table for table in self.open_tables if table.number == number), None)


class Person(Struct, omit_defaults=True, rename={"quota": "allowance"}):
    id: int
    profile: Profile | None = None  # None until we meet, and once they are forgotten
    rooms: dict[Address, bool] = {}  # those that remember them: True where they are playing
    invites: dict[Address, float] = {}  # the lobbies that they opened by link, and when
    acted_on: dict[int, float] = {}  # as in a room
    asked_by: str = ""  # the settings page whose question typed text answers
    chose_zone: bool = False  # or else UTC only means that they have not said
    typing_until: float = 0  # when that question lapses
    quota: Quota = field(default_factory=Quota)

    @property
    def playing_in(self) -> list[Address]:
        return [room for room, playing in self.rooms.items() if playing]


State = Room | Person
