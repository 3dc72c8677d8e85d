"""A game inside a chat that the bot is not in."""

from dataclasses import replace

import pytest

from tests.support.club import MINUTE, hand_of
from tests.support.players import play_out, prompt_in
from tests.support.positions import BLUE, RED
from tests.support.rigging import set_position
from tgbot.domain.addresses import inline_address
from tgbot.domain.callback_data import Callback
from tgbot.domain.state import Room
from tgbot.store import codec
from tgbot.store.bans import Bans


@pytest.fixture
async def friends(club, telegram):
    ana, luis = await club.person("Ana"), await club.person("Luis")
    return telegram.group("Ana & Luis", [ana, luis]), ana, luis


async def post(telegram, user, chat, text="slow short"):
    return telegram.post_result(user, chat, (await telegram.query(user, text))[0])


async def dealt(club, friends):
    chat, ana, luis = friends
    table = await post(club.telegram, ana, chat)
    for person, label in ((luis, "Join"), (ana, "Join"), (luis, "Deal")):
        await club.tap(person, table, label)
    return table


async def test_two_friends_play_a_game_and_its_rematch_in_one_message(club, telegram, friends):
    chat, ana, luis = friends
    table = await dealt(club, friends)
    for number in (1, 2):
        assert f"game {number} · turn" in table.text and not table.photo
        assert "/5" in (await club.tap(ana, table, "My hand")).text
        await play_out(telegram, ana.chat, [ana, luis])
        await club.settle()
        assert "wins in" in table.text and [key.text for key in table.buttons] == ["🔁 Rematch"]
        for person, label in ((luis, "Rematch"), (ana, "Join"), (ana, "Deal")):
            await club.tap(person, table, label)

    assert chat.messages == [table] and not telegram.count(status=400)
    assert "in 2 games" in (await club.say(ana, ana.chat, "/stats")).text


async def test_a_query_writes_nothing_and_offers_what_was_typed(club, telegram, friends):
    _, ana, _ = friends
    before = set(await club.redis.keys())
    offered = [len(await telegram.query(ana, text)) for text in ("", "sl", "slow", "SHORT", "<b>")]
    [only] = await telegram.query(ana, "slow short")

    assert offered == [6, 6, 2, 3, 6] and only.title == "🐢 Slow · Short game"
    assert set(await club.redis.keys()) <= before


async def test_a_flood_of_queries_is_cut_short_and_costs_no_tap(club, telegram, friends):
    chat, ana, _ = friends
    await club.restart(private_writes_per_minute=60)
    table = await post(telegram, ana, chat)
    for number in range(90):
        telegram.emit("inline_query", {"id": str(number), "from": {"id": ana.id}, "query": ""})
    assert "You’re in" in (await club.tap(ana, table, "Join")).text
    assert telegram.count("answerInlineQuery") <= 61


async def test_one_result_posted_twice_is_two_games_whose_host_posted_them(club, telegram, friends):
    chat, ana, luis = friends
    [result] = await telegram.query(ana, "slow short")
    first, second = (telegram.post_result(ana, chat, result) for _ in range(2))
    await club.tap(luis, first, "Join")
    assert "Only the host" in (await club.tap(luis, first, "Live")).text
    await club.tap(ana, second, "Join")

    assert "Luis" not in second.text and "Ana · host" in second.text
    assert "Ana" not in first.text
    [theirs] = await telegram.query(luis, "slow short")
    assert theirs.keyboard != result.keyboard


async def test_join_leads_a_newcomer_to_the_private_chat(club, telegram, friends):
    chat, ana, _ = friends
    table, vera = await post(telegram, ana, chat), telegram.user("Vera")
    await club.tap(ana, table, "Join")
    answer = await club.tap(vera, table, "Join")
    assert "⏳ Vera" in table.text

    await club.follow(vera, answer.url)
    await club.tap(vera, table, "Deal")
    assert hand_of(vera)


async def test_a_public_move_works_from_the_table_and_leads_to_the_discard(club, friends):
    _, ana, luis = friends
    table = await dealt(club, friends)
    keys = club.keys.mailbox(address := inline_address(table.inline_id))
    room = codec.decode(await club.redis.hget(keys.box, "state"), Room)
    set_position(room.tables[0], RED, BLUE, cheater=0)
    await club.redis.hset(keys.box, "state", codec.encode(room))
    await club.redis.zadd(keys.steps_due, {address: 0})
    await club.wait(MINUTE)

    assert not (await club.tap(ana, table, "Draw two")).url
    assert "start=hand" in (await club.tap(luis, table, "Draw two")).url
    assert "Discard 2" in prompt_in(luis.chat).text


async def test_once_its_message_is_deleted_the_game_goes_on_in_private(club, telegram, friends):
    _, ana, luis = friends
    telegram.delete(await dealt(club, friends))
    assert "wins in" in (await play_out(telegram, ana.chat, [ana, luis])).text
    assert telegram.count("editMessageText", status=400) == 1


async def test_a_forged_button_reaches_no_other_game_and_names_no_other_host(
    club, telegram, friends
):
    chat, ana, luis = friends
    group, people = await club.group(2)
    lobby = await club.lobby(group, people)
    table = await post(telegram, ana, chat)
    join = table.button("Join").data
    forged = (lobby.button("Join").data, join.replace(str(ana.id), str(luis.id)), "send|help||0|0")
    for data in forged:
        assert "no longer works" in (await club.tap_data(luis, table, data)).text
    assert len((await club.table(group)).players) == 2 and not table.edits

    await club.tap(ana, table, "Join")
    for message in (lobby, luis.chat.last):
        await club.tap_data(luis, message, table.button("Join").data)
    assert Callback.decode(table.button("Join").data).room and "Luis" not in table.text


async def test_its_edits_keep_to_a_groups_rate_limit(club, telegram, friends):
    chat, ana, _ = friends
    await club.restart(group_writes_per_minute=19)
    telegram.flood_limits = True
    tables = [await post(telegram, ana, chat) for _ in range(7)]
    for table in tables:
        await telegram.tap(telegram.user("Vera"), table, "Join")
    await telegram.until(lambda: all(table.edits for table in tables))
    assert not telegram.count(status=429)


async def test_the_first_page_has_the_button_only_if_inline_mode_is_on(club, telegram):
    assert (await club.person("Ana")).chat.last.button("Play in a chat").picks_a_chat
    telegram.inline_mode = False
    await club.restart()
    assert not (await club.person("Luis")).chat.last.button("Play in a chat")


async def test_a_guest_neither_closes_the_lobby_nor_changes_its_language(club, telegram, friends):
    chat, ana, _ = friends
    table, guest = await post(telegram, ana, chat), await club.person("Иван", "ru")
    for label in ("Join", "Leave"):
        await club.tap(guest, table, label)
    assert table.button("Join") and "Иван" not in table.text


async def test_one_who_missed_the_deal_is_told_so(club, telegram, friends):
    chat, ana, luis = friends
    table, vera = await post(telegram, ana, chat), telegram.user("Vera")
    for person in (ana, luis, vera):
        answer = await club.tap(person, table, "Join")
    await club.tap(ana, table, "Deal without")
    assert "dealt before" in (await club.follow(vera, answer.url)).text


async def test_a_message_whose_game_was_lost_says_so_at_the_next_tap(club, friends):
    table = await dealt(club, friends)
    await club.redis.delete(club.keys.mailbox(inline_address(table.inline_id)).box)
    await club.tap(friends[1], table, "My hand")
    assert "called off" in table.text and not table.buttons


async def test_a_button_from_a_lost_future_brings_the_table_back(club, friends):
    table = await dealt(club, friends)
    text, button = table.text, Callback.decode(table.button("My hand").data)
    table.content = replace(table.content, text="a later turn")
    await club.tap_data(friends[1], table, button._replace(prompt=2**60).encode())
    assert table.text.splitlines()[0] == text.splitlines()[0]


async def test_a_banned_persons_query_gets_no_answer(club, telegram, friends):
    _, ana, luis = friends
    await Bans(club.redis, club.keys).ban(ana.id, club.clock())
    telegram.emit("inline_query", {"id": "1", "from": {"id": ana.id}, "query": ""})
    await telegram.query(luis, "")
    await club.settle()
    assert telegram.count("answerInlineQuery") == 1
