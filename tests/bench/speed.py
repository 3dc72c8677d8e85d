"""CPU for each tap, and taps and turns a second beside the baseline's.

For CPU, three tables of four choose as *sharp*, and every cost of their games is counted: attacks,
results and new deals. Flat out, the players choose by a cheaper rule, which spares the cores.
"""

import asyncio
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from statistics import mean

from tests.bench.habits import Sharp
from tests.bench.report import Figure
from tests.bench.rig import (
    Metronome,
    Turns,
    dealt_groups,
    fake_telegram,
    measure,
    play_on,
    running,
    running_bot,
)
from tests.support.processes import BotProcess
from tests.support.telegram import WRITES

API_DELAY = 0.05
ROUNDS = 5
BASELINE = (sys.executable, Path(__file__).with_name("baseline.py"))


async def figures(quick):
    seconds, crowd = (2, 100) if quick else (20, 250)
    async with running_bot() as rig:
        groups = await dealt_groups(rig.telegram, crowd)
        for figure in await paced(rig, groups[:3], seconds * 3):
            yield figure
        rig.telegram.delay, rates = API_DELAY, {}
        for concurrency in (24,) if quick else (8, 16, 24, 32, 64, 256):
            async with baseline(concurrency, crowd, API_DELAY) as measure_baseline:
                rates[concurrency] = (await measure_baseline(seconds / 4)).taps_per_second
        best, ours, theirs = max(rates, key=rates.get), [], []
        for _ in range(1 if quick else ROUNDS):  # in turn, since a virtual machine's speed drifts
            ours.append(await flat_out(rig, groups[3:], seconds / 2))
            async with baseline(best, crowd, API_DELAY) as measure_baseline:
                theirs.append((await measure_baseline(seconds / 2)).taps_per_second)
    cpu, redis_cpu = map(mean, zip(*(work.milliseconds_per_tap for work in ours), strict=True))
    yield Figure("Bot + Redis CPU per tap, flat out", f"{cpu:.2f} + {redis_cpu:.2f} ms", "", None)
    turns = mean(work.turns_per_second for work in ours)
    yield Figure("Turns/s with 50 ms API delay", f"{turns:.0f}", "", None)
    rate, stock = mean(work.taps_per_second for work in ours), mean(theirs)
    yield Figure(
        f"Taps/s with 50 ms API delay, over the baseline's best ({best} at once)",
        f"{rate:.0f} / {stock:.0f} = {rate / stock:.2f}",
        "≥ 1.5",
        rate >= 1.5 * stock,
    )


async def flat_out(rig, groups, seconds):
    turns = Turns()
    async with running(*(play_on(rig.telegram, *g, on_tap=turns.on_tap) for g in groups)):
        await asyncio.sleep(seconds / 2)
        work = await measure(rig.telegram, [rig.bot.process, rig.redis.process], seconds, turns)
    await asyncio.sleep(seconds / 2)  # for the messages that are still to be written
    return work


async def paced(rig, groups, seconds):
    telegram, turns = rig.telegram, Turns()
    with rig.client() as client:
        before, sharp = calls(telegram, client), Sharp(client, telegram.bot.id)
        style = {"think": Metronome(30), "choose": sharp, "on_tap": turns.on_tap}
        async with running(*(play_on(telegram, *group, **style) for group in groups)):
            work = await measure(telegram, [rig.bot.process, rig.redis.process], seconds, turns)
        after = calls(telegram, client)
    counts = ((now - then) / turns.count for now, then in zip(after, before, strict=True))
    cpu, redis_cpu = work.milliseconds_per_tap
    return [
        Figure(
            "Bot + Redis CPU per tap, at 30 taps/s", f"{cpu:.1f} + {redis_cpu:.1f} ms", "", None
        ),
        Figure("Taps in those turns, mean", f"{work.taps_per_turn:.2f}", "", None),
        Figure(
            "Their sends and edits, all HTTP calls, and Redis scripts, mean",
            ", ".join(f"{count:.1f}" for count in counts),
            "",
            None,
        ),
    ]


def calls(telegram, client):
    writes = sum(map(telegram.count, WRITES))
    return writes, telegram.count(), client.info("commandstats")["cmdstat_evalsha"]["calls"]


@asynccontextmanager
async def baseline(concurrency, crowd, delay):
    """Keeps the baseline tapped, and yields a function that measures it for some seconds."""

    async def keep_tapping(person):
        while True:
            message = person.chat.last
            edits = message.edits
            telegram.tap(person, message, "Card 0")
            await telegram.until(lambda m=message, n=edits: m.edits > n, None, chat=person.chat)

    async with fake_telegram() as telegram:
        with BotProcess(telegram, program=BASELINE, CONCURRENCY=concurrency) as bot:
            people = [telegram.user("Ana") for _ in range(crowd)]
            for person in people:
                telegram.say(person, person.chat, "/start")
            await telegram.until(lambda: telegram.count("sendMessage") == crowd, 60)
            telegram.delay = delay
            async with running(*map(keep_tapping, people)):
                await asyncio.sleep(0.5)
                yield partial(measure, telegram, [bot.process])
            bot.kill()
