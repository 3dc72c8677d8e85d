"""Proxies, a Redis that refuses or moves, and clocks that step."""

import asyncio
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest
from redis.exceptions import ResponseError

from tests.support.club import HOUR, MINUTE, deadline_in, hand_of
from tests.support.faults import Fault
from tests.support.players import choices, prompt_in
from tests.support.positions import BLUE, RED
from tests.support.relay import Relay
from tests.support.rigging import ATTACKER
from tests.support.servers import RedisServer, wait_until
from tgbot.runtime import poller
from tgbot.store import schedule
from tgbot.store.connection import connect
from tgbot.store.mailboxes import Mailboxes
from tgbot.telegram import api


async def draw(telegram, person):
    """Returns once the discards are offered."""
    prompt = prompt_in(person.chat)
    before = choices(prompt)
    telegram.tap_data(person, prompt, before[0].data)
    await telegram.until(lambda: choices(prompt_in(person.chat)) not in ([], before))


async def test_a_proxys_pages_stop_nothing_and_block_nobody(club, telegram, caplog):
    _, _, (ana, luis) = await club.game(RED, BLUE, pace="live")
    await club.stop()
    pages = [
        Fault(method="getMe", status=404, html=True, times=2),
        Fault(method="getUpdates", status=404, html=True, times=2),
        Fault(method="sendMessage", chat_id=luis.id, status=403, html=True, times=2),
    ]
    telegram.faults += pages

    await club.start()
    await club.finish_turn(ana)

    await telegram.until(lambda: prompt_in(luis.chat))
    assert [page.hits for page in pages] == [2, 2, 2]
    assert len(caplog.text) < 1000


async def test_the_bot_follows_a_failover_behind_one_address(club, telegram):
    await club.stop()
    quick = ["--repl-diskless-sync-delay", "0"]
    with RedisServer(options=quick) as old, RedisServer(options=quick) as new:
        new.call("REPLICAOF", "127.0.0.1", old.port)
        async with Relay(old.port) as endpoint:
            club.settings = replace(club.settings, redis_url=endpoint.url)
            async with connect(old.url) as club.redis:
                await club.start()
                _, _, (ana, _) = await club.game(ATTACKER, BLUE)
            wait_until(lambda: new.call("INFO")["master_link_status"] == "up", "it has a copy")

            old.call("FAILOVER")
            wait_until(lambda: new.call("INFO")["role"] == "master", "they have changed places")
            await asyncio.sleep(1.5)  # the address is late to follow
            endpoint.port = new.port

            await draw(telegram, ana)
            await club.stop()


@pytest.mark.parametrize("rule", ["-@scripting", "-@write", "resetkeys"])
async def test_a_spell_without_permission_loses_nothing(club, telegram, redis_server, rule, caplog):
    _, _, (ana, _) = await club.game(ATTACKER, BLUE, pace="live")

    redis_server.call("ACL", "SETUSER", "default", rule)
    try:
        drawn = asyncio.create_task(draw(telegram, ana))
        await asyncio.sleep(1)
        assert not drawn.done()
    finally:
        redis_server.call("ACL", "SETUSER", "default", "+@all", "allkeys")

    await drawn
    assert not await club.redis.exists(club.keys.set_aside)
    assert "Traceback" not in caplog.text


async def test_an_unknown_refusal_of_a_look_up_sets_nothing_aside(club, telegram, monkeypatch):
    _, _, (ana, _) = await club.game(RED, BLUE)
    peek, refusals = Mailboxes.peek, [ResponseError("max requests limit exceeded")] * 3

    async def refusing(*arguments):
        if refusals:
            raise refusals.pop()
        return await peek(*arguments)

    monkeypatch.setattr(Mailboxes, "peek", refusing)

    assert "Friday club" in (await club.say(ana, ana.chat, "/games")).text
    assert not refusals


@pytest.mark.parametrize("restart", [False, True])
async def test_play_goes_on_when_the_clock_steps_back(club, telegram, caplog, restart):
    _, table, (ana, luis) = await club.game(BLUE, ATTACKER, pace="live")
    await club.wait(88)
    if restart:
        await club.stop()

    club.clock.offset -= HOUR
    if restart:
        await club.start()

    await telegram.until(lambda: prompt_in(luis.chat) and not prompt_in(ana.chat))
    await telegram.until(lambda: "ran out" in table.text)
    await draw(telegram, luis)
    assert deadline_in(prompt_in(luis.chat)) == pytest.approx(club.clock() + 90, abs=15)
    assert caplog.text.count("This machine's clock is") == 1


async def test_a_clock_that_steps_back_and_is_put_right_costs_nobody_their_turn(club):
    _, table, (ana, _) = await club.game(RED, BLUE, pace="live")
    club.clock.offset -= HOUR
    await asyncio.sleep(0.1)

    await club.wait(HOUR)

    assert prompt_in(ana.chat)
    assert deadline_in(table) == pytest.approx(club.clock() + 90, abs=10)


async def test_a_sleep_with_a_dead_poll_is_given_back_once(club, telegram, monkeypatch):
    _, _, (ana, _) = await club.game(ATTACKER, BLUE)
    left = deadline_in(hand_of(ana)) - club.clock()
    monkeypatch.setattr(poller, "POLL_SECONDS", 1)
    monkeypatch.setattr(api, "SPARE_SECONDS", 1)
    dead = Fault(method="getUpdates", slow=30, drop=True, times=1)
    telegram.faults.append(dead)
    telegram.say(ana, ana.chat, "/help")
    while not dead.hits:
        await asyncio.sleep(0.01)
    polls = telegram.count("getUpdates")

    club.clock.offset += HOUR
    monkeypatch.setattr(schedule, "time", SimpleNamespace(time=lambda: time.time() + HOUR))
    await telegram.until(lambda: telegram.count("getUpdates") > polls + 1)

    await club.move(ana)
    assert deadline_in(hand_of(ana)) - club.clock() == pytest.approx(left, abs=MINUTE)


async def test_a_lease_from_before_rediss_clock_stepped_back_does_not_hold(club):
    ana = await club.person("Ana")
    await club.stop()
    await club.redis.hset(
        club.keys.heartbeat, mapping={"poller": "dead", "lease": time.time() + HOUR}
    )

    await club.start()

    greeting = ana.chat.last
    assert await club.say(ana, ana.chat, "/help") is not greeting


async def test_an_outages_backlog_is_no_flood(club, telegram):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    await club.stop()
    for _ in range(40):
        telegram.say(ana, chat, f"/table@{telegram.bot.username}")
        club.clock.offset += 10 * MINUTE
    telegram.say(ana, chat, f"/pause@{telegram.bot.username}")

    await club.start(private_writes_per_minute=60)

    assert (await club.table(chat)).pauses


async def test_a_backlog_looks_up_each_groups_room_once(club, telegram, monkeypatch):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    await club.stop()
    room_of, asked = Mailboxes.room_of, []

    async def counting(mailboxes, chat_id):
        asked.append((telegram.count("getUpdates"), chat_id))
        return await room_of(mailboxes, chat_id)

    monkeypatch.setattr(Mailboxes, "room_of", counting)
    for command in ["table"] * 20 + ["pause"]:
        telegram.say(ana, chat, f"/{command}@{telegram.bot.username}")

    await club.start()

    assert asked
    assert len(asked) == len(set(asked))  # once for each poll
    assert (await club.table(chat)).pauses
