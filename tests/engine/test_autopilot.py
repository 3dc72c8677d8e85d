"""What is done for a player whose time has run out."""

import pytest

from engine import Card, Colour, Did
from engine.strategy import autopilot
from tests.support.positions import BLUE, RED, YELLOW, Table, hand

ARMED = "rC rH rE TAKE BUST WILD yT"


def finish_turn(table, colour=None):
    turn = table.game.turn
    while table.game.turn == turn:
        table.play(str(autopilot(table.view, colour)))
    return table


@pytest.mark.parametrize(
    "moves",
    [
        ["draw-two"],
        ["draw-two", "discard yT"],
        ["take-discard"],
        ["steal 1"],
        ["steal 1", "pick bC"],
        ["take TAKE 1"],
        ["bust BUST 1"],
    ],
)
def test_ruling_16_a_turn_is_finished_from_any_step(moves):
    table = finish_turn(Table(ARMED, BLUE, cheater=0).play(*moves))
    assert table.game.current == 1
    assert [len(cards) for cards in table.game.hands] == [7, 7]


@pytest.mark.parametrize("cheater", [None, 0])
def test_ruling_16_no_action_card_is_spent(cheater):
    table = finish_turn(Table(ARMED, BLUE, draws="pC yC", cheater=cheater, shown=[1]))
    assert {Card.TAKE, Card.BUST, Card.WILD} <= set(table.game.hands[0])


def test_ruling_16_the_weakest_action_card_goes_before_a_needed_letter():
    table = finish_turn(Table("rC rH rE rA SHOW TAKE WILD", BLUE, draws="rT"))
    assert table.game.hands[0] == hand("rC rH rE rA rT TAKE WILD")


def test_ruling_15_an_unanswered_attack_is_allowed():
    table = Table(RED, "bC bH bE bA bT HIDE WILD", cheater=0).play("steal 1")
    assert str(autopilot(table.view)) == "allow"


def test_it_takes_a_needed_letter_from_the_discards():
    table = finish_turn(Table(RED, BLUE, discards="rR", cheater=0))
    assert Card.RED_R in table.game.hands[0]


def test_it_picks_a_needed_letter_from_a_shown_hand():
    table = finish_turn(Table(RED, BLUE, cheater=0).play("steal 1"))
    assert table.seen(Did.TOOK)[0].cards == (Card.RED_R,)


@pytest.mark.parametrize(("colour", "dropped"), [(Colour.RED, "b"), (Colour.BLUE, "r")])
def test_the_chosen_colour_settles_a_tie(colour, dropped):
    table = finish_turn(Table("rC rH rE rA bC bH bE", YELLOW, draws="bA"), colour)
    assert table.game.discards[-1].colour == dropped
