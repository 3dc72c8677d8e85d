"""What is stored of a table: its setup, its players and its stage."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from engine import MAX_PLAYERS, MIN_PLAYERS, Action, Card, Event, Game, Seat, Variant, check
from engine.orders import HideOrder
from tgbot.domain.pace import Pace
from tgbot.domain.profile import Autopilot, Offer, Profile
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.table.clock import Clock

NOBODY = 0  # the id in the seat of a person who has been forgotten


class Turn(NamedTuple):
    number: int
    events: tuple[Event, ...]


class Level(StrEnum):
    STEADY = auto()
    SHARP = auto()


class Pause(StrEnum):
    ASKED = "asked"
    CUT_OFF = "cut-off"  # the bot cannot write at the table
    UNATTENDED = "unattended"  # every person is on holiday


class Ending(StrEnum):
    WON = auto()
    WALKOVER = auto()  # won by the last one left, in a game that must finish
    DESERTED = auto()
    CANCELLED = auto()
    IDLE = auto()


class Tip(StrEnum):
    """The situations that a game against the computer explains, once each."""

    DRAW = "draw"
    DISCARD = "discard"
    ACTION_CARD = "action"
    CHEATER = "cheater"
    DEFEND = "defend"
    PICK = "pick"
    BUST = "bust"


class Setup(Struct, frozen=True, omit_defaults=True):
    pace: Pace
    variant: Variant = Variant.STANDARD
    level: Level = Level.STEADY
    is_timed: bool = True  # people wait for each other, so there are clocks, and a turn rings
    hiding: HideOrder = HideOrder.ASK  # in a brisk game, for those with no order of their own
    must_finish: bool = False  # others wait for its result, so it has no host and no computer


class Casual(Struct, frozen=True, tag=True):
    pass


class Rematch(Struct, frozen=True, tag=True):
    game: int


class Round(Struct, frozen=True, tag=True):
    tournament: int
    number: int  # or FINAL


FINAL = 0
Origin = Casual | Rematch | Round


# What a player's message shows


class Closed(Struct, frozen=True, tag=True):
    """No menu: the hand, and any question."""


class Targets(Struct, frozen=True, tag=True):
    attack: Action  # without its target


class History(Struct, frozen=True, tag=True):
    page: tuple[Turn, ...]  # kept, since it takes a replay to find


class Known(Struct, frozen=True, tag=True):
    pass


class More(Struct, frozen=True, tag=True):
    pass


Menu = Closed | Targets | History | Known | More


class HandMessage(Struct, omit_defaults=True):
    generation: int = 0  # a new generation is a new message
    asked_for: bool = False  # they asked for this generation, so it need not ring
    menu: Menu = Closed()
    topic: int = 0  # of their private chat

    def send_anew(self, *, asked_for: bool = False) -> None:
        self.generation, self.asked_for, self.menu = self.generation + 1, asked_for, Closed()


# Players


class Reach(StrEnum):
    """Whether the bot can write to a player."""

    OPEN = auto()
    AWAITED = auto()  # in a lobby, and has yet to open the private chat
    BLOCKED = auto()


class Exit(StrEnum):
    LEFT = auto()
    REMOVED = auto()  # by the host or an admin


class Absence(Struct, frozen=True, omit_defaults=True):
    timeouts: int = 0  # in a row
    missed_turns: int = 0  # the long ones among those
    is_away: bool = False  # on holiday because of them


PRESENT = Absence()


class Suggestion(Struct, frozen=True):
    offer: Offer
    turn: int  # it is shown until they have acted in this one


class Player(Struct, omit_defaults=True):
    id: int  # the Telegram user, or below zero for a computer
    name: str
    profile: Profile = Profile()
    reach: Reach = Reach.OPEN
    exit: Exit | None = None
    absence: Absence = PRESENT
    by_hand: bool = False  # has opted out of a brisk game's orders
    sat_down_live: bool = False  # so they are awake, until they change their autopilot
    dull_turns: int = 0
    suggestion: Suggestion | None = None
    lost: list[Card] = []  # taken or busted since they last tapped a move
    played_for: int = 0  # turns that the bot has played for them since then
    acted_in: int = 0  # the last turn in which they tapped a move
    sat_in: int = 0  # the turn in which they took a seat, until the game is in their record
    progress: str = ""  # a digit every `Playing.stride` turns; secret until the end
    message: HandMessage = field(default_factory=HandMessage)

    @property
    def is_computer(self) -> bool:
        return self.id < 0


# Stages


class Question(Struct, omit_defaults=True, tag=True):
    """One clock and one notification cover all of a player's taps in a turn."""

    seat: Seat
    turn: int
    prompt: int  # the decision that it last asked for
    news_after: int  # the turn in which this player last acted, before this question
    generation: int  # of the message that first held it
    clock: Clock | None = None  # None in a game that is not timed
    reminded: bool = False
    extended: bool = False
    nudged: bool = False
    by_hand: bool = False  # it was put before the game became brisk
    looks: int = 0  # at the hand in the group, other than after a move
    tip: Tip | None = None


class Breather(Struct, frozen=True, tag=True):
    """After a round of automatic turns, so that people can read it and other games get the CPU."""

    until: float


class UnseenDraw(Struct, frozen=True):
    """A plain draw is hidden from the others until its discard."""

    cards: int  # by how much it changed the pile
    prompt: int  # the one before it


class Call(StrEnum):
    """What a host is told of their lobby, once each."""

    FIRST_FRIEND = auto()
    FULL = auto()
    WAITING = auto()


class Lobby(Struct, omit_defaults=True, tag=True):
    opener: str = ""  # the host's name, while they have no seat
    token: str = ""  # lets someone in by a link
    calls: set[Call] = set()
    calls_after: float = 0  # the end of the host's night


class Playing(Struct, omit_defaults=True, tag=True):
    game: Game
    moves: str | None  # see move_list. None if they have not all been kept
    log: list[Event] = []
    prompt: int = 0  # grows with each decision, so that older buttons are refused
    waiting: Question | Breather | None = None  # None in a pause, or until the table is settled
    unseen_draw: UnseenDraw | None = None
    overdue_turn: int = 0  # the autopilot finishes this turn
    stride: int = 1
    dealt_to_people: tuple[Seat, ...] = ()
    dealt_at: float = 0
    offered_speed: bool = False
    is_played_out: bool = False  # the autopilot makes every move that is left


class Won(Struct, tag=True):
    """The word is complete, and nothing can undo that. The result waits for the winner's shout."""

    play: Playing  # which waits for the shout as for any question


class Ended(Struct, tag=True):
    ending: Ending
    play: Playing | None  # None if it was never dealt


Stage = Lobby | Playing | Won | Ended


class Place(NamedTuple):
    """Where in its room a table is."""

    topic: int = 0
    thread: int = 0  # the post among whose comments it stays


class Board(Struct, omit_defaults=True):
    """The message that shows a table to everyone. It is its audience's to keep."""

    generation: int = 0
    pinned: bool | None = None  # None until it has been tried
    pinned_at: float = 0
    posted_in: int = 0  # turn
    posted_at: float = 0
    shown_turn: int = 0
    log_from: int = 0  # turn
    aiming_at: int | None = None  # the prompt for which it lists the targets of a steal
    more_until: float = 0  # everyone shares its More page, so that closes by itself


class Table(Struct, omit_defaults=True):
    number: int
    setup: Setup
    stage: Stage
    touched: float  # when a person last did something here, or a pause began
    origin: Origin = Casual()
    place: Place = Place()
    players: list[Player] = []  # by seat
    former: list[Player] = []  # had a seat, which is now gone or another's
    barred: set[str] = set()  # a mark for each forgotten person who may not sit down again
    host: int | None = None
    pauses: set[Pause] = set()
    board: Board = field(default_factory=Board)

    @property
    def play(self) -> Playing:
        play = self._play
        assert play, "the table has not been dealt"
        return play

    @property
    def game(self) -> Game | None:
        return self._play.game if self._play else None

    @property
    def _play(self) -> Playing | None:
        if isinstance(self.stage, Won | Ended):
            return self.stage.play
        return self.stage if isinstance(self.stage, Playing) else None

    @property
    def winner(self) -> Player | None:
        """While they have yet to shout."""
        return self.players[self.play.game.phase.seat] if isinstance(self.stage, Won) else None

    @property
    def ending(self) -> Ending | None:
        return self.stage.ending if isinstance(self.stage, Ended) else None

    @property
    def token(self) -> str:
        return self.stage.token if isinstance(self.stage, Lobby) else ""

    @property
    def question(self) -> Question | None:
        waiting = self._play.waiting if self._play and not self.ending else None
        return waiting if isinstance(waiting, Question) else None

    @property
    def clock(self) -> Clock | None:
        return self.question.clock if self.question else None

    @property
    def pause(self) -> Pause | None:
        """The first reason. A player's return ends the last one, even before it is settled."""
        reasons = self.pauses if self.is_unattended else self.pauses - {Pause.UNATTENDED}
        return next((reason for reason in Pause if reason in reasons), None)

    @property
    def people(self) -> list[Player]:
        return [player for player in self.players if not (player.is_computer or player.exit)]

    @property
    def replaced(self) -> list[Player]:
        """Those whose seat changed hands after the deal, in the order of the changes."""
        return [player for player in self.former if player.progress]

    @property
    def is_full(self) -> bool:
        return len(self.players) >= MAX_PLAYERS

    @property
    def can_be_dealt(self) -> bool:
        ready = [player for player in self.players if player.reach is not Reach.AWAITED]
        return len(ready) >= MIN_PLAYERS and not all(player.is_computer for player in ready)

    @property
    def is_unattended(self) -> bool:
        return all(map(self.on_holiday, self.people))

    @property
    def host_name(self) -> str:
        if host := self.host and self.player(self.host):
            return host.name
        return self.stage.opener if isinstance(self.stage, Lobby) else ""

    def player(self, user: int) -> Player | None:
        return next((p for p in self.players if p.id == user and not p.exit), None)

    def seat_of(self, player: Player) -> Seat:
        return next(seat for seat, other in enumerate(self.players) if other is player)

    def waits_for(self, player: Player) -> bool:
        return self.question is not None and self.players[self.question.seat] is player

    def can_hand_on(self, player: Player) -> bool:
        """Computers do not play on alone."""
        has_company = len(self.people) > 1 and not self.setup.must_finish
        return isinstance(self.stage, Playing) and not player.is_computer and has_company

    def counts_for(self, player: Player) -> bool:
        """Whether they sat down in the first half of the turns so far."""
        return 2 * player.sat_in <= self.play.game.turn

    def quiet_hours(self, player: Player) -> QuietHours:
        """Those that count at this table: whoever sits down to a live game is awake."""
        quiet = player.profile.quiet
        return QuietHours(quiet.zone) if self.setup.pace.live else quiet

    def orders(self, player: Player) -> Profile:
        """The standing orders that hold at this table."""
        orders, pace = player.profile, self.setup.pace
        if pace.live:
            if player.sat_down_live or Offer.ROUTINE in orders.slow_only:
                orders = replace(orders, autopilot=Autopilot.OFF)
            if Offer.HIDE in orders.slow_only:
                orders = replace(orders, hide=HideOrder.ASK)
        elif self.plays_for(player):
            if orders.autopilot is Autopilot.OFF:
                orders = replace(orders, autopilot=Autopilot.ROUTINE)
            if orders.hide is HideOrder.ASK:
                hide = HideOrder.ALWAYS if player.absence.is_away else self.setup.hiding
                orders = replace(orders, hide=hide, allow_show=True)
        return orders

    def plays_for(self, player: Player) -> bool:
        """Whether the bot makes their dull choices, without having been asked to."""
        is_older = self.question and self.question.by_hand and self.waits_for(player)
        return self.setup.pace.brisk and not (player.by_hand or is_older)

    def on_holiday(self, player: Player) -> bool:
        is_chosen = self.orders(player).autopilot is Autopilot.EVERYTHING
        return player.absence.is_away or is_chosen or bool(self._play and self._play.is_played_out)

    def would_help(self, player: Player, offer: Offer) -> bool:
        orders = self.orders(player)
        if self.setup.pace.live or player.by_hand or not self.setup.is_timed:
            return False
        if offer is Offer.QUIET:
            return orders.quiet.start == orders.quiet.end and orders.quiet.zone != "UTC"
        if offer is Offer.ROUTINE:
            return orders.autopilot is Autopilot.OFF
        return orders.hide is HideOrder.ASK and not self.setup.pace.brisk

    def check(self) -> None:
        """Raise ValueError unless play could have led to this table."""
        if self.game:
            check(self.game)
            if len(self.players) != len(self.game.hands):
                raise ValueError("the players and the hands differ in number")
        if self.question and self.question.seat not in range(len(self.players)):
            raise ValueError("the question is nobody's")
