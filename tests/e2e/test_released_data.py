"""What a release stored, and the buttons that it sent, work in every later release."""

import json
import re

import pytest

from engine import Variant
from engine.orders import HideOrder
from engine.phases import PHASES
from tests.e2e.restoring import load_redis
from tests.store.released import check_whole
from tests.store.schema import read_sample
from tests.support.club import ONE_SHORT
from tests.support.players import play_out
from tests.support.positions import BLUE
from tgbot.demo.fake_api.model import Chat
from tgbot.domain.callback_data import Callback
from tgbot.domain.pace import HOUR
from tgbot.domain.state import Room
from tgbot.domain.table import settling
from tgbot.store import codec
from tgbot.store.keys import split_key
from tgbot.store.states import read_state

FORMATS = [f"format-{number}" for number in range(1, codec.FORMAT + 1)]
FORMATS_WITH_SCENES = FORMATS[1:]


def stored_states(sample):
    boxes = {key.partition(":box:")[2]: value for key, (_, value) in sample["keys"].items()}
    return {address: box["state"].encode() for address, box in boxes.items() if address}


async def upgrade(club, sample):
    """Starts the bot on a sample, among the people and the groups that it names."""
    telegram = club.telegram
    await load_redis(club, sample)
    states = {at: read_state(at, stored) for at, stored in stored_states(sample).items()}
    tables = [t for state in states.values() if isinstance(state, Room) for t in state.tables]
    names = {player.id: player.name for table in tables for player in table.players}
    for address, state in states.items():
        if address.startswith("u"):
            name = names.get(state.id, "Someone")
            telegram.user(name, id=state.id, started=True).chat.last_message_id = 1000
        elif address.startswith("g"):
            moved = telegram.chats.setdefault(state.chat_id, Chat(state.chat_id, "supergroup", ""))
            moved.bot_status, moved.last_message_id = "member", 1000  # past the sample's own
            first_id = int(address[1:])
            telegram.chats.setdefault(first_id, Chat(first_id, "group", "", migrated_to=moved))
    await club.start()


def scene_in(telegram, sample, name):
    """The scene, its chat, and its people, who are members of that chat."""
    scene = sample["scenes"][name]
    chat, people = (
        telegram.chats.get(scene.get("chat")),
        [telegram.users[p] for p in scene["people"]],
    )
    if chat and chat.id < 0:
        chat.members = {person.id: person for person in people}
    return scene, chat, people


async def tap_old_button(club, person, data, chat=None):
    """The sample has no messages, so another message of the bot's carries the button."""
    return await club.tap_data(person, await club.say(person, chat or person.chat, "/help"), data)


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_has_a_sample_that_opens_whole_in_every_phase(name):
    phases = set()
    for address, stored in stored_states(read_sample(name)).items():
        state = read_state(address, stored)
        check_whole(stored, "room" if isinstance(state, Room) else "person")
        tables = state.tables if isinstance(state, Room) else []
        phases |= {table.game.phase.kind if table.game else "lobby" for table in tables}
    assert phases == {"lobby", *PHASES} - {"over"}  # of a game that is over, only records stay


@pytest.mark.parametrize("name", FORMATS)
async def test_a_released_redis_is_played_on_by_its_old_buttons(club, telegram, name):
    sample = read_sample(name)
    await upgrade(club, sample)

    for user, data in sample["buttons"]:
        person, button = telegram.users[user], Callback.decode(data)
        answer = await tap_old_button(club, person, data)
        table = await club.table(telegram.chats[int(button.room[1:])])
        assert not answer.text
        assert table.play.prompt > button.prompt

    [chat] = [chat.migrated_to for chat in telegram.chats.values() if chat.migrated_to]
    assert "Ana wins" in chat.with_button("Rematch").text
    assert "1 win in 1 game" in (await club.say(person, chat, "/stats")).text


async def test_released_records_streaks_and_titles_are_shown_whole_and_go_on(club, telegram):
    sample = read_sample("format-1")
    boxes = [box for key, (_, box) in sample["keys"].items() if ":box:g" in key]
    [box] = [box for box in boxes if '"records"' in box["state"]]
    stored = json.loads(box["state"])
    room = stored["data"]
    ana_id, luis_id = room["records"]
    room["records"][ana_id] |= {"games": 9, "wins": 5, "best": 2}
    room["records"][luis_id] |= {"games": 8, "wins": 4, "best": 3}
    room["streak"] |= {"wins": 3, "in_colour": 2, "title": 2}
    box["state"] = json.dumps(stored, separators=(",", ":"))
    await upgrade(club, sample)
    ana, luis = telegram.users[int(ana_id)], telegram.users[int(luis_id)]
    chat = telegram.chats[room["chat_id"]]
    chat.members = {ana.id: ana, luis.id: luis}
    anas = "5 wins in 9 games\n🔥 3 wins in a row · Ultimate Cheater"
    luiss = "4 wins in 8 games\n👑 Best: Infinite Cheater"

    assert anas in (await club.say(ana, ana.chat, "/stats")).text
    assert luiss in (await club.say(luis, luis.chat, "/stats")).text
    group = (await club.say(ana, chat, "/stats")).text
    assert f"1. Ana: 5 points · {anas}\n2. Luis: 4 points · {luiss}" in group

    await club.tap(ana, await club.say(ana, chat, "/table"), "Deal")
    old = telegram.chats[int(room["address"][1:])]
    await club.rig(old, ONE_SHORT, BLUE, draws="rR")
    await club.move(ana)
    own = (await club.say(ana, ana.chat, "/stats")).text
    assert "6 wins in 10 games\n🔥 4 wins in a row · Infinite Cheater" in own


@pytest.mark.parametrize("name", FORMATS_WITH_SCENES)
def test_every_kind_of_document_in_a_sample_opens_whole(name):
    kinds = set()
    for key, (_, stored) in read_sample(name)["keys"].items():
        if split_key(key)[0] == "doc":
            kinds.add(kind := split_key(key)[1].split(":")[1])
            check_whole(stored.encode(), kind)
    assert kinds == {"record", "standings", "label", "game"}


@pytest.mark.parametrize("name", FORMATS_WITH_SCENES)
@pytest.mark.parametrize("kind", ["by_link", "short_and_brisk", "handed_on"])
async def test_each_kind_of_stored_game_is_played_to_its_end_and_has_a_replay(
    club, telegram, monkeypatch, name, kind
):
    monkeypatch.setattr(settling, "BREATHER_SECONDS", 0.01)
    await upgrade(club, sample := read_sample(name))
    scene, chat, people = scene_in(telegram, sample, kind)
    user, move = scene["move"]

    assert not (await tap_old_button(club, telegram.users[user], move)).text
    result = await play_out(telegram, chat, people)
    await club.settle()

    word = Variant.SHORT.word if kind == "short_and_brisk" else Variant.STANDARD.word
    assert "".join(re.findall("[A-Z]", result.text.splitlines()[1])) == word
    await club.tap(people[0], people[0].chat.with_button("Replay"), "Replay")
    await check_replay(club, people[0], result.text)


async def check_replay(club, person, result):
    """Their newest message is a replay, which ends as the result says."""
    replay = person.chat.last
    await club.tap(person, replay, "⏭")
    winner, last = re.match(r"🏆 (.+) wins in (\d+) turn", result).groups()
    assert f"Turn {last} of {last}" in replay.text
    assert re.search(rf"^{winner} \D+(\d)/\1$", replay.text, re.MULTILINE)


@pytest.mark.parametrize("name", FORMATS_WITH_SCENES)
async def test_a_stored_seat_can_be_taken_but_not_by_its_former_holder(club, telegram, name):
    await upgrade(club, sample := read_sample(name))
    scene, chat, _ = scene_in(telegram, sample, "handed_on")
    leaver, vera = telegram.users[scene["leaver"]], telegram.user("Vera", id=77, started=True)
    await club.say(vera, vera.chat, "/start")
    chat.members |= {leaver.id: leaver, vera.id: vera}

    for person in (leaver, vera):
        await tap_old_button(club, person, scene["seat"], chat)

    assert [player.id for player in (await club.table(chat)).players] == [*scene["people"], vera.id]
    assert vera.chat.with_button("History")


@pytest.mark.parametrize("name", FORMATS_WITH_SCENES)
async def test_a_stored_finished_game_has_its_replay_records_and_rematch(club, telegram, name):
    await upgrade(club, sample := read_sample(name))
    scene, chat, (ana, _) = scene_in(telegram, sample, "finished")

    await tap_old_button(club, ana, scene["replay"])
    await check_replay(club, ana, scene["result"])
    assert "1 point · 1 win in 1 game" in (await club.say(ana, chat, "/stats")).text
    await tap_old_button(club, ana, scene["rematch"])
    assert "game 2" in chat.with_button("Deal").text


@pytest.mark.parametrize("name", FORMATS_WITH_SCENES)
async def test_a_stored_invitation_still_seats_whoever_opens_it(club, telegram, name):
    await upgrade(club, sample := read_sample(name))
    vera = telegram.user("Vera", id=77)

    await club.follow(vera, sample["scenes"]["invitation"]["link"])

    assert "✅ Ana · host\n✅ Vera" in vera.chat.with_button("Deal").text


def test_a_released_brisk_game_keeps_its_clocks_and_its_orders():
    states = stored_states(read_sample("format-2"))
    rooms = [read_state(at, stored) for at, stored in states.items() if at[0] != "u"]
    [table] = [t for room in rooms for t in room.tables if t.game and t.setup.pace.brisk]

    assert table.setup.pace.hide == 16 * HOUR
    assert {table.orders(p).hide for p in table.people if not p.by_hand} == {HideOrder.ALWAYS}
