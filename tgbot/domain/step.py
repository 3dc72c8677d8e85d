"""One step of any mailbox: its state and some inputs go in, and a `Step` says what must follow."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from tgbot.domain.effects import Moment, Step
from tgbot.domain.facts import Facts, FactsNeeded, Query
from tgbot.domain.inputs import Input
from tgbot.domain.room_step import step_room
from tgbot.domain.state import Room, State
from tgbot.domain.user_step import step_person

MOST_RETAKES = 200  # a full batch of inputs needs fewer than ten for each


class UnsettledError(Exception):
    """Each retake of a step has asked for yet another fact."""


def take_step(state: State, inputs: Sequence[Input], moment: Moment, facts: Facts) -> Step:
    """Changes `state` in place, even when it raises `FactsNeeded`."""
    step = Step(moment, facts)
    if isinstance(state, Room):
        step_room(step, state, inputs)
    else:
        step_person(step, state, inputs)
    return step


async def step_with_facts(
    read: Callable[[], State],
    inputs: Sequence[Input],
    moment: Moment,
    look_up: Callable[[list[Query]], Awaitable[list[Any]]],
    run: Callable[[Callable[[], Step]], Step] = lambda attempt: attempt(),
) -> tuple[State, Step]:
    """Retake the step until it has its facts. Each try reads afresh, since it changes its state.

    Every try has the same moment and seed, or it might ask for other facts than the last.
    """
    facts = Facts()
    for _ in range(MOST_RETAKES):
        state = read()
        try:
            return state, run(partial(take_step, state, inputs, moment, facts))
        except FactsNeeded as needed:
            facts.fetched.update(zip(needed.queries, await look_up(needed.queries), strict=True))
    raise UnsettledError(f"still asking for facts after {MOST_RETAKES} retakes")


def step_in_memory(
    read: Callable[[], State],
    inputs: Sequence[Input],
    moment: Moment,
    look_up: Callable[[Query], Any],
) -> tuple[State, Step]:
    """For callers that hold every fact. Nothing waits, so it needs no event loop."""

    async def look_up_all(queries: list[Query]) -> list[Any]:
        return [look_up(query) for query in queries]

    try:
        step_with_facts(read, inputs, moment, look_up_all).send(None)
    except StopIteration as finished:
        result: tuple[State, Step] = finished.value
    return result
