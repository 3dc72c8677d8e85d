"""No clock expires until the bot knows that it has heard everything up to the deadline."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from tests.support.club import HOUR, hand_of
from tests.support.rigging import ATTACKER, DEFENDER
from tgbot.app import run_bot
from tgbot.domain.inputs import Retitled
from tgbot.runtime import poller
from tgbot.store.mailboxes import Envelope, Mailboxes

HIDE_SECONDS = 20


class Line:
    """Stands between Telegram's queue and the polls, and can hold their replies back."""

    def __init__(self, telegram):
        self._poll, telegram.updates.poll = telegram.updates.poll, self._reply
        self._passes = asyncio.Queue()
        self.hangs = False
        self.held = 0
        self.most = poller.BATCH  # updates in a reply

    async def _reply(self, limit, timeout):
        updates = await self._poll(min(limit, self.most), timeout)
        if self.hangs:
            self.held += 1
            await self._passes.get()
        return updates

    async def until_held(self, replies):
        async with asyncio.timeout(20):
            while self.held < replies:
                await asyncio.sleep(0.01)

    def pass_one(self):
        self._passes.put_nowait(None)

    def mend(self):
        self.hangs = False
        for _ in range(self.held):
            self.pass_one()


@pytest.fixture
async def line(club, telegram):
    line = Line(telegram)
    await club.restart()  # the poll that is waiting began before the line was there
    return line


@pytest.fixture
async def attack(club, line):
    """Luis has been asked whether to hide, and his clock runs."""
    chat, table, (ana, luis) = await club.game(ATTACKER, DEFENDER, pace="live")
    await club.tap(ana, hand_of(ana), "SHOW")
    return chat, table, luis


async def some_ticks(club, ticks=15):
    """Long enough for a timer to fire, if anything would fire it."""
    async with asyncio.timeout(20):
        for _ in range(ticks):
            before = await club.redis.hget(club.keys.heartbeat, "latest")
            while await club.redis.hget(club.keys.heartbeat, "latest") == before:
                await asyncio.sleep(0.005)


async def pass_the_deadline(club):
    club.clock.offset += HIDE_SECONDS + 1
    await some_ticks(club)


async def assert_it_counts(club, line, tap, table):
    line.mend()
    assert not (await tap).text
    await club.settle()
    assert "blocked it" in table.text


@asynccontextmanager
async def another_process(club):
    bot = asyncio.create_task(run_bot(club.settings, club.clock))
    try:
        yield
    finally:
        bot.cancel()
        with suppress(asyncio.CancelledError):
            await bot


async def test_an_answer_in_a_poll_that_hangs_counts(club, telegram, line, attack):
    _, table, luis = attack
    line.hangs = True
    tap = telegram.tap(luis, table, "Hide")

    await pass_the_deadline(club)

    await assert_it_counts(club, line, tap, table)


async def test_a_step_for_another_input_fires_no_timer_meanwhile(club, telegram, line, attack):
    chat, table, luis = attack
    line.hangs = True
    tap = telegram.tap(luis, table, "Hide")
    await pass_the_deadline(club)

    renamed = Envelope(f"g{chat.id}", "renamed", Retitled("Renamed"))
    await Mailboxes(club.redis, club.keys).push([renamed], club.clock(), may_refuse=False)
    await some_ticks(club)

    assert (await club.room(chat)).title == "Renamed"
    await assert_it_counts(club, line, tap, table)


@pytest.mark.parametrize("takes_over", [False, True])
async def test_another_process_fires_no_timer_meanwhile(club, telegram, line, attack, takes_over):
    _, table, luis = attack
    async with another_process(club):
        line.hangs = True
        tap = telegram.tap(luis, table, "Hide")
        await pass_the_deadline(club)
        if takes_over:
            await club.stop()
            await line.until_held(2)
        await some_ticks(club, 50)

        await assert_it_counts(club, line, tap, table)


async def test_a_lobby_is_not_closed_while_a_tap_on_it_hangs(club, telegram, line):
    chat, (ana, luis) = await club.group(2)
    lobby = await club.lobby(chat, [ana], "live")
    await club.wait(HOUR - 10)
    line.hangs = True
    tap = telegram.tap_data(luis, lobby, lobby.buttons[0].data)
    await pass_the_deadline(club)

    line.mend()
    await tap

    assert (await club.table(chat)).player(luis.id)


@pytest.mark.parametrize("others", [1, poller.BATCH])
async def test_a_reply_that_may_be_partial_confirms_nothing(club, telegram, line, attack, others):
    _, table, luis = attack
    line.hangs = True
    for _ in range(others):
        telegram.updates.put({"something": "else"})
    await line.until_held(1)
    tap = telegram.tap(luis, table, "Hide")
    line.most = others
    await pass_the_deadline(club)
    await line.until_held(2)

    for _ in range(2):
        line.pass_one()
    await line.until_held(3)
    await some_ticks(club)

    await assert_it_counts(club, line, tap, table)


async def test_a_poll_is_cut_short_only_for_a_deadline(club, telegram, attack):
    _, table, _ = attack
    polls = telegram.count("getUpdates")
    await club.wait(HIDE_SECONDS - 5)
    assert telegram.count("getUpdates") == polls

    await club.wait(6)
    assert "🟦C" in table.text
