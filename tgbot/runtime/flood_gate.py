"""Turns away one person's requests beyond what a hand can tap, before they cost a write."""

import time
from collections import defaultdict
from dataclasses import dataclass, field

from tgbot.domain.inputs import Command, Tap
from tgbot.telegram.updates import IncomingUpdate, Query

WINDOW_SECONDS = 3
FEWEST_IN_A_FLOOD = 30


@dataclass
class _Burst:
    began: float = 0  # by Telegram's clock, which dates commands but not taps
    admitted: set[str] = field(default_factory=set)  # ids: a batch that was not stored comes again


class FloodGate:
    def __init__(self, private_writes_per_minute: int) -> None:
        self._limit = max(FEWEST_IN_A_FLOOD, private_writes_per_minute // 2)
        self._opened = time.monotonic()
        self._bursts: defaultdict[int, _Burst] = defaultdict(_Burst)

    def admits(self, incoming: IncomingUpdate | Query) -> bool:
        request = incoming if isinstance(incoming, Query) else incoming.item
        if not isinstance(request, Tap | Command | Query):
            return True
        if time.monotonic() - self._opened > WINDOW_SECONDS:
            self._opened = time.monotonic()
            self._bursts.clear()
        burst = self._bursts[request.sender.id]
        # After an outage, commands that were sent hours apart arrive together.
        if isinstance(request, Command) and abs(request.sent_at - burst.began) > WINDOW_SECONDS:
            burst = self._bursts[request.sender.id] = _Burst(request.sent_at)
        if len(burst.admitted) < self._limit:
            burst.admitted.add(incoming.id)
        return incoming.id in burst.admitted
