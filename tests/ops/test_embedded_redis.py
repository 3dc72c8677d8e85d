import asyncio
import os
import shutil
import signal
import stat
import sys
from pathlib import Path

import pytest

from tgbot.errors import StartupError
from tgbot.ops.embedded_redis import embedded_redis, find_server, running_server
from tgbot.store.connection import OUTAGES, Client, connect

BOT = """
import asyncio, pathlib, sys
from tgbot.ops.embedded_redis import embedded_redis

async def main():
    async with embedded_redis(pathlib.Path(sys.argv[1])):
        print("ready", flush=True)
        await asyncio.sleep(60)

asyncio.run(main())
"""


async def server_pid(client: Client) -> int:
    return (await client.info("server"))["process_id"]


def is_running(data_dir: Path) -> bool:
    with running_server(data_dir) as url:
        return url is not None


async def refusal(data_dir: Path) -> str:
    with pytest.raises(StartupError) as raised:
        async with embedded_redis(data_dir):
            pass
    return str(raised.value)


async def start_bot(data_dir: Path) -> asyncio.subprocess.Process:
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", BOT, data_dir, stdout=asyncio.subprocess.PIPE, start_new_session=True
    )
    assert await bot.stdout.readline() == b"ready\n"
    return bot


@pytest.mark.parametrize("name", ["data", "José's 100% #1 games?", "long" * 50])
async def test_games_outlast_the_server_whatever_the_folder_is_called(tmp_path, name):
    async with embedded_redis(tmp_path / name) as url, connect(url) as client:
        await client.set("game", "on")
    assert not is_running(tmp_path / name)
    async with embedded_redis(tmp_path / name) as url, connect(url) as client:
        assert await client.get("game") == b"on"


async def test_the_server_is_durable_private_and_out_of_reach_of_ctrl_c(tmp_path):
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        assert await client.config_get("port", "appendfsync", "maxmemory-policy") == {
            "port": "0",
            "appendfsync": "always",
            "maxmemory-policy": "noeviction",
        }
        assert stat.S_IMODE((tmp_path / "redis/redis.sock").stat().st_mode) == 0o600
        assert os.getsid(await server_pid(client)) != os.getsid(0)


async def test_a_second_bot_is_refused_and_harms_nothing(tmp_path):
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        assert "Another cheater-bot is already running" in await refusal(tmp_path)
        assert await client.ping()


async def test_the_server_of_a_killed_bot_is_adopted_and_then_stopped(tmp_path):
    bot = await start_bot(tmp_path)
    bot.kill()
    await bot.wait()
    orphan = int((tmp_path / "redis/redis.pid").read_text())
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        assert await server_pid(client) == orphan
    assert not is_running(tmp_path)


async def test_ctrl_c_stops_the_server_too(tmp_path):
    bot = await start_bot(tmp_path)
    os.killpg(bot.pid, signal.SIGINT)
    await bot.wait()
    assert not is_running(tmp_path)


async def test_a_killed_server_comes_back_with_every_write(tmp_path):
    async with embedded_redis(tmp_path) as url, connect(url) as client, asyncio.timeout(10):
        await client.set("game", "on")
        killed = await server_pid(client)
        (tmp_path / "redis/redis.log").write_text("why it died")
        os.kill(killed, signal.SIGKILL)
        while True:
            try:
                assert await client.get("game") == b"on"
                break
            except OUTAGES:
                await asyncio.sleep(0.02)
        assert await server_pid(client) != killed
    assert (tmp_path / "redis/redis.previous.log").read_text() == "why it died"


async def test_a_copy_of_the_append_only_folder_restores_the_games(tmp_path):
    async with embedded_redis(tmp_path / "old") as url, connect(url) as client:
        await client.set("game", "on")
    shutil.copytree(tmp_path / "old/redis/appendonlydir", tmp_path / "new/redis/appendonlydir")
    async with embedded_redis(tmp_path / "new") as url, connect(url) as client:
        assert await client.get("game") == b"on"


async def test_a_snapshot_taken_while_running_restores_the_games(tmp_path):
    folder = tmp_path / "redis"
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        await client.set("game", "on")
        await client.save()
        await client.set("game", "spoilt")
    (folder / "appendonlydir").rename(tmp_path / "set-aside")
    shutil.copy(folder / "dump.rdb", folder / "appendonly.aof")
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        assert await client.get("game") == b"on"


async def test_a_server_that_cannot_start_says_why(tmp_path):
    async with embedded_redis(tmp_path):
        pass
    next(tmp_path.glob("redis/appendonlydir/*.incr.aof")).write_text("not a command\r\n")
    assert "Bad file format" in await refusal(tmp_path)


async def test_a_data_dir_that_cannot_be_made_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    assert "Set DATA_DIR" in await refusal(tmp_path / "file")


async def test_without_a_server_one_line_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    message = await refusal(tmp_path)
    assert "apt install redis-server" in message
    assert "\n" not in message


def test_valkey_is_found_beside_python(tmp_path, monkeypatch):
    (tmp_path / "valkey-server").touch(mode=0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "empty"))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    assert find_server() == str(tmp_path / "valkey-server")
