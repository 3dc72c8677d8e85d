"""The queue behind getUpdates."""

import contextlib
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice

from tgbot.demo.fake_api.changes import Changes
from tgbot.demo.fake_api.errors import ApiError, Json

TAP_LIFETIME = 150
MESSAGE_LIFETIME = 24 * 3600


@dataclass(slots=True)
class _Entry:
    id: int
    body: Json
    expires: float
    twice: bool
    delivered: bool = False

    def to_json(self) -> Json:
        return {"update_id": self.id} | self.body


class UpdateQueue:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.allowed: list[str] = []  # empty allows every kind but chat_member
        self.twice: bool | Callable[[], bool] = False
        self.polls_waiting = 0
        self._clock = clock
        self._entries: deque[_Entry] = deque()
        self._repeats: list[_Entry] = []
        self._next_id = 700_000_000
        self._newest_poll = 0
        self._changes = Changes()

    @property
    def pending(self) -> int:
        """How many updates the bot has not confirmed yet."""
        self._expire()
        return len(self._entries) + len(self._repeats)

    def put(self, body: Json) -> None:
        """Queue any update, however malformed. The update_id is added."""
        lifetime = TAP_LIFETIME if "callback_query" in body else MESSAGE_LIFETIME
        twice = self.twice() if callable(self.twice) else self.twice
        self._entries.append(_Entry(self._next_id, body, self._clock() + lifetime, twice))
        self._next_id += 1
        self._changes.announce()

    def clear(self) -> None:
        self._entries.clear()
        self._repeats.clear()

    def confirm(self, offset: int) -> None:
        if offset < 0:
            self._entries = deque(list(self._entries)[offset:])
        # The real server ignores an offset from the future; that is how a bot survives lower ids.
        while self._entries and self._entries[0].id < offset <= self._next_id:
            entry = self._entries.popleft()
            if entry.twice:
                self._repeats.append(entry)

    async def poll(self, limit: int, timeout: float) -> list[Json]:
        self._newest_poll = this_poll = self._newest_poll + 1
        self._changes.announce()
        self.polls_waiting += 1
        try:
            with contextlib.suppress(TimeoutError):
                await self._changes.until(
                    lambda: self._newest_poll != this_poll or self.pending, timeout
                )
        finally:
            self.polls_waiting -= 1
        if self._newest_poll != this_poll:
            raise ApiError(
                409,
                "Conflict: terminated by other getUpdates request; "
                "make sure that only one bot instance is running",
            )
        batch, self._repeats = self._repeats[:limit], self._repeats[limit:]
        batch += islice(self._entries, limit - len(batch))
        for entry in batch:
            entry.delivered = True
        return [entry.to_json() for entry in batch]

    def _expire(self) -> None:
        now = self._clock()
        if any(entry.expires < now for entry in self._entries):
            self._entries = deque(entry for entry in self._entries if entry.expires >= now)
