"""The sender: make Telegram match the desired messages, within the rate limits, prompts first.

A slot is claimed when its turn comes, so it is written from its latest desired
message, and ten moves become one edit. One whose chat is at its rate limit is put off until its
place in that chat's queue comes up, and so costs other chats nothing.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError
from tenacity import retry, retry_if_exception_type, wait_fixed

from tgbot.domain.addresses import Address
from tgbot.domain.inputs import Migrated, Receipt
from tgbot.ops import metrics
from tgbot.retries import back_off
from tgbot.runtime.context import Context
from tgbot.runtime.send_queue import SendQueue
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Envelope
from tgbot.store.message_slots import LEASE_SECONDS, Lease, MessageSlot, Removal
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.store.rate_limits import Booking, Priority
from tgbot.telegram.api import seconds_to_wait
from tgbot.telegram.writes import Write, next_write, perform

log = logging.getLogger(__name__)

REPLY_TTL_SECONDS = 120
LASTING_TTL_SECONDS = 3 * 24 * 3600
LONGEST_RETRY_SECONDS = 15
LONGEST_PROBE_SECONDS = 3600
LOCAL_WAIT_SECONDS = 10  # a longer wait is left to the scheduler, and takes no memory


class SenderLoop:
    def __init__(
        self, context: Context, queue: SendQueue, process: Callable[[Address], None]
    ) -> None:
        self._context, self._queue, self._process = context, queue, process
        self._slots, self._rate_limits = context.store.slots, context.store.rate_limits
        self._leases: dict[MessageSlot, tuple[Lease, float]] = {}  # with when each was last renewed
        self._held_back: dict[MessageSlot, float] = {}  # asked for again while leased
        self._turns = WeakValueDictionary[Address, asyncio.Lock]()

    def request(self, slot: MessageSlot, rank: float) -> None:
        self._queue.request(slot, rank)

    async def run(self) -> None:
        # Each books one write ahead: enough to reach the limit, few for a prompt to wait behind.
        dispatchers = min(64, 2 + self._context.settings.total_writes_per_second // 16)
        await asyncio.gather(*(self._dispatch() for _ in range(dispatchers)))

    async def renew_leases(self) -> None:
        now = self._context.clock()
        aging = [lease for lease, at in self._leases.values() if now - at > LEASE_SECONDS / 3]
        self._leases |= {lease.slot: (lease, now) for lease in aging}
        renewals = (self._slots.renew(lease, now) for lease in aging)
        await asyncio.gather(*renewals, return_exceptions=True)

    async def _dispatch(self) -> None:
        while True:
            slot, rank = await self._queue.take()
            try:
                await self._begin(slot, rank)
            except OUTAGES:
                pass  # the slot stays due, so the scheduler comes back to it
            except Exception as error:
                log.error("Cannot send %s %s: %r", *slot, error)

    async def _begin(self, slot: MessageSlot, rank: float) -> None:
        # One at a time for each mailbox, so that its messages leave in their order.
        async with self._turns.setdefault(slot.address, asyncio.Lock()):
            if slot in self._leases:
                self._held_back[slot] = rank
                return
            now = self._context.clock()
            if not (lease := await self._slots.claim(slot, now)):
                return
            desired, sent = lease.desired, lease.sent
            desired.chat_id = sent.moved_to or desired.chat_id
            if desired.message_id and not sent.message_id:
                sent.chat_id, sent.message_id = desired.chat_id, desired.message_id
                sent.generation = desired.generation
            write = next_write(desired, sent)
            booking = await self._book(lease, write, now)
            self._leases[slot] = lease, now
        if booking.granted:
            if booking.wait:
                await asyncio.sleep(booking.wait)
            work = self._write(lease, rank, write)
        else:
            work = self._release(lease, rank, None if booking.dropped else booking.wait)
        self._context.background.start(work)

    async def _book(self, lease: Lease, write: Write | None, now: float) -> Booking:
        desired = lease.desired
        if _is_outdated(desired, now):
            return Booking(granted=False, wait=0, dropped=True)
        if write in (None, Write.DELETE):
            return Booking(granted=True, wait=0)
        may_drop = not (desired.lasting or desired.receipt)
        writer = " ".join(lease.slot)
        return await self._rate_limits.book(desired.chat_id, writer, _priority(desired), may_drop)

    async def _write(self, lease: Lease, rank: float, write: Write | None) -> None:
        desired, sent = lease.desired, lease.sent
        before = replace(sent)
        try:
            if write:
                desired.silent = not desired.rings(self._context.clock())
                await perform(self._context.api, write, desired, sent)
                if write is not Write.DELETE:
                    metrics.WRITES.labels("done").inc()
        except Exception as error:
            sent.failures += 1
            await self._recover(lease, rank, error)
            return
        following = next_write(desired, sent)
        is_delivered = following not in (Write.SEND, Write.EDIT)
        if is_delivered:  # and not just a refused photo, whose text may be refused too
            sent.failures = 0
        receipt = desired.receipt if is_delivered and desired.receipt_wait is not None else None
        removal = None
        if before.message_id and before.message != sent.message:
            removal = self._removal(lease, before, rank)
        retry_in: float | None = 0 if following else None
        if not following and sent.recheck_at and desired.lasting:
            retry_in = max(0, sent.recheck_at - self._context.clock())
        await self._release(lease, rank, retry_in, receipt, removal)

    def _removal(self, lease: Lease, old: SentMessage, rank: float) -> Removal:
        text, now = lease.desired.replaced, self._context.clock()
        desired = DesiredMessage(
            old.chat_id, text, [], now, rank, delete=True, lasting=True, minor=True
        )
        slot = MessageSlot(lease.slot.address, f"old:{old.chat_id}:{old.message_id}")
        return Removal(slot, desired, replace(old, generation=0, moved_to=0, failures=0))

    async def _recover(self, lease: Lease, rank: float, error: Exception) -> None:
        desired, failures = lease.desired, lease.sent.failures
        metrics.WRITES.labels(type(error).__name__).inc()
        wait: float | None = back_off(failures, LONGEST_RETRY_SECONDS)
        receipt = None
        match error:
            case RetryAfter():
                wait = seconds_to_wait(error)
                log.warning("Telegram asks for a pause of %g s in chat %d", wait, desired.chat_id)
                with suppress(*OUTAGES):
                    await self._rate_limits.hold(desired.chat_id, wait)
            case ChatMigrated() | Forbidden() | BadRequest() if desired.delete:
                wait = None
            case ChatMigrated():
                with suppress(*OUTAGES):
                    await self._follow(lease.slot.address, error.new_chat_id)
                    lease.sent.moved_to = error.new_chat_id
            case Forbidden() | BadRequest():
                log.info("Cannot write to chat %d: %s", desired.chat_id, error)
                gone = "user is deactivated" in error.message.lower()
                receipt = desired.receipt and replace(desired.receipt, delivered=False, gone=gone)
                # A person's return is announced, but not every return of a group's rights is.
                keeps_trying = desired.lasting and desired.chat_id < 0
                wait = back_off(failures + 6, LONGEST_PROBE_SECONDS) if keeps_trying else None
            case TelegramError() if failures == 1:
                log.warning("A write failed, and will be tried again: %s", error)
            case TelegramError():
                pass
            case _:
                log.error("A write failed, and will be tried again", exc_info=error)
        await self._release(lease, rank, wait, receipt)

    async def _follow(self, room: Address, chat_id: int) -> None:
        mailboxes = self._context.store.mailboxes
        await mailboxes.add_alias(chat_id, room)
        moved = Envelope(room, f"moved.{chat_id}", Migrated(chat_id))
        await mailboxes.push([moved], self._context.clock(), may_refuse=False)
        self._process(room)

    async def _release(
        self,
        lease: Lease,
        rank: float,
        retry_in: float | None,
        receipt: Receipt | None = None,
        removal: Removal | None = None,
    ) -> None:
        slot, now = lease.slot, self._context.clock()
        retry_at = None if retry_in is None else now + retry_in
        receipt_wait = lease.desired.receipt_wait if receipt and receipt.delivered else 0
        receipt = receipt and replace(receipt, at=now, pinned=lease.sent.pinned)
        receipt_due = now + receipt_wait if receipt_wait else 0
        try:
            # A message that is sent and not recorded would be sent again.
            release = retry(retry=retry_if_exception_type(OUTAGES), wait=wait_fixed(0.2))
            due = await release(self._slots.release)(lease, retry_at, receipt, receipt_due, removal)
        finally:
            del self._leases[slot]
        if receipt and not receipt_due:
            self._process(slot.address)
        if removal:
            self.request(removal.slot, rank)
        self.request(slot, self._held_back.pop(slot, math.inf))
        if due is not None and due <= now:
            self.request(slot, min(due, rank) if retry_at else due)
        elif retry_in and retry_in < LOCAL_WAIT_SECONDS:
            # With its old rank, so that it keeps its place in the queue.
            asyncio.get_running_loop().call_later(retry_in + 0.002, self.request, slot, rank)


def _priority(desired: DesiredMessage) -> Priority:
    if desired.minor:
        return Priority.MINOR
    return Priority.GAME if desired.lasting else Priority.REPLY


def _is_outdated(desired: DesiredMessage, now: float) -> bool:
    ttl = LASTING_TTL_SECONDS if desired.lasting else REPLY_TTL_SECONDS
    return desired.last and now - desired.made > ttl
