import pytest

from engine import Colour
from engine.strategy import routine
from tests.support.positions import BLUE, RED, YELLOW, Table

SIX_RED = "rC rH rE rE rA rT"
NOTHING_RED = "bC bH bE yC yH pC pH"
SIX_BLUE = "bC bH bE bE bA bT yR"


def choice(table, colour=None):
    move = routine(table.view, colour)
    return move and str(move)


def discard(hand, drawn, colour=None):
    return choice(Table(hand, YELLOW, draws=drawn).play("draw"), colour)


@pytest.mark.parametrize("seventh", ["bT", "HIDE", "BUST", "WILD"])
def test_it_draws_while_no_card_has_a_good_use(seventh):
    assert choice(Table(f"rC rH rE rA yT pT {seventh}", BLUE, YELLOW, NOTHING_RED)) == "draw"


def test_the_cheater_takes_a_needed_discard():
    assert choice(Table(RED, BLUE, YELLOW, discards="rR", cheater=0)) == "take-discard"


def test_the_cheater_draws_two_when_no_steal_stands_out():
    table = Table(RED, NOTHING_RED, YELLOW, cheater=0, shown=[1, 2])
    assert choice(table) == "draw-two"


def test_it_wins_from_the_discards_without_asking():
    table = Table(f"{SIX_RED} yT", BLUE, discards="rR", cheater=0, shown=[1])
    assert choice(table) == "take-discard"


@pytest.mark.parametrize(("seventh", "cheater"), [("TAKE", None), ("WILD", None), ("bT", 0)])
def test_it_wakes_a_player_who_could_take_a_letter_they_have_seen(seventh, cheater):
    table = Table(f"rC rH rE rA yT pT {seventh}", YELLOW, BLUE, cheater=cheater, shown=[2])
    assert choice(table) is None


@pytest.mark.parametrize(("seventh", "cheater"), [("TAKE", None), ("BUST", None), ("bR", 0)])
def test_it_wakes_a_player_who_could_stop_a_win(seventh, cheater):
    table = Table(f"rC rH rE rA yT pT {seventh}", YELLOW, SIX_BLUE, cheater=cheater, shown=[2])
    assert choice(table) is None


def test_it_wakes_nobody_who_could_only_watch():
    assert choice(Table("rC rH rE rA yT pT HIDE", SIX_BLUE, shown=[1])) == "draw"


@pytest.mark.parametrize(("shown", "unknown"), [(1, 2), (2, 1)])
def test_it_plays_show_for_its_draw_against_the_hand_it_knows_least(shown, unknown):
    table = Table("rC rH rE rA yT pT SHOW", SIX_BLUE, YELLOW, shown=[shown])
    assert choice(table) == f"show SHOW {unknown}"


def test_it_wakes_the_cheater_for_a_steal_that_is_clearly_better_than_drawing():
    assert choice(Table(RED, "bC bH bE bA bT yR pR", cheater=0, shown=[1])) is None


def test_it_discards_a_repeated_letter_but_not_the_second_e():
    assert discard("rC rH rE rE rA bT bR", "rC") == "discard rC"


def test_it_parts_with_show_to_keep_a_letter():
    assert discard("rC rH rE rE rA HIDE SHOW", "rT") == "discard SHOW"


def test_it_asks_which_of_the_better_action_cards_to_give_up():
    assert discard("rC rH rE rE rA HIDE WILD", "rT") is None


def test_it_asks_which_of_two_long_colours_to_give_up():
    assert discard("rC rH rE rA bC bH bE", "bA") is None


def test_with_tied_colours_it_keeps_the_word_that_is_shown():
    # Both red Ts and Rs are buried, so the odds alone would give up red.
    table = Table("rC rH rE bC bH bE HIDE", YELLOW, draws="TAKE", discards="rT rT rR rR")
    assert choice(table.play("draw")).startswith("discard b")


def test_it_collects_the_chosen_colour_until_another_is_two_letters_ahead():
    assert discard("rC rH rE bC bH HIDE HIDE", "HIDE", Colour.BLUE).startswith("discard r")
    assert discard("rC rH rE bC bH HIDE HIDE", "rA", Colour.BLUE).startswith("discard b")


@pytest.mark.parametrize("moves", [["steal 1"], ["steal 1", "allow"], ["bust BUST 1", "allow"]])
def test_it_leaves_every_step_of_an_attack_to_the_players(moves):
    table = Table("rC rH rE rA yT pT BUST", "bC bH bE bA yR pR HIDE", cheater=0)
    assert choice(table.play(*moves)) is None
