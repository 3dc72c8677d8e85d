"""Facts that a step needs from outside its own mailbox, fetched just before it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from telegram.error import BadRequest, NetworkError, TelegramError

from tgbot.domain import user_step
from tgbot.domain.addresses import person_address
from tgbot.domain.inputs import Command, Input, Tap
from tgbot.domain.room import permissions
from tgbot.domain.room_step import needs_profile
from tgbot.domain.state import Person, Room
from tgbot.runtime.context import Context, back_off
from tgbot.store.connection import refusals_as_outages
from tgbot.store.states import State

ADMINS_PATIENCE = 3.0  # the room's other taps wait behind the answer
ADMINS_ATTEMPTS = 3


async def look_up(context: Context, state: State, inputs: Sequence[Input]) -> list[Room]:
    """Fill in what the requests need, and return a person's rooms if they need those."""
    with refusals_as_outages():  # any other error is blamed on the input
        return await _look_up(context, state, inputs)


async def _look_up(context: Context, state: State, inputs: Sequence[Input]) -> list[Room]:
    mailboxes = context.store.mailboxes
    if isinstance(state, Person):
        if not any(map(user_step.needs_rooms, inputs)):
            return []
        rooms = await asyncio.gather(*map(mailboxes.peek, state.rooms))
        return [room for room in rooms if isinstance(room, Room)]

    for tap in inputs:
        if isinstance(tap, Tap) and needs_profile(state, tap):
            tapper = await mailboxes.peek(person_address(tap.sender.id))
            tap.profile = tapper.profile if isinstance(tapper, Person) else None
    requests = (item for item in inputs if isinstance(item, Tap | Command))
    unchecked = [request for request in requests if permissions.needs_admin_check(state, request)]
    if unchecked and (admins := await _admins(context, unchecked[-1].chat_id)) is not None:
        for request in unchecked:
            request.is_admin = request.sender.id in admins
    return []


async def _admins(context: Context, chat_id: int) -> set[int] | None:
    with suppress(TelegramError, TimeoutError, LookupError, TypeError):
        async with asyncio.timeout(ADMINS_PATIENCE):
            for failures in range(ADMINS_ATTEMPTS):
                try:
                    members = await context.api.call("getChatAdministrators", chat_id=chat_id)
                    return {member["user"]["id"] for member in members}
                except BadRequest:
                    break
                except NetworkError:
                    await asyncio.sleep(back_off(failures, longest=1))
    return None
