"""Bot API calls through python-telegram-bot, as plain dicts, on an aiohttp transport."""

import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import msgspec
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TelegramError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from tgbot.settings import Settings

# Telegram serves a short flood wait as a slow reply. Giving up early would send a message twice.
PATIENCE = 20.0
_JSON = {"Content-Type": "application/json"}


class _Transport(BaseRequest):
    """A fraction of the default transport's CPU per call, however many are in flight."""

    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session

    @property
    def read_timeout(self) -> float:
        return PATIENCE

    async def initialize(self) -> None:
        """The session belongs to `open_api`."""

    async def shutdown(self) -> None:
        """The session belongs to `open_api`."""

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        try:
            return msgspec.json.decode(payload, type=dict[str, Any])
        except (msgspec.MsgspecError, UnicodeError):
            # Broken Unicode in one update must not cost the whole batch.
            return BaseRequest.parse_json_payload(payload)

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = PATIENCE,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        data = request_data or RequestData()
        try:
            async with self._session.post(
                url,
                data=_form(data) if data.contains_files else msgspec.json.encode(data.parameters),
                headers=None if data.contains_files else _JSON,
                timeout=aiohttp.ClientTimeout(total=read_timeout),
            ) as response:
                return response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Only these errors are sure not to quote the URL, which holds the token.
            cause = error if isinstance(error, OSError) else type(error).__name__
            raise NetworkError(str(cause)) from None


def _form(data: RequestData) -> aiohttp.FormData:
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, content_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form


class Api:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot

    async def call(self, method: str, *, patience: float = PATIENCE, **parameters: Any) -> Any:
        """The method's result. Raises one of python-telegram-bot's errors."""
        try:
            return await self._bot.do_api_request(method, parameters, read_timeout=patience)
        except KeyError:
            raise TelegramError("The reply is not the Bot API's") from None


@asynccontextmanager
async def open_api(settings: Settings) -> AsyncIterator[Api]:
    # The typed methods parse every reply into objects, and fail a batch for one odd update.
    warnings.filterwarnings("ignore", message=r"Please use 'Bot\.")
    warnings.filterwarnings("ignore", message=".*`retry_after` will be of type")
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),  # slow chats must not make an answer queue
        cookie_jar=aiohttp.DummyCookieJar(),
        proxy=_proxy_for(URL(settings.bot_api_url)),
    ) as session:
        transport = _Transport(session)
        yield Api(
            Bot(
                settings.bot_token.get_secret_value(),
                base_url=f"{settings.bot_api_url}/bot",
                request=transport,
                get_updates_request=transport,
            )
        )


def _proxy_for(url: URL) -> str | None:
    """Looked up once: aiohttp's own `trust_env` does so in a thread for every call."""
    local = url.host in ("localhost", "127.0.0.1", "::1")
    return None if local or proxy_bypass(url.host or "") else getproxies().get(url.scheme)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
