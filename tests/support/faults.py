"""Rules that make chosen calls go wrong."""

import random
from collections.abc import Collection
from dataclasses import dataclass, field
from http import HTTPStatus

from aiohttp import web

from tgbot.demo.fake_api.errors import ApiError


def too_many_requests(seconds: int) -> ApiError:
    return ApiError(429, f"Too Many Requests: retry after {seconds}", retry_after=seconds)


class ProxyError(ApiError):
    """A page from something between the bot and Telegram."""

    def to_response(self):
        title = f"{self.status} {self.description}"
        page = (
            f"<html>\r\n<head><title>{title}</title></head>\r\n<body>\r\n"
            f"<center><h1>{title}</h1></center>\r\n<hr><center>nginx</center>\r\n"
            "</body>\r\n</html>\r\n"
        )
        return web.Response(text=page, status=self.status, content_type="text/html")


@dataclass(eq=False, kw_only=True)
class Fault:
    # Which calls.
    method: str | Collection[str] | None = None
    chat_id: int | None = None
    times: int | None = None  # None is until the rule is removed
    chance: float = 1.0
    seed: int = 0
    # What happens to them.
    slow: float = 0.0
    retry_after: int | None = None
    status: int | None = None
    html: bool = False  # `status`, or else 502, comes with a proxy's page in place of JSON
    drop: bool = False
    after_effect: bool = False  # the call takes effect first, though its caller cannot tell

    hits: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self._random = random.Random(self.seed)

    def strikes(self, method: str, chat_id: int | None) -> bool:
        methods = [self.method] if isinstance(self.method, str) else self.method
        if (
            (methods is not None and method not in methods)
            or self.chat_id not in (None, chat_id)
            or self.hits == self.times
            or self._random.random() >= self.chance
        ):
            return False
        self.hits += 1
        return True

    def error(self) -> ApiError | None:
        if self.drop:
            return ApiError(0, "Connection dropped")
        if self.html:
            status = HTTPStatus(self.status or HTTPStatus.BAD_GATEWAY)
            return ProxyError(status.value, status.phrase)
        if self.retry_after is not None:
            return too_many_requests(self.retry_after)
        return ApiError(self.status, HTTPStatus(self.status).phrase) if self.status else None
