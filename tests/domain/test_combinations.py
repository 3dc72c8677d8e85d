"""Features that meet: pauses, outages, holidays, orders and people who leave."""

import pytest

from engine import Did
from engine.cards import without
from engine.phases import Defending
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, MINUTE, OMAR, World
from tgbot.domain.addresses import person_address, solo_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import KEEP_NOTHING_FOR
from tgbot.domain.inputs import MemberLeft, Migrated, WritingChanged
from tgbot.domain.notices import NoticeKind
from tgbot.domain.table.state import Pause
from tgbot.screens.picture import draw

ONE_SHORT = "rC rH rE rA rT rE TAKE"  # of the red R, which BLUE holds


def forget(world, user):
    world.tap(user, user, Callback(CallbackKind.FORGET))


def seconds_left(world):
    return world.table.clock.announced - world.now


def send_on_holiday(world, user):
    while not world.table.player(user).absence.is_away:
        world.wait(seconds_left(world))


# Outages


@pytest.mark.parametrize("backlog", ["/pause", "/start", "quiet hours", "a mute"])
def test_an_outage_is_given_back_whatever_was_sent_during_it(backlog):
    world = World().deal_hands(RED, BLUE, pace="turn=2h")
    world.wait(HOUR)

    world.start_outage(2 * DAY)
    if backlog == "quiet hours":
        world.set_preference(ANA, "hours=1-2")
    elif backlog == "a mute":
        world.step(GROUP, WritingChanged(allowed=False))
    else:
        world.say(ANA, CHAT if backlog == "/pause" else ANA, backlog)
    world.end_outage()
    world.say(ANA, CHAT, "/resume")

    assert (world.table.game.turn, seconds_left(world)) == (1, HOUR)


def test_an_outage_that_ends_in_quiet_hours_costs_no_waking_time():
    world = World().deal_hands(RED, BLUE, pace="turn=2h")
    world.set_preference(ANA, "hours=12-20")
    world.wait(HOUR)

    world.start_outage(3 * HOUR)  # from 10:00 to 13:00
    world.end_outage()

    world.wait(8 * HOUR - MINUTE)
    assert world.table.game.turn == 1


# Pauses


def test_a_pause_during_a_hide_wait_keeps_the_question_and_its_time():
    world = World().deal_hands(ATTACKER, DEFENDER, pace="live")
    world.press(ANA, ANA, "SHOW")
    world.wait(5)
    world.say(ANA, CHAT, "/pause")
    world.wait(DAY)
    assert world.press(LUIS, LUIS, "Hide", stale=True).kind is NoticeKind.IS_PAUSED
    world.press(LUIS, LUIS, "History")

    world.say(ANA, CHAT, "/resume")

    assert "under attack" in world.text(LUIS)
    assert seconds_left(world) == 15


def test_resume_does_not_claim_that_a_game_goes_on_while_everyone_is_on_holiday():
    world = World().deal_hands(RED, BLUE)
    world.say(ANA, CHAT, "/pause")
    for user in (ANA, LUIS):
        world.set_preference(user, "autopilot=everything")

    world.say(ANA, CHAT, "/resume")

    assert any("paused because everyone" in m.screen.text for m in world.writes[-4:])


def test_a_short_mute_does_not_close_a_game_whose_turns_are_long():
    world = World().deal_hands(RED, BLUE, YELLOW, pace="turn=14d")
    world.wait(31 * DAY)

    world.unwritable.add((CHAT, 0))
    world.step(GROUP, WritingChanged(allowed=False))
    world.wait(MINUTE)

    assert world.table.pauses == {Pause.CUT_OFF}


def test_a_pause_at_the_head_of_a_long_inbox_refunds_no_time():
    world = World().deal_hands(RED, BLUE)
    world.wait(23 * HOUR)

    world.step(*world.command_input(ANA, CHAT, "/pause"), more_waiting=True)
    world.say(ANA, CHAT, "/resume")

    assert seconds_left(world) == HOUR


def test_no_deadline_passes_while_inputs_wait():
    world = World().deal_hands(RED, BLUE, pace="live")
    world.now = world.polled_until = world.now + HOUR

    assert not world.step(GROUP, more_waiting=True).timed_out
    assert world.step(GROUP).timed_out


def test_an_old_lobby_that_is_switched_to_live_stays_open():
    world = World()
    world.say(ANA, CHAT, "/new")
    world.wait(2 * HOUR)

    world.press(ANA, CHAT, "Live")

    assert world.table.setup.pace.live


# Clocks and orders


def test_more_time_ends_the_warning_and_earns_a_reminder_of_its_own():
    world = World().deal_hands(RED, BLUE)
    world.wait(20 * HOUR)

    world.press(ANA, ANA, "More")
    world.press(ANA, ANA, "More time")
    assert "running out" not in world.text(ANA)

    world.wait(23 * HOUR)
    assert "running out" in world.text(ANA)


def test_an_order_that_lets_an_attacker_look_gives_them_no_new_clock_or_message():
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.set_preference(LUIS, "hide=never")
    world.wait(HOUR)
    generation = world.table.player(ANA).message.generation

    world.press(ANA, ANA, "TAKE")

    assert "Tap the card to take" in world.text(ANA)
    assert (world.table.player(ANA).message.generation, seconds_left(world)) == (
        generation,
        23 * HOUR,
    )


def test_an_order_that_is_given_during_a_hide_wait_answers_it():
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.press(ANA, ANA, "SHOW")

    world.set_preference(LUIS, "hide=always")

    assert Did.HID in [event.did for event in world.table.play.log]


@pytest.mark.parametrize(("hide", "hides"), [("ask", True), ("never", False)])
def test_a_hide_order_holds_on_holiday(hide, hides):
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.set_preference(LUIS, f"hide={hide}")
    world.set_preference(LUIS, "autopilot=everything")

    world.press(ANA, ANA, "SHOW")

    assert (Did.HID in [event.did for event in world.table.play.log]) == hides


@pytest.mark.parametrize("spend", [False, True])
def test_a_holiday_hides_with_wild_only_if_that_is_allowed(spend):
    world = World().deal_hands(ATTACKER, "bC bH bE bA yR pR WILD")
    world.set_preference(LUIS, f"spend_wild={spend}".lower())
    world.set_preference(LUIS, "autopilot=everything")

    world.press(ANA, ANA, "SHOW")

    assert (Did.HID in [event.did for event in world.table.play.log]) == spend


@pytest.mark.parametrize(
    ("option", "attack", "hides"),
    [("Block SHOW", "SHOW", True), ("Allow SHOW", "SHOW", False), ("Allow SHOW", "TAKE", True)],
)
def test_an_order_can_keep_hide_for_an_attack_that_takes_cards(option, attack, hides):
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.say(LUIS, LUIS, "/settings")
    for label in ("Hiding", "Always", option):
        world.press(LUIS, LUIS, label)

    world.press(ANA, ANA, attack)

    assert not isinstance(world.table.game.phase, Defending)
    assert (Did.HID in [event.did for event in world.table.play.log]) == hides


def test_changing_an_order_ends_a_holiday_for_timeouts_but_a_block_does_not():
    world = World().deal_hands(RED, BLUE, pace="live")
    send_on_holiday(world, ANA)

    for allowed in (False, True):
        world.step(person_address(ANA), WritingChanged(allowed))
    assert world.table.player(ANA).absence.is_away

    world.set_preference(ANA, "hide=always")
    assert not world.table.player(ANA).absence.is_away


@pytest.mark.parametrize(("colour", "discarded"), [("r", "b"), ("b", "r")])
def test_the_autopilot_collects_the_colour_that_it_is_given(colour, discarded):
    world = World().deal_hands("rC rH rE bC bH bE HIDE", RED, draws="HIDE")
    world.set_preference(ANA, f"colour={colour}")

    world.set_preference(ANA, "autopilot=everything")

    assert world.table.game.discards[-1].colour == discarded


def test_a_hint_is_given_at_every_step_and_changes_nothing():
    world = World().deal_hands(ATTACKER, DEFENDER, cheater=0)
    for user, label in [(ANA, "Steal"), (LUIS, "Let them look"), (ANA, "🟦C"), (ANA, "🟦C")]:
        before = world.table.game
        assert world.press(user, user, "Hint").action
        assert world.table.game == before
        world.press(user, user, label)


def test_the_table_waits_for_a_discard_only_when_a_cheater_has_just_drawn():
    world = World().deal_hands(RED, "bC bH bE bA bT HIDE HIDE", draws="yC yH HIDE", cheater=0)
    world.set_preference(LUIS, "autopilot=routine")
    world.press(ANA, ANA, "Draw two")
    assert [spec.delay for spec in world.specs if spec.chat_id == CHAT][-1]

    world.press(ANA, ANA, "⭐C")
    world.press(ANA, ANA, "⭐H")

    assert "Tap a card to discard" in world.text(LUIS)
    assert not [spec.delay for spec in world.specs if spec.chat_id == CHAT][-1]


def test_the_list_of_games_gives_deadlines_in_its_readers_zone():
    world = World().deal_hands(RED, BLUE)
    world.set_preference(ANA, "zone=Asia/Tokyo")

    assert "18:00" in world.say(ANA, ANA, "/games")


def test_talk_long_after_the_time_zone_page_changes_no_setting():
    world = World()
    world.say(ANA, ANA, "/zone Tokyo")
    world.say(ANA, ANA, "/zone")
    world.wait(HOUR)

    world.say(ANA, ANA, "Madrid")

    assert world.state(person_address(ANA)).profile.quiet.zone == "Asia/Tokyo"


# Endings


def test_a_rematch_after_end_and_a_migration_keeps_the_pace_and_kills_the_old_buttons():
    world = World().deal_hands(RED, BLUE, pace="turn=2h")
    old = world.button(ANA, "❤️C")
    world.step(GROUP, Migrated(CHAT - 1))
    world.say(OMAR, CHAT - 1, "/end")
    world.press(OMAR, CHAT - 1, "End the game")

    for user in (LUIS, ANA):
        world.press(user, CHAT - 1, "Rematch")
    world.press(ANA, CHAT - 1, "Deal")

    assert (world.table.setup.pace.turn, world.table.host) == (2 * HOUR, LUIS)
    assert world.tap(ANA, ANA, old).kind is NoticeKind.GAME_OVER


def test_the_hand_of_a_player_who_blocked_the_bot_is_not_stored_after_the_game():
    world = World().deal_hands(RED, BLUE)
    world.unwritable.add((LUIS, 0))
    world.step(person_address(LUIS), WritingChanged(allowed=False))

    world.leave(ANA)

    assert not world.open_slots


def test_a_lobby_against_the_computer_closes_when_its_person_is_forgotten():
    world = World()
    world.say(ANA, ANA, "/new")

    forget(world, ANA)

    assert world.keep_for[solo_address(ANA)] == KEEP_NOTHING_FOR


def test_a_rematch_stays_in_its_topic_when_telegram_no_longer_gives_the_message():
    world = World()
    world.say(ANA, CHAT, "/new", topic=5)
    world.wait(4 * DAY)

    for user in (ANA, LUIS):
        world.press(user, CHAT, "Rematch")  # an inaccessible message names no topic

    assert (world.table.place.topic, len(world.table.players)) == (5, 2)


def test_a_result_can_be_drawn_after_a_player_was_forgotten():
    world = World().deal_hands(ONE_SHORT, BLUE, YELLOW)
    forget(world, MARTA)
    world.press(ANA, ANA, "TAKE")

    world.press(ANA, ANA, "❤️R")

    [trophy] = [m.screen.photo.picture for m in world.writes if getattr(m.spec.view, "win", None)]
    assert "Marta" not in trophy.names
    assert draw(trophy)


def test_a_target_who_leaves_a_paused_hide_wait_shows_nothing_and_the_pause_holds():
    world = World().deal_hands(ATTACKER, DEFENDER, YELLOW)
    world.press(ANA, ANA, "TAKE")
    world.press(ANA, ANA, "Luis")
    world.say(ANA, CHAT, "/pause")

    world.step(GROUP, MemberLeft(LUIS))
    world.wait(2 * DAY)
    assert Did.REVEALED not in [event.did for event in world.table.play.log]
    assert world.table.clock is None

    world.say(ANA, CHAT, "/resume")
    assert "Your turn" in world.text(MARTA)
    assert seconds_left(world) == DAY


@pytest.mark.parametrize("how", ["leaves", "is forgotten"])
def test_an_attacker_cannot_win_on_the_way_out(how):
    world = World().deal_hands(ONE_SHORT, BLUE, YELLOW)
    world.press(ANA, ANA, "TAKE")
    world.press(ANA, ANA, "Luis")
    held = world.table.game.hands[1]

    world.leave(ANA) if how == "leaves" else forget(world, ANA)

    game = world.table.game
    assert (game.seats, without(game.hands[1], game.fresh[1])) == ((1, 2), held)
