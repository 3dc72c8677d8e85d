"""One step of any mailbox: its state and some inputs go in, and a `Step` says what must follow."""

from collections.abc import Sequence

from tgbot.domain.effects import Moment, Step
from tgbot.domain.facts import Facts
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
