from dataclasses import replace

import pytest

from engine import Card, check, view
from tests.support.positions import BLUE, RED, Table, cards, hand


def offered_to_the_room(table):
    return [str(move) for move in view(table.game).actions]


def test_a_seat_sees_its_own_hand_and_what_it_has_just_drawn():
    game = Table(RED, BLUE, draws="rT").play("draw").game
    assert (view(game, 0).hand, view(game, 0).fresh) == (hand(f"{RED} rT"), cards("rT"))
    assert (view(game, 1).hand, view(game, 1).fresh) == (hand(BLUE), ())
    assert (view(game).hand, view(game).fresh) == ((), ())


def test_the_room_is_offered_the_powers_but_no_action_card():
    table = Table("rC rH rE rA yT TAKE WILD", BLUE, cheater=0)
    assert offered_to_the_room(table) == ["draw-two", "take-discard", "steal 1"]


def test_the_room_is_offered_no_discard():
    assert offered_to_the_room(Table(RED, BLUE).play("draw")) == []


def test_the_room_is_not_told_which_defence_is_held():
    table = Table(RED, "bC bH bE bA yR pR WILD", cheater=0).play("steal 1")
    assert offered_to_the_room(table) == ["hide", "allow"]


def test_the_room_is_offered_the_cards_of_a_shown_hand():
    table = Table(RED, BLUE, cheater=0).play("steal 1")
    assert offered_to_the_room(table) == [f"pick {card}" for card in hand(BLUE)]


def test_shown_and_taken_cards_stay_known_until_they_are_discarded():
    table = Table(RED, BLUE, cheater=0).play("steal 1", "pick rR", "discard yT")
    assert view(table.game).known == (cards("rR"), hand("bC bH bE bA yR pR"))
    table.play("draw", "discard yR")
    assert view(table.game).known[1] == hand("bC bH bE bA pR")


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"discards": ()}, "the deck's 70"),
        ({"cheater": 5}, "has left"),
        ({"known": ((Card.WILD,), ())}, "known to hold"),
        ({"hands": (hand(f"{RED} pE"), hand(BLUE)), "discards": ()}, "8 cards"),
    ],
)
def test_check_refuses_a_game_that_the_rules_cannot_reach(change, complaint):
    with pytest.raises(ValueError, match=complaint):
        check(replace(Table(RED, BLUE).game, **change))
