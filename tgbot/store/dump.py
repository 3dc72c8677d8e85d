"""Reading all that a bot has stored, while it runs, as records that any Redis can take back.

Each mailbox is read at one instant, but different ones at different instants, so order matters:

- The ids of the latest inputs come first. An input may then come twice, but is never lost.
- People come before rooms, since a restore can tell a person of a room that they have joined.
- Documents come after rooms, so a finished game is never missing from the records.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import Any

from msgspec import Struct

from tgbot.domain.addresses import Address, is_person
from tgbot.store.connection import Client
from tgbot.store.keys import Keys, split_key
from tgbot.store.scans import scan
from tgbot.store.scripts import Script

_DUMP_MAILBOX, _DUMP_KEY = Script("mailbox", "dump_mailbox"), Script("dump_key")
_MAILBOX = {"box", "inbox"}
_BEFORE_MAILBOXES = {"seen", "finished"}
# Of no use later, or made anew by a restore. Any other kind of key is copied after the mailboxes.
_LEFT_OUT = {"pulse", "budget", "format", "restoring", "restored", "counted"}
_LEFT_OUT |= {"play", "paint", "groups", "people", "games"}


class Header(Struct):
    format: int
    bot_id: int
    polled_until: float  # no clock has run beyond this
    downtime: float
    downtime_ended: float


class MailboxRecord(Struct, tag="mailbox"):
    address: Address
    box: dict[str, bytes]
    inbox: list[bytes]
    lifetime: int  # milliseconds; below zero for ever
    due: float | None
    slots_due: dict[str, float]


class KeyRecord(Struct, tag="key"):
    key: str
    kind: str  # Redis's type
    contents: list[bytes]
    lifetime: int


Record = MailboxRecord | KeyRecord


async def read_header(client: Client, bot_id: int) -> Header | None:
    """None if the bot has never run on this Redis."""
    keys = Keys(bot_id)
    if not (stored_format := await client.get(keys.format)):
        return None
    times: Any = await client.hmget(keys.heartbeat, ["heard", "downtime", "ended"])
    polled_until, downtime, ended = (float(at or 0) for at in times)
    return Header(int(stored_format), bot_id, polled_until or time.time(), downtime, ended)


async def dump(client: Client, keys: Keys) -> AsyncIterator[list[Record]]:
    async for records in _plain_keys(client, keys, lambda kind: kind in _BEFORE_MAILBOXES):
        yield records
    for people in (True, False):
        pattern = keys.pattern("box:u*" if people else "box:[^u]*")
        async for batch in scan(client, pattern, lambda kind: kind in _MAILBOX):
            addresses = {split_key(key)[1] for key in batch}
            reads = (_mailbox(client, keys, a) for a in addresses if is_person(a) == people)
            yield [record for record in await asyncio.gather(*reads) if record]
    settled = _BEFORE_MAILBOXES | _MAILBOX | _LEFT_OUT
    async for records in _plain_keys(client, keys, lambda kind: kind not in settled):
        yield records


async def _mailbox(client: Client, keys: Keys, address: Address) -> MailboxRecord | None:
    fields, inbox, lifetime, due, slots = await _DUMP_MAILBOX(
        client, keys.mailbox(address), address
    )
    if not (fields or inbox):
        return None
    return MailboxRecord(
        address,
        {name.decode(): value for name, value in zip(fields[::2], fields[1::2], strict=True)},
        inbox,
        lifetime,
        None if due is None else float(due),
        {slot.decode(): float(at) for slot, at in slots},
    )


async def _plain_keys(
    client: Client, keys: Keys, is_wanted: Callable[[str], bool]
) -> AsyncIterator[list[Record]]:
    async for batch in scan(client, keys.pattern(), is_wanted):
        replies = await asyncio.gather(*(_DUMP_KEY(client, [key]) for key in batch))
        yield [
            KeyRecord(key, reply[0].decode(), reply[1], reply[2])
            for key, reply in zip(batch, replies, strict=True)
            if reply
        ]
