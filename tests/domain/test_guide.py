"""Streaks, orders, clocks and refusals, as the players' guide describes them."""

import pytest

from engine import Did
from tests.support.positions import BLUE, RED
from tests.support.town import ANA, CHAT, GROUP, HOUR, LUIS, MARTA, Town
from tgbot.domain.addresses import person_address, solo_address
from tgbot.domain.notices import NoticeKind
from tgbot.domain.room import orders
from tgbot.domain.room.lobby import TABLES_PER_GROUP

ONE_SHORT = "rC rH rE rA rT rE yT"


def after_a_win_by_ana():
    town = Town().game(ONE_SHORT, BLUE, draws="rR")
    town.press(ANA, ANA, "Draw")
    assert town.state().streak.holder == ANA
    return town


def play_a_turn(town, user):
    town.press(user, user, "Draw")
    town.press(user, user, town.labels(user)[0])


def run_out(town):
    town.wait(town.table.clock.announced - town.now)


@pytest.mark.parametrize("how", ["/leave", "/end"])
def test_ruling_18_a_game_with_no_winner_changes_no_streak_or_record(how):
    town = after_a_win_by_ana()
    before = town.state()

    town.game(RED, BLUE).say(ANA, CHAT, how)
    if how == "/end":
        town.press(ANA, CHAT, "End the game")

    after = town.state()
    assert (after.tables, after.streak, after.records) == ([], before.streak, before.records)


def test_ruling_18_a_computers_win_ends_a_streak():
    town = after_a_win_by_ana().game(BLUE, ONE_SHORT, draws="yC rR", computers=1)

    play_a_turn(town, ANA)

    assert (town.state().tables, town.state().streak) == ([], None)


@pytest.mark.parametrize("level", ["steady", "sharp"])
def test_computers_play_at_the_level_that_the_lobby_chose(level, monkeypatch):
    asked, strategy = [], getattr(orders, level)
    monkeypatch.setattr(orders, level, lambda view: asked.append(view) or strategy(view))
    town = Town()
    town.say(ANA, ANA, "/new")
    if level == "sharp":
        town.press(ANA, ANA, "sharp")

    town.press(ANA, ANA, "Deal")
    while town.state(solo_address(ANA)).tables[0].game.turn < 4:
        town.press(ANA, ANA, town.labels(ANA)[0])

    assert asked


def test_only_timeouts_in_a_row_lead_to_a_holiday():
    town = Town().game(RED, BLUE)
    while town.table.player(ANA).timeouts < 2:
        run_out(town)

    town.press(ANA, CHAT, "My hand")
    while not town.table.player(LUIS).away:
        run_out(town)

    assert not town.table.player(ANA).away


def test_routine_leaves_the_rest_of_a_turn_to_whoever_has_tapped_in_it():
    town = Town().game(RED, BLUE, draws="yC")
    town.press(ANA, ANA, "Draw")

    town.order(ANA, "autopilot=routine")

    assert Did.DISCARDED not in [event.did for event in town.table.log]


def test_a_live_game_ignores_quiet_hours():
    town = Town().game(RED, BLUE, pace="live")
    town.order(ANA, "hours=8-20")

    town.wait(90)

    assert town.table.game.turn == 2


def test_a_timeout_after_a_draw_is_told_in_the_next_turn():
    town = Town().game(RED, BLUE, draws="yC yH")
    town.press(ANA, ANA, "Draw")
    run_out(town)

    play_a_turn(town, LUIS)

    assert "Your turn" in town.last(ANA)
    assert "You ran out of time" in town.last(ANA)


def test_a_game_alone_says_that_the_autopilot_holds_it_up():
    town = Town()
    town.order(ANA, "autopilot=everything")
    town.say(ANA, ANA, "/new")

    town.press(ANA, ANA, "Deal")

    assert "turn your autopilot off" in town.last(ANA)


def test_a_group_holds_only_so_many_games():
    town = Town()
    for topic in range(TABLES_PER_GROUP + 1):
        town.step(*town.command(ANA, CHAT, "/new", topic=topic + 2))

    assert len(town.state(GROUP).tables) == TABLES_PER_GROUP
    assert "all the games it can hold" in town.last(CHAT)


def test_someone_with_no_seat_is_answered_in_the_language_that_they_chose():
    town = Town().game(RED, BLUE)
    town.order(MARTA, "language=es")

    [answer] = town.step(*town.tap(MARTA, CHAT, town.button(CHAT, "Draw"))).answers

    assert (answer.notice.kind, answer.language) == (NoticeKind.NOT_SEATED, "es")


def test_quiet_hours_can_be_typed_at_any_time_and_leave_eight_to_play_in():
    town = Town()
    town.say(ANA, ANA, "18-10")
    town.wait(HOUR)

    assert "16 hours at most" in town.say(ANA, ANA, "18-10:01")
    assert town.state(person_address(ANA)).profile.quiet.end == 10 * 60


def test_end_in_private_says_which_game_it_is_for():
    assert "no game against the computer" in Town().say(ANA, ANA, "/end")
