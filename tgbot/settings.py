"""The operator's settings, from the environment and ./.env."""

import io
import json
import logging
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from os.path import expandvars
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv import dotenv_values
from platformdirs import user_data_path

from tgbot.errors import StartupError

log = logging.getLogger(__name__)

_TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
# Such as 19, +19, 019, 19.0 and 1_000.
_WHOLE_NUMBER = re.compile(rb"(?P<sign>[+-]?)(0[0_]*)?(?P<digits>\d+(_\d+)*)(\.0+)?")
_REDIS_SCHEMES = (
    *(f"redis{tls}{kind}://" for kind in ("", "+cluster", "+sentinel") for tls in ("", "s")),
    "unix://",
)
SENTINEL_FORM = "redis+sentinel://:password@host:26379,host:26379/service/0"
# What copying from a chat or a web page leaves around a value.
_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"

_BLANK_ENTRY = re.compile(r"""^ *(export +)?\w+ *(=\t? *(""|'')?)? *( #.*)?$""", re.MULTILINE)
_RATE_REMEDY = "Use a whole number from 1 up, or remove it for the default."
_REMEDIES = {
    "bot_token": "Get a token from @BotFather in Telegram, and put BOT_TOKEN=<token> in .env "
    "or in the environment.",
    "redis_url": f"Write it like redis://:password@host:6379/0 or {SENTINEL_FORM}, "
    "with any symbols in the password percent-encoded, or remove it to use the embedded Redis.",
    "data_dir": "Give the path of a folder, or remove it for the default.",
    "bot_api_url": "Write it like http://localhost:8081, or remove it to use Telegram's server.",
    "group_writes_per_minute": _RATE_REMEDY,
    "private_writes_per_minute": _RATE_REMEDY,
    "total_writes_per_second": _RATE_REMEDY,
    "metrics_port": "Use a port from 1 to 65535, or remove it to turn the metrics off.",
}


@dataclass(frozen=True)
class Settings:
    """`load_settings` checks the values. Those that may hold a secret are left out of the repr."""

    bot_token: str = field(repr=False)
    redis_url: str | None = field(default=None, repr=False)
    data_dir: Path = field(default_factory=lambda: user_data_path("cheater-bot"))
    bot_api_url: str = "https://api.telegram.org"
    # telegram/proxy.py checks the one that applies.
    https_proxy: str = field(default="", repr=False)
    http_proxy: str = field(default="", repr=False)
    all_proxy: str = field(default="", repr=False)
    no_proxy: str = ""
    group_writes_per_minute: int = 19
    private_writes_per_minute: int = 60
    total_writes_per_second: int = 28
    metrics_port: int | None = None
    metrics_host: str = "127.0.0.1"

    @property
    def bot_id(self) -> int:
        return int(self.bot_token.partition(":")[0])


SETTING_NAMES = tuple(setting.name for setting in fields(Settings))


def load_settings() -> Settings:
    """Read the environment, then ./.env for whatever the environment leaves unset or blank."""
    given = _given()
    values: dict[str, Any] = {}
    problems = [] if "bot_token" in given else [_explain("bot_token", "is not set")]
    for name in SETTING_NAMES:
        if name in given:
            try:
                values[name] = _PARSERS.get(name, str)(given[name])
            except ValueError as error:
                problems.append(_explain(name, str(error)))
    if problems:
        raise StartupError("\n".join(problems))
    return Settings(**values)


def load_metrics_address() -> tuple[str, int | None]:
    """For the health check, which needs no other setting."""
    given = _given()
    host = given.get("metrics_host", Settings.metrics_host)
    return host, _parse_port(given.get("metrics_port", "off"))


def _given() -> dict[str, str]:
    return _known(_read_env_file(Path(".env"))) | _known(os.environ)


def _explain(name: str, cause: str) -> str:
    return f"{name.upper()} {cause}. {_REMEDIES[name]}"


def _parse_token(token: str) -> str:
    if not _TOKEN.fullmatch(token):
        raise ValueError("is not a token: digits, a colon, then letters, digits, - and _")
    return token


def _parse_redis_url(url: str) -> str:
    scheme, separator, rest = url.partition("://")
    url = scheme.lower().replace("valkey", "redis") + separator + rest
    if not url.startswith(_REDIS_SCHEMES):
        raise ValueError(f"does not start with one of {', '.join(_REDIS_SCHEMES)}")
    if scheme.lower().endswith("+sentinel"):
        _check_sentinels(rest.partition("?")[0])
    elif not url.startswith("unix://"):
        _check_address(url)
    return url


def _parse_folder(path: str) -> Path:
    try:
        os.fsencode(path)
        literal, expanded = (Path(p).expanduser().absolute() for p in (path, expandvars(path)))
    except UnicodeError:
        raise ValueError("has letters that need a UTF-8 locale") from None
    except RuntimeError:
        raise ValueError("starts with a home folder that does not exist") from None
    if "$" in path and (literal / "redis").is_dir():
        if literal != expanded:
            log.warning(
                "The games stay in %s. To use %s, stop the bot and move them there.",
                literal,
                expanded,
            )
        return literal
    if re.search(r"\$[{\w]", str(expanded)):
        raise ValueError("names a variable that is not set")
    return expanded


def _parse_bot_api_url(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        raise ValueError("does not start with http:// or https://")
    _check_address(url)
    # Bot libraries take this address with "/bot" on the end, so people paste it that way.
    root = url.rstrip("/")
    return root.removesuffix("/bot") if urlsplit(root).path else root


def _parse_positive(text: str) -> int:
    try:
        match = _WHOLE_NUMBER.fullmatch(text.strip().encode())
        number = int(match["sign"] + match["digits"]) if match else None
    except ValueError:  # bytes that are not text, or thousands of digits
        raise ValueError("is not valid") from None
    if number is None:
        raise ValueError("is not a whole number")
    if number < 1:
        raise ValueError("is too small")
    return number


def _parse_port(text: str) -> int | None:
    if text.lower() == "off":
        return None
    if (port := _parse_positive(text)) > 65535:
        raise ValueError("is too large")
    return port


# A parser's ValueError never quotes the value: a secret may have been pasted into any setting.
_PARSERS: dict[str, Callable[[str], object]] = {
    "bot_token": _parse_token,
    "redis_url": _parse_redis_url,
    "data_dir": _parse_folder,
    "bot_api_url": _parse_bot_api_url,
    "group_writes_per_minute": _parse_positive,
    "private_writes_per_minute": _parse_positive,
    "total_writes_per_second": _parse_positive,
    "metrics_port": _parse_port,
}


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        host, _ = parts.hostname, parts.port
    except ValueError:  # its text would quote part of a password
        raise ValueError("has a host or port that cannot be read") from None
    if not host:
        raise ValueError("names no host")
    if "@" in parts.path + parts.fragment:
        raise ValueError("seems to have a / or # in its password")


def _check_sentinels(location: str) -> None:
    """urlsplit cannot read a list of hosts."""
    authority, _, path = location.partition("/")
    if "@" in path:
        raise ValueError("seems to have a / in its password")
    for host in authority.rpartition("@")[2].split(","):
        _check_address(f"//{host.strip()}")
    service, _, database = path.strip("/").partition("/")
    if not service:
        raise ValueError("names no service after its Sentinels")
    if database and not database.isdecimal():
        raise ValueError("has a database that is not a number")
    if "#" in authority:
        raise ValueError("seems to have a # in its password")


def _known(values: Mapping[str, str]) -> dict[str, str]:
    # By convention https_proxy wins over HTTPS_PROXY.
    names = sorted(values, key=lambda name: name.endswith("_proxy"))
    given = ((name.lower(), values[name].strip(_PADDING)) for name in names)
    return {name: value for name, value in given if value and name in SETTING_NAMES}


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # a virtualenv is often called .env
        return {}
    except OSError as error:
        raise StartupError(
            f"Cannot read {path.absolute()}: {error.strerror}. Let this user read it."
        ) from None
    text, dotenv_log = io.StringIO(_decode(raw), newline=None), logging.getLogger("dotenv.main")

    def refuse(warning: logging.LogRecord) -> bool:
        """python-dotenv would skip the line. It gives the number of any blank one above it."""
        first = int(re.findall(r"\d+", warning.getMessage())[-1])
        lines = enumerate(text.getvalue().split("\n"), start=1)
        line = next(number for number, line in lines if number >= first and line.strip())
        raise StartupError(
            f"Line {line} of {path.absolute()} cannot be read. "
            "Write it as NAME=value with any quotes closed, or start it with #."
        )

    dotenv_log.addFilter(refuse)
    try:
        filled = _BLANK_ENTRY.sub("", text.getvalue())  # or one would undo an earlier line
        values = dotenv_values(stream=io.StringIO(filled), interpolate=False)
    finally:
        dotenv_log.removeFilter(refuse)
    return {name: value for name, value in values.items() if value}


def _decode(raw: bytes) -> str:
    """Notepad and PowerShell save UTF-8 with a BOM, UTF-16 or the Windows code page."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
