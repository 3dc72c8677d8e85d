import asyncio
import threading

import pytest

from tests.support.club import DAY, hand_of
from tests.support.faults import Fault
from tests.support.players import prompt_in
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER, DEFENDER
from tgbot.errors import StartupError
from tgbot.screens.picture import Trophy
from tgbot.telegram import writes

MAY_WIN = "rC rH rE rA rT rE TAKE"  # by drawing the red R, which the attack card makes a choice


async def test_a_long_429_in_one_chat_holds_up_no_other_chat_and_no_answer(club, telegram):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    other_chat, _, (marta, _) = await club.game(RED, BLUE)
    flood = Fault(chat_id=chat.id, retry_after=300)
    telegram.faults.append(flood)

    for person in (ana, luis, marta):
        await club.finish_turn(person)

    assert "turn 2" in other_chat.with_button("My hand").text
    assert prompt_in(ana.chat)
    assert "turn 1" in table.text
    assert flood.hits == 1


async def test_after_a_429_the_prompt_is_still_delivered(club, telegram):
    _, _, (ana, luis) = await club.game(RED, BLUE)
    telegram.faults.append(Fault(chat_id=luis.id, retry_after=1, times=1))

    await club.finish_turn(ana)

    refused, sent = [c for c in telegram.calls if c.chat_id == luis.id and "send" in c.method][-2:]
    assert (refused.status, sent.status) == (429, 200)
    assert sent.at - refused.at >= 1
    assert prompt_in(luis.chat)


@pytest.mark.parametrize("fault", [{"status": 500}, {"status": 502}, {"drop": True}, {"slow": 0.3}])
async def test_a_call_that_fails_or_is_slow_is_seen_through_once(club, telegram, fault):
    chat, _, (ana, luis) = await club.game(RED, BLUE)
    for method in ("getUpdates", "sendMessage", "editMessageText", "answerCallbackQuery"):
        telegram.faults.append(Fault(method=method, times=2, **fault))

    await club.finish_turn(ana)

    assert "turn 2" in chat.with_button("My hand").text
    assert len([message for message in luis.chat.messages if "Your turn" in message.text]) == 1


async def test_a_reply_slower_than_a_lease_is_not_sent_twice(club, telegram):
    _, _, (ana, luis) = await club.game(RED, BLUE)
    slow = Fault(method="sendMessage", chat_id=luis.id, slow=3.5, after_effect=True)
    telegram.faults.append(slow)

    await club.finish_turn(ana)

    assert prompt_in(luis.chat)
    assert slow.hits == 1


async def test_a_409_is_explained_and_a_webhook_is_removed(club, telegram, caplog):
    ana = await club.person("Ana")
    telegram.webhook_url = "https://example.invalid/hook"

    for _ in range(2):
        reply = await club.say(ana, ana.chat, "/rules")

    assert "another program is taking this bot's updates" in caplog.text
    assert "CHEATER" in reply.text
    assert not telegram.webhook_url


async def test_a_token_that_is_revoked_stops_the_bot_with_the_remedy(club, telegram):
    telegram.token = "4242424242:another"
    telegram.updates.put({})
    with pytest.raises(StartupError, match="BotFather"):
        await club.settle()
    with pytest.raises(StartupError):
        await club.stop()


async def test_malformed_and_unknown_updates_affect_nothing_else(club, telegram):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    sender = {"id": ana.id, "first_name": "\ud83d"}
    private = {"message_id": 99, "from": sender, "chat": {"id": ana.id, "type": "private"}}
    for update in [
        {},
        {"poll": {"id": "1"}},
        {"message": None},
        {"message": {"chat": 5}},
        {"message": private | {"chat": {"id": 10**30, "type": "private"}, "text": "/start"}},
        {"message": private | {"text": "/rules \ud83d"}},
        {"message": private | {"text": ["/rules"]}},
        {"callback_query": {"id": "1", "from": sender, "data": "x"}},
        {"callback_query": {"id": "2", "from": sender, "message": private, "data": "\ud83d"}},
        {"my_chat_member": {"chat": {"id": chat.id, "type": "supergroup"}}},
    ]:
        telegram.updates.put(update)

    await club.finish_turn(ana)

    assert "turn 2" in chat.with_button("My hand").text


async def test_doubled_updates_count_once_and_lower_ids_still_count(club, telegram):
    chat, [ana] = await club.group(1)
    lobby = await club.lobby(chat, [ana])
    telegram.updates.twice = True

    for first_id in (1000, 1000, 5):
        telegram.restart_ids(first_id)
        await club.tap(ana, lobby, "Add computer")

    assert len((await club.table(chat)).players) == 4


async def test_a_player_who_blocks_the_bot_in_the_lobby_is_not_sent_cards(club, telegram):
    chat, (ana, luis) = await club.group(2)
    lobby = await club.lobby(chat, [ana, luis])
    telegram.block(luis)
    await club.settle()

    await club.tap(ana, lobby, "Deal")
    assert "blocked the bot" in lobby.text

    telegram.unblock(luis)
    await club.settle()
    assert hand_of(luis)
    assert "blocked the bot" not in lobby.text


async def test_a_block_that_is_never_announced_shows_at_the_deal(club):
    chat, (ana, luis) = await club.group(2)
    luis.chat.bot_status = "kicked"

    table = await club.deal(chat, [ana, luis])

    assert "Luis" in next(line for line in table.text.splitlines() if "blocked" in line)
    assert "can’t write to you" in (await club.say(luis, chat, "/hand")).text


@pytest.mark.parametrize("answers", [True, False])
async def test_a_block_at_a_hide_prompt_leaks_nothing_and_the_game_goes_on(club, telegram, answers):
    chat, table, (ana, luis) = await club.game(ATTACKER, DEFENDER, pace="live")
    luis.chat.bot_status = "kicked"

    await club.tap(ana, hand_of(ana), "SHOW")
    assert "blocked the bot" in table.text
    assert not any("🟦" in message.text for message in chat.messages)
    await (club.tap(luis, table, "Hide") if answers else club.wait(25))
    assert "turn 2" in table.text

    telegram.unblock(luis)
    await club.settle()
    assert prompt_in(luis.chat)


@pytest.mark.parametrize("announced", [True, False])
async def test_a_game_carries_on_when_its_group_becomes_a_supergroup(club, telegram, announced):
    old, _, (ana, luis) = await club.game(MAY_WIN, BLUE, draws="rR", group={"kind": "group"})
    await club.move(ana)
    await club.deal(old, [ana, luis], "live")
    await club.rig(old, MAY_WIN, BLUE, draws="pE pE rR")
    await club.move(ana)

    chat = telegram.migrate(old, service_messages=announced)
    await club.settle()
    await club.move(ana)
    await club.wait(95)
    await club.move(ana)

    assert "Ultimate Cheater" in chat.with_button("Rematch").text
    assert "2 wins in 2 games" in (await club.say(luis, chat, "/stats")).text


async def test_the_table_follows_a_move_that_is_learnt_from_an_error(club, telegram):
    old, table, (ana, luis) = await club.game(RED, BLUE, group={"kind": "group"})
    telegram.delete(table)
    chat = telegram.migrate(old, service_messages=False)

    await club.finish_turn(ana)

    [table] = chat.bot_messages
    assert (await club.tap(luis, table, "My hand")).alert
    assert "turn 2" in (await club.say(ana, chat, "/table")).text


async def test_topics_play_at_once_and_keep_their_messages_across_a_restart(club, telegram):
    chat, people = await club.group(6, kind="forum")
    topics = [telegram.create_topic(chat, "One"), telegram.create_topic(chat, "Two"), None]
    pairs = [people[0:2], people[2:4], people[4:6]]
    tables = [await club.deal(chat, *seats) for seats in zip(pairs, "   ", topics, strict=True)]
    await club.restart()

    for table, pair, topic in zip(tables, pairs, topics, strict=True):
        telegram.delete(table)
        await club.finish_turn(club.on_turn(pair))
        assert (chat.last.thread_id, pair[0].first_name in chat.last.text) == (topic, True)
        assert (await club.say(pair[0], chat, "/rules", thread_id=topic)).thread_id == topic


async def test_a_reply_thread_is_no_topic(club):
    chat, table, (ana, _) = await club.game(RED, BLUE)

    again = await club.say(ana, chat, "/table", reply_to=table)

    assert again.button("Play here")
    assert again.thread_id is None


async def test_a_closed_topic_pauses_its_game_until_it_reopens(club, telegram):
    chat, people = await club.group(3, kind="forum")
    topic = telegram.create_topic(chat, "Cards")
    await club.deal(chat, people, "live", topic)
    player = club.on_turn(people)

    telegram.close_topic(chat, topic)
    await club.settle()
    telegram.leave(next(person for person in people if person is not player), chat)
    await club.wait(DAY)
    assert "Paused" in hand_of(player).text

    telegram.reopen_topic(chat, topic)
    await club.settle()
    assert prompt_in(player.chat)
    assert "turn 1" in chat.last.text
    assert chat.last.thread_id == topic


async def test_a_deleted_topic_pauses_its_game(club, telegram):
    chat, people = await club.group(2, kind="forum")
    topic = telegram.create_topic(chat, "Cards")
    await club.deal(chat, people, "live", topic)
    telegram.delete_topic(chat, topic)

    await club.finish_turn(club.on_turn(people))

    assert all("Paused" in hand_of(person).text for person in people)
    assert not chat.with_button("My hand")


async def test_a_deleted_table_or_hand_is_posted_again(club, telegram):
    chat, table, (ana, _) = await club.game(RED, BLUE)
    telegram.delete(hand_of(ana))
    await club.say(ana, ana.chat, "/hand")
    telegram.delete(table)

    await club.move(ana)

    assert "turn 2" in chat.with_button("My hand").text


@pytest.mark.parametrize("how", ["muted", "removed", "muted unannounced"])
async def test_a_game_pauses_while_the_bot_cannot_write_and_then_resumes(club, telegram, how):
    chat, _, (ana, luis) = await club.game(RED, BLUE, pace="live")
    if how == "muted unannounced":
        chat.bot_status = "restricted"
        await club.finish_turn(ana)
    else:
        await club.finish_turn(ana)
        (telegram.mute_bot if how == "muted" else telegram.remove_bot)(chat)
        await club.settle()
    await club.wait(DAY)
    assert "Paused" in hand_of(luis).text

    if how == "muted unannounced":
        chat.bot_status = "member"
        await club.wait(3600)
    else:
        telegram.add_bot(chat)
        await club.settle()

    assert prompt_in(luis.chat)
    [table] = [message for message in chat.messages if message.button("My hand")]
    assert "turn 2" in table.text


async def test_where_it_cannot_be_pinned_a_slow_table_is_reposted_once_a_round(club):
    chat, people = await club.group(3)
    chat.bot_can_pin = False
    tables = {await club.deal(chat, people)}

    while (await club.table(chat)).game.turn < 7:
        await club.finish_turn(club.on_turn(people))
        tables.add(chat.last)

    assert len(tables) == 3
    assert all(table.silent for table in tables)
    assert len([message for message in chat.messages if message.button("My hand")]) == 1


async def test_a_result_arrives_as_text_where_photos_are_not_allowed(club):
    chat, _, (ana, _) = await club.game(MAY_WIN, BLUE, draws="rR")
    chat.photos_allowed = False

    await club.move(ana)

    result = chat.with_button("Rematch")
    assert "Ana wins" in result.text
    assert not result.photo


async def test_drawing_a_picture_holds_up_no_other_game(club, telegram, monkeypatch):
    chat, _, (ana, _) = await club.game(MAY_WIN, BLUE, draws="rR")
    _, other_table, (marta, _) = await club.game(RED, BLUE)
    drawing, may_finish, draw = threading.Event(), threading.Event(), writes.draw

    def slow_draw(picture):
        if isinstance(picture, Trophy):
            drawing.set()
            assert may_finish.wait(5)
        return draw(picture)

    monkeypatch.setattr(writes, "draw", slow_draw)
    await club.tap(ana, hand_of(ana), "Draw")
    await telegram.tap(ana, ana.chat.with_button("CHEATER!"), "CHEATER!")
    await asyncio.to_thread(drawing.wait, 5)

    assert (await telegram.tap(marta, other_table, "My hand")).alert
    may_finish.set()
    await club.settle()
    assert chat.with_button("Rematch").photo


async def test_a_win_waits_through_a_long_restart_for_its_shout(club):
    chat, _, (ana, _) = await club.game(MAY_WIN, BLUE, draws="rR")
    await club.tap(ana, hand_of(ana), "Draw")

    await club.restart(after=7200)
    assert not chat.with_button("Rematch")
    await club.tap(ana, ana.chat.with_button("CHEATER!"), "CHEATER!")
    assert "Ana wins" in chat.with_button("Rematch").text
