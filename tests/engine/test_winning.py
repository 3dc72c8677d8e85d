from engine import Colour, Did, legal_actions
from engine.cards import WORDS
from engine.phases import Discarding, Over
from tests.support.positions import BLUE, RED, Table, hand

RED_BUT_R = "rC rH rE rE rA rT"
BLUE_BUT_R = "bC bH bE bE bA bT"
RED_WINS, BLUE_WINS = Over(0, Colour.RED), Over(1, Colour.BLUE)


def test_the_word_in_one_colour_wins_and_nobody_moves_again():
    table = Table(f"{RED_BUT_R} yT", BLUE, draws="rR").play("draw")
    assert table.game.phase == RED_WINS
    assert (table.events[-1].did, table.events[-1].cards) == (Did.WON, WORDS[Colour.RED])
    assert legal_actions(table.game, 0) == legal_actions(table.game, 1) == ()


def test_the_word_in_two_colours_does_not_win():
    assert Table(f"{RED_BUT_R} yT", BLUE, draws="bR").play("draw").game.phase == Discarding(0)


def test_the_word_needs_both_its_es():
    assert Table("rC rH rE rA rT rT yT", BLUE, draws="rR").play("draw").game.phase == Discarding(0)


def test_wild_is_never_a_letter():
    assert Table(f"{RED_BUT_R} yT", BLUE, draws="WILD").play("draw").game.phase == Discarding(0)


def test_ruling_11_nine_cards_win_at_once_and_the_spares_are_discarded():
    table = Table(f"{RED_BUT_R} yT", BLUE, cheater=0, draws="SHOW rR").play("draw-two")
    assert table.game.phase == RED_WINS
    assert table.game.hands[0] == hand(f"{RED_BUT_R} rR")
    assert set(table.game.discards[-2:]) == {"yT", "SHOW"}


def test_ruling_11_the_top_discard_can_win():
    table = Table(f"{RED_BUT_R} yT", BLUE, cheater=0, discards="rR").play("take-discard")
    assert table.game.phase == RED_WINS


def test_ruling_11_a_refill_wins_out_of_turn():
    table = Table(RED, f"{BLUE_BUT_R} rT", cheater=0, draws="bR")
    assert table.play("steal 1", "pick rT", "discard yT").game.phase == BLUE_WINS


def test_ruling_12_after_take_the_attacker_wins_before_the_target_draws():
    table = Table(f"{RED_BUT_R} TAKE", f"{BLUE_BUT_R} rR", draws="bR")
    assert table.play("take TAKE 1", "pick rR").game.phase == RED_WINS


def test_ruling_12_after_hide_the_target_draws_first():
    table = Table(f"{RED_BUT_R} SHOW", f"{BLUE_BUT_R} HIDE", draws="bR rR")
    assert table.play("show SHOW 1", "hide HIDE").game.phase == BLUE_WINS


def test_ruling_12_after_bust_the_attacker_draws_first():
    table = Table(f"{RED_BUT_R} BUST", f"{BLUE_BUT_R} yT", draws="rR bR")
    assert table.play("bust BUST 1", die=1).play("pick yT").game.phase == RED_WINS
