"""Leases on the slots that need painting, so that one process paints each at a time."""

import secrets
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any, NamedTuple

from tgbot.domain.addresses import Address
from tgbot.domain.inputs import Receipt
from tgbot.store import codec
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.store.scripts import Argument, Script

LEASE_SECONDS = 3.0  # short, since a crash delays a message by as long; slow calls renew it
LATE_WRITE_SECONDS = 20.0  # as long as a call waits for its reply

_CLAIM, _RENEW, _RELEASE = (Script("mailbox", name) for name in ("claim", "renew", "release"))


class MessageSlot(NamedTuple):
    address: Address
    name: str


class Lease(NamedTuple):
    slot: MessageSlot
    holder: str
    desired: DesiredMessage
    shown: SentMessage


class Removal(NamedTuple):
    """A message that has been replaced."""

    slot: MessageSlot
    desired: DesiredMessage
    shown: SentMessage


class MessageSlots:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys

    async def claim(self, slot: MessageSlot, now: float) -> Lease | None:
        """None if the slot is not due, or is someone else's."""
        holder = secrets.token_hex(6)
        claimed = await self._run(_CLAIM, slot, holder, now, now + LEASE_SECONDS)
        if not claimed:
            return None
        shown = SentMessage()
        with suppress(codec.UnreadableError):  # the message is then sent again
            shown = codec.decode(claimed[1], SentMessage) if claimed[1] else shown
        if claimed[2]:
            shown.doubt(until=now + LATE_WRITE_SECONDS)
        elif 0 < shown.recheck_at <= now:
            shown.checksum, shown.recheck_at = 0, 0
        try:
            return Lease(slot, holder, codec.decode(claimed[0], DesiredMessage), shown)
        except codec.UnreadableError:
            await self._run(_RELEASE, slot, holder, codec.encode(shown), "", 0, "", 0)
            raise

    async def renew(self, lease: Lease, now: float) -> None:
        await self._run(_RENEW, lease.slot, lease.holder, now + LEASE_SECONDS)

    async def release(
        self,
        lease: Lease,
        retry_at: float | None,
        receipt: Receipt | None = None,
        receipt_due: float = 0,
        removal: Removal | None = None,
    ) -> float | None:
        """Store `lease.shown`, and return when the slot is next due. Safe to repeat."""
        old: tuple[Argument, ...] = ()
        if removal:
            slot, desired, shown = removal
            old = slot.name, codec.encode(desired), codec.encode(shown), desired.due
        due = await self._run(
            _RELEASE,
            lease.slot,
            lease.holder,
            codec.encode(lease.shown),
            retry_at or "",
            int(lease.desired.last),
            codec.encode(receipt) if receipt else "",
            receipt_due,
            *old,
        )
        return float(due) if due else None

    def _run(self, script: Script, slot: MessageSlot, *arguments: Argument) -> Awaitable[Any]:
        return script(self._client, self._keys.mailbox(slot.address), *slot, *arguments)
