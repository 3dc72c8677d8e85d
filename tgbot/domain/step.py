"""The whole way of an input through a mailbox."""

from collections.abc import Sequence

from tgbot.domain.dispatch import dispatch
from tgbot.domain.effects import Moment, Step
from tgbot.domain.facts import Facts
from tgbot.domain.inputs import Command, Input, Tap
from tgbot.domain.room_mailbox import RoomMailbox
from tgbot.domain.state import Room, State
from tgbot.domain.user.mailbox import PersonMailbox


def take_step(state: State, inputs: Sequence[Input], moment: Moment, facts: Facts) -> Step:
    """Changes `state` in place, even when it raises `FactsNeeded`. Returns all that must follow."""
    step = Step(moment, facts)
    mailbox = RoomMailbox(step, state) if isinstance(state, Room) else PersonMailbox(step, state)
    for item in inputs:
        if isinstance(item, Tap | Command):
            mailbox.meet(item)  # what it tells of its sender and its chat
            outcome = dispatch(step, state, item)  # to a row of commands.py or callbacks.py
            mailbox.settle(item)  # the games move on, and their events take effect
            mailbox.answer(item, outcome)
        else:
            mailbox.receive(item)
            mailbox.settle(item)
    mailbox.finish(inputs)  # timers, which a queued tap thus beats, and then the messages
    return step
