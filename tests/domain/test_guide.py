"""Streaks, orders, clocks and refusals, as the players' guide describes them."""

import pytest
from msgspec.structs import replace

from engine import Did
from tests.support.keyboards import buttons
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER
from tests.support.world import ANA, CHAT, GROUP, LUIS, MARTA, World
from tgbot.domain.addresses import person_address, solo_address
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.documents import Record, record_name
from tgbot.domain.facts import DocumentOf
from tgbot.domain.notices import NoticeKind
from tgbot.domain.room.opening import TABLES_PER_GROUP
from tgbot.domain.table import orders

ONE_SHORT = "rC rH rE rA rT rE yT"


def record(world, user):
    return world.look_up(DocumentOf(GROUP, record_name(user), Record))


def after_a_win_by_ana():
    world = World().deal_hands(ONE_SHORT, BLUE, draws="rR")  # the card is drawn for her
    assert record(world, ANA).streak.holder == ANA
    return world


def make_a_move(world, user):
    world.tap(user, user, buttons(world.screen(user), CallbackKind.MOVE)[0])


def run_out(world):
    world.wait(world.table.clock.announced - world.now)


@pytest.mark.parametrize("how", ["/leave", "/end"])
def test_ruling_18_a_game_with_no_winner_changes_no_streak_or_record(how):
    world = after_a_win_by_ana()
    before = record(world, ANA)

    world.deal_hands(RED, BLUE)
    if how == "/end":
        world.say(ANA, CHAT, how)
        world.press(ANA, CHAT, "End the game")
    else:
        world.leave(LUIS)

    assert not world.state().tables
    assert replace(record(world, ANA), replays=before.replays) == before


def test_ruling_18_a_computers_win_ends_a_streak():
    world = after_a_win_by_ana().deal_hands(BLUE, ONE_SHORT, draws="yC rR", computers=1)

    make_a_move(world, ANA)

    assert (world.state().tables, record(world, ANA).streak) == ([], None)


@pytest.mark.parametrize("level", ["steady", "sharp"])
def test_computers_play_at_the_level_that_the_lobby_chose(level, monkeypatch):
    asked, strategy = [], getattr(orders, level)
    monkeypatch.setattr(orders, level, lambda view: asked.append(view) or strategy(view))
    world = World()
    world.say(ANA, ANA, "/new")
    if level == "sharp":
        world.press(ANA, ANA, "sharp")

    world.press(ANA, ANA, "Deal")
    while world.state(solo_address(ANA)).tables[0].game.turn < 4:
        make_a_move(world, ANA)
        world.wait(5)

    assert asked


def test_only_timeouts_in_a_row_lead_to_a_holiday():
    world = World().deal_hands(RED, BLUE, pace="turn=2h")
    while world.table.player(ANA).absence.timeouts < 2:
        run_out(world)

    world.press(ANA, CHAT, "My hand")
    while not world.table.player(LUIS).absence.is_away:
        run_out(world)

    assert not world.table.player(ANA).absence.is_away


def test_routine_leaves_the_rest_of_a_turn_to_whoever_has_tapped_in_it():
    world = World().deal_hands(ATTACKER, BLUE, draws="yC")
    world.press(ANA, ANA, "Draw")

    world.set_preference(ANA, "autopilot=routine")

    assert Did.DISCARDED not in [event.did for event in world.table.play.log]


def test_a_live_game_ignores_quiet_hours():
    world = World().deal_hands(RED, BLUE, pace="live")
    world.set_preference(ANA, "hours=8-20")

    world.wait(90)

    assert world.table.game.turn == 2


def test_a_timeout_after_a_draw_is_told_in_the_next_turn():
    world = World().deal_hands(ATTACKER, BLUE, draws="yC yH")
    world.press(ANA, ANA, "Draw")
    run_out(world)

    make_a_move(world, LUIS)

    assert "Your turn" in world.text(ANA)
    assert "You ran out of time" in world.text(ANA)


def test_a_game_alone_says_that_the_autopilot_holds_it_up():
    world = World()
    world.set_preference(ANA, "autopilot=everything")
    world.say(ANA, ANA, "/new")

    world.press(ANA, ANA, "Deal")

    assert "turn your autopilot off" in world.text(ANA)


def test_a_group_holds_only_so_many_games():
    world = World()
    world.admins |= {ANA}
    for topic in range(TABLES_PER_GROUP + 1):
        world.say(ANA, CHAT, "/new", topic=topic + 2)

    assert len(world.state(GROUP).tables) == TABLES_PER_GROUP
    assert "all the games it can hold" in world.text(CHAT)


def test_someone_with_no_seat_is_answered_in_the_language_that_they_chose():
    world = World().deal_hands(RED, BLUE)
    world.set_preference(MARTA, "language=es")

    [answer] = world.step(*world.tap_input(MARTA, CHAT, world.button(CHAT, "My hand"))).answers

    assert (answer.notice.kind, answer.language) == (NoticeKind.NOT_SEATED, "es")


def test_quiet_hours_leave_eight_to_play_in():
    world = World()
    world.say(ANA, ANA, "/quiet 18-10")

    assert "16 hours at most" in world.say(ANA, ANA, "/quiet 18-10:01")
    assert world.state(person_address(ANA)).profile.quiet.end == 10 * 60


def test_end_in_private_says_which_game_it_is_for():
    world = World()
    world.say(ANA, ANA, "/end")
    assert world.view(ANA).kind is NoticeKind.NO_PRIVATE_GAME
