"""The clock of one question. Each transition returns a new clock.

Undelivered ──started──▶ Running ──stopped──▶ Stopped ──started──▶ Running
     ▲                      │                    │
     └─────────held─────────┴────────────────────┘
"""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from tgbot.domain.quiet_hours import LONGEST_QUIET_HOURS, QuietHours

REMIND_WITH_SHARE_LEFT = 0.25
USUAL_DELIVERY_SECONDS = 2.0
# A deadline that moves by less keeps its announced time, which saves an edit in both chats.
UNNOTICED_SECONDS = 2.0
# More after a tap, or a slow answer to Draw would tell the table that there was a choice.
UNNOTICED_AFTER_A_TAP_SECONDS = 10.0
_LONGEST_NIGHT = (LONGEST_QUIET_HOURS + 1) * 3600  # when the clocks go back


class Downtime(NamedTuple):
    """For how long, in all, the bot has been unable to get updates; and when that last ended."""

    total: float = 0
    ended: float = 0


class _Clock(Struct, frozen=True):
    length: float
    left: float  # not counting quiet hours
    rest: float  # for how much longer nights and menus can hold it, so that nobody can for ever
    downtime: float  # the total that has been given back
    announced: int  # the deadline that people see

    def extended(self, now: float, quiet: QuietHours) -> Self:
        longer = replace(self, left=self.left + self.length, rest=self.rest + 2 * self.length)
        return longer.announced_at(now, quiet)

    def announced_at(self, now: float, quiet: QuietHours, by: float = UNNOTICED_SECONDS) -> Self:
        deadline = self._after(self.since if isinstance(self, Running) else now, self.left, quiet)
        has_moved = abs(deadline - self.announced) > by
        return replace(self, announced=int(deadline)) if has_moved else self

    def held(self, at: float, quiet: QuietHours) -> "Undelivered":
        """For a pause or a restore, after which the question is sent anew."""
        return Undelivered(*self.stopped(at, quiet)._common)

    def stopped(self, at: float, quiet: QuietHours) -> "_Clock":
        return self

    @property
    def _common(self) -> tuple[float, float, float, float, int]:
        return self.length, self.left, self.rest, self.downtime, self.announced

    def _after(self, start: float, seconds: float, quiet: QuietHours) -> float:
        return min(quiet.after(start, seconds), start + seconds + self.rest)


class Undelivered(_Clock, frozen=True, tag=True):
    """Its question has yet to reach the player."""

    @classmethod
    def of(cls, length: float, is_live: bool, downtime: Downtime) -> Self:
        """It can rest for as long as the longest quiet hours would make it."""
        return cls(
            length, length, 2 * length + (0 if is_live else _LONGEST_NIGHT), downtime.total, 0
        )

    def started(self, at: float, quiet: QuietHours) -> "Running":
        return Running(*self._common, since=at).announced_at(at, quiet)

    def given_back(self, downtime: Downtime, quiet: QuietHours) -> Self:
        return self


class Running(_Clock, frozen=True, tag=True):
    since: float  # `left` and `rest` are as of then

    def ends_at(self, quiet: QuietHours) -> float:
        return self._after(self.since, self.left, quiet)

    def reminds_at(self, quiet: QuietHours) -> float:
        to_run = max(0, self.left - self.length * REMIND_WITH_SHARE_LEFT)
        return self._after(self.since, to_run, quiet)

    def started(self, at: float, quiet: QuietHours) -> Self:
        return self

    def stopped(self, at: float, quiet: QuietHours) -> "Stopped":
        passed = max(0, at - self.since)
        rested = min(self.rest, passed - quiet.awake_between(self.since, self.since + passed))
        used = replace(self, left=max(0, self.left - passed + rested), rest=self.rest - rested)
        return Stopped(*used._common, at=at)

    def given_back(self, downtime: Downtime, quiet: QuietHours) -> Self:
        if downtime.total == self.downtime:
            return self
        owed = max(0, min(downtime.total - self.downtime, downtime.ended - self.since))
        longer = replace(self, left=self.left + owed, downtime=downtime.total)
        return longer.announced_at(self.since, quiet)


class Stopped(_Clock, frozen=True, tag=True):
    """Its message is being edited, and the player cannot see the question until that is done."""

    at: float

    def started(self, at: float, quiet: QuietHours) -> Running:
        at = max(self.at, at - USUAL_DELIVERY_SECONDS)  # an edit that was quick gains no time
        rested = replace(self, rest=max(0, self.rest - (at - self.at)))
        running = Running(*rested._common, since=at)
        return running.announced_at(at, quiet, by=UNNOTICED_AFTER_A_TAP_SECONDS)

    def given_back(self, downtime: Downtime, quiet: QuietHours) -> Self:
        return replace(self, at=max(self.at, downtime.ended))


Clock = Undelivered | Running | Stopped
