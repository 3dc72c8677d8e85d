"""Planned and forced changes of primary, in the middle of a game."""

import asyncio

import pytest
from redis.asyncio import Redis

from tests.support.players import choices, new_group, open_game, play_out, prompt_in
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import redis_cluster, redis_sentinel, wait_until
from tgbot.domain.state import Room
from tgbot.store import codec
from tgbot.store.connection import connect
from tgbot.store.keys import Keys


async def make_moves(telegram, people, count):
    """Returns the number of the question that is open after them."""
    answered = 0

    def question():
        asked = ((person, prompt_in(person.chat)) for person in people)
        return next(
            ((p, m) for p, m in asked if m and choices(m)[0].button.prompt > answered), None
        )

    for _ in range(count):
        person, message = await telegram.until(question, 60)
        answered = (choice := choices(message)[0]).button.prompt
        telegram.tap_data(person, message, choice.data)
    _, message = await telegram.until(question, 60)
    return choices(message)[0].button.prompt


async def stored_prompt(url, telegram, chat):
    async with connect(url) as client:
        state = await client.hget(Keys(telegram.bot.id).mailbox(f"g{chat.id}").box, "state")
    return codec.decode(state, Room).tables[0].play.prompt


async def test_no_move_after_sentinels_announcement_goes_to_the_old_primary(telegram):
    with redis_sentinel() as redis, BotProcess(telegram, REDIS_URL=redis.url, **NO_LIMITS) as bot:
        chat, people = new_group(telegram, 2)
        await open_game(telegram, chat, people)
        await make_moves(telegram, people, 2)
        await asyncio.sleep(1)  # for the receipts, so that nothing is under way

        async with (
            Redis(host="127.0.0.1", port=redis.sentinels[1].port, protocol=2) as sentinel,
            sentinel.pubsub() as events,
        ):
            await events.subscribe("+switch-master")
            await events.get_message(timeout=30)
            await sentinel.execute_command("SENTINEL", "FAILOVER", "games")
            assert await events.get_message(timeout=30)
        asked = await make_moves(telegram, people, 4)

        assert await stored_prompt(redis.replica.url, telegram, chat) == asked
        assert "wins" in (await play_out(telegram, chat, people)).text
        assert "Traceback" not in bot.log


@pytest.mark.parametrize("planned", [True, False])
async def test_a_game_outlasts_the_failover_of_each_primary_of_a_cluster(telegram, planned):
    with (
        redis_cluster(durable=True, replicas=True) as cluster,
        BotProcess(telegram, REDIS_URL=cluster.url, **NO_LIMITS) as bot,
    ):
        chat, people = new_group(telegram, 2)
        await open_game(telegram, chat, people)
        asked = await make_moves(telegram, people, 2)

        for primary, replica in zip(cluster.nodes[:3], cluster.nodes[3:], strict=True):
            await asyncio.sleep(1)  # replication is asynchronous
            replica.call("CLUSTER", "FAILOVER") if planned else primary.kill()
            await asyncio.to_thread(
                wait_until,
                lambda node=replica: node.call("INFO")["role"] == "master",
                "it leads",
                60,
            )
            assert asked < (asked := await make_moves(telegram, people, 2))

        url = f"redis+cluster://127.0.0.1:{cluster.nodes[-1].port}"
        assert await stored_prompt(url, telegram, chat) == asked
        assert "Traceback" not in bot.log
