"""Answering a tap. Answers have no rate limit, so no message can hold one up."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from telegram.error import RetryAfter, TelegramError

from tgbot import screens
from tgbot.domain.effects import Answer, Ephemeral
from tgbot.retries import retrying
from tgbot.runtime.context import Context
from tgbot.store.connection import OUTAGES
from tgbot.store.rate_limits import Priority
from tgbot.telegram import ephemeral, inline
from tgbot.telegram.api import seconds_to_wait
from tgbot.telegram.ephemeral import EphemeralId
from tgbot.telegram.updates import Query

log = logging.getLogger(__name__)

ATTEMPTS = 4  # Telegram takes an answer for only some seconds
LONGEST_WAIT_SECONDS = 10  # for the rate limit. Telegram takes an ephemeral message for 15 s


def answer(context: Context, reply: Answer) -> None:
    context.background.start(_send(context, reply))


def answer_query(context: Context, query: Query) -> None:
    async def send() -> None:
        locale = context.locale(query.sender.language, in_group=True)
        with suppress(TelegramError, *OUTAGES):  # the next keystroke asks again
            if not await context.store.bans.is_banned(query.sender.id):
                await inline.answer_query(context.api, query, locale)

    context.background.start(send())


async def _send(context: Context, reply: Answer) -> None:
    locale = context.locale(reply.language, in_group=False)
    toast = screens.Toast("", alert=False, url=None)
    if reply.ephemeral and not await _show(context, reply, reply.ephemeral):
        toast = toast._replace(url=locale.link(reply.ephemeral.start))  # a text would disable it
    elif reply.notice:
        toast = screens.toast(reply.notice, locale)
    with suppress(TelegramError):  # a lost answer loses only a toast: the move stands
        shown = toast.text or None, toast.alert or None, toast.url
        await retrying(ATTEMPTS)(context.api.answer_callback_query, reply.query, *shown)


async def _show(context: Context, reply: Answer, wanted: Ephemeral) -> bool:
    """Whether Telegram took it. No call is repeated: the private chat is the fallback."""
    api, tapped = context.api, EphemeralId(wanted.chat_id, wanted.user, wanted.tapped)
    reader, newest = (wanted.chat_id, wanted.user), context.newest_ephemeral
    newest[reader] = reply.query
    try:
        if wanted.view is None:
            if wanted.tapped:
                await ephemeral.delete(api, tapped)
            return True
        locale = context.locale(reply.language, wanted.zone, in_group=False)
        screen = screens.render(wanted.view, locale)
        book = partial(_book, context, wanted, reply.query, time.monotonic() + LONGEST_WAIT_SECONDS)
        for edits in (True, False) if wanted.tapped else (False,):
            is_booked = await book()
            if newest.get(reader) != reply.query:
                break  # a later tap has overtaken this one
            if not is_booked:
                return False
            if not edits:
                await ephemeral.send(api, reply.query, screen)
            elif await ephemeral.edit(api, tapped, screen):
                break
    except RetryAfter as error:
        with suppress(*OUTAGES):
            await context.store.rate_limits.hold(wanted.chat_id, seconds_to_wait(error))
        return False
    except Exception as error:
        if not isinstance(error, (TelegramError, *OUTAGES)):
            log.exception("Cannot show an ephemeral message")
        return False
    finally:
        if newest.get(reader) == reply.query:
            del newest[reader]
    return True


async def _book(context: Context, wanted: Ephemeral, query: str, deadline: float) -> bool:
    """Telegram does not say whether an ephemeral message counts against the group's limit."""
    priority = Priority.GAME if wanted.is_play else Priority.MINOR
    while (left := deadline - time.monotonic()) > 0:
        booking = await context.store.rate_limits.book(
            wanted.chat_id, query, priority, longest_wait=left
        )
        if booking.dropped:
            break
        await asyncio.sleep(booking.wait)
        if booking.granted:
            return True
    return False
