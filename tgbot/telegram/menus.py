"""The bot's command menus and descriptions, for each kind of chat and each language."""

import asyncio
import logging
from itertools import count

from telegram import BotCommandScope
from telegram.error import RetryAfter, TelegramError

from tgbot import screens
from tgbot.retries import back_off
from tgbot.store import Store
from tgbot.telegram.api import Api, seconds_to_wait

log = logging.getLogger(__name__)

LONGEST_RETRY_SECONDS = 60


async def publish_menus(api: Api, store: Store) -> None:
    """The game works without them, so they never hold up a start."""
    for failures in count(1):
        try:
            for language in screens.LANGUAGES:
                await _publish(api, language)
            return
        except TelegramError as error:
            if failures == 1:
                log.warning("Cannot set the command menus yet, and will keep trying: %s", error)
            asked = seconds_to_wait(error) if isinstance(error, RetryAfter) else 0
        await asyncio.sleep(max(asked, back_off(failures + 2, LONGEST_RETRY_SECONDS)))


async def _publish(api: Api, language: str) -> None:
    code = "" if language == "en" else language  # no code: for every other language
    for scope, menu in screens.command_menus(language).items():
        await api.set_my_commands(menu, BotCommandScope(scope), code)
    long, short = screens.descriptions(language)
    await api.set_my_description(long, code)
    await api.set_my_short_description(short, code)
