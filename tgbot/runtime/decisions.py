"""Deciding what to commit: a step with its facts fetched and its time limited."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import NamedTuple

from tgbot.domain.addresses import first_chat_id
from tgbot.domain.effects import KEEP_NOTHING_FOR, Answer, Moment, Step
from tgbot.domain.facts import Facts, FactsNeeded, with_facts
from tgbot.domain.inputs import Input
from tgbot.domain.state import State
from tgbot.domain.step import take_step
from tgbot.runtime.context import Context
from tgbot.runtime.cpu_limit import TooSlowError, run_within
from tgbot.runtime.desired_messages import render_all
from tgbot.runtime.lookups import look_up
from tgbot.store import codec
from tgbot.store.mailboxes import Change, Envelope, Snapshot


class Decided(NamedTuple):
    change: Change
    answers: list[Answer]


def new_seed() -> str:
    return secrets.token_hex(16)


async def decide(
    context: Context,
    snapshot: Snapshot,
    seconds: float,
    read: Callable[[], State],
    inputs: Sequence[Input] = (),
) -> Decided:
    """Consumes `snapshot.inputs`, whatever `inputs` it is given. Each try has `seconds` of CPU."""
    blank = codec.encode(read()) if snapshot.state is None else None
    moment = _moment(context, snapshot)

    def attempt(facts: Facts) -> Decided:
        state = read()
        return _decided(context, snapshot, state, take_step(state, inputs, moment, facts), blank)

    return await with_facts(
        lambda facts: run_within(seconds, partial(attempt, facts)), partial(look_up, context)
    )


def is_sound(context: Context, snapshot: Snapshot, seconds: float, state: State) -> bool:
    """Whether `state` gets through a step with no inputs. Being slow is no answer, and raises."""

    def attempt() -> None:
        copy = deepcopy(state)
        _decided(context, snapshot, copy, take_step(copy, (), _moment(context, snapshot), Facts()))

    try:
        with suppress(FactsNeeded):
            run_within(seconds, attempt)
    except TooSlowError:
        raise
    except Exception:
        return False
    return True


def _moment(context: Context, snapshot: Snapshot) -> Moment:
    settings, now = context.settings, context.clock()
    in_group = first_chat_id(snapshot.address) < 0
    return Moment(
        now,
        min(now, context.heartbeat.polled_until),
        min(now, context.heartbeat.confirmed_until),
        context.heartbeat.downtime,
        new_seed(),
        settings.group_writes_per_minute if in_group else settings.private_writes_per_minute,
        more_waiting=not snapshot.is_whole,
    )


def _decided(
    context: Context, snapshot: Snapshot, state: State, step: Step, blank: bytes | None = None
) -> Decided:
    stored = codec.encode(state)
    change = Change(
        b"" if stored == snapshot.state else stored,
        len(snapshot.inputs),
        render_all(context, step.messages, step.now),
        [Envelope(to, secrets.token_hex(8), item) for to, item in step.envelopes],
        step.timed_out,
        step.wake_at,
        KEEP_NOTHING_FOR if stored == blank else step.keep_for,
        step.documents,
        state,
        step.games_finished,
    )
    return Decided(change, step.answers)
