"""The Bot API client: python-telegram-bot on our transport."""

import ssl
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any

import aiohttp
import certifi
from telegram import Bot
from telegram.error import RetryAfter
from yarl import URL

from tgbot.settings import Settings
from tgbot.telegram import wire
from tgbot.telegram.proxy import open_route
from tgbot.telegram.transport import Transport
from tgbot.telegram.write_window import WriteWindow

# What the library raises for a result that lacks a field which it expects.
UNREADABLE = (AttributeError, LookupError, TypeError)
SPARE_SECONDS = 5  # for a long poll's reply, beyond the wait that it asks for


class Api(Bot):
    """The library's typed methods. Each raises one of its errors."""

    __slots__ = ()

    async def get_raw_updates(self, offset: int | None, limit: int, wait: int) -> list[Any]:
        """As plain JSON, since `get_updates` fails a whole batch for one odd update."""
        parameters = {
            "offset": offset,
            "limit": limit,
            "timeout": wait,
            "allowed_updates": wire.KINDS,
        }
        updates: list[Any] = await self.do_api_request(
            "getUpdates", parameters, read_timeout=wait + SPARE_SECONDS
        )
        return updates


@asynccontextmanager
async def open_api(settings: Settings) -> AsyncIterator[Api]:
    warnings.filterwarnings("ignore", message=r"Please use 'Bot\.")
    warnings.filterwarnings("ignore", message=".*`retry_after` will be of type")
    url = URL(settings.bot_api_url)
    trust = _certificates() if url.scheme == "https" else True
    route = open_route(settings, trust)
    async with aiohttp.ClientSession(
        connector=route.connector, proxy=route.http_proxy, cookie_jar=aiohttp.DummyCookieJar()
    ) as session:
        transport = Transport(session, WriteWindow(settings.total_writes_per_second))
        yield Api(
            settings.bot_token,
            base_url=f"{settings.bot_api_url}/bot",
            request=transport,
            get_updates_request=transport,
        )


def _certificates() -> ssl.SSLContext:
    """The system's, which may hold a company's own, and certifi's, since some Pythons have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
