"""Putting a backup's records into Redis, and arranging for the games to be repainted.

Every clock is stopped where the backup found it, and starts again when its question has been sent
anew. Telegram takes hours to accept that for 100,000 games, so rooms are woken one after another,
within a share of the rate limit. A room in which somebody taps is woken at once.
"""

import asyncio
import secrets
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from tgbot.domain.addresses import Address, person_address
from tgbot.domain.inputs import Input, Receipt, Restored, Seated, Suspended
from tgbot.domain.state import Room, State
from tgbot.domain.table.clock import Downtime
from tgbot.errors import StartupError
from tgbot.store import codec
from tgbot.store.codec import UnreadableError
from tgbot.store.connection import Client
from tgbot.store.dump import Header, KeyRecord, MailboxRecord, Record
from tgbot.store.keys import Keys, partition
from tgbot.store.mailboxes import Envelope, Mailboxes
from tgbot.store.messages import SentMessage
from tgbot.store.scans import BATCH, scan
from tgbot.store.scripts import Argument, Script
from tgbot.store.states import read_state
from tgbot.store.stats import recount
from tgbot.store.upgrade import Upgrade

SILENCE_SECONDS = 4.0  # a running bot's heartbeat comes more often than this
REPAINT_SHARE = 1 / 3  # of the whole bot's rate limit
_RECENT_SECONDS = 60
_LAST_PLACE = float("inf")

_RESTORE_MAILBOX = Script("mailbox", "stats", "restore_mailbox")
_RESTORE_KEY, _RESUME = Script("restore_key"), Script("resume")


async def is_running(client: Client, keys: Keys) -> bool:
    """By watching the heartbeat, since no clock here need agree with the bot's."""
    before = await client.hgetall(keys.heartbeat)
    deadline = time.monotonic() + SILENCE_SECONDS
    while before and time.monotonic() < deadline:
        await asyncio.sleep(0.1)
        if await client.hgetall(keys.heartbeat) != before:
            return True
    return False


async def holds_games(client: Client, keys: Keys) -> bool:
    """What an interrupted restore left does not count."""
    if not await client.exists(keys.restoring):
        async for _ in scan(client, keys.pattern("box:*"), lambda kind: kind in ("box", "inbox")):
            return True
    return False


async def refuse_unfinished_restore(client: Client, keys: Keys) -> None:
    if await client.exists(keys.restoring):
        raise StartupError(
            "A restore into this Redis has not finished, so games are missing. "
            "Wait for it, or run cheater-bot restore again."
        )


async def resume_after_restore(client: Client, keys: Keys, now: float) -> None:
    """For the bot's start, or all that came due since the restore would be repainted at once."""
    await refuse_unfinished_restore(client, keys)
    pairs = zip(keys.schedules, keys.restored_at, strict=True)
    await asyncio.gather(*(_RESUME(client, (play, at), now) for (play, _), at in pairs))


class _Repaint(NamedTuple):
    """Sorts live games first, and then those that were played last."""

    is_slow: bool
    idle: float
    address: Address
    writes: int


class Restore:
    """`begin`, then `add` every record, then `finish`."""

    def __init__(self, client: Client, header: Header) -> None:
        self._client, self._keys, self._header = client, Keys(header.bot_id), header
        self._repaints: list[_Repaint] = []
        self.open_games = 0

    async def begin(self) -> None:
        """Deletes all that the bot has in this Redis."""
        client, keys = self._client, self._keys
        await client.set(keys.restoring, 1)
        async for batch in scan(client, keys.pattern()):
            await asyncio.gather(*(client.unlink(key) for key in batch if key != keys.restoring))
        await client.set(keys.format, codec.FORMAT)

    async def add(self, records: Iterable[Record]) -> None:
        await asyncio.gather(
            *(self._key(r) if isinstance(r, KeyRecord) else self._mailbox(r) for r in records)
        )

    async def finish(self, now: float, writes_per_second: float) -> float:
        """Returns the seconds that the repaint will take."""
        client, keys, at = self._client, self._keys, now
        await Upgrade(client, keys, now).run()
        self._repaints.sort()
        for start in range(0, len(self._repaints), BATCH):
            writes = []
            for repaint in self._repaints[start : start + BATCH]:
                writes.append(
                    client.zadd(keys.mailbox(repaint.address).steps_due, {repaint.address: at})
                )
                at += repaint.writes / (writes_per_second * REPAINT_SHARE)
            await asyncio.gather(*writes)
        await asyncio.gather(*(client.set(key, now) for key in keys.restored_at))
        await client.delete(keys.restoring)
        return at - now

    async def _key(self, record: KeyRecord) -> None:
        await _RESTORE_KEY(
            self._client, [record.key], record.kind, record.lifetime, *record.contents
        )

    async def _mailbox(self, record: MailboxRecord) -> None:
        address, stored = record.address, record.box.get("state")
        box = dict(_without_certainties(record.box))
        inbox, due, figures = record.inbox, record.due, ""
        state: State | None = None
        with suppress(UnreadableError):  # it is kept as it is, for the bot to salvage
            state = read_state(address, stored) if stored else None
        room = state if isinstance(state, Room) and (state.tables or state.tournaments) else None
        if room:
            # Restored comes after the taps, which it would outdate, and before any receipt, which
            # would start a clock at a time before the backup.
            downtime = Downtime(self._header.downtime, self._header.downtime_ended)
            first, last = Suspended(self._header.polled_until, downtime), Restored()
            inbox = sorted([codec.encode(first), *inbox, codec.encode(last)], key=_is_receipt)
            due = _LAST_PLACE
        lifetime = record.lifetime or 1  # it is 0 in the box's last millisecond
        if box.pop("counted", None) and state:
            figures = recount(state, lifetime > 0, None)
        arguments: list[Argument] = [figures, lifetime, "" if due is None else due]
        arguments += len(box), len(inbox), *(part for pair in box.items() for part in pair), *inbox
        for slot, at in record.slots_due.items():
            arguments += slot, at
        keys = (*self._keys.mailbox(address), *self._keys.stats[partition(address)])
        is_new = await _RESTORE_MAILBOX(self._client, keys, address, *arguments)
        if is_new and room:
            self._queue_repaint(room)
        for to, item in self._news(state) if is_new and isinstance(state, Room) else ():
            envelopes, at = [Envelope(to, secrets.token_hex(8), item)], self._header.polled_until
            await Mailboxes(self._client, self._keys).push(envelopes, at, may_refuse=False)

    def _news(self, room: Room) -> Iterable[tuple[Address, Input]]:
        """Whoever sat down or finished a game while the backup was being taken may not know it."""
        since = self._header.polled_until - _RECENT_SECONDS
        yield from ((person, played) for person, played in room.results if played.at > since)
        for player in (p for table in room.tables if table.touched > since for p in table.people):
            yield person_address(player.id), Seated(room.address, player.profile, remembered=True)
        for entrant in (each for tournament in room.tournaments for each in tournament.remaining):
            yield person_address(entrant.id), Seated(room.address, entrant.profile, remembered=True)

    def _queue_repaint(self, room: Room) -> None:
        tables = room.open_tables
        self.open_games += len(tables)
        # The table and each hand, and one more, since the question is both sent and deleted.
        writes = sum(len(table.people) + 2 if table.game else 1 for table in tables)
        writes += len(room.tournaments)
        is_slow = not any(table.setup.pace.live for table in tables)
        idle = -max((table.touched for table in tables), default=self._header.polled_until)
        self._repaints.append(_Repaint(is_slow, idle, room.address, writes))


def _is_receipt(stored: bytes) -> bool:
    with suppress(UnreadableError):
        return isinstance(codec.decode(stored, Input), Receipt)
    return False


def _without_certainties(box: dict[str, bytes]) -> Iterable[tuple[str, bytes]]:
    """No process holds a lease any more, and any message may have been edited since."""
    for field, value in box.items():
        if field.startswith("shown:"):
            with suppress(UnreadableError):  # the message is then sent again
                sent: SentMessage = codec.decode(value, SentMessage)
                sent.checksum = 0
                yield field, codec.encode(sent)
        elif not field.startswith(("lease:", "holder:")):
            yield field, value
