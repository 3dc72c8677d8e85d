"""Ruling 17, in every phase."""

import pytest

from engine import Card, Colour, Did, Event, IllegalAction, leave
from engine.phases import Choosing, Over
from tests.engine.tables import BLUE, RED, YELLOW, Table, hand

ARMED = "rC rH rE rA yT TAKE BUST"
GUARDED = "bC bH bE bA yR rR HIDE"

# Seat 0 is the Cheater, and seat 1 is the target.
ATTACKS_UNDER_WAY = {
    "defending": ["take TAKE 1"],
    "picking for TAKE": ["take TAKE 1", "allow"],
    "picking for a steal": ["steal 1", "allow"],
    "discarding after a steal": ["steal 1", "allow", "pick rR"],
    "busting": ["bust BUST 1", "allow"],
}
during_an_attack = pytest.mark.parametrize(
    "moves", ATTACKS_UNDER_WAY.values(), ids=ATTACKS_UNDER_WAY
)


def test_ruling_17_the_leavers_cards_are_shuffled_into_the_draw_pile():
    table = Table(RED, BLUE, YELLOW, shown=[1])
    stacked = table.game.draw_pile + hand(BLUE)
    table.leave(1)
    assert table.game.draw_pile != stacked
    assert sorted(table.game.draw_pile) == sorted(stacked)
    assert table.game.hands[1] == table.game.known[1] == ()
    assert table.events == (Event(Did.LEFT, 1),)


def test_ruling_17_the_leavers_marker_returns_to_the_centre():
    assert Table(RED, BLUE, YELLOW, cheater=1).leave(1).game.cheater is None


def test_an_empty_seat_is_no_target_and_has_no_turn():
    table = Table(RED, BLUE, YELLOW, cheater=0).leave(1)
    assert table.offered == ["draw-two", "take-discard", "steal 2"]
    assert table.play("take-discard", "discard pE").game.phase == Choosing(2)


def test_leaving_before_choosing_passes_the_turn():
    table = Table(RED, BLUE, YELLOW).leave(0)
    assert table.game.phase == Choosing(1)
    assert not table.seen(Did.DREW)


def test_leaving_after_a_draw_discards_first():
    table = Table(RED, BLUE, YELLOW, cheater=0).play("draw-two").leave(0)
    assert len(table.seen(Did.DISCARDED)) == 2
    assert table.game.phase == Choosing(1)


@during_an_attack
@pytest.mark.parametrize(("leaver", "next_seat"), [(0, 1), (1, 2)], ids=["attacker", "target"])
def test_ruling_17_an_attack_is_finished_before_either_party_leaves(moves, leaver, next_seat):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0).play(*moves).leave(leaver)
    assert table.seen(Did.TOOK) or table.seen(Did.BUSTED)
    assert not table.seen(Did.HID)
    assert table.game.phase == Choosing(next_seat)


@during_an_attack
def test_a_bystander_leaves_an_attack_as_it_stands(moves):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0).play(*moves)
    before = table.game
    table.leave(2)
    assert (table.game.phase, table.game.hands[:2]) == (before.phase, before.hands[:2])


def test_a_target_cannot_leave_with_the_card_that_wins():
    table = Table("rC rH rE rE rA rT TAKE", GUARDED, YELLOW).play("take TAKE 1").leave(1)
    assert table.game.phase == Over(0, Colour.RED)
    assert Card.RED_R in table.game.hands[0]


def test_the_last_player_left_has_spelt_nothing():
    table = Table(RED, BLUE).leave(0)
    assert table.game.phase == Over(1, colour=None)
    assert not table.seen(Did.WON)


def test_nobody_leaves_twice():
    with pytest.raises(IllegalAction):
        leave(Table(RED, BLUE, YELLOW).leave(1).game, 1)


def test_nobody_leaves_a_finished_game():
    with pytest.raises(IllegalAction):
        leave(Table(RED, BLUE).leave(0).game, 1)
