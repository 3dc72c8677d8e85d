"""Cards in writing. Each colour has a shape of its own, for those who cannot tell colours apart."""

from engine import Card, Cards, Colour, Variant, Verb
from engine.actions import ATTACK_CARDS
from engine.cards import best_colour, best_progress, without
from tgbot.domain.views.types import Position
from tgbot.languages import phrase
from tgbot.languages.grammar import is_right_to_left
from tgbot.screens.locales import Locale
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


def colour_name(colour: Colour, locale: Locale) -> str:
    return SUITS[colour] + " " + locale.gettext(_COLOURS[colour])


def card_name(card: Card, locale: Locale) -> str:
    return _LETTERS.get(card) or locale.gettext(_ACTION_CARDS[card])


def in_a_line(cards: Cards, locale: Locale) -> str:
    # Without the mark, two neighbouring names in a right-to-left script would swap places.
    mark = "\u200e" if is_right_to_left(locale.language) else ""
    names = [card_name(card, locale) + ("" if card.colour else mark) for card in cards]
    return locale.ltr(" ".join(names))


def in_rows(cards: Cards, locale: Locale) -> str:
    if len(cards) <= MOST_IN_A_ROW:
        return in_a_line(cards, locale)
    half = (len(cards) + 1) // 2
    return f"{in_a_line(cards[:half], locale)}\n{in_a_line(cards[half:], locale)}"


def attack_name(attack: Verb, spent: Card | None, locale: Locale) -> str:
    name = card_name(ATTACK_CARDS[attack], locale)
    return locale.gettext("WILD as {card}", card=name) if spent is Card.WILD else name


def word_progress(hand: Cards, colour: Colour, variant: Variant, locale: Locale) -> str:
    """The word, with a gap for each letter that the hand lacks."""
    unused, letters = list(hand), []
    for card in variant.words[colour]:
        if card in unused:
            unused.remove(card)
            letters.append(str(card.letter))
        else:
            letters.append("_")
    held = len(hand) - len(unused)
    return locale.ltr(f"{SUITS[colour]} {' '.join(letters)}  {held}/{variant.length}")


def letters_held(cards: Cards, variant: Variant, locale: Locale) -> str:
    """In their best colour."""
    letters = best_progress(cards, variant)
    suit = SUITS[best_colour(cards, variant)] if letters else ""
    return locale.ltr(f"{suit}{letters}/{variant.length}")


def cards_of_the_word(cards: Cards, variant: Variant) -> Cards:
    """Those whose loss would set them back: no second copy, and no other colour as good."""
    letters = best_progress(cards, variant)
    return tuple(c for c in cards if best_progress(without(cards, (c,)), variant) < letters)


def word_first(cards: Cards, variant: Variant) -> Cards:
    spare = without(cards, variant.words[best_colour(cards, variant)])
    return (*without(cards, spare), *spare)


def sorted_out(hand: Cards, colour: Colour, variant: Variant, locale: Locale) -> str:
    """The cards of the word on one row, and the spare ones below."""
    spare = without(hand, variant.words[colour])
    return lines(in_a_line(without(hand, spare), locale), in_rows(spare, locale))


def piles(game: Position, locale: Locale) -> str:
    top = in_a_line((game.top_discard,), locale) if game.top_discard else "–"
    return locale.gettext("Top discard {card} · {left} to draw", card=top, left=game.to_draw)
