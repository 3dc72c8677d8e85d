import asyncio
import errno
import os
import shutil
import signal
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tgbot.errors import StartupError
from tgbot.ops.append_only_log import repair_log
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


async def log_with_one_game(data_dir: Path) -> Path:
    async with embedded_redis(data_dir) as url, connect(url) as client:
        await client.set("game", "on")
    return data_dir / "redis/appendonlydir/appendonly.aof.1.incr.aof"


LAST_WRITE = (
    b"*1\r\n$5\r\nMULTI\r\n*3\r\n$3\r\nSET\r\n$4\r\ngame\r\n$6\r\nspoilt\r\n*1\r\n$4\r\nEXEC\r\n"
)


@pytest.mark.parametrize(
    "tail",
    [LAST_WRITE[:cut] + bytes(200_000) for cut in range(0, len(LAST_WRITE), 16)]
    + [LAST_WRITE[:30]]
    + [b"*3\r\n$3\r\nSET\r\n$4\r\ngame\r\n$6\r\nspo" + bytes(5)],  # Redis alone would load this
    ids=len,
)
async def test_zeros_from_a_power_cut_are_removed_and_a_copy_is_kept(tmp_path, tail, caplog):
    log = await log_with_one_game(tmp_path)
    log.write_bytes(damaged := log.read_bytes() + tail)

    for turn in (1, 2):
        async with embedded_redis(tmp_path) as url, connect(url) as client:
            assert (await client.get("game"), await client.incr("turn")) == (b"on", turn)

    [copy] = tmp_path.glob("redis/*.damaged-*")
    assert copy.read_bytes() == damaged
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert "power cut" in caplog.text
    assert str(copy) in caplog.text


@pytest.mark.parametrize("zeros_at_the_end", [0, 100])
async def test_damage_before_the_end_of_the_log_is_not_cut_away(tmp_path, zeros_at_the_end):
    log = await log_with_one_game(tmp_path)
    damaged = log.read_bytes() + bytes(4096) + LAST_WRITE[15:-14] + bytes(zeros_at_the_end)
    log.write_bytes(damaged)
    assert "Bad file format" in await refusal(tmp_path)
    assert log.read_bytes() == damaged


def test_a_log_that_ends_anywhere_in_a_write_goes_back_to_the_one_before(tmp_path):
    log = tmp_path / "appendonly.aof"
    for whole in (b"", LAST_WRITE, LAST_WRITE + LAST_WRITE[15:-14]):
        for cut in range(len(LAST_WRITE)):
            log.write_bytes(whole + LAST_WRITE[:cut] + bytes(cut % 3))
            repair_log(tmp_path, find_server())
            assert log.read_bytes() == whole


def test_a_log_in_one_file_is_repaired_but_a_snapshots_checksum_is_left(tmp_path):
    log = tmp_path / "appendonly.aof"
    snapshot = b"REDIS0009\xff" + bytes(8)
    for stored, kept in [
        (snapshot, snapshot),
        (snapshot + LAST_WRITE + bytes(99), snapshot + LAST_WRITE),
    ]:
        log.write_bytes(stored)
        repair_log(tmp_path, find_server())
        assert log.read_bytes() == kept


def full_disk(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


async def test_a_damaged_log_is_left_alone_if_there_is_no_room_for_its_copy(tmp_path, monkeypatch):
    log = await log_with_one_game(tmp_path)
    log.write_bytes(damaged := log.read_bytes() + bytes(100))
    monkeypatch.setattr(shutil, "copy", full_disk)
    assert "is full" in await refusal(tmp_path)
    assert log.read_bytes() == damaged


async def next_pid(client: Client, killed: int) -> int:
    async with asyncio.timeout(30):
        while True:
            with suppress(*OUTAGES):
                if (pid := await server_pid(client)) != killed:
                    return pid
            await asyncio.sleep(0.02)


async def test_a_full_disk_is_named_once_and_redis_waits_for_space(tmp_path, monkeypatch, caplog):
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        await client.set("game", "on")
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            os.kill(killed := await server_pid(client), signal.SIGKILL)
            async with asyncio.timeout(30):
                while "is full" not in caplog.text:
                    await asyncio.sleep(0.02)
            await asyncio.sleep(1.5)
            assert not is_running(tmp_path)
        await next_pid(client, killed)
        assert await client.get("game") == b"on"
    assert caplog.text.count(f"The disk that holds {tmp_path}/redis is full") == 1


async def test_a_server_that_keeps_dying_is_started_less_and_less_often(tmp_path):
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        pid, began = await server_pid(client), time.monotonic()
        for _ in range(3):
            await asyncio.sleep(0.2)  # or the death would count as a failure to start
            os.kill(pid, signal.SIGKILL)
            pid = await next_pid(client, pid)
        assert time.monotonic() - began > 1 + 3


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


@pytest.mark.parametrize(
    "server", sorted({find_server(), shutil.which("redis-server", path=os.defpath)} - {None})
)
def test_a_log_is_repaired_wherever_a_profile_stands_in_it(tmp_path, server):
    log, value = tmp_path / "appendonly.aof", b'"profile"' * 2000
    write = b"*3\r\n$3\r\nSET\r\n$1\r\na\r\n$%d\r\n%s\r\n" % (len(value), value)
    log.write_bytes(LAST_WRITE + write + write[:-99] + bytes(500))
    repair_log(tmp_path, server)
    assert log.read_bytes() == LAST_WRITE + write
