import pytest

from engine import Card, Did, Event, IllegalAction, apply
from engine.phases import Choosing, Discarding, Picking
from tests.support.positions import BLUE, RED, YELLOW, Table, action, cards, hand

WITH_TAKE = "rC rH rE rA yT pT TAKE"


def test_a_plain_turn_draws_one_and_discards_one():
    table = Table(RED, BLUE, draws="rT")
    assert table.offered == ["draw"]
    table.play("draw", "discard yT")
    assert table.game.hands[0] == hand("rC rH rE rA rT pT bT")
    assert table.game.discards == cards("pE yT")


def test_play_passes_left_and_every_turn_starts_with_a_roll():
    table = Table(RED, BLUE, YELLOW, draws="SHOW SHOW SHOW")
    table.play(*["draw", "discard SHOW"] * 3)
    assert [(roll.seat, len(roll.numbers)) for roll in table.seen(Did.ROLLED)] == [
        (1, 2),
        (2, 2),
        (0, 2),
    ]
    assert table.game.turn == 4


def test_nobody_moves_out_of_turn():
    with pytest.raises(IllegalAction):
        apply(Table(RED, BLUE).game, 1, action("draw"))


def test_doubles_take_the_marker_from_the_centre():
    table = Table(RED, BLUE).play("draw", "discard yT", doubles=True)
    assert table.game.cheater == 1
    assert table.events[-1] == Event(Did.BECAME_CHEATER, 1, None)


def test_doubles_take_the_marker_from_its_holder():
    table = Table(RED, BLUE, YELLOW, cheater=2).play("draw", "discard yT", doubles=True)
    assert table.game.cheater == 1
    assert table.events[-1] == Event(Did.BECAME_CHEATER, 1, 2)


def test_ruling_2_the_powers_come_with_the_doubles():
    table = Table(RED, BLUE).play("draw", "discard yT", doubles=True)
    assert table.offered == ["draw-two", "take-discard", "steal 0"]


def test_the_cheater_keeps_the_marker_without_doubles():
    table = Table(RED, BLUE, cheater=1).play("draw", "discard yT")
    assert (table.game.cheater, table.game.phase) == (1, Choosing(1))


def test_a_cheater_who_rolls_doubles_loses_the_turn_and_the_marker():
    table = Table(RED, BLUE, YELLOW, cheater=1).play("draw", "discard yT", doubles=True)
    assert (table.game.cheater, table.game.phase) == (None, Choosing(2))
    assert table.seen(Did.LOST_MARKER) == [Event(Did.LOST_MARKER, 1)]
    assert table.game.hands[1] == hand(BLUE)


def test_the_first_power_draws_two_and_discards_two():
    table = Table(RED, BLUE, cheater=0, draws="rT rR").play("draw-two", "discard yT")
    assert table.game.phase == Discarding(0)
    table.play("discard pT")
    assert table.game.hands[0] == hand("rC rH rE rA rT rR bT")
    assert table.game.phase == Choosing(1)


def test_the_second_power_swaps_a_card_for_the_top_discard():
    table = Table(RED, BLUE, cheater=0, discards="pE rT").play("take-discard", "discard yT")
    assert table.game.hands[0] == hand("rC rH rE rA rT pT bT")
    assert table.game.discards == cards("pE yT")


def test_a_steal_shows_the_hand_to_everyone():
    table = Table(RED, BLUE, YELLOW, cheater=0).play("steal 1")
    assert table.events[-1] == Event(Did.REVEALED, 1, cards=hand(BLUE))
    assert isinstance(table.game.phase, Picking)


def test_the_cheater_may_keep_a_stolen_card_and_the_victim_draws_last():
    table = Table(RED, BLUE, cheater=0, draws="yE").play("steal 1", "pick rR")
    assert len(table.game.hands[1]) == 6
    table.play("discard yT")
    assert table.game.hands == (hand("rC rH rE rA rR pT bT"), hand("bC bH bE bA yR pR yE"))


def test_the_cheater_may_discard_a_stolen_card():
    table = Table(RED, BLUE, cheater=0).play("steal 1", "pick bC", "discard bC")
    assert table.game.hands[0] == hand(RED)
    assert table.game.discards[-1] is Card.BLUE_C


def test_ruling_3_the_cheater_may_play_a_card_but_not_the_plain_draw():
    table = Table(WITH_TAKE, BLUE, cheater=0)
    assert table.offered == ["draw-two", "take-discard", "steal 1", "take TAKE 1"]
    assert table.play("take TAKE 1", "pick rR").game.phase == Choosing(1)


def test_ruling_6_an_action_card_taken_from_the_discards_is_playable_next_turn():
    table = Table(RED, BLUE, cheater=0, discards="BUST").play("take-discard")
    assert all(move.startswith("discard") for move in table.offered)
    table.play("discard yT", "draw", "discard yR")
    assert "bust BUST 1" in table.offered


def test_ruling_6_an_empty_discard_pile_is_not_offered():
    assert Table(RED, BLUE, cheater=0, discards="").offered == ["draw-two", "steal 1"]


def test_ruling_7_the_card_just_drawn_may_be_discarded():
    table = Table(RED, BLUE, draws="yE").play("draw", "discard yE")
    assert table.game.hands[0] == hand(RED)


def test_ruling_7_a_discarded_action_card_has_no_effect():
    table = Table(WITH_TAKE, BLUE).play("draw", "discard TAKE")
    assert [event.did for event in table.events] == [Did.DREW, Did.DISCARDED, Did.ROLLED]


def test_ruling_10_an_empty_pile_waits_until_a_card_must_be_drawn():
    table = Table(RED, BLUE, to_draw=1).play("draw", "discard yT")
    assert table.game.draw_pile == ()
    assert not table.seen(Did.RESHUFFLED)


def test_ruling_10_the_discards_are_shuffled_all_but_the_top_one():
    table = Table(RED, BLUE, to_draw=0)
    buried = table.game.discards[:-1]
    table.play("draw")
    shuffled = table.game.draw_pile + table.game.fresh[0]
    assert table.game.discards == cards("pE")
    assert shuffled != buried
    assert sorted(shuffled) == sorted(buried)


def test_ruling_10_a_reshuffle_can_fall_in_the_middle_of_an_action():
    table = Table(RED, BLUE, cheater=0, draws="BUST", to_draw=1).play("draw-two")
    assert len(table.seen(Did.RESHUFFLED)) == 1
    assert len(table.game.hands[0]) == 9
    assert table.game.fresh[0][0] is Card.BUST
