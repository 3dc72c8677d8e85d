"""What is stored of a tournament."""

from msgspec import Struct

from engine import Variant
from tgbot.domain.pace import DAY
from tgbot.domain.profile import Profile
from tgbot.domain.table.state import FINAL, Ending, Exit, Pause, Place, Setup

FEWEST_ENTRANTS, MOST_ENTRANTS = 5, 100
USUAL_ROUNDS, MOST_ROUNDS = 3, 7
_LIMITS = {"live": 20 * 60, "brisk": 7 * DAY, "slow": 14 * DAY}  # of a round of short games


class Entrant(Struct, omit_defaults=True):
    id: int
    name: str
    profile: Profile = Profile()
    is_away: bool = False  # their missed turns have put them on holiday
    exit: Exit | None = None

    @property
    def can_be_paired(self) -> bool:
        return self.profile.reachable and not (self.exit or self.is_away)


class Match(Struct, omit_defaults=True):
    """One game. It names entrants by their index, which outlasts their being forgotten."""

    round: int
    table: int
    seats: tuple[int, ...]
    winner: int | None = None
    letters: tuple[int, ...] = ()  # by seat, once it has ended


class SignUp(Struct, omit_defaults=True, tag=True):
    touched: float
    starts_at: float | None = None
    time_of_day: int | None = None  # minutes after midnight, until the host's zone is known
    reminded: bool = False


class InRound(Struct, omit_defaults=True, tag=True):
    number: int  # or FINAL
    until: float  # its time limit
    is_overdue: bool = False


class Break(Struct, tag=True):
    number: int  # of the round that follows
    until: float


class Over(Struct, omit_defaults=True, tag=True):
    ending: Ending  # DESERTED if too few signed up
    podium: tuple[int, ...] = ()


class Tournament(Struct, omit_defaults=True):
    number: int  # from the same count as the room's games
    place: Place
    setup: Setup
    rounds: int  # before the final
    stage: SignUp | InRound | Break | Over
    host: int | None = None  # who opened it
    host_name: str = ""
    entrants: list[Entrant] = []
    matches: list[Match] = []
    pause: Pause | None = None
    paused_at: float = 0
    downtime: float = 0  # the total that has been given back
    generation: int = 0  # of its card
    posted: int = 0  # a checksum of what the card was last asked to show

    @property
    def remaining(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.exit]

    @property
    def time_limit(self) -> int:
        return _LIMITS[self.setup.pace.name] * (1 if self.setup.variant is Variant.SHORT else 2)

    def entrant(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.remaining if entrant.id == user), None)

    def round_after(self, number: int) -> int:
        return number + 1 if number < self.rounds else FINAL
