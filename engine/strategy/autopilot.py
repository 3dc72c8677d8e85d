"""Finishes the turn of a player who is not there, and leaves their action cards unplayed."""

from engine.actions import Action, Seat, Verb
from engine.cards import Colour, best_progress, missing
from engine.phases import Busting, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect, dearest, least_useful
from engine.view import View

# This many letters short, few draws help, and a look at seven cards is the better bet.
_STEAL_WHEN_SHORT_BY = 2
# By this turn the pile has gone round, so what is still missing lies in other hands.
# Stealing it is what keeps players who hoard each other's letters from playing for ever.
_STEAL_FROM_TURN = 60


def autopilot(view: View, colour: Colour | None = None) -> Action:
    """A sensible action at any step. `colour` is the one that the player would rather collect."""
    variant = view.variant
    colour = colour_to_collect(view.hand, colour, variant)
    match view.phase:
        case Defending():
            return Action(Verb.ALLOW)
        case Discarding():
            return Action(Verb.DISCARD, least_useful(view.hand, colour, variant))
        case Picking(target=target):
            shown = view.known[target]
            needed = [card for card in missing(view.hand, colour, variant) if card in shown]
            return Action(Verb.PICK, needed[0] if needed else dearest(shown, variant))
        case Busting(target=target, removed=removed):
            shown = view.known[target]
            # Busting a card that is of no use would only give the target a free draw.
            if removed and best_progress(shown, variant) <= 1:
                return Action(Verb.DONE)
            return Action(Verb.PICK, dearest(shown, variant))
    return _power(view, colour) if view.seat == view.cheater else Action(Verb.DRAW)


def next_target(view: View) -> Seat:
    """Each opponent in rotation, so that nobody is picked on and nobody is overlooked."""
    opponents = [seat for seat in view.seats if seat != view.seat]
    return opponents[view.turn % len(opponents)]


def _power(view: View, colour: Colour) -> Action:
    needed = missing(view.hand, colour, view.variant)
    if view.discards and view.discards[-1] in needed:
        return Action(Verb.TAKE_DISCARD)
    if len(needed) <= _STEAL_WHEN_SHORT_BY or view.turn >= _STEAL_FROM_TURN:
        return Action(Verb.STEAL, target=next_target(view))
    return Action(Verb.DRAW_TWO)
