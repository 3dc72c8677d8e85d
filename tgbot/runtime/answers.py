"""Answering a tap. Answers have no rate limit, so no message can hold one up."""

import asyncio

from telegram.error import BadRequest, NetworkError, TelegramError

from tgbot import screens
from tgbot.domain.effects import Answer
from tgbot.retries import back_off
from tgbot.runtime.context import Context

ATTEMPTS = 4  # Telegram takes an answer for only some seconds


def answer(context: Context, reply: Answer) -> None:
    context.background.start(_send(context, reply))


async def _send(context: Context, reply: Answer) -> None:
    toast = screens.Toast("", alert=False, url=None)
    if reply.notice:
        locale = screens.Locale(reply.language, context.username, in_group=False)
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
