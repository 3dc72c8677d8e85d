"""The rate limits on writes, which all processes share."""

from enum import StrEnum
from typing import NamedTuple, Self

from tgbot.settings import Settings
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.scripts import Argument, Script

_RATE_LIMIT = Script("rate_limit")
_MICROSECONDS = 1_000_000
MOST_WAITING = 10  # in one chat, of each priority


class Priority(StrEnum):
    """The order in which writes leave a chat that is at its rate limit."""

    GAME = "game"
    REPLY = "reply"
    MINOR = "minor"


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
    dropped: bool = False  # too many like it are waiting, or it cannot wait so long


class RateLimits:
    def __init__(self, client: Client, keys: Keys, settings: Settings) -> None:
        self._client, self._keys = client, keys
        group, private = settings.group_writes_per_minute, settings.private_writes_per_minute
        total = settings.total_writes_per_second
        # A group also allows only 5 writes in any 5 s: a burst of 4, and the one that follows.
        self._group = _Rate.within(group, 60, burst=(group + 1) // 5)
        self._private = _Rate.within(private, 60, burst=private // 20)
        self._total = _Rate.within(total, 1, burst=total // 8)

    async def book(
        self,
        chat_id: int,
        writer: str = "",
        priority: Priority = Priority.GAME,
        may_drop: bool = False,
        longest_wait: float = 0,
    ) -> Booking:
        """A `writer` that must wait keeps its place in the chat's queue until it asks again.

        One that would have to wait beyond a `longest_wait` is dropped instead.
        """
        limits = MOST_WAITING if may_drop else 0, int(longest_wait * _MICROSECONDS)
        return await self._run(chat_id, "", writer, priority.value, *limits)

    async def hold(self, chat_id: int, seconds: float) -> None:
        """Telegram has asked for a pause in this chat."""
        await self._run(chat_id, int(seconds * _MICROSECONDS))

    async def _run(self, chat_id: int, *arguments: Argument) -> Booking:
        chat = self._keys.budget(chat_id)
        keys = (chat, self._keys.total_budget, f"{chat}:queue")
        rate = self._private if chat_id > 0 else self._group
        verdict, wait = await _RATE_LIMIT(self._client, keys, *rate, *self._total, *arguments)
        return Booking(verdict > 0, wait / _MICROSECONDS, dropped=verdict < 0)
