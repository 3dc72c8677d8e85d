import asyncio
import sys

import pytest

import engine
from engine import strategy
from tests.support.club import hand_of
from tests.support.positions import BLUE
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.rigging import ATTACKER
from tests.support.telegram import FakeTelegram
from tests.test_cpu_limit import compute
from tgbot.domain.inputs import Retitled
from tgbot.domain.step import take_step
from tgbot.runtime import recovery
from tgbot.store import codec


@pytest.fixture
async def game(club, monkeypatch):
    game = await club.game(ATTACKER, BLUE)
    monkeypatch.setattr(recovery, "STEP_SECONDS", 0.15)
    monkeypatch.setattr(recovery, "LONGEST_STEP_SECONDS", 0.6)
    monkeypatch.setattr(recovery, "RETRY_AFTER_SECONDS", 0.1)
    return game


@pytest.mark.logs_errors
async def test_an_input_that_runs_on_is_set_aside_and_the_game_goes_on(
    club, telegram, game, monkeypatch, caplog
):
    chat, _, (ana, _) = game
    monkeypatch.setattr(strategy, "hint", lambda *_: compute(10))

    taps = [telegram.tap(ana, hand_of(ana), label) for label in ("Hint", "Draw")]
    hint, _ = await asyncio.gather(*(tap.answered() for tap in taps))

    assert "Something went wrong" in hint.text
    assert "interrupted after" in caplog.text
    assert len((await club.table(chat)).game.hands[0]) == 8
    assert await club.redis.zcard(club.keys.set_aside) == 1


async def test_a_step_that_is_always_slow_gets_the_time_that_it_needs(club, game, monkeypatch):
    _, _, (ana, _) = game
    hint_for = strategy.hint
    monkeypatch.setattr(strategy, "hint", lambda *given: compute(0.4) and hint_for(*given))

    hint = await club.tap(ana, hand_of(ana), "Hint")

    assert "Something went wrong" not in hint.text
    assert not await club.redis.exists(club.keys.set_aside)


@pytest.mark.logs_errors
async def test_a_move_is_kept_however_long_it_takes(club, game, monkeypatch):
    chat, _, (ana, _) = game
    apply, delays = engine.apply, [0, *[10] * 5]
    monkeypatch.setattr(engine, "apply", lambda *given: compute(delays.pop()) and apply(*given))

    await club.tap(ana, hand_of(ana), "Draw")

    assert len((await club.table(chat)).game.hands[0]) == 8
    assert not await club.redis.exists(club.keys.set_aside)


@pytest.mark.logs_errors
@pytest.mark.parametrize("also_fails", [False, True])
async def test_a_table_is_kept_however_long_its_steps_take(club, game, monkeypatch, also_fails):
    chat, table, (ana, _) = game
    before, delays = (await club.table(chat)).game, [10] * 6
    errors = [ZeroDivisionError] * 2 * also_fails  # with the input and without it

    def slow(*given):
        if errors:
            raise errors.pop()
        return compute(delays.pop() if delays else 0) and take_step(*given)

    monkeypatch.setattr("tgbot.runtime.decisions.take_step", slow)
    await club.tap(ana, table, "My hand")

    assert not delays
    assert (await club.table(chat)).game == before


@pytest.mark.logs_errors
async def test_a_slow_input_is_not_run_again_for_each_one_before_it(club, game, monkeypatch):
    chat, _, _ = game
    runs = []

    def slow_for_one_title(room, inputs, moment, facts):
        if Retitled("9") in inputs and len(runs) < 4:
            runs.append(inputs)
            compute(10)
        return take_step(room, inputs, moment, facts)

    monkeypatch.setattr("tgbot.runtime.decisions.take_step", slow_for_one_title)
    keys = club.keys.mailbox(f"g{chat.id}")
    await club.redis.rpush(keys.inbox, *(codec.encode(Retitled(str(n))) for n in range(10)))
    await club.redis.zadd(keys.steps_due, {f"g{chat.id}": 0})
    await club.settle()

    assert (await club.room(chat)).title == "9"
    assert [len(inputs) > 1 for inputs in runs] == [True, False, False, False]


NEVER_ENDING = """
import runpy, sys
from tgbot.domain import step

def never_ending(*_):
    print("stuck", file=sys.stderr, flush=True)
    10 ** int("9" * 9)

step.take_step = never_ending
runpy.run_module("tgbot", run_name="__main__")
"""


async def test_sigterm_stops_a_bot_whose_step_never_ends():
    async with FakeTelegram() as telegram:
        with BotProcess(telegram, program=(sys.executable, "-c", NEVER_ENDING), **NO_LIMITS) as bot:
            ana = telegram.user("Ana")
            telegram.say(ana, ana.chat, "/start")
            async with asyncio.timeout(60):
                while "stuck" not in bot.log:
                    await asyncio.sleep(0.05)

            bot.process.terminate()

            assert await bot.exit_code() == 0
            assert "interrupted after 1 s" in bot.log
