"""A mailbox holds a room or a person: their state, their inbox and their next deadline."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from tgbot.domain.addresses import Address, group_address, is_person, person_address
from tgbot.domain.effects import Document
from tgbot.domain.inputs import Command, Input, Migrated, Tap, asks_to_be_forgotten
from tgbot.domain.state import State
from tgbot.store import codec
from tgbot.store.connection import Client
from tgbot.store.keys import Keys, partition
from tgbot.store.messages import DesiredMessage
from tgbot.store.scripts import Argument, Script
from tgbot.store.states import read_state
from tgbot.store.stats import recount

INBOX_CAPACITY = 1000
INPUTS_PER_STEP = 20
SET_ASIDE_KEPT = 200
SET_ASIDE_KEPT_FOR = 30 * 24 * 3600

_PUSH, _LOAD = Script("mailbox", "push"), Script("mailbox", "load")
_COMMIT = Script("mailbox", "stats", "commit")
_SET_ASIDE = Script("set_aside")


class Envelope(NamedTuple):
    to: Address
    id: str  # a second envelope with this id is dropped
    item: Input


class Snapshot(NamedTuple):
    """A mailbox as it was loaded."""

    address: Address
    revision: int
    state: bytes | None
    outbox: bytes  # envelopes that were committed, and may not have been pushed
    inputs: list[bytes]
    is_whole: bool  # no more inputs wait behind these
    due: float | None
    counted: bytes | None = None  # what it adds to the operator's figures
    is_banned: bool = False


class Change(NamedTuple):
    state: bytes  # empty if it is unchanged
    consumed: int = 0
    desired_messages: Mapping[str, DesiredMessage] = {}
    envelopes: Sequence[Envelope] = ()
    timed_out: bool = False
    wake_at: float | None = None
    keep_for: int | None = None
    documents: Mapping[str, Document] = {}
    decoded: State | None = None  # the state itself, for the operator's figures
    games_finished: int = 0
    games_uncounted: int = 0  # finished at a time that is not known


class Outcome(IntEnum):
    OVERTAKEN = -1
    DONE = 0
    MORE_WAITING = 1


class Mailboxes:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys

    async def push(self, envelopes: Sequence[Envelope], now: float, *, may_refuse: bool) -> bool:
        """Append inputs that have one address. False if its inbox is full.

        `may_refuse` is for what comes from Telegram, which is dropped if its origin is banned.
        """
        address, capacity = envelopes[0].to, INBOX_CAPACITY if may_refuse else 0
        inputs: list[Argument] = []
        for envelope in envelopes:
            origin = _origin(envelope) if may_refuse else ""
            inputs += envelope.id, codec.encode(envelope.item), origin
        keys = (*self._keys.mailbox(address), self._keys.bans[partition(address)])
        return bool(await _PUSH(self._client, keys, address, now, capacity, *inputs))

    async def load(self, address: Address, limit: int = INPUTS_PER_STEP) -> Snapshot:
        loaded = await _LOAD(self._client, self._keys.mailbox(address), address, limit)
        revision, state, outbox, inputs, waiting, due, counted, banned = loaded
        is_whole, due = waiting == len(inputs), None if due is None else float(due)
        return Snapshot(
            address, int(revision or 0), state, outbox, inputs, is_whole, due, counted, bool(banned)
        )

    async def commit(self, snapshot: Snapshot, change: Change) -> Outcome:
        slots: list[Argument] = []
        if not snapshot.is_banned:
            for name, desired in change.desired_messages.items():
                slots += name, codec.encode(desired), desired.due
        keys = [*self._keys.mailbox(snapshot.address)]
        figures = ""
        if change.decoded:
            games = change.games_finished, change.games_uncounted
            figures = recount(change.decoded, bool(change.keep_for), snapshot.counted, *games)
        if figures:
            keys += self._keys.stats[partition(snapshot.address)]
        documents: list[Argument] = []
        for name, (value, keep_for) in change.documents.items():
            keys.append(self._keys.document(snapshot.address, name))
            documents += "" if value is None else codec.encode(value), keep_for or ""
        if documents:
            keys.append(self._keys.written_documents(snapshot.address))
        outcome = await _COMMIT(
            self._client,
            keys,
            snapshot.address,
            snapshot.revision,
            change.consumed,
            int(change.timed_out),
            change.state,
            codec.encode(change.envelopes) if change.envelopes else "",
            change.wake_at or "",
            change.keep_for or "",
            figures,
            *documents,
            *slots,
        )
        return Outcome(outcome)

    async def clear_outbox(self, snapshot: Snapshot, change: Change) -> Outcome:
        """Once `change` is committed and its envelopes are pushed."""
        committed = snapshot._replace(revision=snapshot.revision + 1)
        nothing = Change(b"", wake_at=change.wake_at, keep_for=change.keep_for)
        return await self.commit(committed, nothing)

    async def peek(self, address: Address) -> State | None:
        """Another mailbox's state, to read. None if it cannot be."""
        stored = await self._client.hget(self._keys.mailbox(address).box, "state")
        with suppress(codec.UnreadableError, codec.NewerFormatError):
            assert not isinstance(stored, str)
            return read_state(address, stored)
        return None

    async def document(self, address: Address, name: str, kind: type) -> object | None:
        stored = await self._client.get(self._keys.document(address, name))
        if not isinstance(stored, bytes):
            return None
        try:
            document: object = codec.decode(stored, kind)
        except codec.UnreadableError:
            await self.set_aside(address, stored)
            return None
        return document

    async def postpone(self, address: Address, until: float) -> None:
        await self._client.zadd(self._keys.mailbox(address).steps_due, {address: until})

    async def set_aside(self, address: Address, stored: bytes) -> None:
        """Keep something unusable for a while, for the operator to look at."""
        entry = address.encode() + b" " + stored
        keys = [self._keys.set_aside]
        await _SET_ASIDE(self._client, keys, entry, SET_ASIDE_KEPT, SET_ASIDE_KEPT_FOR)

    async def room_of(self, chat_id: int) -> Address:
        alias = await self._client.get(self._keys.alias(chat_id))
        return alias.decode() if isinstance(alias, bytes) else group_address(chat_id)

    async def add_alias(self, chat_id: int, room: Address) -> None:
        """A group has become a supergroup with this id."""
        await self._client.set(self._keys.alias(chat_id), room)


def _origin(envelope: Envelope) -> Address:
    """Whose ban drops this input, beside that of its mailbox. Empty if no ban does."""
    if is_person(envelope.to) and asks_to_be_forgotten(envelope.item):
        return ""
    if isinstance(envelope.item, Tap | Command):
        return person_address(envelope.item.sender.id)
    return "" if isinstance(envelope.item, Migrated) else envelope.to
