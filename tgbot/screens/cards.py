"""Cards in writing. Each colour has a shape of its own, for those who cannot tell colours apart."""

from functools import lru_cache

from engine import Card, Cards, Colour, Verb, View
from engine.actions import ATTACK_CARDS
from engine.cards import HAND_SIZE, WORDS, without
from tgbot.screens.locales import Voice, phrase
from tgbot.screens.screen import lines

SUITS = {Colour.RED: "❤️", Colour.YELLOW: "⭐", Colour.PURPLE: "🟣", Colour.BLUE: "🟦"}
MOST_IN_A_ROW = 5

_COLOURS = {
    Colour.RED: phrase("red"),
    Colour.YELLOW: phrase("yellow"),
    Colour.PURPLE: phrase("purple"),
    Colour.BLUE: phrase("blue"),
}
_LETTERS = {card: f"{SUITS[card.colour]}{card.letter}" for card in Card if card.colour}
_ACTION_CARDS = {
    Card.TAKE: phrase("TAKE"),
    Card.SHOW: phrase("SHOW"),
    Card.BUST: phrase("BUST"),
    Card.HIDE: phrase("HIDE"),
    Card.WILD: phrase("WILD"),
}


def colour_name(colour: Colour, voice: Voice) -> str:
    return SUITS[colour] + " " + voice.say(_COLOURS[colour])


def card_name(card: Card, voice: Voice) -> str:
    return _LETTERS.get(card) or voice.say(_ACTION_CARDS[card])


def in_a_line(cards: Cards, voice: Voice) -> str:
    return " ".join([card_name(card, voice) for card in cards])


def in_rows(cards: Cards, voice: Voice) -> str:
    if len(cards) <= MOST_IN_A_ROW:
        return in_a_line(cards, voice)
    half = (len(cards) + 1) // 2
    return f"{in_a_line(cards[:half], voice)}\n{in_a_line(cards[half:], voice)}"


def attack_name(attack: Verb, spent: Card | None, voice: Voice) -> str:
    name = card_name(ATTACK_CARDS[attack], voice)
    return voice.say("WILD as {card}", card=name) if spent is Card.WILD else name


@lru_cache(maxsize=1024)
def slots(hand: Cards, colour: Colour) -> str:
    """The word, with a gap for each letter that the hand lacks."""
    unused, letters = list(hand), []
    for card in WORDS[colour]:
        if card in unused:
            unused.remove(card)
            letters.append(str(card.letter))
        else:
            letters.append("_")
    return f"{SUITS[colour]} {' '.join(letters)}  {len(hand) - len(unused)}/{HAND_SIZE}"


def sorted_out(hand: Cards, colour: Colour, voice: Voice) -> str:
    """The cards of the word on one row, and the spare ones below."""
    spare = without(hand, WORDS[colour])
    return lines(in_a_line(without(hand, spare), voice), in_rows(spare, voice))


def piles(game: View, voice: Voice) -> str:
    top = card_name(game.discards[-1], voice) if game.discards else "–"
    return voice.say("Top discard {card} · {left} to draw", card=top, left=game.to_draw)
