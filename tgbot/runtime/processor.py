"""The processor: an inbox or a deadline, then one pure step, then one atomic commit."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from tgbot.domain.addresses import Address
from tgbot.ops import metrics
from tgbot.runtime.answers import answer
from tgbot.runtime.context import Context
from tgbot.runtime.decisions import Decided
from tgbot.runtime.recovery import decide_or_recover
from tgbot.runtime.send_queue import SendQueue
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import INPUTS_PER_STEP, Envelope, Outcome, Snapshot
from tgbot.store.message_slots import MessageSlot

log = logging.getLogger(__name__)

POSTPONE_SECONDS = 10


class ProcessorLoop:
    def __init__(self, context: Context, to_send: SendQueue) -> None:
        self._context, self._to_send = context, to_send
        self._mailboxes = context.store.mailboxes
        self._again: dict[Address, bool] = {}  # those in progress, and if they were asked for anew
        # After a batch has failed: how many inputs to take one by one, or each would fail it anew.
        self._suspects: dict[Address, int] = {}

    def request(self, address: Address) -> None:
        is_busy = address in self._again
        self._again[address] = is_busy
        if not is_busy:
            self._context.background.start(self._drain(address))

    def request_unless_busy(self, address: Address) -> None:
        """For what was found due, which a step in progress either deals with or leaves due."""
        if address not in self._again:
            self.request(address)

    async def _drain(self, address: Address) -> None:
        try:
            with suppress(*OUTAGES):  # the mailbox stays due, so the scheduler comes back to it
                outcome = Outcome.MORE_WAITING
                while outcome is not Outcome.DONE or self._again[address]:
                    outcome = await self._process(await self._load(address))
        finally:
            del self._again[address]
            self._suspects.pop(address, None)

    async def _load(self, address: Address) -> Snapshot:
        self._again[address] = False
        limit = 1 if self._suspects.get(address) else INPUTS_PER_STEP
        return await self._mailboxes.load(address, limit)

    async def _process(self, snapshot: Snapshot) -> Outcome:
        address = snapshot.address
        if not snapshot.inputs and (
            snapshot.due is None or snapshot.due > self._context.heartbeat.polled_until
        ):
            return Outcome.DONE
        try:
            if snapshot.outbox:
                with suppress(UnreadableError):
                    await self._forward(codec.decode(snapshot.outbox, list[Envelope]))
            decided = await decide_or_recover(self._context, snapshot)
        except NewerFormatError as error:
            log.error("Left %s to a newer release, since it holds %s", address, error)
            await self._mailboxes.postpone(address, self._context.clock() + POSTPONE_SECONDS)
            return Outcome.DONE
        return await self._commit(snapshot, decided)

    async def _commit(self, snapshot: Snapshot, decided: Decided) -> Outcome:
        address, (change, answers) = snapshot.address, decided
        outcome = await self._mailboxes.commit(snapshot, change)
        if outcome is Outcome.OVERTAKEN:
            return outcome
        suspects = self._suspects.get(address) or len(snapshot.inputs)
        self._suspects[address] = suspects - change.consumed
        metrics.STEPS.inc()
        heartbeat = self._context.heartbeat
        if change.wake_at and heartbeat.confirmed_until < change.wake_at <= heartbeat.polled_until:
            self._context.deadline_waits.set()
        await self._forward(change.envelopes)  # first, since an answer may open the private chat
        for reply in answers:
            answer(self._context, reply)
        for name, desired in change.desired_messages.items():
            self._to_send.request(MessageSlot(address, name), desired.due)
        if change.envelopes:
            outcome = await self._mailboxes.clear_outbox(snapshot, change)
        return outcome

    async def _forward(self, envelopes: Sequence[Envelope]) -> None:
        by_address = defaultdict(list)
        for envelope in envelopes:
            by_address[envelope.to].append(envelope)
        await asyncio.gather(*map(self._push, by_address.values()))

    async def _push(self, envelopes: list[Envelope]) -> None:
        await self._mailboxes.push(envelopes, self._context.clock(), may_refuse=False)
        self.request(envelopes[0].to)
