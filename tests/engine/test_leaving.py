"""Ruling 17, in every phase."""

import pytest

from engine import Card, Colour, Did, Event, IllegalAction, leave
from engine.cards import in_order, without
from engine.phases import Choosing, Over
from tests.support.positions import BLUE, RED, YELLOW, Table, cards, hand

ARMED = "rC rH rE rA TAKE SHOW BUST"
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


def settled(table, leaver):
    """What happens between a player's leaving and the next roll."""
    start = len(table.events)
    left, *events = table.leave(leaver).events[start:]
    assert left == Event(Did.LEFT, leaver)
    return [event for event in events if event.did is not Did.ROLLED]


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


@pytest.mark.parametrize("moves", [["draw-two"], ["draw-two", "discard yT"], ["take-discard"]])
def test_leaving_in_the_middle_of_a_discard_returns_the_whole_hand(moves):
    table = Table(RED, BLUE, YELLOW, cheater=0).play(*moves)
    before = table.game
    assert settled(table, 0) == []
    assert sorted(table.game.draw_pile) == sorted(before.draw_pile + before.hands[0])
    assert (table.game.phase, table.game.cheater) == (Choosing(1), None)


@pytest.mark.parametrize("attack", ["steal 1", "take TAKE 1", "show SHOW 1", "bust BUST 1"])
def test_an_attack_lapses_if_the_attacker_leaves_before_the_answer(attack):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0).play(attack)
    assert settled(table, 0) == []
    assert (table.game.hands[1], table.game.known[1]) == (hand(GUARDED), ())
    assert table.game.phase == Choosing(1)


@pytest.mark.parametrize("players", [2, 3])
def test_an_attacker_who_leaves_does_not_win_by_the_targets_card(players):
    hands = ["rC rH rE rE rA rT TAKE", GUARDED, YELLOW][:players]
    for moves in (["take TAKE 1"], ["take TAKE 1", "allow"], ["steal 1"], ["steal 1", "allow"]):
        table = Table(*hands, cheater=0).play(*moves)
        assert settled(table, 0) == []
        assert table.game.phase == (Over(1, None) if players == 2 else Choosing(1))


@pytest.mark.parametrize(
    ("moves", "lost"),
    [
        (["take TAKE 1", "allow"], ""),
        (["steal 1", "allow"], ""),
        (["steal 1", "allow", "pick rR"], "rR"),
        (["bust BUST 1", "allow"], ""),
        (["bust BUST 1", "allow", "pick bC", "pick bH"], "bC bH"),
    ],
)
def test_a_shown_target_loses_no_more_to_an_attacker_who_leaves(moves, lost):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0, draws="pT pR")
    table.play(*moves[:2], die=6 if "BUST" in moves[0] else None)
    for move in moves[2:]:
        table.play(move)
    drawn = cards("pT pR")[: len(cards(lost))]
    assert settled(table, 0) == ([Event(Did.DREW, 1, numbers=(len(drawn),))] if lost else [])
    assert table.game.hands[1] == in_order(without(hand(GUARDED), cards(lost)) + drawn)
    assert table.game.phase == Choosing(1)


def test_the_target_can_win_by_that_refill():
    table = Table(ARMED, "bC bH bE bE bA bT yR", YELLOW, cheater=0, draws="bR")
    table.play("steal 1", "pick yR").leave(0)
    assert table.game.phase == Over(1, Colour.BLUE)
    assert (table.game.seats, table.game.hands[0]) == ((1, 2), ())
    assert table.events[-1].did is Did.WON


@pytest.mark.parametrize("attack", ["steal 1", "take TAKE 1", "show SHOW 1", "bust BUST 1"])
def test_an_attack_counts_as_blocked_if_the_target_leaves_before_answering(attack):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0, draws="pT").play(attack)
    kept = table.game.hands[0]
    drawn = () if attack == "steal 1" else cards("pT")
    assert settled(table, 1) == [Event(Did.DREW, 0, numbers=(1,))] * len(drawn)
    assert table.game.hands[0] == in_order(kept + drawn)
    assert (table.game.phase, table.game.cheater) == (Choosing(2), 0)


@pytest.mark.parametrize(
    ("moves", "first"),
    [
        (["take TAKE 1", "allow"], Did.TOOK),
        (["steal 1", "allow"], Did.TOOK),
        (["steal 1", "allow", "pick rR"], Did.DISCARDED),
        (["bust BUST 1", "allow"], Did.BUSTED),
    ],
)
def test_the_autopilot_finishes_the_attack_if_a_shown_target_leaves(moves, first):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0).play(*moves)
    events = settled(table, 1)
    assert events[0].did is first
    assert {event.seat for event in events} == {0}
    assert (table.game.phase, table.game.turn) == (Choosing(2), 2)


def test_a_target_who_leaves_does_not_win_by_a_refill():
    table = Table(ARMED, "bC bH bE bE bA bT rR", YELLOW, draws="bR").play("take TAKE 1")
    assert settled(table, 1) == [Event(Did.TOOK, 0, 1, (Card.RED_R,))]
    assert table.game.phase == Choosing(2)


@during_an_attack
@pytest.mark.parametrize("leaver", [0, 1])
def test_nobody_rolls_once_a_party_to_an_attack_leaves_a_game_of_two(moves, leaver):
    table = Table(ARMED, GUARDED, cheater=0).play(*moves).leave(leaver)
    assert table.game.phase == Over(1 - leaver, colour=None)
    assert not table.seen(Did.ROLLED)


@during_an_attack
def test_a_bystander_leaves_an_attack_as_it_stands(moves):
    table = Table(ARMED, GUARDED, YELLOW, cheater=0).play(*moves)
    before = table.game
    table.leave(2)
    assert (table.game.phase, table.game.hands[:2]) == (before.phase, before.hands[:2])


def test_a_target_cannot_leave_with_the_card_that_wins():
    table = Table("rC rH rE rE rA rT TAKE", GUARDED, YELLOW)
    table.play("take TAKE 1", "allow").leave(1)
    assert (table.game.seats, table.game.hands[1]) == ((0, 2), ())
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
