"""What the processes share about time: who polls, how far the polling has come, and what is due.

The lease. Telegram gives a bot's updates to one caller at a time, so one process polls. Every
process sends a heartbeat once or twice a second. If the lease is free or its own, it holds it for
the next 3 s by Redis's clock. A process that stops gives it up, and one that dies lets it lapse.
The lease only avoids waste: should two poll for a moment, the inboxes drop what they have seen.

Deadlines. A player who taps in time must not lose the turn because the tap was still on its way.
So the poller reports `polled_until`, a time before which every update is in its inbox, and a
timer is due only once that time has passed it. While nobody polls, no timer is. That time trusts a
long poll that is still open, so a deadline also waits for `confirmed_until`: when the latest poll
that has come back was sent.

Downtime. Nor should an outage use up a player's time. `polled_until` normally advances at each
heartbeat. If it stood still for over 2 s, or the poller changed or fell behind, the next report
jumps, and the jump is added to a running total. Each turn's clock remembers the total that it has
seen, and takes the difference at its next step. An outage costs one write, for all games.

Finding work. One script sends the heartbeat and reads every partition. A cluster allows a script
only one partition, so there watchlist.py chooses which to read, and an idle process spends its
ticks on a heartbeat and on a read in turn.
"""

import asyncio
import itertools
import re
import secrets
import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from redis.asyncio import RedisCluster

from tgbot.domain.addresses import Address
from tgbot.domain.table.clock import Downtime
from tgbot.store.clients import UnavailableError
from tgbot.store.connection import OUTAGES, Client
from tgbot.store.keys import Keys
from tgbot.store.message_slots import MessageSlot
from tgbot.store.scripts import Script
from tgbot.store.watchlist import LOOK_AHEAD_SECONDS, Watchlist

DUE_PER_PARTITION = 64

_HEARTBEAT, _SCAN = Script("due", "heartbeat"), Script("due", "scan")
_CROSS_SLOT = re.compile(r"cross.?slot|same (hash )?(slot|node|shard)", re.IGNORECASE)

_Partition = tuple[str, str]  # the keys of its two sorted sets
_Found = list[list[list[bytes]]]  # as due.lua returns it


class PollStatus(NamedTuple):
    """How one process's polling stands."""

    wants_to_poll: bool
    caught_up: bool
    until: float | None
    confirmed_until: float = 0


class Heartbeat(NamedTuple):
    may_poll: bool = False
    polled_until: float = 0  # every update from before this is in its inbox
    downtime: Downtime = Downtime()
    latest: float = 0  # the furthest that any process's clock has been
    confirmed_until: float = 0


class Due(NamedTuple):
    mailboxes: list[Address]
    slots: list[tuple[MessageSlot, float]]  # with their ranks


class Schedule:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys
        self._process = secrets.token_hex(8)
        self._sharded = isinstance(client, RedisCluster)
        self._watchlist = Watchlist()
        self._reusable: Heartbeat | None = None  # by the next tick, if that is idle
        self._announcements = 0

    async def heartbeat(self, poll_status: PollStatus, now: float = 0) -> Heartbeat:
        heartbeat, _ = await self._heartbeat(poll_status, now, [])
        return heartbeat

    async def tick(
        self, poll_status: PollStatus, now: float, updates_at: float
    ) -> tuple[Heartbeat, Due | None]:
        """The heartbeat, and what is due unless that needs a call to due().

        `updates_at` is when this process last took updates from Telegram.
        """
        if not self._sharded:
            try:
                heartbeat, found = await self._heartbeat(poll_status, now, self._keys.schedules)
                return heartbeat, _due_among(found, heartbeat.polled_until, now)
            except UnavailableError as refusal:
                if not _CROSS_SLOT.search(str(refusal)):
                    raise
                self._sharded = True  # a provider's cluster, behind one address
        self._watchlist.note_tick(now)
        self._watchlist.note_activity(updates_at)
        reusable, self._reusable = self._reusable, None
        if reusable and self._watchlist.is_idle(now):
            return reusable, None
        self._reusable = heartbeat = await self.heartbeat(poll_status, now)
        return heartbeat, Due([], []) if self._watchlist.is_idle(now) else None

    async def due(self, polled_until: float, now: float) -> Due:
        """One script for each partition. Leaves out any whose node is down."""
        partitions, up_to = self._watchlist.next_reads(now), now + LOOK_AHEAD_SECONDS
        asked = (
            _SCAN(self._client, self._keys.schedules[number], up_to, DUE_PER_PARTITION)
            for number in partitions
        )
        replies = await asyncio.gather(*asked, return_exceptions=True)
        found: _Found = []
        for number, reply in zip(partitions, replies, strict=True):
            if isinstance(reply, OUTAGES):
                self._watchlist.note_failed_read(number)
            elif isinstance(reply, BaseException):
                raise reply
            else:
                [sets] = reply
                earliest = min((float(scored[1]) for scored in sets if scored), default=None)
                self._watchlist.note_read(number, earliest, now)
                found.append(sets)
        return _due_among(found, polled_until, now)

    async def _heartbeat(
        self, poll_status: PollStatus, now: float, partitions: Sequence[_Partition]
    ) -> tuple[Heartbeat, _Found]:
        report = int(poll_status.wants_to_poll), int(poll_status.caught_up), poll_status.until or ""
        keys = [self._keys.heartbeat, *itertools.chain(*partitions)]
        sent = time.time()  # if this jumps, as after a laptop's sleep, nobody polled in the gap
        may_poll, times, announcements, found = await _HEARTBEAT(
            self._client,
            keys,
            self._process,
            *report,
            sent,
            now,
            DUE_PER_PARTITION,
            poll_status.confirmed_until,
        )
        if announcements != self._announcements:
            self._announcements = announcements
            self._watchlist.note_activity(now)
        polled_until, total, ended, latest, confirmed_until = map(float, times)
        downtime = Downtime(total, ended)
        return Heartbeat(bool(may_poll), polled_until, downtime, latest, confirmed_until), found


async def announce_work(client: Client, keys: Keys) -> None:
    """For a program that has pushed an input and will not take its step, so that a bot looks."""
    await client.hincrby(keys.heartbeat, "announcements")


def _due_among(found: _Found, polled_until: float, now: float) -> Due:
    due = Due([], [])
    for mailboxes, slots in found:
        due.mailboxes.extend(address for address, _ in _scored(mailboxes, polled_until))
        for job, rank in _scored(slots, now):
            address, _, name = job.partition(" ")
            due.slots.append((MessageSlot(address, name), rank))
    return due


def _scored(reply: list[bytes], up_to: float) -> Iterator[tuple[str, float]]:
    for member, score in zip(reply[::2], map(float, reply[1::2]), strict=True):
        if score <= up_to:
            yield member.decode(), score
