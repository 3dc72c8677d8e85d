import asyncio

import pytest

from tests.support.club import DAY, HOUR, ONE_SHORT, hand_of
from tests.support.positions import BLUE


async def test_someone_whom_the_bot_cannot_write_to_is_sent_to_the_private_chat(club, telegram):
    chat, [ana] = await club.group(1)
    luis = telegram.user("Luis")
    telegram.join(luis, chat)
    lobby = await club.lobby(chat, [ana])

    answer = await club.tap(luis, lobby, "Join")
    assert "Waiting for Luis" in lobby.text
    assert "Luis" in (await club.tap(ana, lobby, "Deal")).text

    assert "You’re in" in (await club.follow(luis, answer.url)).text
    await club.tap(ana, lobby, "Deal")
    assert hand_of(luis)


async def test_a_forwarded_link_seats_nobody_and_shows_no_hand(club, telegram):
    chat, people = await club.group(2)
    table = await club.deal(chat, people)
    stranger = telegram.user("Vera")
    await club.tap(people[0], table, "⋯ More")

    for url in (table.button("Play in private").url, "https://t.me/cheater_bot?start=join"):
        assert await club.follow(stranger, url)

    assert not hand_of(stranger)
    assert len((await club.table(chat)).players) == 2


async def test_a_table_takes_two_to_eight_and_warns_above_four(club):
    chat, people = await club.group(9)
    lobby = await club.lobby(chat, people[:1])
    join = lobby.button("Join").data
    assert "2 players" in (await club.tap(people[0], lobby, "Deal")).text

    for seated, person in enumerate(people[1:8], start=2):
        await club.tap(person, lobby, "Join")
        assert ("long game" in lobby.text) == (seated > 4)

    assert "seats are taken" in (await club.tap_data(people[8], lobby, join)).text


async def test_the_host_role_passes_on_when_the_host_leaves(club):
    chat, (ana, luis, _) = await club.group(3, admins=[])
    lobby = await club.lobby(chat, [ana, luis])
    assert "Only the host, Ana" in (await club.tap(luis, lobby, "Live")).text

    await club.tap(ana, lobby, "Leave")
    await club.tap(luis, lobby, "Live")

    assert "Luis · host" in lobby.text
    assert "90 s a turn, 20 s to hide" in lobby.text


async def test_a_second_new_harms_neither_a_lobby_nor_a_game(club):
    chat, people = await club.group(2)
    await club.lobby(chat, people)
    lobby = await club.say(people[1], chat, "/new")
    assert "Ana" in lobby.text
    assert len([message for message in chat.messages if message.button("Deal")]) == 1
    await club.tap(people[0], lobby, "Deal")
    game = (await club.table(chat)).game

    second = await club.say(people[1], chat, "/new live")

    assert (await club.table(chat)).game == game
    assert lobby.button("My hand")
    assert "game 2" in second.text
    assert second.button("Join")


async def test_two_rematch_taps_make_one_game_and_yesterdays_buttons_do_nothing(club, telegram):
    chat, table, (ana, luis) = await club.game(ONE_SHORT, BLUE, draws="rR", pace="live")
    draw = hand_of(ana).button("Draw").data
    await club.move(ana)
    result = chat.with_button("Rematch")

    await asyncio.gather(*(telegram.tap(p, result, "Rematch").answered() for p in (ana, luis, ana)))
    await club.settle()

    [lobby] = [message for message in chat.messages if message.button("Deal")]
    assert all(part in lobby.text for part in ("game 2", "Ana", "Luis", "90 s a turn"))
    await club.tap(luis, lobby, "Deal")
    before = await club.table(chat)
    for person in (ana, luis):
        assert "That game is over" in (await club.tap_data(person, table, draw)).text
    assert (await club.table(chat)).game == before.game


@pytest.mark.parametrize(("pace", "idle"), [("live", HOUR), ("slow", 3 * DAY)])
async def test_an_idle_lobby_closes_with_a_notice(club, pace, idle):
    chat, people = await club.group(2)
    lobby = await club.lobby(chat, people, pace)
    await club.wait(idle - 60)
    assert lobby.button("Deal")

    await club.wait(120)

    assert "closed the game" in chat.last.text
    assert not lobby.buttons
    assert not chat.pinned
