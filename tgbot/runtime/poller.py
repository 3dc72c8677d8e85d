"""The poller: from Telegram into the inboxes, durably, and only then does the offset move.

Telegram forgets an update once a poll asks for a later one. So a batch is stored before the next
poll, and after a crash it comes again, and the inboxes drop what they have seen.

Only the process with the lease polls, and the scheduler sets `may_poll` by it. In return,
`poll_status` says up to what time every update is stored. During a long poll that time is now,
since an update would end the poll at once. If the poll times out it may have been dead all along,
so the time goes back to where it was. store/schedule.py builds timers and downtime on this.

A poll that has hung looks like one that waits, so a deadline needs more: a poll that was sent after
it, and has come back. When a deadline waits for that, a short poll takes the place of the long one.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from telegram.error import Conflict, InvalidToken, RetryAfter, TelegramError, TimedOut

from tgbot.domain.addresses import Address, group_address, person_address
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.effects import Answer
from tgbot.domain.inputs import Input, Migrated, Tap
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.errors import TOKEN_REJECTED, StartupError
from tgbot.ops import metrics
from tgbot.retries import back_off
from tgbot.runtime.answers import answer, answer_query
from tgbot.runtime.context import Context
from tgbot.runtime.flood_gate import FloodGate
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Envelope
from tgbot.store.schedule import PollStatus
from tgbot.telegram.api import SPARE_SECONDS, seconds_to_wait
from tgbot.telegram.inline import is_signed
from tgbot.telegram.updates import IncomingUpdate, Query, read_update

log = logging.getLogger(__name__)

BATCH = 100
POLL_SECONDS = 10  # a connection that hangs is noticed only after this and SPARE_SECONDS


class PollerLoop:
    def __init__(self, context: Context, process: Callable[[Address], None]) -> None:
        self._context, self._process = context, process
        self._offset: int | None = None
        self._caught_up = False
        self._waiting = False  # in a long poll, from which any update would come at once
        self._polled_until: float | None = None
        self._confirmed_until = 0.0
        self._last_offset: int | None = None
        self._webhook_possible = True
        self._flood = FloodGate(context.settings.private_writes_per_minute)
        self._keystrokes = FloodGate(context.settings.private_writes_per_minute)  # crowd out no tap
        self._wants_to_poll = True
        self.may_poll, self.has_confirmed = asyncio.Event(), asyncio.Event()
        self.updates_at = context.clock()  # when it last took some, or began to poll

    @property
    def poll_status(self) -> PollStatus:
        until = self._context.clock() if self._waiting else self._polled_until
        return PollStatus(self._wants_to_poll, self._caught_up, until, self._confirmed_until)

    async def run(self) -> None:
        failures = 0
        while True:
            if not self.may_poll.is_set():
                self._caught_up, self._offset, self._polled_until = False, None, None
                await self.may_poll.wait()
            try:
                await self._poll()
                failures = 0
            except InvalidToken:
                raise StartupError(TOKEN_REJECTED) from None
            except Exception as error:
                failures, self._caught_up = failures + 1, False
                await self._recover_from(error, failures)

    async def _poll(self) -> None:
        if self._webhook_possible:
            await self._context.api.delete_webhook(read_timeout=SPARE_SECONDS)
            self._webhook_possible = False
        sent_at, is_repeat = self._context.clock(), self._offset == self._last_offset
        self._last_offset, is_for_a_deadline = self._offset, self._context.deadline_waits.is_set()
        if (updates := await self._fetch()) is None:
            return
        fetched_at = self._context.clock()
        await self._deliver(updates)
        if updates or not self._caught_up:
            self.updates_at = self._context.clock()
        # Without an offset once nothing is unconfirmed, since the next id may be a lower one.
        ids = [raw.get("update_id") for raw in updates if isinstance(raw, dict)]
        self._offset = next((n + 1 for n in reversed(ids) if isinstance(n, int)), None)
        self._caught_up = len(updates) < BATCH
        if self._caught_up:
            self._polled_until = fetched_at
            # Telegram may give only one update to a poll that repeats the last one's offset.
            if not (is_repeat and len(updates) == 1):
                self._confirmed_until = sent_at
                if is_for_a_deadline:
                    self.has_confirmed.set()

    async def _fetch(self) -> list[Any] | None:
        """None if it was cut short for a deadline."""
        deadline_waits = self._context.deadline_waits
        self._waiting, polled_before = self._caught_up, self._polled_until
        try:
            if self._caught_up and not deadline_waits.is_set():
                return await self._long_poll()
            updates = await self._context.api.get_raw_updates(self._offset, BATCH, 0)
            deadline_waits.clear()
        except TimedOut:
            self._waiting, self._polled_until = False, polled_before  # it may have hung all along
            raise
        finally:
            self._polled_until, self._waiting = self.poll_status.until, False
        return updates

    async def _long_poll(self) -> list[Any] | None:
        context = self._context
        poll = asyncio.create_task(context.api.get_raw_updates(self._offset, BATCH, POLL_SECONDS))
        tasks = poll, asyncio.create_task(context.deadline_waits.wait())
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return poll.result() if poll.done() else None
        finally:
            for task in tasks:
                task.cancel()

    async def _deliver(self, updates: list[Any]) -> None:
        envelopes: dict[Address, list[Envelope]] = defaultdict(list)
        admitted = [incoming for raw in updates if (incoming := self._admit(raw))]
        rooms = await self._rooms_of(admitted)
        for incoming in admitted:
            for envelope in await self._address(incoming, rooms):
                envelopes[envelope.to].append(envelope)
        pushes = await asyncio.gather(*map(self._push, envelopes.values()), return_exceptions=True)
        for failure in filter(None, pushes):
            raise failure

    def _admit(self, raw: object) -> IncomingUpdate | None:
        try:
            incoming = read_update(raw, self._context.username, *self._context.other_usernames)
        except Exception as error:  # or else this update would come back for ever
            log.warning("Skipped a malformed update: %r", error)
            metrics.UPDATES.labels("malformed").inc()
            return None
        if incoming is None:
            metrics.UPDATES.labels("ignored").inc()
        elif isinstance(incoming, Query):
            if self._keystrokes.admits(incoming):
                answer_query(self._context, incoming)
            return None
        elif not self._flood.admits(incoming):
            self._refuse(incoming.item)
            return None
        elif not incoming.chat_id or self._is_forged(incoming.item):
            self._refuse(incoming.item, NoticeKind.UNKNOWN_BUTTON)
            return None
        return incoming

    def _is_forged(self, item: Input) -> bool:
        button = item.callback if isinstance(item, Tap) else None
        if not button or button.kind is not CallbackKind.POSTED:
            return False
        return not is_signed(self._context.api.token, button.value)

    async def _rooms_of(self, batch: list[IncomingUpdate]) -> dict[int, Address]:
        """By group. Asked for together, so that the batch waits for Redis once."""
        groups = {
            incoming.chat_id for incoming in batch if not incoming.room and incoming.chat_id <= 0
        }
        rooms = await asyncio.gather(*map(self._context.store.mailboxes.room_of, groups))
        return dict(zip(groups, rooms, strict=True))

    async def _address(self, incoming: IncomingUpdate, rooms: dict[int, Address]) -> list[Envelope]:
        mailboxes, chat_id = self._context.store.mailboxes, incoming.chat_id
        if incoming.room or chat_id > 0:
            return [Envelope(incoming.room or person_address(chat_id), incoming.id, incoming.item)]
        room = rooms[chat_id]
        envelope = Envelope(room, incoming.id, incoming.item)
        if isinstance(incoming.item, Migrated):
            await mailboxes.add_alias(incoming.item.chat_id, room)
            rooms[incoming.item.chat_id] = room  # for the rest of this batch
        elif room != group_address(chat_id):
            # The room may have expired since it moved, or may never have been told that it did.
            return [Envelope(room, f"{incoming.id}.moved", Migrated(chat_id)), envelope]
        return [envelope]

    async def _push(self, envelopes: list[Envelope]) -> None:
        mailboxes, now = self._context.store.mailboxes, self._context.clock()
        if await mailboxes.push(envelopes, now, may_refuse=True):
            metrics.UPDATES.labels("accepted").inc(len(envelopes))
        else:
            for envelope in envelopes:
                self._refuse(envelope.item)
        self._process(envelopes[0].to)

    def _refuse(self, item: Input, why: NoticeKind = NoticeKind.TOO_FAST) -> None:
        metrics.UPDATES.labels("refused").inc()
        if isinstance(item, Tap):
            answer(self._context, Answer(item.query, Notice(why), item.sender.language))

    async def _recover_from(self, error: Exception, failures: int) -> None:
        if isinstance(error, Conflict):
            self._webhook_possible = True
            log.warning(
                "Telegram says that another program is taking this bot's updates (409). Stop any "
                "other bot or webhook with this BOT_TOKEN; copies of this one must share REDIS_URL."
            )
        elif failures & (failures - 1) == 0:  # the 1st, 2nd, 4th… so an outage cannot fill the log
            bug = None if isinstance(error, (TelegramError, *OUTAGES)) else error
            log.warning("Cannot take updates, and will keep trying: %s", error, exc_info=bug)
        wait = seconds_to_wait(error) if isinstance(error, RetryAfter) else back_off(failures, 4)
        self._wants_to_poll = failures < 4  # another process may have a better line
        await asyncio.sleep(wait)
        self._wants_to_poll = True
