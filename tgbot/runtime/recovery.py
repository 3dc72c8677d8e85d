"""Recovering from a step that fails, so that no input and no stored table can block a mailbox."""

import asyncio
import logging
from contextlib import suppress
from copy import deepcopy
from functools import partial

from tgbot.domain.effects import Answer
from tgbot.domain.inputs import Damaged, Input, Tap
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.state import Room
from tgbot.ops import metrics
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import TooSlowError
from tgbot.runtime.steps import Decided, can_step, run_step
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Snapshot
from tgbot.store.states import read_state, salvage

log = logging.getLogger(__name__)

_NOBODYS_FAULT: tuple[type[Exception], ...] = (NewerFormatError, *OUTAGES)


async def decide(context: Context, snapshot: Snapshot, *, is_retry: bool = False) -> Decided:
    """If the step raises or runs on, find the one input or the tables to blame, and drop them."""
    try:
        inputs = [codec.decode(stored, Input) for stored in snapshot.inputs]
        return await run_step(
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
        decided = await run_step(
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
    works = partial(can_step, context, snapshot)
    state, lost_topics = salvage(snapshot.address, snapshot.state or b"", works)
    if isinstance(state, Room) and not state.games:
        state.games = snapshot.revision  # so that no new game takes a lost one's number and buttons
    notices = [Damaged(topic) for topic in lost_topics]
    return await run_step(
        context, snapshot._replace(is_whole=False), lambda: deepcopy(state), notices
    )
