"""Recovering from a step that fails or runs on, without dropping more than what is to blame."""

import asyncio
import logging
from contextlib import suppress
from copy import deepcopy
from functools import partial

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.effects import Answer
from tgbot.domain.inputs import Command, Damaged, Input, Tap
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.state import Room
from tgbot.ops import metrics
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import TooSlowError
from tgbot.runtime.decisions import Decided, decide, is_sound
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import OUTAGES
from tgbot.store.mailboxes import Snapshot
from tgbot.store.states import read_state, salvage

log = logging.getLogger(__name__)

# Of CPU time, in which no other chat is served. The limit doubles at each try.
STEP_SECONDS, LONGEST_STEP_SECONDS = 1.0, 16.0
RETRY_AFTER_SECONDS = 600  # for a step that the longest limit was too short for

_NOBODYS_FAULT: tuple[type[Exception], ...] = (TooSlowError, NewerFormatError, *OUTAGES)


async def decide_or_recover(context: Context, snapshot: Snapshot) -> Decided:
    """A slow step is given more time. No move, timer or table is ever dropped for being slow."""
    seconds = STEP_SECONDS
    while True:
        try:
            return await _decide_within(context, snapshot, seconds)
        except TooSlowError as error:
            if len(snapshot.inputs) > 1:
                snapshot = _first_input_only(snapshot)
            elif seconds < LONGEST_STEP_SECONDS:
                log.warning("A step of %s was %s, and gets longer", snapshot.address, error)
                await asyncio.sleep(seconds)  # the other chats' turn
                seconds *= 2
            else:
                log.exception("A step of %s does not end", snapshot.address)
                with suppress(TooSlowError):
                    if _is_no_move(snapshot) and (
                        decided := await _without_input(context, snapshot, seconds)
                    ):
                        return decided
                await asyncio.sleep(RETRY_AFTER_SECONDS)


async def _decide_within(context: Context, snapshot: Snapshot, seconds: float) -> Decided:
    """If the step raises, find the one input or the tables to blame, and drop them."""
    read = partial(read_state, snapshot.address, snapshot.state)
    try:
        inputs = [codec.decode(stored, Input) for stored in snapshot.inputs]
        return await decide(context, snapshot, seconds, read, inputs)
    except _NOBODYS_FAULT:
        raise
    except Exception:
        if len(snapshot.inputs) > 1:
            return await _decide_within(context, _first_input_only(snapshot), seconds)
        log.exception("A step of %s failed", snapshot.address)
    if snapshot.inputs and (decided := await _without_input(context, snapshot, seconds)):
        return decided
    return await _without_damage(context, snapshot._replace(inputs=[]), seconds)


def _first_input_only(snapshot: Snapshot) -> Snapshot:
    return snapshot._replace(inputs=snapshot.inputs[:1], is_whole=False)


def _only_input(snapshot: Snapshot) -> Input | None:
    with suppress(UnreadableError, IndexError):
        item: Input = codec.decode(snapshot.inputs[0], Input)
        return item
    return None


def _is_no_move(snapshot: Snapshot) -> bool:
    """A request that its sender can make again, with no clock against them."""
    item = _only_input(snapshot)
    if isinstance(item, Tap):
        return item.kind is not CallbackKind.MOVE
    return isinstance(item, Command)


async def _without_input(context: Context, snapshot: Snapshot, seconds: float) -> Decided | None:
    read = partial(read_state, snapshot.address, snapshot.state)
    try:
        decided = await decide(context, snapshot, seconds, read)
    except _NOBODYS_FAULT:
        raise
    except Exception:
        return None
    await _set_aside(context, snapshot, snapshot.inputs[0])
    if isinstance(tap := _only_input(snapshot), Tap):
        decided.answers.append(Answer(tap.query, Notice(NoticeKind.FAILED), tap.sender.language))
    return decided


async def _without_damage(context: Context, snapshot: Snapshot, seconds: float) -> Decided:
    works = partial(is_sound, context, snapshot, seconds)
    state, lost_topics = salvage(snapshot.address, snapshot.state or b"", works)
    await _set_aside(context, snapshot, snapshot.state or b"")
    if isinstance(state, Room) and not state.games:
        state.games = snapshot.revision  # so that no new game takes a lost one's number and buttons
    notices = [Damaged(topic) for topic in lost_topics]
    return await decide(
        context, snapshot._replace(is_whole=False), seconds, lambda: deepcopy(state), notices
    )


async def _set_aside(context: Context, snapshot: Snapshot, stored: bytes) -> None:
    metrics.SET_ASIDE.inc()
    await context.store.mailboxes.set_aside(snapshot.address, stored)
