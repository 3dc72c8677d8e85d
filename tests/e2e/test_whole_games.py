import re

import pytest

from tests.support.club import hand_of
from tests.support.players import play_out, prompt_in
from tests.support.positions import BLUE
from tests.support.rigging import ATTACKER


@pytest.mark.parametrize("size", [2, 4, 8])
@pytest.mark.parametrize("admin", [False, True])
async def test_a_game_is_played_from_the_welcome_to_the_result_by_taps_alone(
    club, telegram, size, admin
):
    chat, people = await club.group(size, admin=admin)
    await club.tap(people[0], chat.last, "New game")
    table = chat.last
    for person in people[1:]:
        await club.tap(person, table, "Join")
    await club.tap(people[0], table, "Deal")
    assert all("Friday club" in person.chat.with_button("History").text for person in people)

    result = await play_out(telegram, chat, people)
    await club.settle()

    [winner] = [person for person in people if (await club.record(chat, person)).score.wins]
    assert f"{winner.first_name} wins" in result.text
    assert result.photo
    assert not chat.with_button("My hand")
    assert not chat.pinned
    assert not any(prompt_in(person.chat) for person in people)
    assert telegram.count(status=400) == 0


async def test_a_game_in_spanish_has_no_english_in_it(club, telegram):
    written = []
    telegram.on_write.append(
        lambda _, message: written.extend([message.text, *(key.text for key in message.buttons)])
    )
    chat, people = await club.group(3, language="es-419", title="Los viernes", admin=False)
    await club.deal(chat, people)

    result = await play_out(telegram, chat, people)

    assert "gana" in result.text
    words = set(re.findall(r"\w+", " ".join(written).lower()))
    assert {"robar", "turno", "tomar"} <= words
    assert not words & {"the", "you", "your", "turn", "draw", "discard", "take", "show", "wild"}


async def test_a_game_of_people_and_computers_is_played_to_its_end(club, telegram):
    chat, people = await club.group(2, admin=False)
    table = await club.lobby(chat, people)
    for label in ("Add computer", "Add computer", "⋯ More", "Make it sharp", "Back", "Deal"):
        await club.tap(people[1], table, label)

    result = await play_out(telegram, chat, people)

    assert "wins in" in result.text


async def test_one_person_plays_in_two_groups_and_each_hand_names_its_own(club, telegram):
    friday, (ana, luis) = await club.group(2)
    office = telegram.group("The office", [ana, luis], with_bot=True)
    for chat in (friday, office):
        await club.deal(chat, [ana, luis])
        await club.rig(chat, ATTACKER, BLUE)
    hands = {m.text.partition(" · game")[0]: m for m in ana.chat.messages if m.button("Draw")}
    assert set(hands) == {"🔔 Your turn · Friday club", "🔔 Your turn · The office"}

    await club.tap(ana, hands["🔔 Your turn · The office"], "Draw")

    assert len((await club.table(office)).game.hands[0]) == 8
    assert len((await club.table(friday)).game.hands[0]) == 7


async def test_the_table_speaks_the_groups_language_and_each_hand_its_players(club, telegram):
    ana, luis = await club.person("Ana", "en-GB"), await club.person("Luis", "es")
    chat = telegram.group("Club", [ana, luis])
    telegram.add_bot(chat, ana)
    table = await club.deal(chat, [ana, luis])
    assert table.button("My hand")
    assert luis.chat.last.button("Historial")

    await club.tap(ana, await club.say(ana, chat, "/settings"), "Español")
    await club.order(luis, "Language", "English")

    assert table.button("Mi mano")
    assert hand_of(luis)
    assert hand_of(ana)


async def test_command_menus_are_registered_for_each_scope_and_language(club, telegram):
    await telegram.until(lambda: "es" in telegram.short_descriptions)
    menus = telegram.commands
    assert {"new", "table", "kick"} <= set(menus["all_group_chats", ""])
    assert {"games", "forgetme"} <= set(menus["all_private_chats", "es"])
    assert menus["all_group_chats", "es"]["new"] != menus["all_group_chats", ""]["new"]


@pytest.mark.parametrize("scope", ["all_group_chats", "all_private_chats"])
async def test_every_command_in_a_menu_is_understood(club, telegram, scope):
    group, (ana, _) = await club.group(2, admin=False)
    chat = group if scope == "all_group_chats" else ana.chat
    await telegram.until(lambda: (scope, "") in telegram.commands)
    for command in telegram.commands[scope, ""]:
        before = chat.last_message_id
        reply = await club.say(ana, chat, f"/{command}@cheater_bot")
        assert reply.id > before, command
        assert "didn’t understand" not in reply.text, command
