"""The last check on the rate of writes, made as each one leaves.

The shared rate limit books a write ahead. If the process then stalls, or draws a picture, that
write leaves late, beside a burst that has meanwhile become whole again.
"""

import asyncio
import time
from collections import deque


class WriteWindow:
    def __init__(self, writes_per_second: int) -> None:
        self._most = writes_per_second
        self._sent_at: deque[float] = deque()  # within the last second
        self._queue = asyncio.Lock()

    async def enter(self) -> None:
        async with self._queue:
            if len(self._sent_at) >= self._most:
                await asyncio.sleep(self._sent_at.popleft() + 1 - time.monotonic())
            self._sent_at.append(now := time.monotonic())
            while self._sent_at[0] < now - 1:
                self._sent_at.popleft()
