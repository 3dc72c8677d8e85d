"""What a room stores beside its state, so that a move's cost does not grow with its history."""

from enum import StrEnum

from msgspec import Struct

from engine import Variant
from engine.titles import Streak, Title
from tgbot.domain.pace import Pace


class Level(StrEnum):
    STEADY = "steady"
    SHARP = "sharp"


class Score(Struct, frozen=True, omit_defaults=True):
    points: int = 0  # one for each opponent at a table that was won
    wins: int = 0
    games: int = 0

    def plus(self, points: int) -> "Score":
        """After one more game, which is a loss if it earned nothing."""
        return Score(self.points + points, self.wins + bool(points), self.games + 1)


class Record(Struct, omit_defaults=True):
    """One person's, in one room."""

    name: str  # numbered if a namesake came first
    games: int = 0
    wins: int = 0
    best: Title = Title.NONE
    bonus: int = 0  # points beyond one for each win
    streak: Streak | None = None
    month: str = ""  # of their latest game, as 2027-01
    in_month: Score = Score()
    versus: dict[int, tuple[int, int]] = {}  # by opponent: games won and lost against them
    replays: dict[int, float] = {}  # the finished games that name them, and when each expires

    @property
    def score(self) -> Score:
        return Score(self.wins + self.bonus, self.wins, self.games)


class Standing(Struct, frozen=True, omit_defaults=True):
    user: int
    name: str
    score: Score
    best: Title = Title.NONE
    streak: Streak | None = None


class Standings(Struct, omit_defaults=True):
    """The top of each ranking. Points only grow, so nobody below can matter until they play."""

    all_time: list[Standing] = []
    month: str = ""
    in_month: list[Standing] = []
    champion: Standing | None = None  # of the month before `month`


class LabelHolder(Struct):
    """Whose record carries a name."""

    user: int


class FinishedGame(Struct, omit_defaults=True):
    """What a replay shows, and what a rematch repeats."""

    topic: int
    thread: int
    pace: Pace
    variant: Variant
    level: Level
    players: list[tuple[int, str]]  # by seat: the id, or 0 if they did not stay, and the name
    expires: float
    seed: str = ""
    moves: str | None = None  # None: there is no replay
    too_long: bool = False
    others: dict[int, int] = {}  # the seats of those who did not stay, by their id
    replaced: list[tuple[int, str]] = []  # who held a seat until each change of hands, in order
    rematch: int = 0  # the game that its Rematch button has led to


def record_name(user: int) -> str:
    return f"record:{user}"


def game_name(number: int) -> str:
    return f"game:{number}"


STANDINGS = "standings"
