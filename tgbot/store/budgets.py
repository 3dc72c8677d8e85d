"""The write budgets, which all processes share."""

import asyncio
from typing import NamedTuple, Self

from tgbot.settings import Settings
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.scripts import Script

_BUDGET = Script("budget")
_MICROSECONDS = 1_000_000


class _Rate(NamedTuple):
    gap: int  # microseconds
    burst: int

    @classmethod
    def within(cls, writes: int, seconds: int, burst: int) -> Self:
        """Even with its burst, no span of `seconds` holds more than `writes`."""
        burst = max(1, burst)
        return cls(seconds * _MICROSECONDS // (writes - burst + 1) + 1, burst)


class Booking(NamedTuple):
    granted: bool
    wait: float  # before writing if granted, else before asking again


class Budgets:
    def __init__(self, client: Client, keys: Keys, settings: Settings) -> None:
        self._client, self._keys = client, keys
        group, private = settings.group_writes_per_minute, settings.private_writes_per_minute
        total = settings.total_writes_per_second
        self._group = _Rate.within(group, 60, burst=group // 4 + 1)
        self._private = _Rate.within(private, 60, burst=private // 20)
        self._total = _Rate.within(total, 1, burst=total // 8)

    async def book(self, chat_id: int) -> Booking:
        return await self._run(chat_id, hold="")

    async def wait_for(self, chat_id: int) -> None:
        """Return when one write may be made."""
        granted = False
        while not granted:
            granted, wait = await self.book(chat_id)
            await asyncio.sleep(wait)

    async def hold(self, chat_id: int, seconds: float) -> None:
        """Telegram has asked for a pause in this chat."""
        await self._run(chat_id, hold=int(seconds * _MICROSECONDS))

    async def _run(self, chat_id: int, hold: int | str) -> Booking:
        keys = (self._keys.budget(chat_id), self._keys.total_budget)
        rate = self._private if chat_id > 0 else self._group
        granted, wait = await _BUDGET(self._client, keys, *rate, *self._total, hold)
        return Booking(bool(granted), wait / _MICROSECONDS)
