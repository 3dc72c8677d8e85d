"""The memory and the time that `backup` and `restore` take, as processes of their own."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time

import redis

from tests.bench.report import Figure
from tests.bench.rig import dealt_groups, running_bot
from tests.support.servers import RedisServer
from tgbot.domain.state import Room
from tgbot.store import codec
from tgbot.store.keys import Keys

MOST_MEGABYTES = 150
LINEAR_WITHIN = 1.25
# The peak that wait4 reports would start from this process's size at the fork.
_REPORTING_ITS_PEAK = """
import atexit, pathlib
from tgbot.cli import main
atexit.register(lambda: print(pathlib.Path("/proc/self/status").read_text()))
main()
"""


async def figures(quick):
    async with running_bot() as rig:
        [(chat, _)] = await dealt_groups(rig.telegram, 1, 4)
        await asyncio.sleep(0.5)
        token, keys = rig.telegram.token, Keys(rig.telegram.bot.id)
        with redis.Redis.from_url(rig.redis.url, protocol=2) as client:
            model = client.hgetall(keys.mailbox(f"g{chat.id}").box)
    small, large = (300, 3000) if quick else (10_000, 100_000)
    few, many = [await asyncio.to_thread(measure, token, keys, model, n) for n in (small, large)]
    found = []
    for command, (seconds, peak) in many.items():
        name, growth = f"{command.title()} of {large:,} games", seconds / few[command][0]
        most = large / small * LINEAR_WITHIN
        found += [
            Figure(
                f"{name}: memory", f"{peak:.0f} MB", f"< {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES
            ),
            Figure(
                f"{name}: time, and over that of {small:,}",
                f"{seconds:.1f} s, {growth:.1f}x",
                f"<= {most:g}x",
                growth <= most,
            ),
        ]
    return found


def measure(token, keys, model, games):
    """Each command's seconds and peak megabytes."""
    with RedisServer() as source, RedisServer() as target, tempfile.TemporaryDirectory() as folder:
        fill(source, keys, model, games)
        costs = {
            "backup": run("backup", token, source, folder),
            "restore": run("restore", token, target, folder),
        }
        assert sum(target.call("ZCARD", share.games) for share in keys.stats) == games
        return costs


def fill(server, keys, model, games):
    """Copies of one 4-player game that has just been dealt."""
    room = codec.decode(model[b"state"], Room)
    with redis.Redis.from_url(server.url, protocol=2) as client:
        pipe = client.pipeline(transaction=False).set(keys.format, codec.FORMAT)
        for chat_id in range(-games, 0):
            room.address, room.chat_id = f"g{chat_id}", chat_id
            room.tables[0].touched = time.time() - 3600
            mailbox = keys.mailbox(room.address)
            pipe.hset(mailbox.box, mapping=model | {b"state": codec.encode(room)})
            pipe.zadd(mailbox.steps_due, {room.address: time.time() + 86400})
            if len(pipe) >= 1000:
                pipe.execute()
        pipe.execute()


def run(command, token, server, folder):
    started = time.monotonic()
    output = subprocess.check_output(
        [sys.executable, "-c", _REPORTING_ITS_PEAK, command, "games.backup"],
        cwd=folder,
        env={"PATH": os.environ["PATH"], "BOT_TOKEN": token, "REDIS_URL": server.url},
        text=True,
    )
    return time.monotonic() - started, int(output.partition("VmHWM:")[2].split()[0]) / 1024
