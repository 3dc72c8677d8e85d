"""The proxy, if any, through which the Bot API is reached."""

from ipaddress import ip_address, ip_network
from ssl import SSLContext
from typing import NamedTuple
from urllib.request import getproxies, proxy_bypass, proxy_bypass_environment  # type: ignore[attr-defined]

from aiohttp import TCPConnector
from aiohttp_socks import ProxyConnector
from yarl import URL

from tgbot.errors import StartupError
from tgbot.settings import Settings

_LOCAL_HOSTS = ("localhost", "127.0.0.1", "::1")
_HTTP, _SOCKS = ("http", "https"), ("socks5", "socks5h", "socks")  # GNOME writes the last
_SOCKS_PORT = 1080


class Route(NamedTuple):
    """What an aiohttp session needs."""

    connector: TCPConnector
    http_proxy: URL | None


def open_route(settings: Settings, trust: SSLContext | bool) -> Route:
    """With no limit on connections, so that no answer queues behind slow chats."""
    proxy = find_proxy(settings)
    if proxy is None or proxy.scheme in _HTTP:
        return Route(TCPConnector(limit=0, ssl=trust), proxy)
    connector = ProxyConnector(
        host=str(proxy.host),
        port=proxy.port or _SOCKS_PORT,
        username=proxy.user,
        password=proxy.password,
        rdns=proxy.scheme != "socks5",  # as in curl, the h has the proxy look up the name
        limit=0,
        ssl=trust,
    )
    return Route(connector, None)


def find_proxy(settings: Settings) -> URL | None:
    """Only the one that applies is checked, since other programs read these variables too."""
    api = URL(settings.bot_api_url)
    host = f"{api.host}:{api.port}"
    if api.host in _LOCAL_HOSTS or proxy_bypass_environment(host, {"no": settings.no_proxy}):
        return None
    if any(_is_in_range(str(api.host), entry) for entry in settings.no_proxy.split(",")):
        return None
    own = settings.https_proxy if api.scheme == "https" else settings.http_proxy
    if own:
        return _parse(f"{api.scheme.upper()}_PROXY", own)
    if settings.all_proxy:
        return _parse("ALL_PROXY", settings.all_proxy)
    system = getproxies().get(api.scheme, "").strip()  # from the network settings, on macOS
    return _parse("The system's proxy", system) if system and not proxy_bypass(host) else None


def _is_in_range(host: str, network: str) -> bool:
    try:
        return ip_address(host) in ip_network(network.strip(), strict=False)
    except ValueError:  # one of them is a name
        return False


def _parse(name: str, text: str) -> URL:
    try:
        url = URL(text if "://" in text else f"http://{text}")
    except ValueError:  # its text may quote the password
        cause = "has a host or port that cannot be read"
    else:
        if url.scheme not in _HTTP + _SOCKS:
            cause = "does not start with http://, socks5:// or socks5h://"
        elif "@" in url.raw_path_qs + url.raw_fragment:
            cause = "seems to have a /, ? or # in its password"
        elif not url.host or " " in url.host:
            cause = "names no host"
        else:
            return url
    raise StartupError(
        f"{name} {cause}. Write it like socks5h://user:password@host:1080 or http://host:3128, "
        "with any symbols in the password percent-encoded."
    )
