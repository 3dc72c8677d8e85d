"""The demo as a program: what it says, what it leaves alone, and how it stops."""

import asyncio
import os
import signal
import socket

import pytest
from aiohttp import ClientSession

from tests.demo.process import TIMEOUT_SECONDS, demo_process
from tests.support.servers import RedisServer
from tests.support.telegram import FakeTelegram


async def welcome(demo):
    """The bot's first message in the group, as the page gets it."""
    async with (
        asyncio.timeout(TIMEOUT_SECONDS),
        ClientSession(demo.url) as http,
        http.ws_connect("/scene/en") as page,
    ):
        while not (messages := (await page.receive_json())["chats"][0]["messages"]):
            pass
    return str(messages[0])


def contents(folder):
    return sorted(path.name for path in folder.iterdir())


def redis_pid(folder):
    (file,) = folder.glob("*/redis/redis.pid")
    return int(file.read_text())


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
async def test_a_stop_leaves_no_process_and_no_folder(tmp_path, number):
    if number is signal.SIGHUP and signal.getsignal(number) is signal.SIG_IGN:
        pytest.skip("the tests run under nohup, which the demo would inherit")
    async with demo_process(tmp_path) as demo:
        assert "throw-away Redis" in demo.greeting
        assert "New game" in await welcome(demo)
        redis = redis_pid(tmp_path)
        assert await demo.stop(number) == (0, "")
    assert contents(tmp_path) == []
    with pytest.raises(ProcessLookupError):
        os.kill(redis, 0)


async def test_without_a_redis_it_says_so_and_still_stops_cleanly(tmp_path):
    async with demo_process(tmp_path, redis=False) as demo:
        assert "kept in memory, by fakeredis" in demo.greeting
        assert "New game" in await welcome(demo)
        assert contents(tmp_path) == []
        assert await demo.stop(signal.SIGINT) == (0, "")


async def test_the_operators_token_redis_and_data_are_left_alone(tmp_path):
    with RedisServer() as redis:
        async with FakeTelegram(token="1:the-operators-own") as telegram:
            settings = {
                "BOT_TOKEN": telegram.token,
                "BOT_API_URL": telegram.url,
                "REDIS_URL": redis.url,
                "DATA_DIR": str(tmp_path / "data"),
                "METRICS_PORT": "not even a number",
            }
            (tmp_path / ".env").write_text("\n".join(map("=".join, settings.items())))
            async with demo_process(tmp_path, environment=settings) as demo:
                assert "New game" in await welcome(demo)
            assert telegram.count() == 0
        assert redis.call("DBSIZE") == 0
    assert contents(tmp_path) == [".env"]


async def test_the_page_is_on_the_port_that_was_asked_for_unless_it_is_busy(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_program:
        port = other_program.getsockname()[1]
        async with demo_process(tmp_path, "--port", str(port)) as demo:
            _, errors = await demo.process.communicate()
    assert (demo.process.returncode, demo.greeting, contents(tmp_path)) == (1, "", [])
    assert errors.decode() == (
        f"cheater-bot: Cannot listen on port {port}: Address already in use. "
        "Choose another with --port.\n"
    )
    async with demo_process(tmp_path, "--port", str(port)) as demo:
        assert demo.url == f"http://127.0.0.1:{port}"
