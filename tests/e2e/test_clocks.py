import asyncio

import pytest

from tests.support.club import DAY, HOUR, MINUTE, deadline_in, hand_of
from tests.support.faults import Fault
from tests.support.players import choices, play_out, prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER


async def test_a_hide_wait_shows_in_both_chats_and_expires_across_a_restart(club):
    chat, table, (ana, luis) = await club.game(ATTACKER, DEFENDER, pace="live")
    await club.tap(ana, hand_of(ana), "SHOW")
    for message in (table, prompt_in(luis.chat)):
        assert message.button("Hide")
        assert deadline_in(message) == pytest.approx(club.clock() + 20, abs=3)

    await club.wait(10)
    await club.restart()
    await club.wait(5)
    assert table.button("Hide")
    await club.wait(10)

    assert "🟦C" in table.text
    assert "HIDE" in (await club.table(chat)).game.hands[1]


async def test_a_turn_that_runs_out_is_finished_without_spending_an_action_card(club):
    chat, table, (_, luis) = await club.game(ATTACKER, BLUE, pace="live", draws="pE")
    await club.restart()

    await club.wait(95)

    assert "Ana" in table.text
    assert {"TAKE", "SHOW", "BUST"} <= set((await club.table(chat)).game.hands[0])
    assert prompt_in(luis.chat)


async def test_time_during_which_the_bot_was_down_is_given_back(club):
    _, table, (ana, _) = await club.game(RED, BLUE, pace="live")
    await club.wait(30)

    await club.restart(after=2 * DAY)
    assert deadline_in(table) == pytest.approx(club.clock() + 60, abs=4)
    await club.wait(50)
    assert prompt_in(ana.chat)

    await club.wait(15)
    assert not prompt_in(ana.chat)


async def test_a_pause_that_was_asked_for_while_the_bot_was_down_loses_no_time(club, telegram):
    chat, table, (ana, _) = await club.game(RED, BLUE, pace="live")
    await club.stop()
    telegram.say(ana, chat, "/pause")
    await club.restart(after=HOUR)

    await club.say(ana, chat, "/resume")

    assert "turn 1" in table.text
    assert deadline_in(table) == pytest.approx(club.clock() + 90, abs=5)


async def test_time_during_which_telegram_was_down_is_given_back(club, telegram):
    _, table, (ana, _) = await club.game(RED, BLUE, pace="live")
    await club.wait(30)
    await telegram.stop()
    await asyncio.sleep(0.1)
    club.clock.offset += HOUR
    await asyncio.sleep(0.1)

    await telegram.start()
    await club.wait(0)

    assert prompt_in(ana.chat)
    assert deadline_in(table) == pytest.approx(club.clock() + 60, abs=5)


async def test_a_clock_starts_only_when_its_prompt_is_delivered(club, telegram):
    _, _, (ana, luis) = await club.game(RED, BLUE, pace="live")
    outage = Fault(chat_id=luis.id, status=502)
    telegram.faults.append(outage)
    telegram.tap_data(ana, hand_of(ana), choices(hand_of(ana))[0].data)
    await telegram.until(lambda: outage.hits)

    club.clock.offset += 10 * MINUTE
    telegram.faults.clear()
    await club.wait(0)
    await club.wait(80)

    assert deadline_in(prompt_in(luis.chat)) == pytest.approx(club.clock() + 10, abs=4)


async def test_a_tap_that_races_its_timer_counts_once(club, telegram):
    chat, table, (ana, luis) = await club.game(ATTACKER, DEFENDER, pace="live")
    await club.tap(ana, hand_of(ana), "SHOW")

    tap = telegram.tap(luis, table, "Hide")
    await club.wait(21)

    hid = "blocked it" in table.text
    assert hid == (not (await tap).text)
    assert hid != ("🟦C" in table.text)
    assert (await club.table(chat)).game.turn == 2


async def test_one_reminder_comes_before_a_slow_deadline_even_across_restarts(club):
    _, _, (ana, _) = await club.game(RED, BLUE)
    prompt = prompt_in(ana.chat)
    await club.wait(17 * HOUR)
    await club.restart()
    assert prompt_in(ana.chat) is prompt

    await club.wait(2 * HOUR)
    reminder = prompt_in(ana.chat)
    assert "running out" in reminder.text
    assert not reminder.silent

    await club.restart()
    await club.wait(4 * HOUR)
    assert prompt_in(ana.chat) is reminder


async def test_no_reminder_comes_after_the_move(club):
    _, _, (ana, _, _) = await club.game(RED, BLUE, YELLOW)
    await club.wait(17 * HOUR)
    await club.finish_turn(ana)
    newest = ana.chat.last_message_id

    await club.wait(3 * HOUR)

    assert ana.chat.last_message_id == newest


async def test_in_quiet_hours_a_clock_stands_still_and_the_prompt_is_silent(club):
    _, table, (ana, luis) = await club.game(RED, BLUE, pace="turn=2h")
    await club.order(luis, "Time zone")
    assert "Tokyo" in (await club.say(luis, luis.chat, " tokyo ")).text
    await club.say(luis, luis.chat, "17-7")  # and it is 18:00 there

    await club.finish_turn(ana)

    prompt = prompt_in(luis.chat)
    assert prompt.silent
    assert "5 Jan, 09:00" in prompt.text
    await club.wait(14 * HOUR)
    assert prompt_in(luis.chat) is prompt
    await club.wait(HOUR + MINUTE)
    assert "Luis ran out" in table.text


async def test_a_pause_stops_the_clock_and_refuses_moves(club):
    chat, table, (ana, _) = await club.game(RED, BLUE, pace="live")
    discard = choices(prompt_in(ana.chat))[0].data
    await club.wait(30)

    await club.say(ana, chat, "/pause")
    await club.wait(5 * DAY)
    assert "paused" in (await club.tap_data(ana, table, discard)).text

    await club.say(ana, chat, "/resume")
    assert deadline_in(prompt_in(ana.chat)) == pytest.approx(club.clock() + 60, abs=4)


async def test_any_player_can_give_the_current_one_more_time_once(club):
    _, table, (ana, luis) = await club.game(RED, BLUE, pace="live")
    deadline, more = deadline_in(table), table.button("More time").data

    await club.tap(luis, table, "More time")

    assert deadline_in(table) == pytest.approx(deadline + 90, abs=2)
    assert "only once" in (await club.tap_data(luis, table, more)).text
    await club.wait(170)
    assert prompt_in(ana.chat)


async def test_three_timeouts_put_a_player_on_holiday_until_their_next_tap(club):
    _, table, (ana, luis) = await club.game(RED, BLUE, pace="live")
    for timeouts in range(3):
        assert "holiday" not in table.text, timeouts
        while prompt_in(luis.chat):
            await club.move(luis)
        await club.wait(95)
    assert "Ana" in next(line for line in table.text.splitlines() if "holiday" in line)
    await club.finish_turn(luis)
    assert club.on_turn([ana, luis]) is luis

    await club.tap(ana, table, "My hand")

    assert "holiday" not in table.text


async def test_a_table_with_nobody_left_pauses_and_in_the_end_closes(club):
    chat, table, _ = await club.game(RED, BLUE, pace="live")
    for _ in range(12):
        await club.wait(95)
    assert "everyone is on holiday" in table.text
    turn = (await club.table(chat)).game.turn

    await club.wait(20 * DAY)
    assert (await club.table(chat)).game.turn == turn

    await club.wait(11 * DAY)
    assert "closed the game" in chat.last.text


async def test_a_game_sleeps_for_eight_days_across_restarts_and_is_then_finished(club, telegram):
    chat, people = await club.group(3)
    table = await club.deal(chat, people, "turn=14d")
    await club.finish_turn(club.on_turn(people))
    before = (await club.table(chat)).game

    for _ in range(4):
        await club.wait(DAY)
        await club.restart(after=DAY)
    telegram.restart_ids()

    await club.tap(people[0], table, "My hand")
    assert (await club.table(chat)).game == before
    assert deadline_in(table) == pytest.approx(club.clock() + 10 * DAY, abs=MINUTE)
    assert "wins" in (await play_out(telegram, chat, people)).text
    await club.settle()
    assert not any(prompt_in(person.chat) for person in people)  # even those too old to delete
