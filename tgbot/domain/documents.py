"""What a room stores beside its state, so that a move's cost does not grow with its history."""

from msgspec import Struct

from engine import Colour
from engine.titles import Streak, Title, extend
from tgbot.domain.table.state import Place, Setup

REPLAY_KEPT_SECONDS = 30 * 24 * 3600


class Score(Struct, frozen=True, omit_defaults=True):
    points: int = 0  # one for each other person who was dealt in at a table that was won
    wins: int = 0
    games: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.points + other.points, self.wins + other.wins, self.games + other.games)


class Record(Struct, omit_defaults=True):
    """One person's: in one room, or in all their games with no group."""

    name: str  # numbered if a namesake came first
    score: Score = Score()
    best: Title = Title.NONE
    streak: Streak | None = None
    month: str = ""  # of their latest game, as 2027-01
    in_month: Score = Score()
    versus: dict[int, tuple[int, int]] = {}  # by opponent: games won and lost against them
    replays: dict[int, float] = {}  # the finished games that name them, and when each expires
    tournaments: int = 0  # won

    def standing(self, user: int, score: Score) -> "Standing":
        return Standing(user, self.name, score, self.best, self.streak, self.tournaments)

    def add(self, user: int, result: "Result") -> None:
        more = result.gain
        self.score += more.score
        self.tournaments += more.tournaments
        if result.ends_streak:
            self.streak = more.streak
        if result.won_in:
            self.streak = extend(self.streak, user, result.won_in)
        self.best = max(self.best, more.best, self.streak.title if self.streak else Title.NONE)
        if more.month > self.month:
            self.month, self.in_month = more.month, Score()
        if more.month == self.month:
            self.in_month += more.in_month
        for opponent, (won, lost) in more.versus.items():
            won_before, lost_before = self.versus.get(opponent, (0, 0))
            self.versus[opponent] = won_before + won, lost_before + lost


class Result(Struct, omit_defaults=True):
    """What play adds to one person's record."""

    gain: Record
    won_in: Colour | None = None  # extends their streak
    ends_streak: bool = False


class Standing(Struct, frozen=True, omit_defaults=True):
    user: int
    name: str
    score: Score
    best: Title = Title.NONE
    streak: Streak | None = None
    tournaments: int = 0


class Standings(Struct, omit_defaults=True):
    """The top of each ranking. Points only grow, so nobody below can matter until they play."""

    all_time: list[Standing] = []
    month: str = ""
    in_month: list[Standing] = []
    champions: list[Standing] = []  # of the month before `month`


class LabelHolder(Struct):
    """Whose record carries a name."""

    user: int


class FinishedGame(Struct, omit_defaults=True):
    """What a replay shows, and what a rematch repeats."""

    place: Place
    setup: Setup
    players: list[tuple[int, str]]  # by seat: the id, or 0 if they did not stay, and the name
    expires: float
    seed: str = ""
    moves: str | None = None  # None: there is no replay
    others: dict[int, int] = {}  # the seats of those who did not stay, by their id
    replaced: list[tuple[int, str]] = []  # who held a seat until each change of hands, in order
    rematch: int = 0  # the game that its Rematch button has led to
    rematches: int = 0  # how many it has opened
    was_won: bool = True


def record_name(user: int) -> str:
    return f"record:{user}"


def game_name(number: int) -> str:
    return f"game:{number}"


STANDINGS = "standings"
