"""Reading all that a bot has stored, while it runs, as records that any Redis can take back.

A mailbox and its documents are read at one instant. A scan finds the documents beforehand, and a
commit lists those that it writes, so none is missed. Different mailboxes are read at different
instants, so order matters:

- The ids of the latest inputs come first. An input may then come twice, but is never lost.
- People come before rooms, since a restore can tell a person of a room that they have joined.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from itertools import chain
from typing import Any

from msgspec import Struct

from tgbot.domain.addresses import Address, is_person
from tgbot.store.connection import Client
from tgbot.store.keys import Keys, split_key
from tgbot.store.scans import BATCH, scan
from tgbot.store.scripts import Script

_DUMP_MAILBOX, _DUMP_KEY = Script("mailbox", "dump_mailbox"), Script("dump_key")
_MAILBOX = {"box", "inbox"}
_WITH_MAILBOXES = {"doc", "written"}
_BEFORE_MAILBOXES = {"seen", "finished", "upgraded"}
# Of no use later, or made anew by a restore. Any other kind of key is copied after the mailboxes.
_LEFT_OUT = {"pulse", "budget", "format", "restoring", "restored"}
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
    documents: dict[Address, list[str]] = defaultdict(list)  # their names
    async for batch in scan(client, keys.pattern("doc:*"), lambda kind: kind == "doc"):
        for address, _, name in (split_key(key)[1].partition(":") for key in batch):
            documents[address].append(name)
    async for addresses in _addresses(client, keys, list(documents)):
        reads = (_mailbox(client, keys, a, documents.pop(a, [])) for a in addresses)
        yield list(chain(*await asyncio.gather(*reads)))
    settled = _BEFORE_MAILBOXES | _MAILBOX | _WITH_MAILBOXES | _LEFT_OUT
    async for records in _plain_keys(client, keys, lambda kind: kind not in settled):
        yield records


async def _addresses(
    client: Client, keys: Keys, with_documents: list[Address]
) -> AsyncIterator[set[Address]]:
    """Each once, and people first. A replay can outlast its room's box."""
    given: set[Address] = set()
    for people in (True, False):
        pattern = keys.pattern("box:u*" if people else "box:[^u]*")
        async for batch in scan(client, pattern, lambda kind: kind in _MAILBOX):
            found = {split_key(key)[1] for key in batch}
            yield (new := {address for address in found if is_person(address) == people} - given)
            given |= new
    for start in range(0, len(with_documents), BATCH):
        yield set(with_documents[start : start + BATCH]) - given


async def _mailbox(client: Client, keys: Keys, address: Address, names: list[str]) -> list[Record]:
    wanted, missed = list[str](), {keys.document(address, name) for name in names}
    while True:
        wanted += missed
        its_keys = *keys.mailbox(address), keys.written_documents(address), *wanted
        fields, inbox, lifetime, due, slots, documents, written = await _DUMP_MAILBOX(
            client, its_keys, address
        )
        if not (missed := set(map(bytes.decode, written)).difference(wanted)):
            break
    records: list[Record] = [
        KeyRecord(key, "string", [stored], its_lifetime)
        for key, (stored, its_lifetime) in zip(wanted, documents, strict=True)
        if stored
    ]
    if fields or inbox:
        box = {name.decode(): value for name, value in zip(fields[::2], fields[1::2], strict=True)}
        slots_due = {slot.decode(): float(at) for slot, at in slots}
        due = None if due is None else float(due)
        records.append(MailboxRecord(address, box, inbox, lifetime, due, slots_due))
    return records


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
