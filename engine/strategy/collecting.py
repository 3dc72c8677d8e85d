"""Which colour a hand is collecting, and which of its cards that colour can spare."""

from engine.cards import Card, Cards, Colour, Variant, best_colour, progress, without

# A preferred colour gives way to one this many letters ahead: others may be hoarding it.
_CLEARLY_AHEAD = 2

_ACTION_CARDS_WORST_FIRST = (Card.SHOW, Card.HIDE, Card.TAKE, Card.BUST, Card.WILD)


def colour_to_collect(
    hand: Cards, preferred: Colour | None, variant: Variant = Variant.STANDARD
) -> Colour:
    """The colour of the word to show a player. Advice and standing orders never break it up."""
    best = best_colour(hand, variant)
    if preferred is None:
        return best
    lead = progress(hand, best, variant) - progress(hand, preferred, variant)
    return preferred if lead < _CLEARLY_AHEAD else best


def colours_in_play(
    hand: Cards, preferred: Colour | None, variant: Variant = Variant.STANDARD
) -> list[Colour]:
    """The colour to collect or, while the hand and its holder favour none, all that are level."""
    colour = colour_to_collect(hand, preferred, variant)
    if colour is preferred:
        return [colour]
    letters = progress(hand, colour, variant)
    return [other for other in Colour if progress(hand, other, variant) == letters]


def spares(hand: Cards, colour: Colour, variant: Variant = Variant.STANDARD) -> Cards:
    """The cards that play no part in the word. A hand that has not won always has one."""
    return without(hand, variant.words[colour])


def least_useful(hand: Cards, colour: Colour, variant: Variant = Variant.STANDARD) -> Card:
    """A letter that no word needs, else one of the weakest colour, else the weakest action card."""

    def use(card: Card) -> tuple[bool, int]:
        if card.colour is None:
            return True, _ACTION_CARDS_WORST_FIRST.index(card)
        surplus = hand.count(card) > variant.words[card.colour].count(card)
        return False, 0 if surplus else progress(hand, card.colour, variant)

    return min(spares(hand, colour, variant), key=use)


def dearest(hand: Cards, variant: Variant = Variant.STANDARD) -> Card:
    """The card that its holder would miss most: a letter of their word with no second copy."""
    word = variant.words[best_colour(hand, variant)]
    return max(hand, key=lambda card: (card in word, hand.count(card) == 1, -word.count(card)))
