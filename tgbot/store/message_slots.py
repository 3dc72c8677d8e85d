"""Leases on message slots, so that one process at a time writes to each.

A commit never calls Telegram. It stores a slot's desired message and marks the slot as due. Beside
that lies the sent message: what Telegram is believed to show. To close the gap, a sender claims the
slot, makes one call, and releases the slot with the new sent message.

A call and its record cannot be one transaction, so a claim is a lease: it names its holder and
ends by itself. Claiming moves the slot's due time to the end of the lease, so the slot of a process
that dies simply falls due again. A live holder renews the lease for as long as its call takes. A
commit during a lease replaces the desired message and leaves a due time, which the release honours.

A lease that lapsed leaves doubt: its write may have been made, or may still be on its way. The next
holder therefore forgets what the message shows and edits it, and checks it once more after
LATE_WRITE_SECONDS, in case the old write landed last. The old holder's release is ignored. An edit
is safe to repeat. A send is not, and Telegram cannot say whether one arrived, so a crash between a
send and its release gives a duplicate. That is the price of never losing a prompt.
"""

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
    sent: SentMessage


class Removal(NamedTuple):
    """A message that has been replaced, as a slot of its own."""

    slot: MessageSlot
    desired: DesiredMessage
    sent: SentMessage


class MessageSlots:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys

    async def claim(self, slot: MessageSlot, now: float) -> Lease | None:
        """None if the slot is not due, or is someone else's."""
        holder = secrets.token_hex(6)
        claimed = await self._run(_CLAIM, slot, holder, now, now + LEASE_SECONDS)
        if not claimed:
            return None
        stored_desired, stored_sent, has_lapsed = claimed
        sent = SentMessage()
        with suppress(codec.UnreadableError):  # the message is then sent again
            sent = codec.decode(stored_sent, SentMessage) if stored_sent else sent
        if 0 < sent.recheck_at <= now:
            sent.checksum, sent.recheck_at = 0, 0
        if has_lapsed:
            sent.doubt(until=now + LATE_WRITE_SECONDS)
        try:
            return Lease(slot, holder, codec.decode(stored_desired, DesiredMessage), sent)
        except codec.UnreadableError:
            await self._run(_RELEASE, slot, holder, codec.encode(sent), "", 0, "", 0)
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
        """Store `lease.sent`. Safe to repeat. Returns when the slot is next due, if ever."""
        old: tuple[Argument, ...] = ()
        if removal:
            slot, desired, sent = removal
            old = slot.name, codec.encode(desired), codec.encode(sent), desired.due
        due = await self._run(
            _RELEASE,
            lease.slot,
            lease.holder,
            codec.encode(lease.sent),
            retry_at or "",
            int(lease.desired.last),
            codec.encode(receipt) if receipt else "",
            receipt_due,
            *old,
        )
        return float(due) if due else None

    def _run(self, script: Script, slot: MessageSlot, *arguments: Argument) -> Awaitable[Any]:
        return script(self._client, self._keys.mailbox(slot.address), *slot, *arguments)
