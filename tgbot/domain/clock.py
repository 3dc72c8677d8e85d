"""The clock of the one player whom a table waits for."""

from typing import NamedTuple

from msgspec import Struct

from engine import Seat
from tgbot.domain.quiet_hours import LONGEST_QUIET_HOURS, QuietHours

REMIND_WITH_SHARE_LEFT = 0.25
# A deadline that moves by less keeps its announced time, which saves an edit in both chats.
UNNOTICED_SECONDS = 2.0
# More after a tap, or a slow answer to Draw would tell the table that there was a choice.
UNNOTICED_AFTER_A_TAP_SECONDS = 10.0
LOOKS_IN_A_TURN = 4  # Play here, a list of targets, Back, and another list
_LONGEST_NIGHT = (LONGEST_QUIET_HOURS + 1) * 3600  # when the clocks go back


class Downtime(NamedTuple):
    """For how long, in all, the bot has been unable to get updates; and when that last ended."""

    total: float = 0
    ended: float = 0


class Clock(Struct, omit_defaults=True, rename={"generation": "edition"}):
    seat: Seat
    turn: int
    defending: bool
    news_after: int  # the turn in which this player last acted, before this prompt
    length: float
    left: float  # as of `since`, not counting quiet hours
    downtime: float  # the total that has been given back
    generation: int = 0  # of the private message that first held the prompt
    announced: int = 0  # the deadline that people see
    since: float | None = None  # None while it stands still
    delivered: bool = False
    prompt: int = 0  # the decision that it last asked for
    changed_at: float = 0  # when it last stopped for a changed question
    reminded: bool = False
    extended: bool = False
    nudged: bool = False
    rested: float = 0  # seconds for which quiet hours and changed questions have held it
    live: bool = False
    looks: int = 0  # at the hand in the group, other than after a move

    @property
    def name(self) -> str:
        """What a button for this clock carries."""
        return f"{self.turn}.{self.seat}"

    @property
    def rest_left(self) -> float:
        """For how much longer it can be held: in all, as long as the longest quiet hours do."""
        length = self.length * (2 if self.extended else 1)
        return max(0, 2 * length + (0 if self.live else _LONGEST_NIGHT) - self.rested)

    def count_look(self) -> bool:
        """Whether a turn may need one more."""
        is_needed = self.looks < LOOKS_IN_A_TURN
        self.looks += is_needed
        return is_needed

    def deliver(self, at: float) -> None:
        if self.changed_at and not self.delivered:
            self.rested += at - self.changed_at
        self.delivered = True

    def start(self, at: float, quiet: QuietHours) -> None:
        if self.since is None:
            self.since = at
            unnoticed = UNNOTICED_AFTER_A_TAP_SECONDS if self.changed_at else UNNOTICED_SECONDS
            self.announce(at, quiet, unnoticed)

    def stop(self, at: float, quiet: QuietHours) -> None:
        if self.since is not None:
            at = max(at, self.since)
            rest = min(self.rest_left, at - self.since - quiet.awake_between(self.since, at))
            self.left = max(0, self.left - (at - self.since - rest))
            self.rested += rest
            self.since = None

    def add(self, seconds: float, now: float, quiet: QuietHours) -> None:
        self.left += seconds
        self.announce(now, quiet)

    def give_back(self, downtime: Downtime, quiet: QuietHours) -> None:
        if self.since is not None and downtime.total != self.downtime:
            owed = min(downtime.total - self.downtime, downtime.ended - self.since)
            self.downtime = downtime.total
            self.add(max(0, owed), self.since, quiet)
        elif self.changed_at and not self.delivered:
            self.changed_at = max(self.changed_at, downtime.ended)

    def announce(self, now: float, quiet: QuietHours, unnoticed: float = UNNOTICED_SECONDS) -> None:
        deadline = self._after(now if self.since is None else self.since, self.left, quiet)
        if abs(deadline - self.announced) > unnoticed:
            self.announced = int(deadline)

    def ends_at(self, quiet: QuietHours) -> float:
        assert self.since is not None
        return self._after(self.since, self.left, quiet)

    def reminds_at(self, quiet: QuietHours) -> float:
        assert self.since is not None
        to_run = max(0, self.left - self.length * REMIND_WITH_SHARE_LEFT)
        return self._after(self.since, to_run, quiet)

    def _after(self, start: float, seconds: float, quiet: QuietHours) -> float:
        return min(quiet.after(start, seconds), start + seconds + self.rest_left)
