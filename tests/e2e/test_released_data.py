"""What a release stored, and the buttons that it sent, work in every later release."""

import json

import pytest

from engine.phases import PHASES
from tests.e2e.restoring import load_redis
from tests.store.schema import as_far_as, read_sample
from tgbot.demo.fake_api import Chat
from tgbot.domain.callback_data import Callback
from tgbot.domain.state import Room
from tgbot.store import codec
from tgbot.store.states import read_state

FORMATS = [f"format-{number}" for number in range(1, codec.FORMAT + 1)]


def stored_states(sample):
    boxes = {key.partition(":box:")[2]: value for key, (_, value) in sample["keys"].items()}
    return {address: box["state"].encode() for address, box in boxes.items() if address}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_has_a_sample_that_opens_whole_in_every_phase(name):
    phases = set()
    for address, stored in stored_states(read_sample(name)).items():
        state = read_state(address, stored)
        now, then = json.loads(codec.encode(state))["data"], json.loads(stored)["data"]
        for data in (now, then):
            data.get("tips_given", []).sort()  # a set
        assert as_far_as(now, then) == then, address
        tables = state.tables if isinstance(state, Room) else []
        phases |= {table.game.phase.kind if table.game else "lobby" for table in tables}
    assert phases == {"lobby", *PHASES} - {"over"}  # of a game that is over, only records stay


@pytest.mark.parametrize("name", FORMATS)
async def test_a_released_redis_is_played_on_by_its_old_buttons(club, telegram, name):
    sample = read_sample(name)
    await load_redis(club, sample)
    for address, stored in stored_states(sample).items():
        state = read_state(address, stored)
        if address.startswith("u"):
            telegram.user("Someone", id=state.id, started=True)
        elif address.startswith("g"):
            moved = telegram.chats.setdefault(state.chat_id, Chat(state.chat_id, "supergroup", ""))
            moved.bot_status, moved.last_message_id = "member", 1000  # past the sample's own
            first_id = int(address[1:])
            telegram.chats.setdefault(first_id, Chat(first_id, "group", "", migrated_to=moved))
    await club.start()

    for user, data in sample["buttons"]:
        person, button = telegram.users[user], Callback.decode(data)
        answer = await club.tap_data(person, await club.say(person, person.chat, "/help"), data)
        table = await club.table(telegram.chats[int(button.room[1:])])
        assert not answer.text
        assert table.prompt > button.prompt

    [chat] = [chat.migrated_to for chat in telegram.chats.values() if chat.migrated_to]
    assert "Ana wins" in chat.with_button("Rematch").text
    assert "1 win in 1 game" in (await club.say(person, chat, "/stats")).text
