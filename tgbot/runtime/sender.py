"""Paint: make Telegram match the posters, within the write budgets, most pressing first.

A surface is claimed only when its turn comes, so it is painted from its latest poster, and ten
moves that waited become one edit. One whose chat is over its budget is put off until its place in
that chat's queue comes up, and so costs other chats nothing.
"""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError

from tgbot import screens
from tgbot.domain.addresses import Address
from tgbot.domain.inputs import Migrated, Receipt
from tgbot.ops import metrics
from tgbot.runtime.context import Context, back_off
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Letter
from tgbot.store.message_slots import LEASE_SECONDS, Lease, Removal, Surface
from tgbot.store.messages import Poster, Shown
from tgbot.store.rate_limits import Booking, Priority
from tgbot.telegram.api import seconds_to_wait
from tgbot.telegram.writes import Write, next_write, perform

log = logging.getLogger(__name__)

REPLY_WORTH_SECONDS = 120
LAST_WORD_WORTH_SECONDS = 3 * 24 * 3600
LONGEST_RETRY_SECONDS = 15
LONGEST_PROBE_SECONDS = 3600
LOCAL_WAIT_SECONDS = 10  # a longer wait is left to the sweep, and takes no memory


class PaintLoop:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._surfaces, self._budgets = context.store.surfaces, context.store.budgets
        self._queue: asyncio.PriorityQueue[tuple[float, Surface]] = asyncio.PriorityQueue()
        self._ranks: dict[Surface, float] = {}  # of those queued; any other entry is outdated
        self._leases: dict[Surface, tuple[Lease, float]] = {}  # with when each was last renewed
        self._held_back: dict[Surface, float] = {}  # asked for again while leased
        self.play: Callable[[Address], None] = lambda address: None
        metrics.QUEUED.set_function(lambda: len(self._ranks))

    def request(self, surface: Surface, rank: float) -> None:
        if rank <= self._context.clock() and rank < self._ranks.get(surface, math.inf):
            self._ranks[surface] = rank
            self._queue.put_nowait((rank, surface))

    async def run(self) -> None:
        # Each books one write ahead: enough to use the budget, and few for a prompt to wait behind.
        dispatchers = min(64, 2 + self._context.settings.total_writes_per_second // 16)
        await asyncio.gather(*(self._dispatch() for _ in range(dispatchers)))

    async def renew_leases(self) -> None:
        now = self._context.clock()
        aging = [lease for lease, at in self._leases.values() if now - at > LEASE_SECONDS / 3]
        self._leases |= {lease.surface: (lease, now) for lease in aging}
        renewals = (self._surfaces.renew(lease, now) for lease in aging)
        await asyncio.gather(*renewals, return_exceptions=True)

    async def _dispatch(self) -> None:
        while True:
            rank, surface = await self._queue.get()
            if self._ranks.get(surface) != rank:
                continue
            del self._ranks[surface]
            if surface in self._leases:
                self._held_back[surface] = rank
                continue
            try:
                await self._begin(surface, rank)
            except OUTAGES:
                pass  # the surface stays due, so the sweep comes back to it
            except Exception as error:
                log.error("Cannot paint %s %s: %r", *surface, error)

    async def _begin(self, surface: Surface, rank: float) -> None:
        now = self._context.clock()
        if not (lease := await self._surfaces.claim(surface, now)):
            return
        poster, shown = lease.poster, lease.shown
        poster.chat_id = shown.moved_to or poster.chat_id
        if poster.message_id and not shown.message_id:
            shown.chat_id, shown.message_id = poster.chat_id, poster.message_id
            shown.edition = poster.edition
        write = next_write(poster, shown)
        booking = await self._book(lease, write, now)
        self._leases[surface] = lease, now
        if booking.granted:
            if booking.wait:
                await asyncio.sleep(booking.wait)
            work = self._paint(lease, rank, write)
        else:
            work = self._release(lease, rank, None if booking.dropped else booking.wait)
        self._context.background.start(work)

    async def _book(self, lease: Lease, write: Write | None, now: float) -> Booking:
        poster = lease.poster
        if _is_outdated(poster, now):
            return Booking(granted=False, wait=0, dropped=True)
        if write in (None, Write.DELETE):
            return Booking(granted=True, wait=0)
        may_drop = not (poster.lasting or poster.receipt)
        writer = " ".join(lease.surface)
        return await self._budgets.book(poster.chat_id, writer, _priority(poster), may_drop)

    async def _paint(self, lease: Lease, rank: float, write: Write | None) -> None:
        poster, shown = lease.poster, lease.shown
        before = replace(shown)
        try:
            if write:
                await perform(self._context.api, write, poster, shown)
                if write is not Write.DELETE:
                    metrics.WRITES.labels("done").inc()
        except Exception as error:
            shown.failures += 1
            await self._recover(lease, rank, error)
            return
        shown.failures = 0
        following = next_write(poster, shown)
        is_shown = following not in (Write.SEND, Write.EDIT)
        receipt = poster.receipt if is_shown and poster.receipt_wait is not None else None
        removal = None
        if before.message_id and before.message != shown.message:
            removal = self._removal(lease, before, rank)
        retry_in: float | None = 0 if following else None
        if not following and shown.recheck_at and poster.lasting:
            retry_in = max(0, shown.recheck_at - self._context.clock())
        await self._release(lease, rank, retry_in, receipt, removal)

    def _removal(self, lease: Lease, old: Shown, rank: float) -> Removal:
        # A poster from format 1 has neither the text nor a language.
        text = lease.poster.replaced or screens.replaced(
            screens.Voice("en", self._context.username, old.chat_id < 0)
        )
        now = self._context.clock()
        poster = Poster(old.chat_id, text, [], now, rank, delete=True, lasting=True, minor=True)
        surface = Surface(lease.surface.address, f"old:{old.chat_id}:{old.message_id}")
        return Removal(surface, poster, replace(old, edition=0, moved_to=0, failures=0))

    async def _recover(self, lease: Lease, rank: float, error: Exception) -> None:
        poster, failures = lease.poster, lease.shown.failures
        metrics.WRITES.labels(type(error).__name__).inc()
        wait: float | None = back_off(failures, LONGEST_RETRY_SECONDS)
        receipt = None
        match error:
            case RetryAfter():
                wait = seconds_to_wait(error)
                log.warning("Telegram asks for a pause of %g s in chat %d", wait, poster.chat_id)
                with suppress(*OUTAGES):
                    await self._budgets.hold(poster.chat_id, wait)
            case ChatMigrated() | Forbidden() | BadRequest() if poster.delete:
                wait = None
            case ChatMigrated():
                with suppress(*OUTAGES):
                    await self._follow(lease.surface.address, error.new_chat_id)
                    lease.shown.moved_to = error.new_chat_id
            case Forbidden() | BadRequest():
                log.info("Cannot write to chat %d: %s", poster.chat_id, error)
                gone = "user is deactivated" in error.message.lower()
                receipt = poster.receipt and replace(poster.receipt, delivered=False, gone=gone)
                # A person's return is announced, but not every return of a group's rights is.
                keeps_trying = poster.lasting and poster.chat_id < 0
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
        moved = Letter(room, f"moved.{chat_id}", Migrated(chat_id))
        await mailboxes.push([moved], self._context.clock(), may_refuse=False)
        self.play(room)

    async def _release(
        self,
        lease: Lease,
        rank: float,
        retry_in: float | None,
        receipt: Receipt | None = None,
        removal: Removal | None = None,
    ) -> None:
        surface, now = lease.surface, self._context.clock()
        retry_at = None if retry_in is None else now + retry_in
        receipt_wait = lease.poster.receipt_wait if receipt and receipt.delivered else 0
        receipt = receipt and replace(receipt, at=now, pinned=lease.shown.pinned)
        receipt_due = now + receipt_wait if receipt_wait else 0
        try:
            while True:  # a message that is sent and not recorded would be sent again
                with suppress(*OUTAGES):
                    due = await self._surfaces.release(
                        lease, retry_at, receipt, receipt_due, removal
                    )
                    break
                await asyncio.sleep(0.2)
        finally:
            del self._leases[surface]
        if receipt and not receipt_due:
            self.play(surface.address)
        if removal:
            self.request(removal.surface, rank)
        self.request(surface, self._held_back.pop(surface, math.inf))
        if due is not None and due <= now:
            self.request(surface, min(due, rank) if retry_at else due)
        elif retry_in and retry_in < LOCAL_WAIT_SECONDS:
            # With its old rank, so that it keeps its place in the queue.
            asyncio.get_running_loop().call_later(retry_in + 0.002, self.request, surface, rank)


def _priority(poster: Poster) -> Priority:
    if poster.minor:
        return Priority.MINOR
    return Priority.GAME if poster.lasting else Priority.REPLY


def _is_outdated(poster: Poster, now: float) -> bool:
    worth = LAST_WORD_WORTH_SECONDS if poster.lasting else REPLY_WORTH_SECONDS
    return poster.last and now - poster.made > worth
