"""The forms of REDIS_URL."""

from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

_SENTINEL_PORT = 26379
# Providers add `family` for Node's client, but Python tries IPv4 and IPv6 by itself. The store
# reads bytes, whatever another program that shares the URL prefers.
_IGNORED_OPTIONS = ("family", "decode_responses")


class SentinelUrl(NamedTuple):
    sentinels: list[tuple[str, int]]
    service: str
    primary: str  # a plain URL with the login, the database and the options, but no host


def address(url: str) -> str:
    """Where a URL points, without its credentials."""
    if is_sentinel(url):
        sentinels = read_sentinel_url(url).sentinels
        return ",".join(f"[{h}]:{port}" if ":" in h else f"{h}:{port}" for h, port in sentinels)
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


def is_cluster(url: str) -> bool:
    return url.partition("://")[0].endswith("+cluster")


def is_sentinel(url: str) -> bool:
    return url.partition("://")[0].endswith("+sentinel")


def uses_tls(url: str) -> bool:
    return url.startswith("rediss")


def with_usual_options(url: str) -> str:
    """Translate what other clients' URLs hold into what redis-py takes."""
    base, _, query = url.partition("?")
    options = {name: value for name, value in parse_qsl(query) if name not in _IGNORED_OPTIONS}
    if "ssl_cert_reqs" in options:  # Celery writes CERT_NONE
        options["ssl_cert_reqs"] = options["ssl_cert_reqs"].lower().removeprefix("cert_")
    return f"{base}?{urlencode(options)}" if options else base


def read_sentinel_url(url: str) -> SentinelUrl:
    """`url` has passed the checks in Settings."""
    scheme, _, rest = url.partition("://")
    rest, _, query = rest.partition("?")
    authority, _, path = rest.partition("/")
    login, at, hosts = authority.rpartition("@")
    service, _, database = path.strip("/").partition("/")
    addresses = [urlsplit(f"//{host.strip()}") for host in hosts.split(",")]
    return SentinelUrl(
        [(parts.hostname or "", parts.port or _SENTINEL_PORT) for parts in addresses],
        unquote(service),
        f"{scheme.removesuffix('+sentinel')}://{login}{at}/{database}?{query}",
    )
