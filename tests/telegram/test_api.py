import json
import ssl
import subprocess
from contextlib import asynccontextmanager

import aiohttp
import certifi
import pytest
from aiohttp import web
from telegram.error import Forbidden, InvalidToken, NetworkError, RetryAfter

from tgbot.settings import Settings
from tgbot.telegram.api import open_api
from tgbot.telegram.transport import message_written

FOREIGN = [
    b"<html>" + b"Access denied. " * 500,
    b"",
    b"\xff\xfe",
    b"[]",
    b"null",
    b'{"message": "Forbidden"}',
    b'{"result": {}}',
    b'{"ok": true}',
    b'{"ok": true, "result": "queued"}',
    b'{"ok": false, "description": "Blocked by policy"}',
    b'{"ok": false, "error_code": 403, "description": "No", "parameters": [1]}',
    b'{"ok": false, "error_code": 429, "description": "No", "parameters": {"retry_after": "x"}}',
]


@asynccontextmanager
async def api_that_gets(reply, tls=None):
    async def handle(_):
        return web.Response(**reply)

    runner = web.ServerRunner(web.Server(handle, access_log=None))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    url = f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
    try:
        settings = Settings(bot_token="1:a", bot_api_url=url)
        async with open_api(settings) as api:
            yield api
    finally:
        await runner.cleanup()


def updates(api):
    return api.get_raw_updates(None, 100, 0)


async def test_a_sent_message_counts_whatever_else_its_reply_holds():
    sent = {"message_id": 7, "date": 1, "chat": {"id": 1, "type": "private"}, "from": {"new": 1}}
    async with api_that_gets({"text": json.dumps({"ok": True, "result": sent})}) as api:
        assert await message_written(api.send_message(1, "a")) == 7


@pytest.mark.parametrize("status", [200, 202, 400, 401, 403, 404, 409, 429, 502])
async def test_a_reply_that_is_not_the_bot_apis_is_only_a_network_error(status, caplog):
    reply = {"status": status}
    async with api_that_gets(reply) as api:
        for reply["body"] in FOREIGN:
            for call in (api.get_me, lambda: updates(api), lambda: api.send_message(1, "a")):
                with pytest.raises(NetworkError, match="not the Bot API's") as raised:
                    await call()
                assert raised.type is NetworkError  # and not BadRequest, its subclass
                assert len(str(raised.value)) < 60
    assert not caplog.text


@pytest.mark.parametrize(
    ("status", "advice", "error"),
    [(401, {}, InvalidToken), (403, {}, Forbidden), (429, {"retry_after": 3}, RetryAfter)],
)
async def test_the_bot_apis_own_refusal_counts(status, advice, error):
    body = {"ok": False, "error_code": status, "description": "No", "parameters": advice}
    async with api_that_gets({"status": status, "text": json.dumps(body)}) as api:
        with pytest.raises(error):
            await api.send_message(1, "a")


async def test_broken_unicode_does_not_cost_the_batch():
    async with api_that_gets({"body": b'{"ok": true, "result": ["\\ud83d", "\xff", 3]}'}) as api:
        assert (await updates(api))[2] == 3


@pytest.mark.parametrize("trusted_by", ["certifi", "the system", "nobody"])
async def test_a_certificate_may_be_trusted_by_certifi_or_the_system(
    trusted_by, tmp_path, monkeypatch
):
    tls = self_signed(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / "none"))
    monkeypatch.setenv("SSL_CERT_FILE", "cert.pem" if trusted_by == "the system" else "none")
    if trusted_by == "certifi":
        monkeypatch.setattr(certifi, "where", lambda: "cert.pem")

    async with api_that_gets(
        {"text": '{"ok": true, "result": {"id": 1, "is_bot": true, "first_name": "B"}}'}, tls
    ) as api:
        if trusted_by == "nobody":
            with pytest.raises(NetworkError, match="CERTIFICATE_VERIFY_FAILED"):
                await api.get_me()
        else:
            assert (await api.get_me()).id == 1


def self_signed(folder):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1"
    names = "-subj /CN=test -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
    subprocess.run(f"{command} {names}".split(), cwd=folder, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "cert.pem", folder / "key.pem")
    return context


async def test_a_broken_connection_is_named_without_the_token(monkeypatch):
    def post(self, url, **_):  # aiohttp's words for a connection that closes under a request
        raise aiohttp.ClientOSError(None, f"Can not write request body for {url}")

    async with api_that_gets({}) as api:
        monkeypatch.setattr(aiohttp.ClientSession, "post", post)
        with pytest.raises(NetworkError, match=r"Can not write request body for the Bot API$"):
            await api.get_me()


async def test_an_edit_counts_only_if_a_message_comes_back():
    reply = {"text": json.dumps({"ok": True, "result": {"message_id": 7}})}
    async with api_that_gets(reply) as api:
        assert await message_written(api.edit_message_text("a", 1, 7))
        for reply["text"] in ('{"ok": true, "result": {}}', '{"ok": true, "result": "queued"}'):
            with pytest.raises(NetworkError):
                await message_written(api.edit_message_text("a", 1, 7))
