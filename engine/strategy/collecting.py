"""Which colour a hand is collecting, and which of its cards that colour can spare."""

from engine.cards import WORDS, Card, Cards, Colour, best_colour, progress, without

# A preferred colour gives way to one this many letters ahead: others may be hoarding it.
_CLEARLY_AHEAD = 2

_ACTION_CARDS_WORST_FIRST = (Card.SHOW, Card.HIDE, Card.TAKE, Card.BUST, Card.WILD)


def colour_to_collect(hand: Cards, preferred: Colour | None) -> Colour:
    best = best_colour(hand)
    if preferred and progress(hand, best) - progress(hand, preferred) < _CLEARLY_AHEAD:
        return preferred
    return best


def colours_in_play(hand: Cards, preferred: Colour | None) -> list[Colour]:
    """The colour to collect or, while the hand and its holder favour none, all that are level."""
    colour = colour_to_collect(hand, preferred)
    if colour is preferred:
        return [colour]
    return [other for other in Colour if progress(hand, other) == progress(hand, colour)]


def spares(hand: Cards, colour: Colour) -> Cards:
    """The cards that play no part in the word. A hand that has not won always has one."""
    return without(hand, WORDS[colour])


def least_useful(hand: Cards, colour: Colour) -> Card:
    """A repeated letter, else one of the weakest colour, else the weakest action card."""

    def use(card: Card) -> tuple[bool, int]:
        if card.colour is None:
            return True, _ACTION_CARDS_WORST_FIRST.index(card)
        repeated = hand.count(card) > WORDS[card.colour].count(card)
        return False, 0 if repeated else progress(hand, card.colour)

    return min(spares(hand, colour), key=use)


def dearest(hand: Cards) -> Card:
    """The card that its holder would miss most: a letter of their word with no second copy."""
    word = WORDS[best_colour(hand)]
    return max(hand, key=lambda card: (card in word, hand.count(card) == 1, -word.count(card)))
