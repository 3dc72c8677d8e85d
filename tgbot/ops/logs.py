"""Logging that never shows the bot's token or a proxy's password."""

import logging
import re
import sys
import textwrap
import threading
from types import TracebackType

# At INFO these log each request's URL, and at DEBUG the players' hands.
_LIBRARIES = ("aiohttp", "asyncio", "httpcore", "httpx", "PIL", "redis", "telegram")
_SHORTEST_REAL_SECRET = 16
_PROXY_LOGIN = re.compile(r"\b((?:https?|socks\w*)://)[^\s/:]*:[^\s/]*@", re.IGNORECASE)


class _RedactingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        bot_id, _, secret = token.rpartition(":")
        prefix = f"(?:{re.escape(bot_id)}(?::|%3[Aa]))"
        # A made-up token's secret may be an everyday word, so it counts only after the id.
        optional = "?" if len(secret) >= _SHORTEST_REAL_SECRET else ""
        self._token = re.compile(prefix + optional + re.escape(secret)) if secret else None

    def formatMessage(self, record: logging.LogRecord) -> str:
        # A line break in a name or a title must not pass for another record.
        return "\\n".join(super().formatMessage(record).splitlines())

    def format(self, record: logging.LogRecord) -> str:
        line, newline, traceback = super().format(record).partition("\n")
        text = line + newline + textwrap.indent(traceback, "  ")
        text = _PROXY_LOGIN.sub(r"\1<login>@", text)
        return self._token.sub("<token>", text) if self._token else text


def configure_logging(token: str) -> None:
    """Log to stderr at INFO, one line a record, with any traceback indented below it."""
    handler = logging.StreamHandler()
    handler.setFormatter(_RedactingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    for library in _LIBRARIES:
        logging.getLogger(library).setLevel(logging.WARNING)

    # Each of these would otherwise write to stderr past the formatter.
    logging.raiseExceptions = False
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    sys.unraisablehook = threading.excepthook = _log_background_failure


def _log_background_failure(failure: "sys.UnraisableHookArgs | threading.ExceptHookArgs") -> None:
    _log_uncaught(failure.exc_type, failure.exc_value, failure.exc_traceback)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, traceback: TracebackType | None
) -> None:
    details = (kind, error, traceback) if error else None
    logging.getLogger("tgbot").critical("Uncaught %s", kind.__name__, exc_info=details)
