"""Plays the turns that hold no real choice, and wakes the player for the rest."""

from engine.actions import Action, Verb
from engine.cards import Colour
from engine.phases import Choosing, Discarding
from engine.strategy.collecting import colour_to_collect, least_useful
from engine.view import View


def routine(view: View, colour: Colour | None = None) -> Action | None:
    """The obvious action, or None if the player should decide."""
    collected = colour_to_collect(view.hand, colour)
    match view.phase:
        case Choosing() if len(view.actions) == 1:
            return view.actions[0]
        case Discarding():
            card = least_useful(view.hand, collected)
            return Action(Verb.DISCARD, card) if card.colour else None
    return None
