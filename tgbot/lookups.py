"""Facts that a step needs from outside its own mailbox, fetched just before it."""

import asyncio
from collections.abc import Sequence

from telegram.error import TelegramError

from tgbot.context import Context
from tgbot.store.states import State
from tgbot.table import permissions, person
from tgbot.table.addresses import person_address
from tgbot.table.inputs import Command, Input, Tap
from tgbot.table.model import Person, Room
from tgbot.table.room import needs_profile

ADMINS_PATIENCE = 3.0  # the room's other taps wait behind the answer


async def look_up(context: Context, state: State, inputs: Sequence[Input]) -> list[Room]:
    """Fill in what the requests need, and return a person's rooms if they need those."""
    mailboxes = context.store.mailboxes
    if isinstance(state, Person):
        if not any(map(person.needs_rooms, inputs)):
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
    try:
        members = await context.api.call(
            "getChatAdministrators", chat_id=chat_id, patience=ADMINS_PATIENCE
        )
        return {member["user"]["id"] for member in members}
    except (TelegramError, LookupError, TypeError):
        return None
