"""What the processes share about time: who polls, how far the polling has come, and what is due."""

import asyncio
import secrets
import time
from typing import NamedTuple

from tgbot.domain.addresses import Address
from tgbot.domain.clock import Downtime
from tgbot.store.connection import OUTAGES, Client
from tgbot.store.keys import Keys
from tgbot.store.message_slots import MessageSlot
from tgbot.store.scripts import Script

DUE_PER_PARTITION = 64

_HEARTBEAT, _DUE = Script("heartbeat"), Script("due")


class PollStatus(NamedTuple):
    """How one process's polling stands."""

    wants_to_poll: bool
    caught_up: bool
    until: float | None


class Heartbeat(NamedTuple):
    may_poll: bool = False
    polled_until: float = 0  # every update from before this is in its inbox
    downtime: Downtime = Downtime()
    latest: float = 0  # the furthest that any process's clock has been


class Due(NamedTuple):
    mailboxes: list[Address]
    slots: list[tuple[MessageSlot, float]]  # with their ranks


class Schedule:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys
        self._process = secrets.token_hex(8)

    async def heartbeat(self, poll_status: PollStatus, now: float = 0) -> Heartbeat:
        report = int(poll_status.wants_to_poll), int(poll_status.caught_up), poll_status.until or ""
        keys = [self._keys.heartbeat]
        sent = time.time()  # if this jumps, as after a laptop's sleep, nobody polled in the gap
        may_poll, times = await _HEARTBEAT(self._client, keys, self._process, *report, sent, now)
        polled_until, downtime, ended, latest = (float(at or 0) for at in times)
        return Heartbeat(bool(may_poll), polled_until, Downtime(downtime, ended), latest)

    async def due(self, polled_until: float, now: float) -> Due:
        """Leaves out any partition whose node is down."""
        asked = (
            _DUE(self._client, keys, polled_until, now, DUE_PER_PARTITION)
            for keys in self._keys.schedules
        )
        due = Due([], [])
        for reply in await asyncio.gather(*asked, return_exceptions=True):
            if isinstance(reply, OUTAGES):
                continue
            if isinstance(reply, BaseException):
                raise reply
            addresses, jobs = reply
            due.mailboxes.extend(address.decode() for address in addresses)
            for job, rank in zip(jobs[::2], jobs[1::2], strict=True):
                address, _, name = job.decode().partition(" ")
                due.slots.append((MessageSlot(address, name), float(rank)))
        return due
