"""Features that meet: pauses, outages, holidays, orders and people who leave."""

import pytest

from engine import Did
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.town import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, MINUTE, OMAR, Town
from tgbot.domain.addresses import person_address, solo_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import KEEP_NOTHING_FOR
from tgbot.domain.inputs import MemberLeft, Migrated, WritingChanged
from tgbot.domain.notices import NoticeKind
from tgbot.domain.state import Pause
from tgbot.screens.picture import draw

ONE_SHORT = "rC rH rE rA rT rE TAKE"  # of the red R, which BLUE holds


def forget(town, user):
    town.step(*town.tap(user, user, Callback(CallbackKind.FORGET)))


def seconds_left(town):
    return town.table.clock.announced - town.now


def send_on_holiday(town, user):
    while not town.table.player(user).away:
        town.wait(seconds_left(town))


# Outages


@pytest.mark.parametrize("backlog", ["/pause", "/start", "quiet hours", "a mute"])
def test_an_outage_is_given_back_whatever_was_sent_during_it(backlog):
    town = Town().game(RED, BLUE, pace="turn=2h")
    town.wait(HOUR)

    town.go_deaf(2 * DAY)
    if backlog == "quiet hours":
        town.order(ANA, "hours=1-2")
    elif backlog == "a mute":
        town.step(GROUP, WritingChanged(allowed=False))
    else:
        town.say(ANA, CHAT if backlog == "/pause" else ANA, backlog)
    town.hear_again()
    town.say(ANA, CHAT, "/resume")

    assert (town.table.game.turn, seconds_left(town)) == (1, HOUR)


def test_an_outage_that_ends_in_quiet_hours_costs_no_waking_time():
    town = Town().game(RED, BLUE, pace="turn=2h")
    town.order(ANA, "hours=12-20")
    town.wait(HOUR)

    town.go_deaf(3 * HOUR)  # from 10:00 to 13:00
    town.hear_again()

    town.wait(8 * HOUR - MINUTE)
    assert town.table.game.turn == 1


# Pauses


def test_a_pause_during_a_hide_wait_keeps_the_question_and_its_time():
    town = Town().game(ATTACKER, DEFENDER, pace="live")
    town.press(ANA, ANA, "SHOW")
    town.wait(5)
    town.say(ANA, CHAT, "/pause")
    town.wait(DAY)
    assert town.press(LUIS, LUIS, "Hide").kind is NoticeKind.IS_PAUSED
    town.press(LUIS, LUIS, "History")

    town.say(ANA, CHAT, "/resume")

    assert "under attack" in town.last(LUIS)
    assert seconds_left(town) == 15


def test_resume_does_not_claim_that_a_game_goes_on_while_everyone_is_on_holiday():
    town = Town().game(RED, BLUE)
    town.say(ANA, CHAT, "/pause")
    for user in (ANA, LUIS):
        town.order(user, "autopilot=everything")

    town.say(ANA, CHAT, "/resume")

    assert any("paused because everyone" in screen.text for _, screen in town.painted[-4:])


def test_a_short_mute_does_not_close_a_game_whose_turns_are_long():
    town = Town().game(RED, BLUE, YELLOW, pace="turn=14d")
    town.wait(31 * DAY)

    town.shut.add((CHAT, 0))
    town.step(GROUP, WritingChanged(allowed=False))
    town.wait(MINUTE)

    assert town.table.pauses == {Pause.CUT_OFF}


def test_a_pause_at_the_head_of_a_long_inbox_refunds_no_time():
    town = Town().game(RED, BLUE)
    town.wait(23 * HOUR)

    town.step(*town.command(ANA, CHAT, "/pause"), more_waiting=True)
    town.say(ANA, CHAT, "/resume")

    assert seconds_left(town) == HOUR


def test_no_deadline_passes_while_inputs_wait():
    town = Town().game(RED, BLUE, pace="live")
    town.now = town.polled_until = town.now + HOUR

    assert not town.step(GROUP, more_waiting=True).timed_out
    assert town.step(GROUP).timed_out


def test_an_old_lobby_that_is_switched_to_live_stays_open():
    town = Town()
    town.say(ANA, CHAT, "/new")
    town.wait(2 * HOUR)

    town.press(ANA, CHAT, "live")

    assert town.table.pace.live


# Clocks and orders


def test_more_time_ends_the_warning_and_earns_a_reminder_of_its_own():
    town = Town().game(RED, BLUE)
    town.wait(20 * HOUR)

    town.press(ANA, ANA, "More time")
    assert "running out" not in town.last(ANA)

    town.wait(23 * HOUR)
    assert "running out" in town.last(ANA)


def test_an_order_that_lets_an_attacker_look_gives_them_no_new_clock_or_message():
    town = Town().game(ATTACKER, DEFENDER)
    town.order(LUIS, "hide=never")
    town.wait(HOUR)
    generation = town.table.player(ANA).generation

    town.press(ANA, ANA, "TAKE")

    assert "Tap the card to take" in town.last(ANA)
    assert (town.table.player(ANA).generation, seconds_left(town)) == (generation, 23 * HOUR)


def test_an_order_that_is_given_during_a_hide_wait_answers_it():
    town = Town().game(ATTACKER, DEFENDER)
    town.press(ANA, ANA, "SHOW")

    town.order(LUIS, "hide=always")

    assert Did.HID in [event.did for event in town.table.log]


@pytest.mark.parametrize(("hide", "hides"), [("ask", True), ("never", False)])
def test_a_hide_order_holds_on_holiday(hide, hides):
    town = Town().game(ATTACKER, DEFENDER)
    town.order(LUIS, f"hide={hide}")
    town.order(LUIS, "autopilot=everything")

    town.press(ANA, ANA, "SHOW")

    assert (Did.HID in [event.did for event in town.table.log]) == hides


@pytest.mark.parametrize("spend", [False, True])
def test_a_holiday_hides_with_wild_only_if_that_is_allowed(spend):
    town = Town().game(ATTACKER, "bC bH bE bA yR pR WILD")
    town.order(LUIS, f"spend_wild={spend}".lower())
    town.order(LUIS, "autopilot=everything")

    town.press(ANA, ANA, "SHOW")

    assert (Did.HID in [event.did for event in town.table.log]) == spend


@pytest.mark.parametrize(
    ("option", "attack", "hides"),
    [("Block SHOW", "SHOW", True), ("Allow SHOW", "SHOW", False), ("Allow SHOW", "TAKE", True)],
)
def test_an_order_can_keep_hide_for_an_attack_that_takes_cards(option, attack, hides):
    town = Town().game(ATTACKER, DEFENDER)
    town.say(LUIS, LUIS, "/settings")
    for label in ("Hiding", "Always", option):
        town.press(LUIS, LUIS, label)

    town.press(ANA, ANA, attack)

    assert not town.table.clock.defending
    assert (Did.HID in [event.did for event in town.table.log]) == hides


def test_changing_an_order_ends_a_holiday_for_timeouts_but_a_block_does_not():
    town = Town().game(RED, BLUE, pace="live")
    send_on_holiday(town, ANA)

    for allowed in (False, True):
        town.step(person_address(ANA), WritingChanged(allowed))
    assert town.table.player(ANA).away

    town.order(ANA, "hide=always")
    assert not town.table.player(ANA).away


@pytest.mark.parametrize(("colour", "discarded"), [("r", "b"), ("b", "r")])
def test_the_autopilot_collects_the_colour_that_it_is_given(colour, discarded):
    town = Town().game("rC rH rE bC bH bE HIDE", RED, draws="HIDE")
    town.order(ANA, f"colour={colour}")

    town.order(ANA, "autopilot=everything")

    assert town.table.game.discards[-1].colour == discarded


def test_a_hint_is_given_at_every_step_and_changes_nothing():
    town = Town().game(ATTACKER, DEFENDER, cheater=0)
    for user, label in [(ANA, "Steal"), (LUIS, "Let them look"), (ANA, "🟦C"), (ANA, "🟦C")]:
        before = town.table.game
        assert town.press(user, user, "Hint").action
        assert town.table.game == before
        town.press(user, user, label)


def test_the_table_waits_for_a_discard_only_when_a_person_has_just_drawn():
    town = Town().game(RED, "bC bH bE bA bT HIDE HIDE", draws="yC HIDE")
    town.order(LUIS, "autopilot=routine")
    town.press(ANA, ANA, "Draw")
    assert [spec.delay for spec in town.messages if spec.chat_id == CHAT][-1]

    town.press(ANA, ANA, "⭐C")

    assert "Tap a card to discard" in town.last(LUIS)
    assert not [spec.delay for spec in town.messages if spec.chat_id == CHAT][-1]


def test_the_list_of_games_gives_deadlines_in_its_readers_zone():
    town = Town().game(RED, BLUE)
    town.order(ANA, "zone=Tokyo")

    assert "18:00" in town.say(ANA, ANA, "/games")


def test_talk_long_after_the_quiet_hours_page_changes_no_setting():
    town = Town()
    town.say(ANA, ANA, "/quiet")
    town.say(ANA, ANA, "Tokyo")
    town.wait(HOUR)

    town.say(ANA, ANA, "hola")  # the start of Holanda

    assert town.state(person_address(ANA)).profile.quiet.zone == "Asia/Tokyo"


# Endings


def test_a_rematch_after_end_and_a_migration_keeps_the_pace_and_kills_the_old_buttons():
    town = Town().game(RED, BLUE, pace="turn=2h")
    old = town.button(ANA, "Draw")
    town.step(GROUP, Migrated(CHAT - 1))
    town.say(OMAR, CHAT - 1, "/end")
    town.press(OMAR, CHAT - 1, "End the game")

    for user in (LUIS, ANA):
        town.press(user, CHAT - 1, "Rematch")
    town.press(ANA, CHAT - 1, "Deal")

    assert (town.table.pace.turn, town.table.host) == (2 * HOUR, LUIS)
    assert town.step(*town.tap(ANA, ANA, old)).answers[0].notice.kind is NoticeKind.GAME_OVER


def test_the_hand_of_a_player_who_blocked_the_bot_is_not_stored_after_the_game():
    town = Town().game(RED, BLUE)
    town.shut.add((LUIS, 0))
    town.step(person_address(LUIS), WritingChanged(allowed=False))

    town.say(ANA, CHAT, "/leave")

    assert not town.open_slots


def test_a_lobby_against_the_computer_closes_when_its_person_is_forgotten():
    town = Town()
    town.say(ANA, ANA, "/new")

    forget(town, ANA)

    assert town.keep_for[solo_address(ANA)] == KEEP_NOTHING_FOR


def test_a_rematch_stays_in_its_topic_when_telegram_no_longer_gives_the_message():
    town = Town()
    town.step(*town.command(ANA, CHAT, "/new", topic=5))
    town.wait(4 * DAY)

    for user in (ANA, LUIS):
        town.press(user, CHAT, "Rematch")  # an inaccessible message names no topic

    assert (town.table.topic, len(town.table.players)) == (5, 2)


def test_a_result_can_be_drawn_after_a_player_was_forgotten():
    town = Town().game(ONE_SHORT, BLUE, YELLOW)
    forget(town, MARTA)
    town.press(ANA, ANA, "TAKE")

    town.press(ANA, ANA, "❤️R")

    [trophy] = [screen.trophy for _, screen in town.painted if screen.trophy]
    assert "Marta" not in trophy.names
    assert draw(trophy)


def test_a_target_who_leaves_a_paused_hide_wait_shows_nothing_and_the_pause_holds():
    town = Town().game(ATTACKER, DEFENDER, YELLOW)
    town.press(ANA, ANA, "TAKE")
    town.press(ANA, ANA, "Luis")
    town.say(ANA, CHAT, "/pause")

    town.step(GROUP, MemberLeft(LUIS))
    town.wait(2 * DAY)
    assert Did.REVEALED not in [event.did for event in town.table.log]
    assert town.table.clock is None

    town.say(ANA, CHAT, "/resume")
    assert "Your turn" in town.last(MARTA)
    assert seconds_left(town) == DAY


@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
def test_an_attacker_cannot_win_on_the_way_out(how):
    town = Town().game(ONE_SHORT, BLUE, YELLOW)
    town.press(ANA, ANA, "TAKE")
    town.press(ANA, ANA, "Luis")
    held = town.table.game.hands[1]

    town.say(ANA, CHAT, "/leave") if how == "leaves" else forget(town, ANA)

    assert (town.table.game.seats, town.table.game.hands[1][:7]) == ((1, 2), held)
