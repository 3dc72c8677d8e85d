"""What an idle bot asks of each kind of Redis, how late its timers are, and its takeover time."""

import asyncio
import time
from contextlib import contextmanager

from tests.bench.report import Figure
from tests.bench.rig import fake_telegram, first_poll
from tests.support.players import new_group, open_game
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import RedisServer, redis_cluster, redis_sentinel
from tgbot.domain.addresses import group_address
from tgbot.domain.audience.base import RECEIPT_WAIT
from tgbot.store.connection import connect
from tgbot.store.keys import Keys
from tgbot.store.watchlist import ACTIVE_SECONDS, LOOK_AHEAD_SECONDS

# Sentinels and replicas send these, and INFO is the meter itself.
NOT_THE_BOTS = ("info", "ping", "publish", "replconf")


@contextmanager
def single():
    with RedisServer() as server:
        yield server.url, [server]


@contextmanager
def sentinel():
    with redis_sentinel() as group:
        yield group.url, [group.primary]


@contextmanager
def cluster():
    with redis_cluster() as group:
        yield group.url, group.nodes


async def figures(quick):
    kinds = [("one server", single), ("Sentinel", sentinel), ("a cluster", cluster)]
    measured = await asyncio.gather(*(measure(*kind, 5 if quick else 30) for kind in kinds))
    return [figure for figures in measured for figure in figures]


async def measure(name, store, seconds):
    async with fake_telegram() as telegram:
        with store() as (url, nodes), BotProcess(telegram, REDIS_URL=url, **NO_LIMITS) as bot:
            await first_poll(telegram)
            chat, people = new_group(telegram, 2)
            await open_game(telegram, chat, people, "slow")
            await asyncio.sleep(RECEIPT_WAIT + 2 * ACTIVE_SECONDS)  # until the deal's last step
            scripts, commands = await rates(nodes, seconds)
            late = await lateness(url, Keys(telegram.bot.id))
            with BotProcess(telegram, REDIS_URL=url, **NO_LIMITS) as spare:
                async with asyncio.timeout(60):
                    while "Playing as" not in spare.log:
                        await asyncio.sleep(0.1)
                bot.kill()
                killed = time.monotonic()
                await telegram.tap_data(people[0], chat.last, "anyone there?").answered(60)
                takeover = time.monotonic() - killed
    return [
        Figure(f"Idle on {name}: scripts/s", f"{scripts:.1f}", "≤ 2", round(scripts, 1) <= 2),
        Figure(f"Idle on {name}: commands/s, with those in scripts", f"{commands:.0f}", "", None),
        Figure(f"Idle on {name}: latest of 16 timers", f"{late:.2f} s", "< 1 s", late < 1),
        Figure(f"Takeover on {name}", f"{takeover:.1f} s", "≤ 15 s", takeover <= 15),
    ]


def counts(nodes):
    calls = [
        (name.removeprefix("cmdstat_"), stats["calls"])
        for node in nodes
        for name, stats in node.call("INFO", "commandstats").items()
        if not name.removeprefix("cmdstat_").startswith((*NOT_THE_BOTS, "client"))
    ]
    return sum(n for name, n in calls if name.startswith("eval")), sum(n for _, n in calls)


async def rates(nodes, seconds):
    """From just after one tick to just after another, so that a short run counts whole ticks."""

    async def after_a_tick():
        before = counts(nodes)
        while counts(nodes) == before:
            await asyncio.sleep(0.005)
        await asyncio.sleep(0.1)
        return time.monotonic(), *counts(nodes)

    first = await after_a_tick()
    await asyncio.sleep(seconds)
    elapsed, *totals = (now - then for now, then in zip(await after_a_tick(), first, strict=True))
    return [total / elapsed for total in totals]


async def lateness(url, keys):
    """Another process sets a timer in each partition. The bot's step for it takes it off."""
    rooms = {keys.mailbox(room).steps_due: room for room in map(group_address, range(-200, 0))}

    async def one(key, deadline):
        await client.zadd(key, {rooms[key]: deadline})
        await asyncio.sleep(deadline - time.time())
        while await client.zscore(key, rooms[key]) == deadline:
            await asyncio.sleep(0.01)
        return time.time() - deadline

    async with connect(url) as client, asyncio.timeout(60):
        start = time.time() + LOOK_AHEAD_SECONDS
        return max(await asyncio.gather(*(one(key, start + n / 16) for n, key in enumerate(rooms))))
