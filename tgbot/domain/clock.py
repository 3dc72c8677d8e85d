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
    rested: int = 0  # seconds spent in quiet hours, as of `since`

    @property
    def name(self) -> str:
        """What a button for this clock carries."""
        return f"{self.turn}.{self.seat}"

    def start(self, at: float, quiet: QuietHours) -> None:
        if self.since is None:
            self.since = at
            unnoticed = UNNOTICED_AFTER_A_TAP_SECONDS if self.changed_at else UNNOTICED_SECONDS
            self.announce(at, quiet, unnoticed)

    def stop(self, at: float, quiet: QuietHours) -> None:
        if self.since is not None:
            at = max(at, self.since)
            awake = quiet.awake_between(self.since, at)
            self.left = max(0, self.left - awake)
            self.rested += round(at - self.since - awake)
            self.since = None

    def change_quiet_hours(self, now: float, old: QuietHours, new: QuietHours) -> None:
        """Restart it. Someone who moved their night again and again could hold it for ever."""
        longest_rest = LONGEST_QUIET_HOURS * 3600 + 2 * self.length  # that one setting can give
        if self.rested > longest_rest:
            self.left = min(self.left, new.awake_between(now, old.after(now, self.left)))
        self.start(now, new)

    def add(self, seconds: float, now: float, quiet: QuietHours) -> None:
        self.left += seconds
        self.announce(now, quiet)

    def give_back(self, downtime: Downtime, quiet: QuietHours) -> None:
        if self.since is not None and downtime.total != self.downtime:
            owed = min(downtime.total - self.downtime, downtime.ended - self.since)
            self.downtime = downtime.total
            self.add(max(0, owed), self.since, quiet)

    def announce(self, now: float, quiet: QuietHours, unnoticed: float = UNNOTICED_SECONDS) -> None:
        deadline = quiet.after(now if self.since is None else self.since, self.left)
        if abs(deadline - self.announced) > unnoticed:
            self.announced = int(deadline)

    def ends_at(self, quiet: QuietHours) -> float:
        assert self.since is not None
        return quiet.after(self.since, self.left)

    def reminds_at(self, quiet: QuietHours) -> float:
        assert self.since is not None
        return quiet.after(self.since, max(0, self.left - self.length * REMIND_WITH_SHARE_LEFT))
