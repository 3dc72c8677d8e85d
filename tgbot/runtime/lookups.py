"""Fetching the facts that a step has asked for."""

import asyncio
from contextlib import suppress

from telegram import ChatMemberRestricted
from telegram.error import TelegramError

from tgbot.domain.facts import AdminsOf, DocumentOf, MemberOf, PlaceNames, Query, StateOf
from tgbot.domain.parsing.gazetteer import load_gazetteer
from tgbot.retries import retrying
from tgbot.runtime.context import Context
from tgbot.store.connection import refusals_as_outages
from tgbot.telegram.api import UNREADABLE

TIMEOUT_SECONDS = 3.0  # the room's other taps wait behind the answer
ADMINS_ATTEMPTS = 3


async def _admins(context: Context, chat_id: int) -> frozenset[int] | None:
    with suppress(TelegramError, TimeoutError, *UNREADABLE):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            ask = retrying(ADMINS_ATTEMPTS).wraps(context.api.get_chat_administrators)
            return frozenset(member.user.id for member in await ask(chat_id))
    return None


async def look_up(context: Context, queries: list[Query]) -> list[object]:
    with refusals_as_outages():  # any other error is blamed on the input
        return await asyncio.gather(*(_fetch(context, query) for query in queries))


async def _fetch(context: Context, query: Query) -> object:
    match query:
        case AdminsOf(chat_id):
            return await _admins(context, chat_id)
        case MemberOf(chat_id, user):
            return await _is_member(context, chat_id, user)
        case DocumentOf(address, name, kind):
            return await context.store.mailboxes.document(address, name, kind)
        case PlaceNames():
            return await asyncio.to_thread(load_gazetteer)
        case StateOf(address):
            return await context.store.mailboxes.peek(address)


async def _is_member(context: Context, chat_id: int, user: int) -> bool | None:
    """Telegram promises an answer only to a bot that is an admin."""
    with suppress(TelegramError, TimeoutError, *UNREADABLE):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            member = await context.api.get_chat_member(chat_id, user)
            if isinstance(member, ChatMemberRestricted):
                return member.is_member
            return member.status not in (member.LEFT, member.BANNED)
    return None
