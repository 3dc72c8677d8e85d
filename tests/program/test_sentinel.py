import asyncio
import signal
import sys

import pytest

from tests.support.players import new_group, open_game, play_out
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import redis_sentinel


@pytest.mark.parametrize("failure", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
async def test_play_goes_on_within_15_seconds_of_a_promotion(telegram, failure):
    may_move, taps = asyncio.Event(), []
    with (
        redis_sentinel(password="hunter2") as redis,
        BotProcess(telegram, REDIS_URL=redis.url, **NO_LIMITS) as bot,
    ):
        chat, people = new_group(telegram, 2)
        await open_game(telegram, chat, people)

        def on_tap(tap, _):
            taps.append(tap)
            if len(taps) == 4:
                may_move.clear()

        may_move.set()
        game = asyncio.create_task(
            play_out(telegram, chat, people, think=may_move.wait, on_tap=on_tap)
        )
        await telegram.until(lambda: len(taps) >= 4, 30)
        await taps[3].answered(30)
        # Replication is asynchronous, so a move that has not been copied yet would be lost.
        written = redis.primary.call("INFO")["master_repl_offset"]
        while redis.replica.call("INFO")["master_repl_offset"] < written:
            await asyncio.sleep(0.01)

        redis.primary.process.send_signal(failure)
        may_move.set()
        await asyncio.to_thread(redis.wait_for_promotion)

        made = len(taps)
        await telegram.until(lambda: len(taps) > made + 1 or game.done(), 15)
        assert "wins" in (await game).text
        assert "Traceback" not in bot.log
        assert "hunter2" not in bot.log


async def test_the_doctor_examines_the_primary(telegram):
    doctor = (sys.executable, "-m", "tgbot", "doctor")
    with (
        redis_sentinel() as redis,
        BotProcess(telegram, program=doctor, REDIS_URL=redis.url) as bot,
    ):
        assert await bot.exit_code() == 0, bot.log
        assert "scripts run and can write" in bot.log
        assert "appendfsync: always" in bot.log
