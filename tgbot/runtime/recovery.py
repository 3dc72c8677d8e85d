"""From a loaded mailbox to the change that is to be committed, whatever the mailbox holds."""

import asyncio
import hashlib
import logging
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tgbot import screens
from tgbot.domain.effects import KEEP_NOTHING_FOR, Answer, MessageSpec, Moment
from tgbot.domain.facts import Facts, FactsNeeded
from tgbot.domain.inputs import Damaged, Input, Tap
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.state import Room, State
from tgbot.domain.step import take_step
from tgbot.ops import metrics
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import TooSlowError, run_within
from tgbot.runtime.lookups import look_up
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Change, Envelope, Snapshot
from tgbot.store.messages import HEAD_START, DesiredMessage
from tgbot.store.states import read_state, salvage

log = logging.getLogger(__name__)

_NOBODYS_FAULT: tuple[type[Exception], ...] = (NewerFormatError, *OUTAGES)
STEP_SECONDS = 1.0  # of CPU time


class Decided(NamedTuple):
    change: Change
    answers: list[Answer]


def new_seed() -> str:
    return secrets.token_hex(16)


async def decide(context: Context, snapshot: Snapshot, *, is_retry: bool = False) -> Decided:
    """If the step raises or runs on, find the one input or the tables to blame, and drop them."""
    try:
        inputs = [codec.decode(stored, Input) for stored in snapshot.inputs]
        return await _step(
            context, snapshot, lambda: read_state(snapshot.address, snapshot.state), inputs
        )
    except Exception as error:
        if isinstance(error, _NOBODYS_FAULT):
            raise
        if len(snapshot.inputs) > 1:
            return await decide(
                context, snapshot._replace(inputs=snapshot.inputs[:1], is_whole=False)
            )
        if isinstance(error, TooSlowError) and not is_retry:
            # It may have paid for loading data on first use, or for a garbage collection.
            log.warning("A step of %s was %s, and is taken again", snapshot.address, error)
            await asyncio.sleep(0)  # lets a stop signal and the other chats through
            return await decide(context, snapshot, is_retry=True)
        log.exception("A step of %s failed", snapshot.address)
    metrics.SET_ASIDE.inc()
    if snapshot.inputs and (decided := await _without_input(context, snapshot)):
        await context.store.mailboxes.set_aside(snapshot.address, snapshot.inputs[0])
        return decided
    await context.store.mailboxes.set_aside(snapshot.address, snapshot.state or b"")
    return await _without_damage(context, snapshot._replace(inputs=[]))


async def _without_input(context: Context, snapshot: Snapshot) -> Decided | None:
    try:
        decided = await _step(
            context, snapshot, lambda: read_state(snapshot.address, snapshot.state)
        )
    except Exception as error:
        if isinstance(error, _NOBODYS_FAULT):
            raise
        return None
    with suppress(UnreadableError):
        if isinstance(tap := codec.decode(snapshot.inputs[0], Input), Tap):
            decided.answers.append(
                Answer(tap.query, Notice(NoticeKind.FAILED), tap.sender.language)
            )
    return decided


async def _without_damage(context: Context, snapshot: Snapshot) -> Decided:
    def works(state: State) -> bool:
        try:
            with suppress(FactsNeeded):
                run_within(
                    STEP_SECONDS,
                    lambda: _take_step(context, snapshot, deepcopy(state), (), Facts()),
                )
        except Exception:
            return False
        return True

    state, lost_topics = salvage(snapshot.address, snapshot.state or b"", works)
    if isinstance(state, Room) and not state.games:
        state.games = snapshot.revision  # so that no new game takes a lost one's number and buttons
    notices = [Damaged(topic) for topic in lost_topics]
    return await _step(context, snapshot._replace(is_whole=False), lambda: deepcopy(state), notices)


async def _step(
    context: Context, snapshot: Snapshot, read: Callable[[], State], inputs: Sequence[Input] = ()
) -> Decided:
    """Consumes `snapshot.inputs`, whatever `inputs` it is given."""
    facts = Facts()
    while True:
        try:
            return run_within(
                STEP_SECONDS, lambda: _take_step(context, snapshot, read(), inputs, facts)
            )
        except FactsNeeded as needed:
            await look_up(context, facts, needed.queries)


def _take_step(
    context: Context,
    snapshot: Snapshot,
    state: State,
    inputs: Sequence[Input],
    facts: Facts,
) -> Decided:
    settings, now = context.settings, context.clock()
    in_group = isinstance(state, Room) and state.policy.shared_table
    moment = Moment(
        now,
        min(now, context.heartbeat.polled_until),
        context.heartbeat.downtime,
        new_seed(),
        settings.group_writes_per_minute if in_group else settings.private_writes_per_minute,
        more_waiting=not snapshot.is_whole,
    )
    blank = codec.encode(state) if snapshot.state is None else None
    step = take_step(state, inputs, moment, facts)
    stored = codec.encode(state)
    desired_messages = {}
    for spec in step.messages:
        desired = _desired_message(spec, context, now)
        desired_messages[spec.slot or _note_name(desired)] = desired
    change = Change(
        b"" if stored == snapshot.state else stored,
        len(snapshot.inputs),
        desired_messages,
        [Envelope(to, secrets.token_hex(8), item) for to, item in step.envelopes],
        step.timed_out,
        step.wake_at,
        KEEP_NOTHING_FOR if stored == blank else step.keep_for,
        step.documents,
        state,
        step.games_finished,
    )
    return Decided(change, step.answers)


def _note_name(desired: DesiredMessage) -> str:
    """Identical replies share a slot, so those that wait become one."""
    if desired.lasting or desired.receipt:
        return f"note:{secrets.token_hex(4)}"
    content = msgspec.msgpack.encode(replace(desired, made=0, due=0))
    return f"note:{hashlib.blake2b(content, digest_size=8).hexdigest()}"


def _desired_message(spec: MessageSpec, context: Context, now: float) -> DesiredMessage:
    if spec.view is None:
        due = now + spec.delay
        return DesiredMessage(
            spec.chat_id, "", [], now, due, message_id=spec.message_id, delete=True
        )
    ahead = int(context.clock.ahead)
    locale = screens.Locale(spec.language, context.username, spec.chat_id < 0, spec.zone, ahead)
    screen = screens.render(spec.view, locale)
    return DesiredMessage(
        spec.chat_id,
        screen.text,
        screen.keyboard,
        made=now,
        due=now - HEAD_START if spec.urgent else now + spec.delay,
        topic=spec.topic,
        trophy=msgspec.to_builtins(screen.trophy),
        generation=spec.generation,
        message_id=spec.message_id,
        silent=spec.silent,
        pin=spec.pin,
        last=spec.last,
        lasting=spec.lasting,
        receipt=spec.receipt,
        receipt_wait=spec.receipt_wait,
        thread=spec.thread,
        direct_topic=spec.direct_topic,
        replaced=screens.replaced(locale) if spec.slot else "",
        minor=not (spec.urgent or spec.lasting),
    )
