from dataclasses import replace

import pytest

from engine import new_game
from engine.strategy import autopilot, sharp, steady
from tests.bench.strategies import duels
from tests.support.positions import BLUE, YELLOW, Table, steps

SIX_BLUE = "bC bH bE bE bA bT yR"


def choice(strategy, table):
    return str(strategy(table.view))


@pytest.mark.parametrize("players", range(2, 9))
@pytest.mark.parametrize("levels", [[steady], [sharp], [autopilot], [sharp, steady]])
def test_a_table_of_computers_plays_to_a_win(levels, players):
    for number in range(3):
        game, _ = new_game(players, f"computers-{number}")
        *_, last = steps(game, lambda seen: levels[seen.seat % len(levels)](seen))
        assert last.phase.colour


def test_sharp_beats_steady():
    assert duels(200, series="test").mean >= 0.6


@pytest.mark.parametrize("strategy", [steady, sharp])
def test_a_win_on_the_discards_is_taken_rather_than_stolen(strategy):
    table = Table("rC rH rE rE rA rT TAKE", BLUE, discards="rR", cheater=0, shown=[1])
    assert choice(strategy, table) == "take-discard"


@pytest.mark.parametrize("strategy", [steady, sharp])
def test_the_winning_letter_is_picked_from_a_shown_hand(strategy):
    table = Table("rC rH rE rE rA rT TAKE", "bC bH bE bE bA bT rR").play("take TAKE 1")
    assert choice(strategy, table) == "pick rR"


@pytest.mark.parametrize("card", ["TAKE", "SHOW", "BUST", "WILD"])
def test_steady_plays_an_action_card_as_soon_as_it_can(card):
    assert steady(Table(f"rC rH rE rA yT pT {card}", BLUE).view).card == card


def test_steady_takes_no_notice_of_shown_cards():
    seen = Table("rC rH rE rA yT pT TAKE", SIX_BLUE, YELLOW, shown=[1, 2]).view
    assert steady(seen) == steady(replace(seen, known=((), (), ())))


@pytest.mark.parametrize(("rivals", "holder"), [((BLUE, YELLOW), 1), ((YELLOW, BLUE), 2)])
def test_sharp_remembers_who_showed_the_letter_it_needs(rivals, holder):
    table = Table("rC rH rE rA rT SHOW TAKE", *rivals, draws="pE pT pT", discards="yE")
    table.play(f"show SHOW {holder}", "draw", "discard pT", "draw", "discard pT")
    assert choice(sharp, table) == f"take TAKE {holder}"


@pytest.mark.parametrize(
    ("rival", "dropped"), [("rE rE rT rT rR rR yC", "r"), ("bE bE bT bT bR bR yC", "b")]
)
def test_sharp_gives_up_the_colour_that_a_rival_is_collecting(rival, dropped):
    table = Table("rC rH rE rA bC bH bE", rival, draws="bA", shown=[1]).play("draw")
    assert sharp(table.view).card.colour == dropped


@pytest.mark.parametrize(("buried", "dropped"), [("rT rT rR rR", "r"), ("bT bT bR bR", "b")])
def test_sharp_gives_up_the_colour_whose_letters_are_discarded(buried, dropped):
    table = Table("rC rH rE rA bC bH bE", YELLOW, draws="bA", discards=buried).play("draw")
    assert sharp(table.view).card.colour == dropped


@pytest.mark.parametrize(("seventh", "cheater"), [("TAKE", None), ("BUST", None), ("pR", 0)])
@pytest.mark.parametrize(("rivals", "leader"), [((SIX_BLUE, YELLOW), 1), ((YELLOW, SIX_BLUE), 2)])
def test_sharp_attacks_the_leader(rivals, leader, seventh, cheater):
    table = Table(f"rC rH rE rA yT pT {seventh}", *rivals, cheater=cheater, shown=[1, 2])
    assert sharp(table.view).target == leader


def test_sharp_busts_the_letters_of_the_word_and_leaves_the_rest():
    table = Table("rC rH rE rA yT pT BUST", "bC bH bE bA bT bT yR").play("bust BUST 1", die=1)
    assert choice(sharp, table) in {"pick bC", "pick bH", "pick bE", "pick bA"}


@pytest.mark.parametrize(
    ("letters", "attack", "answer"),
    [
        ("bC bH bE bA bT yR", "steal 1", "hide HIDE"),
        ("bC bH bE bA bT yR", "show SHOW 1", "allow"),
        ("bC bH yC yH pC pH", "steal 1", "allow"),
    ],
)
def test_sharp_saves_hide_for_when_it_has_much_to_lose(letters, attack, answer):
    table = Table("rC rH rE rA yT pT SHOW", f"{letters} HIDE", cheater=0).play(attack)
    assert choice(sharp, table) == answer
