"""One step of a mailbox: its facts fetched, its time limited, and its effects made a change."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from tgbot.domain.effects import KEEP_NOTHING_FOR, Answer, Moment
from tgbot.domain.facts import Facts, FactsNeeded
from tgbot.domain.inputs import Input
from tgbot.domain.state import Room, State
from tgbot.domain.step import take_step
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import run_within
from tgbot.runtime.desired_messages import render_all
from tgbot.runtime.lookups import look_up
from tgbot.store import codec
from tgbot.store.mailboxes import Change, Envelope, Snapshot

STEP_SECONDS = 1.0  # of CPU time


class Decided(NamedTuple):
    change: Change
    answers: list[Answer]


def new_seed() -> str:
    return secrets.token_hex(16)


async def run_step(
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


def can_step(context: Context, snapshot: Snapshot, state: State) -> bool:
    """Whether `state` gets through a step with no inputs."""
    try:
        with suppress(FactsNeeded):
            run_within(
                STEP_SECONDS, lambda: _take_step(context, snapshot, deepcopy(state), (), Facts())
            )
    except Exception:
        return False
    return True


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
    change = Change(
        b"" if stored == snapshot.state else stored,
        len(snapshot.inputs),
        render_all(context, step.messages, now),
        [Envelope(to, secrets.token_hex(8), item) for to, item in step.envelopes],
        step.timed_out,
        step.wake_at,
        KEEP_NOTHING_FOR if stored == blank else step.keep_for,
        step.documents,
        state,
        step.games_finished,
    )
    return Decided(change, step.answers)
