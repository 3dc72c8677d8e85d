"""CPU for each tap and taps a second, beside the baseline."""

import asyncio
import sys
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from tests.bench.report import Figure
from tests.bench.rig import (
    Metronome,
    dealt_groups,
    measure,
    play_on,
    playground,
    running,
    running_bot,
)
from tests.support.processes import BotProcess

API_DELAY = 0.05
BASELINE = (sys.executable, Path(__file__).with_name("baseline.py"))


async def figures(quick):
    seconds, crowd = (2, 100) if quick else (20, 250)
    async with running_bot() as (telegram, redis, bot):
        groups = await dealt_groups(telegram, crowd)
        # In alternate seconds, since a virtual machine's speed drifts by half within minutes.
        beat = Metronome(30, rest=0)
        async with (
            baseline(1, 3, think=Metronome(30, rest=1)) as measure_baseline,
            running(*(play_on(telegram, *group, think=beat) for group in groups[:3])),
        ):
            paced, stock = await asyncio.gather(
                measure(telegram, [bot.process, redis.process], seconds * 3),
                measure_baseline(seconds * 3),
            )
        telegram.delay = API_DELAY
        async with running(*(play_on(telegram, *group) for group in groups[3:])):
            await asyncio.sleep(seconds / 4)
            flat_out = await measure(telegram, [bot.process], seconds)

    rates = {}
    for concurrency in (24,) if quick else (8, 16, 24, 32, 64, 256):
        async with baseline(concurrency, crowd, API_DELAY) as measure_baseline:
            rates[concurrency] = (await measure_baseline(seconds / 2)).taps_per_second
    best = max(rates, key=rates.get)
    cpu, redis_cpu = paced.milliseconds_per_tap
    [stock_cpu] = stock.milliseconds_per_tap
    rate = flat_out.taps_per_second
    return [
        Figure(
            "Bot CPU per tap at 30 taps/s, over the baseline's",
            f"{cpu:.2f} / {stock_cpu:.2f} ms = {cpu / stock_cpu:.2f}",
            "≤ 1.0, aim 0.5",
            cpu <= stock_cpu,
        ),
        Figure("Redis CPU per tap at 30 taps/s", f"{redis_cpu:.2f} ms", "", None),
        Figure("Bot CPU per tap, flat out", f"{flat_out.milliseconds_per_tap[0]:.2f} ms", "", None),
        Figure(
            f"Taps/s with 50 ms API delay, over the baseline's best ({best} at once)",
            f"{rate:.0f} / {rates[best]:.0f} = {rate / rates[best]:.2f}",
            "≥ 1.5",
            rate >= 1.5 * rates[best],
        ),
    ]


@asynccontextmanager
async def baseline(concurrency, crowd, delay=0, think=None):
    """Keeps the baseline tapped, and yields a function that measures it for some seconds."""

    async def keep_tapping(person):
        while True:
            if think:
                await think()
            message = person.chat.last
            edits = message.edits
            telegram.tap(person, message, "Card 0")
            await telegram.until(lambda m=message, n=edits: m.edits > n, None, chat=person.chat)

    async with playground() as telegram:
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
