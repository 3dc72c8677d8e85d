import pytest

from engine.orders import HideOrder, defend
from tests.support.positions import RED, Table

FOUR_LETTERS = "bC bH bE bA yR pR"
FIVE_LETTERS = "bC bH bE bA bR pR"


def answer(order, hand, spend_wild=False):
    table = Table(RED, hand, cheater=0).play("steal 1")
    move = defend(table.view, order, spend_wild=spend_wild)
    return move and str(move)


def test_ask_leaves_the_answer_to_the_player():
    assert answer(HideOrder.ASK, f"{FIVE_LETTERS} HIDE") is None


def test_always_hides_even_a_poor_hand():
    assert answer(HideOrder.ALWAYS, f"{FOUR_LETTERS} HIDE") == "hide HIDE"


def test_never_shows_even_a_good_hand():
    assert answer(HideOrder.NEVER, f"{FIVE_LETTERS} HIDE", spend_wild=True) == "allow"


def test_when_close_hides_from_five_letters():
    assert answer(HideOrder.WHEN_CLOSE, f"{FOUR_LETTERS} HIDE") == "allow"
    assert answer(HideOrder.WHEN_CLOSE, f"{FIVE_LETTERS} HIDE") == "hide HIDE"


@pytest.mark.parametrize("order", [HideOrder.ALWAYS, HideOrder.WHEN_CLOSE])
def test_wild_is_spent_only_with_permission(order):
    assert answer(order, f"{FIVE_LETTERS} WILD") == "allow"
    assert answer(order, f"{FIVE_LETTERS} WILD", spend_wild=True) == "hide WILD"


def test_hide_is_spent_before_wild():
    assert answer(HideOrder.ALWAYS, "bC bH bE bA bR HIDE WILD", spend_wild=True) == "hide HIDE"
