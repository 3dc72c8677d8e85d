"""Telegram's write limits. A refused write costs nothing."""

import math
import time
from collections import defaultdict, deque
from collections.abc import Callable

from tests.support.faults import too_many_requests
from tgbot.demo.fake_api.model import Chat

GROUP_WRITES_PER_MINUTE = 20
GROUP_BURST, GROUP_BURST_SECONDS = 5, 5
PRIVATE_BURST = 5
TOTAL_WRITES_PER_SECOND = 30


class FloodControl:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._total: deque[float] = deque(maxlen=TOTAL_WRITES_PER_SECOND)
        self._groups: defaultdict[int, deque[float]] = defaultdict(
            lambda: deque(maxlen=GROUP_WRITES_PER_MINUTE)
        )
        # Each private write borrows one second; this is when a chat has paid them all back.
        self._repaid_at: dict[int, float] = {}

    def charge(self, chat: Chat) -> None:
        now = self._clock()
        debt = max(self._repaid_at.get(chat.id, now) - now, 0)
        if chat.kind == "private":
            wait = debt - (PRIVATE_BURST - 1)
        else:
            writes = self._groups[chat.id]
            burst = deque(writes, maxlen=GROUP_BURST)
            wait = max(_wait(writes, 60, now), _wait(burst, GROUP_BURST_SECONDS, now))
        wait = max(wait, _wait(self._total, 1, now))
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        self._total.append(now)
        if chat.kind == "private":
            self._repaid_at[chat.id] = now + debt + 1
        else:
            self._groups[chat.id].append(now)


def _wait(writes: deque[float], window: float, now: float) -> float:
    return writes[0] + window - now if len(writes) == writes.maxlen else 0
