"""Reaching the Bot API through real proxies on loopback."""

import logging
import os
import traceback
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import quote

import pytest
import uvloop
from aiohttp import web
from telegram.error import NetworkError

from tests.telegram.proxies import proxy_to
from tests.telegram.test_api import self_signed
from tgbot.errors import StartupError
from tgbot.ops.logs import _RedactingFormatter
from tgbot.settings import SETTING_NAMES, Settings, load_settings
from tgbot.telegram import proxy as proxies
from tgbot.telegram.api import open_api
from tgbot.telegram.proxy import find_proxy

PASSWORD = "hunter2@/#:%"
LOGIN = f"ana:{quote(PASSWORD, safe='')}"
SCHEMES = ["http", "socks5", "socks5h"]


@pytest.fixture(autouse=True)
def clean_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.lower() in SETTING_NAMES:
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", "cert.pem")
    monkeypatch.setattr(proxies, "_LOCAL_HOSTS", ())  # here Telegram is on loopback too


def settings_from(*lines):
    Path(".env").write_text("\n".join(["BOT_TOKEN=1:a", *lines]))
    return load_settings()


@asynccontextmanager
async def bot_api(tls=True):
    async def get_me(_):
        me = {"id": 1, "is_bot": True, "first_name": "Bot"}
        return web.json_response({"ok": True, "result": me})

    runner = web.ServerRunner(web.Server(get_me, access_log=None))
    await runner.setup()
    context = self_signed(Path.cwd()) if tls else None
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    try:
        port = runner.addresses[0][1]
        yield port, f"BOT_API_URL={'https' if tls else 'http'}://localhost:{port}"
    finally:
        await runner.cleanup()


async def call(*lines):
    async with open_api(settings_from(*lines)) as api:
        assert [(await api.get_me()).id for _ in range(2)] == [1, 1]


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize(
    ("name", "tls"), [("HTTPS_PROXY", True), ("ALL_PROXY", True), ("all_proxy", False)]
)
def test_calls_go_through_the_proxy_in_the_env_file(scheme, name, tls):
    async def run():
        async with bot_api(tls) as (port, url), proxy_to(port, scheme, f"ana:{PASSWORD}") as proxy:
            await call(url, f"{name}={scheme}://{LOGIN}@127.0.0.1:{proxy.port}")
        return proxy.asked_for

    [host] = uvloop.run(run())  # the bot's own loop, whose TLS is not asyncio's
    assert host in (("127.0.0.1", "::1") if scheme == "socks5" else ("localhost",))


@pytest.mark.parametrize(
    ("no_proxy", "proxied"), [("a.test, localhost", False), ("*", False), ("host", True)]
)
async def test_no_proxy_lists_hosts_to_reach_directly(no_proxy, proxied, monkeypatch):
    async with bot_api() as (port, url), proxy_to(port, "socks5") as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5h://127.0.0.1:{proxy.port}")
        await call(url, f"NO_PROXY={no_proxy}")
    assert bool(proxy.asked_for) == proxied


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("trouble", ["password", "protocol", "stopped", "certificate"])
async def test_a_failure_is_a_network_error_without_the_password(scheme, trouble, monkeypatch):
    speaks = scheme if trouble != "protocol" else "socks5" if scheme == "http" else "http"
    login = "ana:other" if trouble == "password" else f"ana:{PASSWORD}"
    if trouble == "certificate":
        monkeypatch.setenv("SSL_CERT_FILE", "none")
    async with bot_api() as (port, url), proxy_to(port, speaks, login) as proxy:
        if trouble == "stopped":
            async with proxy_to(port, speaks) as proxy:
                pass
        with pytest.raises(NetworkError) as raised:
            await call(url, f"HTTPS_PROXY={scheme}://{LOGIN}@127.0.0.1:{proxy.port}")
    assert "hunter2" not in "".join(traceback.format_exception(raised.value))
    if trouble == "password":
        assert "proxy" in str(raised.value)


@pytest.mark.parametrize(
    ("lines", "chosen"),
    [
        (["ALL_PROXY=socks4://all", "HTTPS_PROXY=own:3128"], "http://own:3128"),
        (["https_proxy=http://lower", "HTTPS_PROXY=http://upper"], "http://lower"),
        (["ALL_PROXY= “SOCKS5://all:9050/” ", "HTTP_PROXY=http://plain"], "socks5://all:9050/"),
        (["ALL_PROXY=socks4://all", "NO_PROXY=.telegram.org"], "None"),
    ],
)
def test_the_most_specific_setting_applies_and_no_other_is_checked(lines, chosen):
    assert str(find_proxy(settings_from(*lines))) == chosen


@pytest.mark.parametrize(
    "url",
    [
        "socks4://a:hunter2@host",
        "socks5://a:hunter2",
        "http://a:hunter2#@host",
        "http://a:1/hunter2@host",
        "socks5://a:hunter2@",
    ],
)
def test_a_bad_address_is_named_and_not_quoted(url):
    settings = settings_from(f"HTTPS_PROXY='{url}'")
    with pytest.raises(StartupError, match=r"^HTTPS_PROXY .* Write it like") as raised:
        find_proxy(settings)
    assert "hunter2" not in "".join(traceback.format_exception(raised.value)) + repr(settings)


def test_the_log_hides_a_proxys_login():
    record = logging.makeLogRecord({"msg": f"via socks5h://{LOGIN}@host:1080 to https://t.me/a@b"})
    line = _RedactingFormatter("1:a").format(record)
    assert line.endswith("via socks5h://<login>@host:1080 to https://t.me/a@b")


@pytest.mark.parametrize(
    ("host", "no_proxy", "is_direct"),
    [
        ("127.0.0.2", "127.0.0.0/8", True),
        ("127.0.0.2", "a.test, 10.0.0.0/8", False),
        ("[::2]", "a.test, ::/120", True),
    ],
)
def test_no_proxy_takes_ranges(host, no_proxy, is_direct):
    given = {"bot_api_url": f"http://{host}:8081", "all_proxy": "127.0.0.1:1", "no_proxy": no_proxy}
    assert (find_proxy(Settings("1:a", **given)) is None) == is_direct
