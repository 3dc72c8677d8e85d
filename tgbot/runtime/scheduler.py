"""At each tick: settle who polls, and find the work that is due, whichever process made it."""

import asyncio
import logging
import time
from contextlib import suppress

from tgbot.ops import metrics
from tgbot.runtime.context import Context
from tgbot.runtime.poller import PollerLoop
from tgbot.runtime.processor import ProcessorLoop
from tgbot.runtime.sender import SenderLoop
from tgbot.store.connection import OUTAGES

log = logging.getLogger(__name__)

TICK_SECONDS = 0.52  # a tick is one script, and an idle bot is to stay under two a second
UNHEALTHY_AFTER_SECONDS = 30


class SchedulerLoop:
    def __init__(
        self, context: Context, poller: PollerLoop, processor: ProcessorLoop, sender: SenderLoop
    ) -> None:
        self._context, self._poller = context, poller
        self._processor, self._sender = processor, sender
        self._ticked_at = time.monotonic()
        self._failing = False
        metrics.POLLING.set_function(poller.may_poll.is_set)
        metrics.POLLING_LAG.set_function(self._polling_lag)

    def problem(self) -> str | None:
        if time.monotonic() - self._ticked_at > UNHEALTHY_AFTER_SECONDS:
            return "Redis does not answer"
        if self._polling_lag() > UNHEALTHY_AFTER_SECONDS:
            return "no process is polling Telegram"
        return None

    async def run(self) -> None:
        while True:
            try:
                await self._tick()
            except Exception as error:
                if not self._failing:
                    bug = None if isinstance(error, OUTAGES) else error
                    log.warning("Redis is away, and the games wait for it: %s", error, exc_info=bug)
                self._failing = True
                self._poller.may_poll.clear()  # the lease cannot be renewed
            else:
                if self._failing:
                    log.info("Redis is back")
                self._ticked_at, self._failing = time.monotonic(), False
            with suppress(TimeoutError):  # a deadline that has its poll need not wait for a tick
                async with asyncio.timeout(TICK_SECONDS):
                    await self._poller.has_confirmed.wait()
            self._poller.has_confirmed.clear()

    async def stand_down(self) -> None:
        """Let another process poll at once."""
        with suppress(Exception):  # the lease lapses by itself
            async with asyncio.timeout(1):
                final_status = self._poller.poll_status._replace(wants_to_poll=False)
                await self._context.store.schedule.heartbeat(final_status, self._context.clock())

    async def _tick(self) -> None:
        context, poller = self._context, self._poller
        schedule = context.store.schedule
        context.heartbeat, due = await schedule.tick(
            poller.poll_status, context.clock(), poller.updates_at
        )
        context.clock.catch_up(context.heartbeat.latest)
        if context.heartbeat.may_poll:
            poller.may_poll.set()
        else:
            poller.may_poll.clear()
        await self._sender.renew_leases()
        if due is None:
            due = await schedule.due(context.heartbeat.polled_until, context.clock())
        for address in due.mailboxes:
            self._processor.request_unless_busy(address)
        for slot, rank in due.slots:
            self._sender.request(slot, rank)

    def _polling_lag(self) -> float:
        return self._context.clock() - self._context.heartbeat.polled_until
