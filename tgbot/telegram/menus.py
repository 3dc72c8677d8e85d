"""The bot's command menus and descriptions, for each kind of chat and each language."""

import asyncio
import logging

from telegram.error import TelegramError

from tgbot import screens
from tgbot.telegram.api import Api

log = logging.getLogger(__name__)

RETRY_SECONDS = 60


async def publish_menus(api: Api) -> None:
    """The game works without them, so they never hold up a start."""
    while True:
        try:
            for language in screens.LANGUAGES:
                await _publish(api, language)
            return
        except TelegramError as error:
            log.warning("Cannot set the command menus yet: %s", error)
        await asyncio.sleep(RETRY_SECONDS)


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
