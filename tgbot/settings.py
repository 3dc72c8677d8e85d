"""The operator's settings, from the environment and ./.env."""

import io
import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from dotenv.parser import parse_stream
from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from tgbot.errors import StartupError

_TOKEN = re.compile(r"[0-9]+:[A-Za-z0-9_-]+")
_REDIS_SCHEMES = (
    *(f"redis{tls}{kind}://" for kind in ("", "+cluster", "+sentinel") for tls in ("", "s")),
    "unix://",
)
SENTINEL_FORM = "redis+sentinel://:password@host:26379,host:26379/service/0"
# What copying from a chat or a web page leaves around a value.
_PADDING = " \t\r\n\u00a0\u200b\ufeff\"'“”‘’"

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
_CAUSES = {
    "missing": "is not set",
    "int_parsing": "is not a whole number",
    "greater_than": "is too small",
    "less_than_equal": "is too large",
}


class Settings(BaseSettings):
    model_config = SettingsConfigDict(frozen=True, hide_input_in_errors=True)

    bot_token: SecretStr
    redis_url: str | None = Field(default=None, repr=False)  # may hold a password
    data_dir: Path = Field(default_factory=lambda: user_data_path("cheater-bot"))
    bot_api_url: str = "https://api.telegram.org"
    # These may hold a password. telegram/proxy.py checks the one that applies.
    https_proxy: str = Field(default="", repr=False)
    http_proxy: str = Field(default="", repr=False)
    all_proxy: str = Field(default="", repr=False)
    no_proxy: str = ""
    group_writes_per_minute: int = Field(default=19, gt=0)
    private_writes_per_minute: int = Field(default=60, gt=0)
    total_writes_per_second: int = Field(default=28, gt=0)
    metrics_port: int | None = Field(default=None, gt=0, le=65535)
    metrics_host: str = "127.0.0.1"

    @property
    def bot_id(self) -> int:
        return int(self.bot_token.get_secret_value().partition(":")[0])

    @model_validator(mode="before")
    @classmethod
    def _forgive_padding(cls, values: dict[str, Any]) -> dict[str, Any]:
        return _without_padding(values)

    @field_validator("bot_token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        if not _TOKEN.fullmatch(token.get_secret_value()):
            raise ValueError("is not a token: digits, a colon, then letters, digits, - and _")
        return token

    @field_validator("redis_url")
    @classmethod
    def _check_redis_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        scheme, separator, rest = url.partition("://")
        url = scheme.lower().replace("valkey", "redis") + separator + rest
        if not url.startswith(_REDIS_SCHEMES):
            raise ValueError(f"does not start with one of {', '.join(_REDIS_SCHEMES)}")
        if scheme.lower().endswith("+sentinel"):
            _check_sentinels(rest.partition("?")[0])
        elif not url.startswith("unix://"):
            _check_address(url)
        return url

    @field_validator("data_dir")
    @classmethod
    def _anchor_data_dir(cls, path: Path) -> Path:
        try:
            os.fsencode(path)
            return path.expanduser().absolute()
        except UnicodeError:
            raise ValueError("has letters that need a UTF-8 locale") from None
        except RuntimeError:
            raise ValueError("starts with a home folder that does not exist") from None

    @field_validator("bot_api_url")
    @classmethod
    def _check_bot_api_url(cls, url: str) -> str:
        if not url.lower().startswith(("http://", "https://")):
            raise ValueError("does not start with http:// or https://")
        _check_address(url)
        # Bot libraries take this address with "/bot" on the end, so people paste it that way.
        root = url.rstrip("/")
        return root.removesuffix("/bot") if urlsplit(root).path else root

    @field_validator("metrics_port", mode="before")
    @classmethod
    def _accept_off(cls, port: object) -> object:
        return None if str(port).lower() == "off" else port


def load_settings() -> Settings:
    """Read the environment, then ./.env for whatever the environment leaves unset or blank."""
    given = _known(_read_env_file(Path(".env"))) | _known(os.environ)
    try:
        return Settings(**given)
    except ValidationError as error:
        raise StartupError("\n".join(map(_explain, error.errors()))) from None


def _explain(error: Mapping[str, Any]) -> str:
    # Never the value: a secret may have been pasted into any setting.
    name = error["loc"][0]
    cause = _CAUSES.get(error["type"]) or error.get("ctx", {}).get("error", "is not valid")
    return f"{name.upper()} {cause}. {_REMEDIES.get(name, 'Remove it for the default.')}"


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


def _known(values: Mapping[str, str]) -> dict[str, Any]:
    # By convention https_proxy wins over HTTPS_PROXY.
    given = sorted(_without_padding(values).items(), key=lambda item: item[0].endswith("_proxy"))
    lowered = {name.lower(): value for name, value in given}
    return {name: value for name, value in lowered.items() if name in Settings.model_fields}


def _without_padding(values: Mapping[str, Any]) -> dict[str, Any]:
    stripped = {
        name: value.strip(_PADDING) if isinstance(value, str) else value
        for name, value in values.items()
    }
    return {name: value for name, value in stripped.items() if value != ""}


def _read_env_file(path: Path) -> dict[str, str]:
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):  # a virtualenv is often called .env
        return {}
    except OSError as error:
        raise StartupError(
            f"Cannot read {path.absolute()}: {error.strerror}. Let this user read it."
        ) from None
    values = {}
    for entry in parse_stream(io.StringIO(_decode(raw), newline=None)):
        if entry.error:
            text = entry.original.string  # starts with the blank lines above the entry
            line = entry.original.line + text[: -len(text.lstrip())].count("\n")
            raise StartupError(
                f"Line {line} of {path.absolute()} cannot be read. "
                "Write it as NAME=value with any quotes closed, or start it with #."
            )
        if entry.key and entry.value:
            values[entry.key] = entry.value
    return values


def _decode(raw: bytes) -> str:
    """Notepad and PowerShell save UTF-8 with a BOM, UTF-16 or the Windows code page."""
    try:
        return raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        return raw.decode("cp1252", errors="replace")
