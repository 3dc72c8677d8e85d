"""Answering a tap. Answers have no rate limit, so no message can hold one up."""

import asyncio
import logging
from contextlib import suppress

from telegram.error import BadRequest, NetworkError, TelegramError

from tgbot import screens
from tgbot.domain.effects import Answer, Ephemeral
from tgbot.retries import back_off
from tgbot.runtime.context import Context
from tgbot.store.connection import OUTAGES
from tgbot.telegram import ephemeral
from tgbot.telegram.api import Api
from tgbot.telegram.ephemeral import EphemeralId

log = logging.getLogger(__name__)

ATTEMPTS = 4  # Telegram takes an answer for only some seconds


def answer(context: Context, reply: Answer) -> None:
    context.background.start(_send(context, reply))


async def _send(context: Context, reply: Answer) -> None:
    locale = context.locale(reply.language, in_group=False)
    toast = screens.Toast("", alert=False, url=None)
    if reply.ephemeral and not await _show(context, reply, reply.ephemeral):
        toast = toast._replace(url=locale.link(reply.ephemeral.start))  # a text would disable it
    elif reply.notice:
        toast = screens.toast(reply.notice, locale)
    for failures in range(ATTEMPTS):
        try:
            await context.api.answer_callback_query(
                reply.query, toast.text or None, toast.alert or None, toast.url
            )
        except TelegramError as error:
            if isinstance(error, NetworkError) and not isinstance(error, BadRequest):
                await asyncio.sleep(back_off(failures, longest=1))
                continue
        return  # a lost answer loses only a toast: the move stands


async def _show(context: Context, reply: Answer, wanted: Ephemeral) -> bool:
    """Whether Telegram took it. No call is repeated: the private chat is the fallback."""
    api, tapped = context.api, EphemeralId(wanted.chat_id, wanted.user, wanted.tapped)
    try:
        if wanted.view is None:
            if wanted.tapped:
                await ephemeral.delete(api, tapped)
            return True
        locale = context.locale(reply.language, wanted.zone, in_group=False)
        screen = screens.render(wanted.view, locale)
        if not (wanted.tapped and await _edited(api, tapped, screen)):
            await ephemeral.send(api, reply.query, screen)
    except TelegramError:
        return False
    except Exception:
        log.exception("Cannot show an ephemeral message")
        return False
    context.background.start(_debit(context, wanted.chat_id))
    return True


async def _edited(api: Api, tapped: EphemeralId, screen: screens.Screen) -> bool:
    with suppress(TelegramError):
        await ephemeral.edit(api, tapped, screen)
        return True
    return False


async def _debit(context: Context, chat_id: int) -> None:
    """Telegram does not say whether an ephemeral message counts against the group's limit."""
    with suppress(*OUTAGES):
        await context.store.rate_limits.debit(chat_id)
