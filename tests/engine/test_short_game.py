"""Ruling 20: the word is CHEAT, and all else stays."""

import pytest

from engine import Colour, Did, Variant, new_game, view
from engine.cards import best_colour, missing, progress
from engine.orders import HideOrder, defend
from engine.phases import Discarding, Over
from engine.strategy import autopilot, hint, routine, sharp, steady
from tests.support.positions import BLUE, RED, YELLOW, Table, cards, hand, steps

SHORT = Variant.SHORT
RED_WINS = Over(0, Colour.RED)


def short(*hands, **rest):
    return Table(*hands, variant=SHORT, **rest)


def test_an_r_and_a_second_e_count_for_nothing():
    held = hand("rE rE rR rC bC bH bA")
    assert (progress(held, Colour.RED), progress(held, Colour.RED, SHORT)) == (4, 2)
    assert (best_colour(held), best_colour(held, SHORT)) == (Colour.RED, Colour.BLUE)
    assert missing(held, Colour.RED, SHORT) == cards("rH rA rT")


def test_a_seed_deals_the_same_cards_in_either_variant():
    standard, _ = new_game(4, "same")
    game, _ = new_game(4, "same", SHORT)
    assert (game.hands, game.draw_pile) == (standard.hands, standard.draw_pile)
    assert (view(standard).variant, view(game).variant) == (Variant.STANDARD, SHORT)


def test_five_letters_win_only_the_short_game():
    assert Table(RED, BLUE, draws="rT").play("draw").game.phase == Discarding(0)
    table = short(RED, BLUE, draws="rT").play("draw")
    assert table.game.phase == RED_WINS
    assert table.seen(Did.WON)[0].cards == cards("rC rH rE rA rT")


@pytest.mark.parametrize(("move", "cheater", "extra"), [("draw", None, 1), ("draw-two", 0, 2)])
def test_the_winner_discards_down_to_seven_and_shows_only_the_word(move, cheater, extra):
    table = short(RED, BLUE, cheater=cheater, draws="SHOW rT" if extra == 2 else "rT").play(move)
    assert (len(table.game.hands[0]), len(table.seen(Did.DISCARDED))) == (7, extra)
    assert table.game.known[0] == cards("rC rH rE rA rT")


def test_a_word_that_arrives_partway_through_a_refill_wins_with_seven_cards():
    table = short("rC rH rE rA yT pT BUST", BLUE, draws="yC bT yH yA")
    table.play("bust BUST 1", die=3).play("pick yR", "pick pR", "pick rR")
    assert table.game.phase == Over(1, Colour.BLUE)
    assert table.game.hands[1] == hand("bC bH bE bA bT yH yA")


def test_a_word_can_be_dealt():
    deals = (new_game(8, str(seed), SHORT) for seed in range(2000))
    game, events = next(deal for deal in deals if deal[0].is_over)
    assert (game.turn, events[-1].did) == (0, Did.WON)
    assert {len(held) for held in game.hands} == {7}


@pytest.mark.parametrize("strategy", [autopilot, steady, sharp, routine, lambda v: hint(v).action])
@pytest.mark.parametrize("useless", ["rR", "rE"])
def test_every_strategy_discards_a_letter_that_the_short_word_lacks(strategy, useless):
    table = short("rC rH rE bC bH pC pH", YELLOW, draws=useless).play("draw")
    assert str(strategy(table.view)) == f"discard {useless}"


@pytest.mark.parametrize("strategy", [autopilot, steady, sharp, routine])
def test_every_strategy_wins_from_the_discards(strategy):
    assert str(strategy(short(RED, BLUE, cheater=0, discards="rT").view)) == "take-discard"


@pytest.mark.parametrize(("variant", "verb"), [(Variant.STANDARD, "draw-two"), (SHORT, "steal")])
def test_the_autopilot_steals_when_two_letters_short(variant, verb):
    table = Table("rC rH rE yT pT bT bR", YELLOW, cheater=0, variant=variant)
    assert autopilot(table.view).verb == verb


@pytest.mark.parametrize(("variant", "verb"), [(Variant.STANDARD, "allow"), (SHORT, "hide")])
def test_three_letters_are_worth_hiding_only_in_the_short_game(variant, verb):
    seen = Table(RED, "bC bH bE yR pR rR HIDE", cheater=0, variant=variant).play("steal 1").view
    assert defend(seen, HideOrder.WHEN_CLOSE, spend_wild=False).verb == verb
    assert sharp(seen).verb == verb


def test_routine_wakes_a_player_who_could_stop_a_short_win():
    assert routine(short("rC rH rE yT pT bR BUST", YELLOW, BLUE, shown=[2]).view) is None


@pytest.mark.parametrize("strategy", [autopilot, steady, sharp])
@pytest.mark.parametrize("players", [2, 4, 8])
def test_every_strategy_finishes_a_short_game(strategy, players):
    *_, end = steps(new_game(players, "short", SHORT)[0], strategy)
    assert missing(end.hands[end.phase.seat], end.phase.colour, SHORT) == ()
