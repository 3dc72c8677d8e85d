"""What a release stored, and the buttons that it sent, work in every later release."""

import json

import pytest

from engine.phases import PHASES
from tests.store.freeze import SAMPLES
from tgbot.playground import Chat
from tgbot.store import codec
from tgbot.store.states import read_state
from tgbot.table.buttons import Button
from tgbot.table.model import Room

FROZEN = {path.stem: json.loads(path.read_text()) for path in sorted(SAMPLES.glob("*.json"))}


def stored_states(sample):
    boxes = {key.partition(":box:")[2]: value for key, (_, value) in sample["keys"].items()}
    return {address: box["state"].encode() for address, box in boxes.items() if address}


def holds_all_of(now, then):
    if isinstance(then, dict):
        return all(name in now and holds_all_of(now[name], then[name]) for name in then)
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds_all_of, now, then))
    return now == then


def test_the_current_format_has_a_sample_that_opens_whole_in_every_phase():
    phases = set()
    for address, stored in stored_states(FROZEN[f"format-{codec.FORMAT}"]).items():
        state = read_state(address, stored)
        now, then = json.loads(codec.encode(state)), json.loads(stored)
        for data in (now["data"], then["data"]):
            data.get("tips_given", []).sort()  # a set
        assert holds_all_of(now, then), address
        tables = state.tables if isinstance(state, Room) else []
        phases |= {table.game.phase.kind if table.game else "lobby" for table in tables}
    assert phases == {"lobby", *PHASES} - {"over"}  # of a game that is over, only records stay


@pytest.mark.parametrize("name", FROZEN)
async def test_a_released_redis_is_played_on_by_its_old_buttons(club, telegram, name):
    sample = FROZEN[name]
    await club.stop()
    await club.redis.flushall()
    writers = {
        "string": club.redis.set,
        "list": lambda key, items: club.redis.rpush(key, *items),
        "hash": lambda key, fields: club.redis.hset(key, mapping=fields),
        "zset": club.redis.zadd,
    }
    for key, (kind, value) in sample["keys"].items():
        await writers[kind](key, value)
    await club.redis.hset(club.keys.pulse, "lease", 0)
    for address, stored in stored_states(sample).items():
        state = read_state(address, stored)
        if address.startswith("u"):
            telegram.user("Someone", id=state.id, started=True)
        elif address.startswith("g"):
            moved = telegram.chats[state.chat_id] = Chat(state.chat_id, "supergroup", state.title)
            moved.bot_status = "member"
            first_id = int(address[1:])
            telegram.chats.setdefault(first_id, Chat(first_id, "group", "", migrated_to=moved))
    club.clock.offset += sample["time"] - club.clock() + 3600
    await club.start()

    for user, data in sample["buttons"]:
        person, button = telegram.users[user], Button.decode(data)
        answer = await club.tap_data(person, await club.say(person, person.chat, "/help"), data)
        table = await club.table(telegram.chats[int(button.room[1:])])
        assert (answer.text, table.prompt) == ("", button.prompt + 1)

    [chat] = [chat.migrated_to for chat in telegram.chats.values() if chat.migrated_to]
    assert "Ana wins" in chat.with_button("Rematch").text
    assert "1 win in 1 game" in (await club.say(person, chat, "/stats")).text
