"""Games by link, several tables, seats that change hands, and what follows a game."""

import asyncio
import re

import pytest

from tests.support.club import hand_of
from tests.support.players import NAMES, choices, keep_playing, play_out, prompt_in


async def by_link(club, size, arguments=""):
    """The guests have never written to the bot."""
    host = await club.person("Ana")
    lobby = await club.say(host, host.chat, f"/invite {arguments}")
    [link] = re.findall(r"https://t\.me/\S+", lobby.text)
    guests = [club.telegram.user(name) for name in NAMES[1:size]]
    for guest in guests:
        await club.follow(guest, link)
    await club.tap(host, lobby, "Deal")
    return link, [host, *guests]


def results_in(chat):
    return [message for message in chat.messages if message.photo and message.button("Rematch")]


@pytest.mark.parametrize(("size", "arguments"), [(2, "live"), (5, "")])
async def test_a_game_by_link_is_played_to_its_end_in_private(club, telegram, size, arguments):
    link, people = await by_link(club, size, arguments)
    assert all(name in hand_of(person).text for person in people for name in NAMES[:size])
    assert "no longer open" in (await club.follow(telegram.user("Vera"), link)).text

    await play_out(telegram, people[0].chat, people)
    await club.settle()

    for person in people:
        assert "wins in" in person.chat.last.text
        assert person.chat.last.button("Replay")
        assert not prompt_in(person.chat)
    assert telegram.count(status=400) == 0


async def test_a_rematch_by_link_is_one_tap_for_each(club, telegram):
    _, (ana, luis) = await by_link(club, 2, "short")
    result = await play_out(telegram, luis.chat, [ana, luis])
    await club.settle()

    await club.tap(luis, result, "Rematch")
    assert "Luis wants a rematch" in ana.chat.last.text
    await club.tap(ana, ana.chat.last, "Join")
    await club.tap(ana, ana.chat.last, "Deal")
    await play_out(telegram, luis.chat, [ana, luis])

    assert ["game 2" in result.text for result in results_in(luis.chat)] == [False, True]


async def test_two_tables_run_at_once_with_one_person_at_both(club, telegram):
    chat, (ana, luis, marta) = await club.group(3)
    await club.deal(chat, [ana, luis])
    await club.deal(chat, [marta, luis])
    question = await club.say(luis, chat, "/hand")
    assert "Which game?" in question.text
    await club.tap(luis, question, "game 2")
    assert "game 2" in luis.chat.last.text

    playing = [asyncio.create_task(keep_playing(telegram, user)) for user in (ana, luis, marta)]
    try:
        await telegram.until(lambda: len(results_in(chat)) == 2, 120, chat=chat)
    finally:
        for task in playing:
            task.cancel()
    await club.settle()

    records = [await club.record(chat, person) for person in (ana, luis, marta)]
    assert [record.score.games for record in records] == [1, 2, 1]
    assert sum(record.score.wins for record in records) == 2
    assert not chat.pinned


async def test_a_seat_is_handed_on_and_taken_and_the_game_is_finished(club, telegram):
    chat, people = await club.group(4)
    *seated, omar = people
    table = await club.deal(chat, seated)
    leaver = club.on_turn(seated)
    prompt = prompt_in(leaver.chat)
    move = choices(prompt)[0].data

    await club.leave(leaver, chat, "Hand my seat on")
    assert "🤖" in table.text
    last_seen = [message.text for message in leaver.chat.messages]
    assert "had a seat" in (await club.tap(leaver, table, "Take a seat")).text
    await club.tap(omar, table, "Take a seat")
    assert hand_of(omar)
    assert not chat.with_button("Take a seat")
    assert "not in this game" in (await club.tap_data(leaver, prompt, move)).text
    assert "not in this game" in (await club.tap(leaver, table, "My hand")).text

    await play_out(telegram, chat, [person for person in people if person is not leaver])
    await club.settle()

    assert "no longer in this game" in last_seen[-1]
    assert [message.text for message in leaver.chat.messages] == last_seen
    assert [(await club.record(chat, person)).score.games for person in people] == [1, 1, 1, 1]


async def test_replay_and_rematch_work_from_the_private_chat(club, telegram):
    chat, (ana, luis, marta) = await club.group(3)
    await club.deal(chat, [ana, luis, marta])
    result = await play_out(telegram, chat, [ana, luis, marta])
    await club.settle()
    last_message = ana.chat.last

    await club.tap(ana, last_message, "Replay")
    replay = ana.chat.last
    assert "The deal" in replay.text
    await club.tap(ana, replay, "▶️")
    assert "Turn 1 of" in replay.text
    await club.tap(ana, replay, "⏭")
    [turns] = re.findall(r"wins in (\d+)", result.text)
    assert f"Turn {turns} of {turns}" in replay.text
    assert "7/7" in replay.text

    telegram.leave(marta, chat)
    await club.tap(ana, last_message, "Rematch")
    await club.tap(luis, luis.chat.last, "Join")
    assert "does not confirm" in (await club.tap(marta, marta.chat.last, "Join")).text
    assert [player.name for player in (await club.table(chat)).players] == ["Ana", "Luis"]
