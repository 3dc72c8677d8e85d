"""The bot's command menus and descriptions, for each kind of chat and each language."""

import asyncio
import logging
from itertools import count

from telegram.error import RetryAfter, TelegramError

from tgbot import screens
from tgbot.retries import back_off
from tgbot.telegram.api import Api, seconds_to_wait

log = logging.getLogger(__name__)

LONGEST_RETRY_SECONDS = 60


async def publish_menus(api: Api) -> None:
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
        commands = [{"command": name, "description": text} for name, text in menu]
        await api.call(
            "setMyCommands", commands=commands, scope={"type": scope}, language_code=code
        )
    long, short = screens.descriptions(language)
    await api.call("setMyDescription", description=long, language_code=code)
    await api.call("setMyShortDescription", short_description=short, language_code=code)
