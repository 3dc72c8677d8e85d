"""The 70 cards that are dealt, and how close a hand is to the word."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

HAND_SIZE = 7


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


class Variant(StrEnum):
    """The word that wins. The deck, the hand and every other rule are the same (ruling 20)."""

    STANDARD = "cheater"
    SHORT = "cheat"

    def __init__(self, value: str) -> None:
        self.word = value.upper()
        self.length = len(value)
        self.words: dict[Colour, Cards] = {
            colour: tuple(Card(colour + letter) for letter in self.word) for colour in Colour
        }


WORD = Variant.STANDARD.word
WORDS = Variant.STANDARD.words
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
def missing(hand: Cards, colour: Colour, variant: Variant = Variant.STANDARD) -> Cards:
    return without(variant.words[colour], hand)


def progress(hand: Cards, colour: Colour, variant: Variant = Variant.STANDARD) -> int:
    """How many of the word's letters the hand holds in this colour."""
    return variant.length - len(missing(hand, colour, variant))


@lru_cache(maxsize=2048)  # a hand stays the same for most of a round
def best_colour(hand: Cards, variant: Variant = Variant.STANDARD) -> Colour:
    return max(Colour, key=lambda colour: progress(hand, colour, variant))


def best_progress(hand: Cards, variant: Variant = Variant.STANDARD) -> int:
    return progress(hand, best_colour(hand, variant), variant)


def letters_short(hand: Cards, variant: Variant = Variant.STANDARD) -> int:
    """How many letters the hand lacks in its best colour."""
    return variant.length - best_progress(hand, variant)
