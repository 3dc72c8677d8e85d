"""Card counting: what each card is worth to a hand, given where its copies were last seen.

A hand's promise is its chance of spelling the word soon. A card's worth is the logarithm of the
factor by which it changes that chance, so one player's gain and another's loss can be added up.
The constants here and in `sharp` were tuned by play against `steady`.
"""

from collections import Counter
from math import log, prod

from engine.actions import Seat
from engine.cards import DECK, HAND_SIZE, Card, Cards, Colour, missing
from engine.view import View

ACTION_CARD_WORTH = {
    Card.SHOW: 0.05,
    Card.HIDE: 0.4,
    Card.TAKE: 0.35,
    Card.BUST: 0.65,
    Card.WILD: 0.8,
}

_ARRIVES_SOON = 0.16  # the chance that one unseen copy does
# What a copy counts for, beside an unseen one, when it is...
_HELD = 0.3  # in somebody's hand
_BURIED = 0.2  # among the discards
_NEAR_RESHUFFLE = 0.25  # and this much more as the draw pile runs out

_PER_HIDDEN_CARD = 1.5  # how much a card that nobody has seen adds to a rival's promise

_COPIES = Counter(DECK)


class Odds:
    def __init__(self, view: View) -> None:
        self._variant = view.variant
        self._rivals = {seat: view.known[seat] for seat in view.seats if seat != view.seat}
        gone_through = len(view.discards) / (len(view.discards) + view.to_draw)
        self._unseen = dict(_COPIES)
        supply: dict[Card, float] = dict(_COPIES)
        for cards, counts_for in (
            (sum(self._rivals.values(), view.hand), _HELD),
            (view.discards, _BURIED + _NEAR_RESHUFFLE * gone_through),
        ):
            for card in cards:
                self._unseen[card] -= 1
                supply[card] -= 1 - counts_for
        self._chance = {card: 1 - (1 - _ARRIVES_SOON) ** left for card, left in supply.items()}

    def gains(self, hand: Cards) -> dict[Card, float]:
        """What each card of the deck would add to the hand."""
        gains = dict.fromkeys(_COPIES, 0.0) | ACTION_CARD_WORTH
        for colour, share in self._shares(hand).items():
            for card in missing(hand, colour, self._variant):
                gains[card] = log(1 + share * (1 / self._chance[card] - 1))
        return gains

    def losses(self, hand: Cards) -> dict[Card, float]:
        """What the hand would lose with each of its cards."""
        shares = self._shares(hand)
        losses = {}
        for card in hand:
            if card.colour is None:
                losses[card] = ACTION_CARD_WORTH[card]
            elif hand.count(card) > self._variant.words[card.colour].count(card):
                losses[card] = 0.0
            else:
                losses[card] = -log(1 - shares[card.colour] * (1 - self._chance[card]))
        return losses

    def of_a_draw(self, gains: dict[Card, float]) -> float:
        """The average gain from a card that has not been seen."""
        total = sum(gains[card] * copies for card, copies in self._unseen.items())
        return total / max(1, sum(self._unseen.values()))

    def threats(self) -> dict[Seat, float]:
        """How the danger is shared among the rivals. The leader has the largest part of 1."""
        promises = {
            seat: sum(self._promise(known).values()) * _PER_HIDDEN_CARD ** (HAND_SIZE - len(known))
            for seat, known in self._rivals.items()
        }
        total = sum(promises.values())
        return {seat: promise / total for seat, promise in promises.items()}

    def _promise(self, hand: Cards) -> dict[Colour, float]:
        chance = self._chance.__getitem__
        return {
            colour: prod(map(chance, missing(hand, colour, self._variant))) for colour in Colour
        }

    def _shares(self, hand: Cards) -> dict[Colour, float]:
        """Each colour's part in the promise. It shrinks as others hold or bury what is missing."""
        promise = self._promise(hand)
        total = sum(promise.values())
        return {colour: chance / total for colour, chance in promise.items()}
