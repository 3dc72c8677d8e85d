import asyncio
import time
from contextlib import ExitStack, contextmanager

import aiohttp
import pytest

from tests.support.players import keep_playing, new_group, open_game, play_out
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import RedisServer, free_port, redis_cluster
from tests.support.telegram import WRITES


@contextmanager
def bots_on(url, telegram, count, **settings):
    with ExitStack() as stack:
        yield [
            stack.enter_context(
                BotProcess(telegram, REDIS_URL=url, METRICS_PORT=free_port(), **settings)
            )
            for _ in range(count)
        ]


async def pollers(bots):
    async def polls(bot):
        url = f"http://127.0.0.1:{bot.environment['METRICS_PORT']}/metrics"
        async with aiohttp.ClientSession() as http, asyncio.timeout(30):
            while True:
                try:
                    return "cheater_polling 1.0" in await (await http.get(url)).text()
                except aiohttp.ClientConnectionError:
                    await asyncio.sleep(0.1)

    return [bot for bot in bots if await polls(bot)]


@pytest.mark.parametrize("store", [RedisServer, redis_cluster])
async def test_one_process_polls_and_another_takes_over_within_15_seconds(telegram, store):
    with store() as redis, bots_on(redis.url, telegram, 3, **NO_LIMITS) as bots:
        groups = [new_group(telegram, 2) for _ in range(2)]
        await asyncio.gather(*(open_game(telegram, *group) for group in groups))
        [poller] = await pollers(bots)
        games = asyncio.gather(*(play_out(telegram, *group) for group in groups))
        await telegram.until(lambda: telegram.count("answerCallbackQuery") > 20)

        poller.kill()
        chat, (ana, _) = groups[0]
        await telegram.tap_data(ana, chat.last, "anyone there?").answered(15)

        assert all("wins" in result.text for result in await games)
        assert len(await pollers([bot for bot in bots if bot is not poller])) == 1
        assert telegram.count(status=409) == 0
        assert not [bot.log for bot in bots if "Traceback" in bot.log]


async def test_a_poller_that_loses_redis_leaves_the_polling_to_the_others(telegram):
    with RedisServer() as redis, bots_on(redis.url, telegram, 1) as bots:
        await telegram.until(lambda: telegram.count("getUpdates"), 30)
        assert await pollers(bots)

        redis.kill()

        async with asyncio.timeout(15):
            while await pollers(bots):
                await asyncio.sleep(0.1)


async def test_processes_share_one_rate_limit_and_the_fastest_taps_cause_no_429(telegram):
    # Well under Telegram's 30, since a fake server that stalls sees two seconds' writes as one's.
    # The benchmark checks the default.
    limit = 12
    telegram.flood_limits = True
    with (
        RedisServer() as redis,
        bots_on(redis.url, telegram, 2, TOTAL_WRITES_PER_SECOND=limit) as bots,
    ):
        await pollers(bots)
        groups = [new_group(telegram, 8) for _ in range(12)]
        games = [asyncio.create_task(open_game(telegram, *group)) for group in groups]
        games += [
            asyncio.create_task(keep_playing(telegram, person))
            for _, people in groups
            for person in people
        ]
        started = time.monotonic()
        await telegram.until(lambda: telegram.count("editMessageText") > 30, 120)
        for game in games:
            game.cancel()

    writes = sum(map(telegram.count, WRITES))
    assert telegram.count(status=429) == 0
    assert writes <= limit * (time.monotonic() - started)
