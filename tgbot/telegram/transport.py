"""python-telegram-bot's requests, carried by aiohttp."""

import json
import re
from collections.abc import Awaitable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any, Generic, TypeVar

import aiohttp
import msgspec
from aiohttp_socks import ProxyConnectionError, ProxyError, ProxyTimeoutError
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData

from tgbot.telegram.write_window import WriteWindow

# Telegram serves a short flood wait as a slow reply. Giving up early would send a message twice.
TIMEOUT_SECONDS = 20.0
_WRITES = ("send", "edit", "pin", "unpin")
_URL = re.compile(r"https?://\S+")
_written: ContextVar[int] = ContextVar("the message that this task last sent or edited")
# A proxy's page says nothing about the token or the chat, whatever its status.
_FOREIGN = "The reply is not the Bot API's"


T = TypeVar("T")


class _Message(msgspec.Struct):
    message_id: int


class _Reply(msgspec.Struct, Generic[T]):
    ok: bool
    result: T


_ANY_REPLY = _Reply[Any]
_REPLIES: dict[str, Any] = {
    "getMe": _Reply[dict[str, Any]],
    "getUpdates": _Reply[list[Any]],
    "sendMessage": _Reply[_Message],
    "sendPhoto": _Reply[_Message],
    "editMessageText": _Reply[_Message | bool],  # true, for an inline message
    "editMessageCaption": _Reply[_Message],
    "editMessageMedia": _Reply[_Message],
}


class _Advice(msgspec.Struct):
    retry_after: int = 0
    migrate_to_chat_id: int = 0


class _Refusal(msgspec.Struct):
    ok: bool
    error_code: int
    description: str
    parameters: _Advice | None = None


class Transport(BaseRequest):
    """A fraction of the default transport's CPU per call, however many are in flight."""

    def __init__(self, session: aiohttp.ClientSession, window: WriteWindow) -> None:
        self._session, self._window = session, window

    @property
    def read_timeout(self) -> float:
        return TIMEOUT_SECONDS

    async def initialize(self) -> None:
        """The session belongs to `open_api`."""

    async def shutdown(self) -> None:
        """The session belongs to `open_api`."""

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Reads what `do_request` has checked."""
        return dict(_decode(payload, Any))

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = TIMEOUT_SECONDS,
        write_timeout: Any = None,
        connect_timeout: Any = None,
        pool_timeout: Any = None,
    ) -> tuple[int, bytes]:
        body = _body(request_data or RequestData())
        seconds = read_timeout if isinstance(read_timeout, int | float) else TIMEOUT_SECONDS
        api_method, timeout = url.rpartition("/")[2], aiohttp.ClientTimeout(seconds)
        if api_method.startswith(_WRITES):
            await self._window.enter()
        try:
            async with self._session.post(url, data=body, timeout=timeout) as response:
                status, payload = response.status, await response.read()
        except TimeoutError:
            raise TimedOut from None
        except aiohttp.ClientHttpProxyError as error:  # its text quotes the proxy's password
            raise NetworkError(f"The proxy refused (HTTP {error.status})") from None
        except (ProxyError, ProxyConnectionError, ProxyTimeoutError) as error:
            raise NetworkError(f"The SOCKS proxy failed: {error}") from None
        except EOFError:
            raise NetworkError("The SOCKS proxy closed the connection") from None
        except (aiohttp.ClientError, OSError) as error:
            # Many of these quote the URL, which holds the token, and some a proxy's reply too.
            cause = str(error) if isinstance(error, OSError) else type(error).__name__
            raise NetworkError(_URL.sub("the Bot API", cause)) from None
        if status == 200:
            return status, _checked(api_method, payload)
        if not _is_refusal(status, payload):
            raise NetworkError(f"{_FOREIGN} (HTTP {status})")
        return status, payload


async def message_written(call: Awaitable[object]) -> int:
    """Its id, even if the library fails on a part of the reply. Or it would be written again."""
    _written.set(0)
    try:
        await call
    except Exception:
        if not _written.get():
            raise
    return _written.get()


def _decode(payload: bytes, kind: Any) -> Any:
    try:
        return msgspec.json.decode(payload, type=kind)
    except (ValueError, msgspec.MsgspecError):  # broken Unicode must not cost a batch of updates
        return msgspec.convert(json.loads(payload.decode(errors="replace")), kind)


def _checked(method: str, payload: bytes) -> bytes:
    """A successful reply, whose result has the type that `method` promises."""
    with suppress(ValueError, msgspec.MsgspecError):
        match _decode(payload, _REPLIES.get(method, _ANY_REPLY)):
            case _Reply(ok=True, result=_Message(message_id)):
                _written.set(message_id)
                return payload
            case _Reply(ok=True):
                return payload
    raise NetworkError(_FOREIGN)


def _is_refusal(status: int, payload: bytes) -> bool:
    try:
        refusal = msgspec.json.decode(payload.decode(errors="replace"), type=_Refusal)
    except msgspec.MsgspecError:
        return False
    return not refusal.ok and refusal.error_code == status


def _body(data: RequestData) -> aiohttp.BytesPayload | aiohttp.FormData:
    if not data.contains_files:
        encoded = msgspec.json.encode(data.parameters)
        return aiohttp.BytesPayload(encoded, content_type="application/json")
    form = aiohttp.FormData(data.json_parameters)
    for name, (filename, content, content_type) in data.multipart_data.items():
        form.add_field(name, content, filename=filename, content_type=content_type)
    return form
