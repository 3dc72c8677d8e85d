"""The bot's command menus and descriptions, for each kind of chat and each language.

Each is read first and written only if it differs, since Telegram limits these writes tightly.
"""

import hashlib
import logging

from telegram import BotCommandScope
from telegram.error import RetryAfter, TelegramError
from tenacity import RetryCallState, retry, retry_if_exception_type, wait_exponential

from tgbot import screens
from tgbot.store import Store
from tgbot.store.connection import OUTAGES
from tgbot.telegram.api import UNREADABLE, Api, seconds_to_wait

log = logging.getLogger(__name__)

LONGEST_RETRY_SECONDS = 60
_FAILURES: tuple[type[Exception], ...] = (TelegramError, *UNREADABLE, *OUTAGES)


async def publish_menus(api: Api, store: Store) -> None:
    """The game works without them, so they never hold up a start."""
    for language in screens.LANGUAGES:
        await _publish_commands(api, language)
    for language in sorted(screens.LANGUAGES, key=_code):  # the default first
        for short in (False, True):
            await _publish_description(api, store, language, short)


def _wait(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    if state.attempt_number == 1:
        log.warning("Cannot set the command menus yet, and will keep trying: %s", error)
    asked = seconds_to_wait(error) if isinstance(error, RetryAfter) else 0
    return max(asked, wait_exponential(max=LONGEST_RETRY_SECONDS)(state))


_keep_trying = retry(retry=retry_if_exception_type(_FAILURES), wait=_wait)


@_keep_trying
async def _publish_commands(api: Api, language: str) -> None:
    for name, menu in screens.command_menus(language).items():
        scope = BotCommandScope(name)
        current = await api.get_my_commands(scope, _code(language))
        if [(entry.command, entry.description) for entry in current] != menu:
            await api.set_my_commands(menu, scope, _code(language))


@_keep_trying
async def _publish_description(api: Api, store: Store, language: str, short: bool) -> None:
    async def read(code: str) -> str:
        if short:
            return (await api.get_my_short_description(code)).short_description
        return (await api.get_my_description(code)).description

    code, text = _code(language), screens.descriptions(language)[short].strip()
    ours = {_digest(""), _digest(text)} | await store.descriptions.digests()
    if _digest(current := await read(code)) not in ours:
        return
    if code and _digest(await read("")) not in ours:
        text = ""  # a translation of ours would hide the host's own text
    await store.descriptions.add(_digest(text))
    if current != text:
        await (api.set_my_short_description if short else api.set_my_description)(text, code)


def _code(language: str) -> str:
    return "" if language == "en" else language  # no code: for every other language


def _digest(text: str) -> str:
    return hashlib.sha256(text.strip().encode()).hexdigest()[:16]
