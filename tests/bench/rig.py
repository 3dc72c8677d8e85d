"""What the measurements share: a real bot on a durable Redis, a crowd, and meters (Linux only)."""

import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

import redis as redis_py

from engine import Verb
from tests.support.players import new_group, open_game, play_out
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import RedisServer
from tests.support.telegram import FakeTelegram


class Rig(NamedTuple):
    telegram: FakeTelegram
    redis: RedisServer
    bot: BotProcess

    def client(self):
        return redis_py.Redis.from_url(self.redis.url, protocol=2)

    async def restart(self, **settings):
        """Returns the seconds from starting the process to its first poll."""
        self.bot.process.terminate()
        await self.bot.exit_code()
        self.bot.environment |= settings
        self.bot.start()
        return await first_poll(self.telegram)


def fake_telegram():
    return FakeTelegram(flood_limits=False, keep_messages=6, keep_calls=1, answer_within=300)


@asynccontextmanager
async def running_bot():
    async with fake_telegram() as telegram:
        with (
            RedisServer(durable=True, unix=True) as redis,
            BotProcess(telegram, REDIS_URL=redis.url, **NO_LIMITS) as bot,
        ):
            await first_poll(telegram)
            yield Rig(telegram, redis, bot)
            assert "Traceback" not in bot.log, bot.log


async def first_poll(telegram):
    started, before = time.monotonic(), telegram.count("deleteWebhook")
    await telegram.until(lambda: telegram.count("deleteWebhook") > before, 60)
    return time.monotonic() - started


@asynccontextmanager
async def running(*works):
    tasks = [asyncio.create_task(work) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome


async def dealt_groups(telegram, count, size=4, pace=""):
    groups = [new_group(telegram, size) for _ in range(count)]
    await asyncio.gather(*(open_game(telegram, *group, pace) for group in groups))
    for _, people in groups:
        for person in people:
            await telegram.until(
                lambda p=person: p.chat.with_button("History"), 60, chat=person.chat
            )
    return groups


async def play_on(telegram, chat, people, pace="", **style):
    """Play the game that is dealt, and then new ones for ever."""
    while True:
        await play_out(telegram, chat, people, timeout=None, **style)
        await open_game(telegram, chat, people, pace, timeout=None)


class Metronome:
    """Lets one waiting player through at each beat."""

    def __init__(self, per_second):
        self._gap, self._last = 1 / per_second, 0

    async def __call__(self):
        self._last = max(time.monotonic(), self._last + self._gap)
        await asyncio.sleep(self._last - time.monotonic())


class Turns:
    """Counts the turns in which someone tapped. One that doubles cost the Cheater is left out."""

    def __init__(self):
        self.count, self._movers = 0, {}

    def on_tap(self, tap, choice):
        button = choice.button
        if not button.value.startswith((Verb.HIDE, Verb.ALLOW)):
            mover = button.game, tap.user.id
            self.count += self._movers.get(button.room) != mover
            self._movers[button.room] = mover


class Work(NamedTuple):
    taps_per_second: float
    turns_per_second: float
    milliseconds_per_tap: list[float]  # of CPU, for each process

    @property
    def taps_per_turn(self):
        return self.taps_per_second / self.turns_per_second


async def measure(telegram, processes, seconds, turns=None):
    def read():
        answers = telegram.count("answerCallbackQuery")
        return time.monotonic(), answers, turns.count if turns else 0, *map(cpu_seconds, processes)

    before = read()
    await asyncio.sleep(seconds)
    elapsed, taps, played, *cpu = (now - then for now, then in zip(read(), before, strict=True))
    return Work(taps / elapsed, played / elapsed, [1000 * spent / taps for spent in cpu])


def cpu_seconds(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9


def peak_megabytes(process):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def percentile(values, percent):
    return sorted(values)[min(len(values) - 1, len(values) * percent // 100)]


class Steal:
    """CPU time that the host of a virtual machine keeps from it, which is charged to latencies."""

    def __init__(self):
        self._before = self._ticks()

    def percent(self):
        *spent, stolen = (now - then for now, then in zip(self._ticks(), self._before, strict=True))
        return 100 * stolen / (sum(spent) + stolen)

    @staticmethod
    def _ticks():
        return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]
