"""The message slots that this process knows to be due, most pressing first."""

import asyncio
import math
from collections.abc import Callable

from tgbot.ops import metrics
from tgbot.store.message_slots import MessageSlot


class SendQueue:
    """Only a shortcut: the store has every due slot, and the scheduler brings any that is lost."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._queue: asyncio.PriorityQueue[tuple[float, MessageSlot]] = asyncio.PriorityQueue()
        self._ranks: dict[MessageSlot, float] = {}  # of those queued; any other entry is outdated
        metrics.QUEUED.set_function(lambda: len(self._ranks))

    def request(self, slot: MessageSlot, rank: float) -> None:
        if rank < self._ranks.get(slot, math.inf) and rank <= self._clock():
            self._ranks[slot] = rank
            self._queue.put_nowait((rank, slot))

    async def take(self) -> tuple[MessageSlot, float]:
        while True:
            rank, slot = await self._queue.get()
            if self._ranks.get(slot) == rank:
                del self._ranks[slot]
                return slot, rank
