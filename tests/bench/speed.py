"""CPU for each tap and taps a second, beside the baseline."""

import asyncio
import sys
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
from tests.processes import BotProcess

API_DELAY = 0.05
BASELINE = (sys.executable, Path(__file__).with_name("baseline.py"))


async def figures(quick):
    seconds, crowd = (2, 100) if quick else (20, 250)
    async with running_bot() as (telegram, redis, bot):
        groups = await dealt_groups(telegram, crowd)
        beat = Metronome(30)
        async with running(*(play_on(telegram, *group, think=beat) for group in groups[:3])):
            paced = await measure(telegram, [bot.process, redis.process], seconds * 1.5)
        telegram.delay = API_DELAY
        async with running(*(play_on(telegram, *group) for group in groups[3:])):
            await asyncio.sleep(seconds / 4)
            flat_out = await measure(telegram, [bot.process], seconds)

    [stock_cpu] = (await baseline(1, 3, seconds, think=Metronome(30))).milliseconds_per_tap
    settings = (24,) if quick else (8, 16, 24, 32, 64, 256)
    rates = {
        n: (await baseline(n, crowd, seconds / 2, API_DELAY)).taps_per_second for n in settings
    }
    best = max(rates, key=rates.get)
    cpu, redis_cpu = paced.milliseconds_per_tap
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


async def baseline(concurrency, crowd, seconds, delay=0, think=None):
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
                work = await measure(telegram, [bot.process], seconds)
            bot.kill()
    return work
