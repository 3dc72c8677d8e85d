from collections import Counter

import pytest

from engine import Card, Colour, Did, check, new_game
from engine.cards import DECK, WORDS, without
from engine.dealer import Dealer
from engine.phases import Choosing, Over
from tests.support.positions import BLUE, cards


def first_deal_where(condition, players=3):
    deals = (new_game(players, str(seed)) for seed in range(2000))
    return next(deal for deal in deals if condition(*deal))


def opening_rolls(events):
    return [event for event in events if event.did is Did.ROLLED_TO_START]


def stack_the_deck(monkeypatch, top):
    def shuffle(dealer):
        dealer.draw_pile = [*without(DECK, top), *reversed(top)]

    monkeypatch.setattr(Dealer, "shuffle", shuffle)


@pytest.mark.parametrize("colour", Colour)
def test_each_colour_has_the_word_twice_over(colour):
    letters = Counter(card.letter for card in DECK if card.colour is colour)
    assert letters == {"C": 2, "H": 2, "E": 4, "A": 2, "T": 2, "R": 2}


def test_fourteen_action_cards_make_the_deck_up_to_seventy():
    actions = Counter(card for card in DECK if card.colour is None)
    assert actions == {"TAKE": 4, "SHOW": 4, "HIDE": 4, "BUST": 1, "WILD": 1}
    assert len(DECK) == 70


@pytest.mark.parametrize(("players", "to_draw"), [(2, 55), (4, 41), (8, 13)])
def test_everyone_gets_seven_cards_and_one_is_turned_over(players, to_draw):
    game, _ = new_game(players, "deal")
    check(game)
    assert [len(hand) for hand in game.hands] == [7] * players
    assert (len(game.discards), len(game.draw_pile)) == (1, to_draw)
    assert game.known == ((),) * players


@pytest.mark.parametrize("players", [0, 1, 9])
def test_ruling_13_a_game_takes_two_to_eight_players(players):
    with pytest.raises(ValueError, match="2 to 8"):
        new_game(players, "deal")


def test_the_seed_decides_the_deal():
    assert new_game(4, "one") == new_game(4, "one")
    assert new_game(4, "one")[0].hands != new_game(4, "two")[0].hands


def test_a_logged_game_shows_no_secret():
    game, _ = new_game(2, "hush")
    assert not any(secret in repr(game) for secret in ("hush", "hands", "draw_pile", "fresh"))


def test_everyone_rolls_and_the_highest_starts():
    game, events = first_deal_where(lambda game, events: len(opening_rolls(events)) == 3)
    rolls = opening_rolls(events)
    assert [roll.seat for roll in rolls] == [0, 1, 2]
    assert game.phase == Choosing(max(rolls, key=lambda roll: sum(roll.numbers)).seat)


def test_ruling_9_only_those_tied_for_the_highest_roll_again():
    game, events = first_deal_where(lambda game, events: len(opening_rolls(events)) == 5)
    first, again = opening_rolls(events)[:3], opening_rolls(events)[3:]
    highest = max(sum(roll.numbers) for roll in first)
    assert [r.seat for r in again] == [r.seat for r in first if sum(r.numbers) == highest]
    assert game.current == max(again, key=lambda roll: sum(roll.numbers)).seat


def test_ruling_9_opening_doubles_leave_the_marker_in_the_centre():
    def only_the_opening_has_doubles(game, events):
        return game.dice[0] != game.dice[1] and (6, 6) in [r.numbers for r in opening_rolls(events)]

    game, _ = first_deal_where(only_the_opening_has_doubles)
    assert game.cheater is None


@pytest.mark.parametrize("card", [Card.TAKE, Card.SHOW, Card.BUST, Card.HIDE, Card.WILD])
def test_ruling_8_an_action_card_as_the_first_discard_does_nothing(card):
    game, events = first_deal_where(lambda game, events: game.discards == (card,))
    assert isinstance(game.phase, Choosing)
    assert {event.did for event in events} <= {Did.ROLLED_TO_START, Did.ROLLED, Did.BECAME_CHEATER}


def test_ruling_11_a_word_wins_at_the_deal(monkeypatch):
    stack_the_deck(monkeypatch, cards(BLUE) + WORDS[Colour.RED])
    game, events = new_game(2, "deal")
    assert game.phase == Over(1, Colour.RED)
    assert events[-1].did is Did.WON


@pytest.mark.parametrize("starter", [0, 1])
def test_ruling_12_of_two_words_at_the_deal_the_first_in_turn_order_wins(monkeypatch, starter):
    stack_the_deck(monkeypatch, WORDS[Colour.BLUE] + WORDS[Colour.RED])
    game, _ = first_deal_where(lambda game, events: game.current == starter, players=2)
    assert game.is_over
    assert game.phase.seat == starter
