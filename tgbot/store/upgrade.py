"""Moving what an older format kept in another place. It runs once, before any step.

It can be cut short and run again, and several processes can run it at once.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import NamedTuple

from tgbot.domain.addresses import Address, is_person, person_address
from tgbot.domain.documents import Record, record_name
from tgbot.domain.effects import Document
from tgbot.domain.state import Person, Room, State
from tgbot.store import codec, migrations
from tgbot.store.codec import UnreadableError
from tgbot.store.connection import Client
from tgbot.store.descriptions import Descriptions
from tgbot.store.keys import Keys, split_key
from tgbot.store.mailboxes import Change, Envelope, Mailboxes, Outcome, Snapshot
from tgbot.store.scans import BATCH, scan
from tgbot.store.states import read_state, salvage
from tgbot.store.stats import Figures, figures_of, total


class _Parts(NamedTuple):
    stored: bytes
    state: State | None  # None if it is damaged
    documents: dict[str, object]
    games: int  # that its records prove


class Upgrade:
    def __init__(self, client: Client, keys: Keys, now: float) -> None:
        self._client, self._keys, self._now = client, keys, now
        self._mailboxes = Mailboxes(client, keys)

    async def run(self) -> None:
        client, keys = self._client, self._keys
        if await client.exists(keys.upgraded):
            return
        async for addresses in self._addresses():
            await asyncio.gather(*map(self._move_records_out, addresses))
        await self._give_link_records_to_people()
        for digest in migrations.FIRST_DESCRIPTIONS.split():
            await Descriptions(client, keys).add(digest)
        await client.set(keys.upgraded, codec.FORMAT)

    async def uncounted(self) -> Figures:
        """What it would add to the figures. This changes nothing, so an older release can run."""
        found: dict[Address, Figures] = {}
        async for addresses in self._addresses():
            for box in await asyncio.gather(*(self._mailboxes.load(a, 1) for a in addresses)):
                if box.state and not box.counted:
                    _, state, _, games = self._taken_apart(box.address, box.state)
                    found[box.address] = figures_of(state, games, self._now) if state else Figures()
        return total(found.values())

    async def _addresses(self) -> AsyncIterator[list[Address]]:
        async for boxes in scan(self._client, self._keys.pattern(":box:*"), lambda k: k == "box"):
            yield [split_key(box)[1] for box in boxes]

    def _taken_apart(self, address: Address, stored: bytes) -> _Parts:
        documents, games, state = dict[str, object](), 0, None
        with suppress(*migrations.DAMAGE):
            documents, games = migrations.documents_in(stored, self._now)
        with suppress(UnreadableError):  # its first step salvages it
            kind = Person if is_person(address) else Room
            stored = codec.encode(codec.decode(stored, kind, loosely=True))
            state = read_state(address, stored)
        return _Parts(stored, state, documents, games)

    async def _move_records_out(self, address: Address) -> None:
        """Also adds the mailbox to the operator's figures."""
        box = await self._mailboxes.load(address, 1)
        if not (box.state and migrations.holds_records(box.state)):
            return
        if not await self._rewrite(box, self._taken_apart(address, box.state)):
            await self._move_records_out(address)

    async def _give_link_records_to_people(self) -> None:
        client, keys = self._client, self._keys
        rooms_of, moved = defaultdict[int, set[Address]](set), set[str]()
        async for batch in scan(client, keys.pattern(":doc:i*"), lambda kind: kind == "doc"):
            for key in batch:
                room, kind, *user = split_key(key)[1].split(":")
                moved |= set() if kind == "game" else {key}
                if kind == "record":
                    rooms_of[int(*user)].add(room)
        people = list(rooms_of.items())
        for start in range(0, len(people), BATCH):
            await asyncio.gather(*(self._merge(*each) for each in people[start : start + BATCH]))
        for room in set[Address]().union(*rooms_of.values()):  # a step gives it its expiry
            await client.zadd(keys.mailbox(room).steps_due, {room: 0}, nx=True)
        for key in moved:
            await client.unlink(key)

    async def _merge(self, user: int, rooms: set[Address]) -> None:
        mailboxes = self._mailboxes
        snapshot = await mailboxes.load(person_address(user), 1)
        person, _ = salvage(snapshot.address, snapshot.state or b"", works=lambda _: True)
        if not isinstance(person, Person) or person.record or not person.profile:
            return
        records = []
        for address in rooms:
            record = await mailboxes.document(address, record_name(user), Record)
            if isinstance(record, Record):
                records.append(record)
                person.replays_in[address] = max(record.replays.values(), default=self._now)
            room = await mailboxes.peek(address)
            if not (isinstance(room, Room) and user in room.members):
                person.rooms.pop(address, None)
        person.record = migrations.merged(user, records)
        if not await self._rewrite(snapshot, _Parts(codec.encode(person), person, {}, 0)):
            await self._merge(user, rooms)

    async def _rewrite(self, old: Snapshot, new: _Parts) -> bool:
        """Keeps its outbox, its next deadline and its expiry. False if it has changed meanwhile."""
        envelopes = list[Envelope]()
        lifetime = await self._client.ttl(self._keys.mailbox(old.address).box)
        with suppress(UnreadableError):
            envelopes = codec.decode(old.outbox, list[Envelope]) if old.outbox else []
        change = Change(
            new.stored,
            envelopes=envelopes,
            wake_at=None if old.due is None else max(1, old.due),
            keep_for=None if lifetime < 0 else lifetime + 1,
            documents={name: Document(value) for name, value in new.documents.items()},
            decoded=new.state,
            games_uncounted=0 if old.counted else new.games,
        )
        return await self._mailboxes.commit(old, change) is not Outcome.OVERTAKEN
