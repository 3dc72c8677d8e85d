"""Bot API calls through python-telegram-bot, as plain dicts, on an aiohttp transport."""

import json
import ssl
import warnings
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import Any
from urllib.request import getproxies, proxy_bypass

import aiohttp
import certifi
import msgspec
from telegram import Bot
from telegram.error import NetworkError, RetryAfter, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

from tgbot.settings import Settings

# Telegram serves a short flood wait as a slow reply. Giving up early would send a message twice.
PATIENCE = 20.0
_JSON = {"Content-Type": "application/json"}
# A proxy's page says nothing about the token or the chat, whatever its status.
_FOREIGN = "The reply is not the Bot API's"
_RESULT_TYPES = {"getMe": dict, "getUpdates": list, "sendMessage": dict, "sendPhoto": dict}


class _Advice(msgspec.Struct):
    retry_after: int = 0
    migrate_to_chat_id: int = 0


class _Refusal(msgspec.Struct):
    ok: bool
    error_code: int
    description: str
    parameters: _Advice | None = None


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
        """Reads a reply whose status says success, or one that `_is_refusal` has passed."""
        try:
            reply = msgspec.json.decode(payload)
        except (ValueError, msgspec.MsgspecError):
            try:  # broken Unicode in one update must not cost the whole batch
                reply = json.loads(payload.decode(errors="replace"))
            except ValueError:
                raise NetworkError(_FOREIGN) from None
        match reply:
            case {"ok": True, "result": _} | {"ok": False}:
                return dict(reply)
        raise NetworkError(_FOREIGN)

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
                status, payload = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientError as error:
            # Only these errors are sure not to quote the URL, which holds the token.
            cause = error if isinstance(error, OSError) else type(error).__name__
            raise NetworkError(str(cause)) from None
        if status != 200 and not _is_refusal(status, payload):
            raise NetworkError(f"{_FOREIGN} (HTTP {status})")
        return status, payload


def _is_refusal(status: int, payload: bytes) -> bool:
    try:
        refusal = msgspec.json.decode(payload.decode(errors="replace"), type=_Refusal)
    except msgspec.MsgspecError:
        return False
    return not refusal.ok and refusal.error_code == status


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
            result = await self._bot.do_api_request(method, parameters, read_timeout=patience)
        except KeyError:
            raise NetworkError(_FOREIGN) from None
        if not isinstance(result, _RESULT_TYPES.get(method, object)):
            raise NetworkError(_FOREIGN)
        return result


@asynccontextmanager
async def open_api(settings: Settings) -> AsyncIterator[Api]:
    # The typed methods parse every reply into objects, and fail a batch for one odd update.
    warnings.filterwarnings("ignore", message=r"Please use 'Bot\.")
    warnings.filterwarnings("ignore", message=".*`retry_after` will be of type")
    url = URL(settings.bot_api_url)
    trust = _certificates() if url.scheme == "https" else True
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, ssl=trust),  # no answer queues behind slow chats
        cookie_jar=aiohttp.DummyCookieJar(),
        proxy=_proxy_for(url),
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


def _certificates() -> ssl.SSLContext:
    """The system's, which may hold a company's own, and certifi's, since some Pythons have none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _proxy_for(url: URL) -> str | None:
    """Looked up once: aiohttp's own `trust_env` does so in a thread for every call."""
    local = url.host in ("localhost", "127.0.0.1", "::1")
    return None if local or proxy_bypass(url.host or "") else getproxies().get(url.scheme)


def seconds_to_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait
