"""One step of any mailbox: its state and some inputs go in, and a `Step` says what must follow."""

from collections.abc import Callable, Sequence
from typing import Any

from tgbot.domain.effects import Moment, Step
from tgbot.domain.facts import Facts, FactsNeeded, Query
from tgbot.domain.inputs import Input
from tgbot.domain.room_step import step_room
from tgbot.domain.state import Room, State
from tgbot.domain.user_step import step_person


def take_step(state: State, inputs: Sequence[Input], moment: Moment, facts: Facts) -> Step:
    """Changes `state` in place, even when it raises `FactsNeeded`."""
    step = Step(moment, facts)
    if isinstance(state, Room):
        step_room(step, state, inputs)
    else:
        step_person(step, state, inputs)
    return step


def step_in_memory(
    read: Callable[[], State],
    inputs: Sequence[Input],
    moment: Moment,
    look_up: Callable[[Query], Any],
) -> tuple[State, Step]:
    """For callers that hold every fact. Each try reads afresh, since a step changes its state."""
    facts = Facts()
    while True:
        state = read()
        try:
            return state, take_step(state, inputs, moment, facts)
        except FactsNeeded as needed:
            facts.fetched |= {query: look_up(query) for query in needed.queries}
