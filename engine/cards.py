"""The 70 cards that are dealt, and how close a hand is to the word."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

WORD = "CHEATER"
HAND_SIZE = len(WORD)


class Colour(StrEnum):
    RED = "r"
    YELLOW = "y"
    PURPLE = "p"
    BLUE = "b"


class Card(StrEnum):
    """A card. Its value is the notation of tests, buttons and storage: `rC` is the red C."""

    RED_C, RED_H, RED_E, RED_A, RED_T, RED_R = "rC", "rH", "rE", "rA", "rT", "rR"
    YELLOW_C, YELLOW_H, YELLOW_E, YELLOW_A, YELLOW_T, YELLOW_R = "yC", "yH", "yE", "yA", "yT", "yR"
    PURPLE_C, PURPLE_H, PURPLE_E, PURPLE_A, PURPLE_T, PURPLE_R = "pC", "pH", "pE", "pA", "pT", "pR"
    BLUE_C, BLUE_H, BLUE_E, BLUE_A, BLUE_T, BLUE_R = "bC", "bH", "bE", "bA", "bT", "bR"
    TAKE, SHOW, BUST, HIDE, WILD = "TAKE", "SHOW", "BUST", "HIDE", "WILD"

    def __init__(self, notation: str) -> None:
        is_letter = len(notation) == 2
        self.colour = Colour(notation[0]) if is_letter else None
        self.letter = notation[1] if is_letter else None


Cards = tuple[Card, ...]

WORDS: dict[Colour, Cards] = {
    colour: tuple(Card(colour + letter) for letter in WORD) for colour in Colour
}
_ACTION_CARDS = (Card.TAKE, Card.SHOW, Card.HIDE) * 4 + (Card.BUST, Card.WILD)
DECK: Cards = tuple(card for word in WORDS.values() for card in word * 2) + _ACTION_CARDS

_RANK = {card: rank for rank, card in enumerate(Card)}


def in_order(cards: Iterable[Card]) -> Cards:
    """By colour, then as in the word. This also hides the order in which a hand was drawn."""
    return tuple(sorted(cards, key=_RANK.__getitem__))


def without(cards: Iterable[Card], removed: Iterable[Card]) -> Cards:
    """`cards`, less one copy for each of `removed` that is among them."""
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return tuple(rest)


@lru_cache(maxsize=1024)  # asked about the same few hands many times in every move
def missing(hand: Cards, colour: Colour) -> Cards:
    return without(WORDS[colour], hand)


def progress(hand: Cards, colour: Colour) -> int:
    """How many of the word's seven letters the hand holds in this colour."""
    return HAND_SIZE - len(missing(hand, colour))


def best_colour(hand: Cards) -> Colour:
    return max(Colour, key=lambda colour: progress(hand, colour))


def best_progress(hand: Cards) -> int:
    return max(progress(hand, colour) for colour in Colour)
