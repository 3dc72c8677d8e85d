"""Advice for a person: the card counter's move, and a reason that they can check on the table."""

from enum import Enum, auto
from typing import NamedTuple

from engine.actions import Action, Seat, Verb
from engine.cards import Card, Cards, Colour, letters_short, missing, without
from engine.orders import CLOSE_WHEN_SHORT_BY
from engine.phases import Busting, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect, spares
from engine.strategy.odds import Odds
from engine.strategy.sharp import has_much_to_lose, sharp
from engine.view import View


class Reason(Enum):
    ONLY_MOVE = auto()
    WINS = auto()  # at once, and nobody can stop it
    NEEDED = auto()  # a letter that your word lacks is known to be there
    SETS_BACK = auto()  # hurts a rival who is known to be close
    BEST_ODDS = auto()  # no other reason applies, and this move gives the best chances
    FREE_LOOK = auto()  # SHOW also draws
    REPEATED = auto()  # a second copy, which no word needs
    FURTHEST = auto()  # the letter of least use, and no part of your word
    WEAKEST_ACTION_CARD = auto()
    DEAREST = auto()  # the card that they will miss most
    NOTHING_WORTH_IT = auto()  # busting more would only give them better cards
    MUCH_TO_LOSE = auto()
    SPARE_DEFENCE = auto()  # another HIDE stays in the hand
    LITTLE_TO_LOSE = auto()


class Advice(NamedTuple):
    action: Action
    reason: Reason


def hint(view: View, colour: Colour | None = None) -> Advice:
    """What `sharp` would do, except that no card of `colour_to_collect`'s word is discarded.

    `colour` is the one that the player would rather collect.
    """
    if not view.actions or view.seat is None:
        raise ValueError("a hint needs the view of the seat that must answer")
    if len(view.actions) == 1:
        return Advice(view.actions[0], Reason.ONLY_MOVE)
    colour = colour_to_collect(view.hand, colour, view.variant)
    if isinstance(view.phase, Discarding):
        return _discard(view, colour)
    action = sharp(view)
    return Advice(action, _reason(view, action, missing(view.hand, colour, view.variant)))


def _discard(view: View, colour: Colour) -> Advice:
    hand, variant = view.hand, view.variant
    card = min(spares(hand, colour, variant), key=Odds(view).losses(hand).__getitem__)
    if card.colour is None:
        reason = Reason.WEAKEST_ACTION_CARD
    elif hand.count(card) > 1 and card in spares(hand, card.colour, variant):
        reason = Reason.REPEATED
    else:
        reason = Reason.FURTHEST
    return Advice(Action(Verb.DISCARD, card), reason)


def _reason(view: View, action: Action, needed: Cards) -> Reason:
    match view.phase, action:
        case Defending(attack=attack), Action(Verb.HIDE):
            return Reason.MUCH_TO_LOSE if has_much_to_lose(view, attack) else Reason.SPARE_DEFENCE
        case _, Action(Verb.ALLOW):
            return Reason.LITTLE_TO_LOSE
        case _, Action(Verb.DONE):
            return Reason.NOTHING_WORTH_IT
        case _, Action(Verb.SHOW):
            return Reason.FREE_LOOK
        case _, Action(Verb.TAKE_DISCARD):
            return _gain(view, view.discards[-1], needed) or Reason.BEST_ODDS
        case Picking(target=target), Action(card=Card() as card):
            return _gain(view, card, needed) or _harm(view, card, target)
        case Busting(target=target), Action(card=Card() as card):
            return _harm(view, card, target)
        case _, Action(attack, target=int() as target):
            known = view.known[target]
            if attack is not Verb.BUST and any(card in known for card in needed):
                return Reason.NEEDED
            if letters_short(known, view.variant) <= CLOSE_WHEN_SHORT_BY:
                return Reason.SETS_BACK
    return Reason.BEST_ODDS


def _gain(view: View, card: Card, needed: Cards) -> Reason | None:
    if letters_short((*view.hand, card), view.variant) == 0:
        return Reason.WINS
    return Reason.NEEDED if card in needed else None


def _harm(view: View, card: Card, target: Seat) -> Reason:
    shown = view.known[target]
    short_by = letters_short(shown, view.variant)
    loses_a_letter = letters_short(without(shown, (card,)), view.variant) > short_by
    if loses_a_letter and short_by <= CLOSE_WHEN_SHORT_BY:
        return Reason.SETS_BACK
    losses = Odds(view).losses(shown)
    return Reason.DEAREST if losses[card] == max(losses.values()) else Reason.BEST_ODDS
