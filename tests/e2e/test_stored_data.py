import asyncio
import json

import pytest

from engine import strategy
from tests.support.club import ONE_SHORT, Club, hand_of
from tests.support.players import prompt_in
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER
from tests.support.telegram import FakeTelegram
from tgbot.domain.documents import STANDINGS, record_name
from tgbot.domain.room import labels
from tgbot.errors import StartupError
from tgbot.store import codec

NEWER_FORMAT = codec.FORMAT + 1
NO_EXPIRY = -1  # TTL says -2 of a key that expired after it was listed, as write budgets soon do
DAMAGE = {
    "a missing field": lambda table: table.pop("setup"),
    "a lost card": lambda table: table["stage"]["game"]["draw_pile"].pop(),
    "an unknown phase": lambda table: table["stage"]["game"]["phase"].update(kind="dancing"),
    "an empty log": lambda table: table["stage"]["log"].clear(),
}


@pytest.mark.logs_errors
@pytest.mark.parametrize("damage", DAMAGE)
async def test_one_corrupt_table_affects_nothing_else(club, telegram, damage):
    chat, people = await club.group(4, kind="forum")
    topics = [telegram.create_topic(chat, name) for name in "AB"]
    await club.deal(chat, people[:2], topic=topics[0])
    await club.deal(chat, people[2:], topic=topics[1])
    stored = json.loads(await club.redis.hget(club.box(chat), "state"))
    DAMAGE[damage](stored["data"]["tables"][0])
    await club.store(chat, json.dumps(stored).encode())

    await club.finish_turn(club.on_turn(people[2:]))

    damaged, healthy = ([m for m in chat.bot_messages if m.thread_id == at][-1] for at in topics)
    assert "could not read" in damaged.text
    assert healthy.button("My hand") and "turn 1\n" not in healthy.text
    [kept] = await club.redis.zrange(club.keys.set_aside, 0, -1)
    assert json.loads(kept.partition(b" ")[2]) == stored


@pytest.mark.logs_errors
async def test_a_room_that_is_not_even_json_can_start_again(club):
    chat, _, people = await club.game(RED, BLUE)
    await club.store(chat, b"\xff\x00")

    await club.say(people[0], chat, "/table")

    assert any("could not read" in message.text for message in chat.messages)
    assert (await club.deal(chat, people)).button("My hand")


@pytest.mark.logs_errors
async def test_an_input_that_raises_is_set_aside_and_blocks_nothing(club, telegram, monkeypatch):
    chat, _, (ana, _) = await club.game(ATTACKER, BLUE)
    monkeypatch.setattr(strategy, "hint", lambda *_: 1 / 0)
    await club.redis.rpush(club.keys.mailbox(f"g{chat.id}").inbox, b"rubbish")

    taps = [telegram.tap(ana, hand_of(ana), label) for label in ("Hint", "Draw")]
    hint, draw = await asyncio.gather(*(tap.answered() for tap in taps))

    assert "Something went wrong" in hint.text
    assert not draw.text
    assert len((await club.table(chat)).game.hands[0]) == 8


@pytest.mark.logs_errors
async def test_a_room_in_a_newer_format_is_left_alone_and_keeps_its_taps(club, telegram):
    chat, _, (ana, _) = await club.game(ATTACKER, BLUE)
    current = await club.redis.hget(club.box(chat), "state")
    newer = b'{"format":%d,"data":{"something":"else"}}' % NEWER_FORMAT
    await club.store(chat, newer)

    telegram.tap(ana, hand_of(ana), "Draw")
    await club.settle()
    assert await club.redis.hget(club.box(chat), "state") == newer

    await club.store(chat, current)
    await club.wait(15)
    assert len((await club.table(chat)).game.hands[0]) == 8


async def test_a_release_refuses_to_start_on_newer_data(club):
    await club.stop()
    await club.redis.set(club.keys.format, NEWER_FORMAT)

    with pytest.raises(StartupError, match=f"in format {NEWER_FORMAT}"):
        await club.start()

    assert int(await club.redis.get(club.keys.format)) == NEWER_FORMAT
    with pytest.raises(StartupError):
        await club.stop()


async def test_once_a_game_is_over_only_records_and_shared_keys_last_for_ever(club, telegram):
    chat, table, (ana, luis) = await club.game(ONE_SHORT, BLUE, draws="rR")
    await club.move(ana)
    await club.group(1)
    await club.tap_data(luis, table, "move|draw|g-77|1|1")
    await club.wait(120)

    keys = [key.decode() async for key in club.redis.scan_iter()]
    lasting = {key for key in keys if await club.redis.ttl(key) == NO_EXPIRY}

    people = {club.keys.mailbox(f"u{person.id}").box for person in (ana, luis)}
    names = [STANDINGS, *(record_name(person.id) for person in (ana, luis))]
    names += [labels.document_name(person.first_name) for person in (ana, luis)]
    records = {club.keys.document(f"g{chat.id}", name) for name in names}
    assert records <= lasting
    lasting -= records
    lasting -= {key for share in club.keys.stats for key in share} | {club.keys.descriptions}
    assert lasting == {
        club.box(chat),
        *people,
        club.keys.format,
        club.keys.heartbeat,
        club.keys.upgraded,
    }
    fields = set(await club.redis.hkeys(club.box(chat)))
    assert fields == {b"revision", b"state", b"outbox", b"counted"}


async def test_two_bots_share_a_redis_and_even_a_chat_id(club, redis_server):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    async with FakeTelegram(token="77:other", flood_limits=False, clock=club.clock) as telegram:
        other = Club(telegram, club.clock, club.redis, redis_server.url)
        await other.start()
        try:
            same_chat, _, (other_ana, _) = await other.game(BLUE, RED)
            await other.finish_turn(other_ana)
        finally:
            await other.stop()

    assert same_chat.id == chat.id
    assert "turn 2" in same_chat.with_button("My hand").text
    assert prompt_in(ana.chat)
    assert (await club.table(chat)).game.turn == 1
