import pytest

from engine import Card, Did, Event, Verb
from engine.phases import Busting, Choosing, Defending
from tests.support.positions import BLUE, RED, YELLOW, Table, cards, hand

CARD_ATTACKS = ["take TAKE 1", "show SHOW 1", "bust BUST 1"]
ARMED = "rC rH rE rA TAKE SHOW BUST"


def red_with(card):
    return f"rC rH rE rA yT pT {card}"


def blue_with(card):
    return f"bC bH bE bA yR pR {card}"


def test_a_card_may_be_played_against_any_opponent_the_cheater_included():
    table = Table(red_with("TAKE"), BLUE, YELLOW, cheater=2)
    assert table.offered == ["draw", "take TAKE 1", "take TAKE 2"]


def test_a_card_cannot_be_played_in_the_turn_it_is_drawn():
    table = Table(RED, BLUE, draws="TAKE").play("draw")
    assert {move.verb for move in table.view.actions} == {Verb.DISCARD}


def test_ruling_1_a_card_is_played_instead_of_the_draw():
    table = Table(red_with("TAKE"), BLUE).play("take TAKE 1", "pick rR")
    assert [draw.seat for draw in table.seen(Did.DREW)] == [1]
    assert table.game.phase == Choosing(1)


@pytest.mark.parametrize("card", ["TAKE", "WILD"])
def test_take_shows_the_hand_takes_one_card_and_the_target_draws(card):
    table = Table(red_with(card), BLUE, draws="yE").play(f"take {card} 1", "pick rR")
    assert table.seen(Did.REVEALED) == [Event(Did.REVEALED, 1, cards=hand(BLUE))]
    assert table.game.hands == (hand(red_with("rR")), hand(blue_with("yE")))
    assert table.game.discards[-1] == card


@pytest.mark.parametrize("card", ["SHOW", "WILD"])
def test_show_shows_the_hand_takes_nothing_and_the_attacker_draws(card):
    table = Table(red_with(card), BLUE, draws="yE").play(f"show {card} 1")
    assert table.seen(Did.REVEALED) == [Event(Did.REVEALED, 1, cards=hand(BLUE))]
    assert table.game.hands == (hand(red_with("yE")), hand(BLUE))
    assert table.game.phase == Choosing(1)


@pytest.mark.parametrize("card", ["BUST", "WILD"])
def test_bust_discards_up_to_the_die_then_the_attacker_draws_and_the_target_refills(card):
    table = Table(red_with(card), BLUE, draws="yE yC yH").play(f"bust {card} 1", die=2)
    assert table.seen(Did.REVEALED) == [Event(Did.REVEALED, 1, cards=hand(BLUE))]
    table.play("pick bC", "pick bH")
    assert table.game.hands == (hand(red_with("yE")), hand("yC yH bE bA yR pR rR"))
    assert table.game.phase == Choosing(1)


def test_ruling_5_bust_removes_at_least_one_card():
    table = Table(red_with("BUST"), BLUE).play("bust BUST 1", die=4)
    assert table.game.phase == Busting(0, target=1, roll=4)
    assert "done" not in table.offered


def test_ruling_5_bust_may_stop_short_and_the_last_card_lies_on_top():
    table = Table(red_with("BUST"), BLUE).play("bust BUST 1", die=6)
    table.play("pick bH", "pick bC", "done")
    assert table.game.discards == cards("pE BUST bH bC")
    assert table.game.phase == Choosing(1)


@pytest.mark.parametrize("defence", ["HIDE", "WILD"])
@pytest.mark.parametrize("attack", CARD_ATTACKS)
def test_a_defence_keeps_the_hand_secret_both_draw_and_the_turn_ends(attack, defence):
    table = Table(ARMED, blue_with(defence), draws="yE yC").play(attack, f"hide {defence}")
    assert not table.seen(Did.REVEALED)
    assert table.game.known[1] == ()
    assert table.game.hands[1] == hand(blue_with("yE"))
    assert Card.YELLOW_C in table.game.hands[0]
    assert table.game.discards[-2:] == (attack.split()[1], defence)
    assert table.game.phase == Choosing(1)


def test_ruling_4_a_hidden_steal_ends_the_turn_and_the_marker_stays():
    table = Table(RED, blue_with("HIDE"), cheater=0).play("steal 1", "hide HIDE")
    assert (table.game.cheater, table.game.phase) == (0, Choosing(1))
    assert table.game.hands[0] == hand(RED)


def test_after_a_defence_play_passes_left_of_the_attacker():
    table = Table(ARMED, YELLOW, blue_with("HIDE")).play("show SHOW 2", "hide HIDE")
    assert table.game.phase == Choosing(1)


def test_hide_is_no_attack():
    assert Table(red_with("HIDE"), BLUE).offered == ["draw"]


def test_the_target_chooses_between_hide_wild_and_being_seen():
    table = Table(ARMED, "bC bH bE bA yR HIDE WILD").play("take TAKE 1")
    assert table.game.phase == Defending(1, Verb.TAKE)
    assert table.offered == ["hide HIDE", "hide WILD", "allow"]


@pytest.mark.parametrize("attack", [*CARD_ATTACKS, "steal 1"])
def test_ruling_14_a_target_with_no_defence_is_shown_at_once(attack):
    table = Table(ARMED, BLUE, cheater=0).play(attack)
    assert table.events[1] == Event(Did.REVEALED, 1, cards=hand(BLUE))


@pytest.mark.parametrize("attack", [*CARD_ATTACKS, "steal 1"])
def test_ruling_14_an_attack_cannot_be_taken_back(attack):
    table = Table(ARMED, blue_with("HIDE"), cheater=0).play(attack)
    assert table.game.phase.seat == 1
    assert table.offered == ["hide HIDE", "allow"]


def test_ruling_15_an_attack_that_is_allowed_goes_through_and_costs_no_defence():
    table = Table(ARMED, blue_with("HIDE")).play("show SHOW 1", "allow")
    assert table.game.known[1] == table.game.hands[1] == hand(blue_with("HIDE"))
