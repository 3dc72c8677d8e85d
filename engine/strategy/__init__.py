"""Ways to choose an action. Each works from one seat's view alone."""

from engine.actions import Action, Verb
from engine.cards import Card, Colour, best_colour, missing
from engine.phases import Choosing, Defending
from engine.view import View


def autopilot(view: View, colour: Colour | None = None) -> Action:
    """Finish a turn from any step, playing none of the seat's action cards."""
    colour = colour or best_colour(view.hand)
    if isinstance(view.phase, Defending):
        return Action(Verb.ALLOW)
    wanted = missing(view.hand, colour)
    if view.actions[0].verb is Verb.DISCARD:
        return min(view.actions, key=lambda a: _worth(view, colour, a.card))
    return max(view.actions, key=lambda a: a.card in wanted and a.verb is Verb.PICK)


def _worth(view: View, colour: Colour, card: Card | None) -> int:
    assert card
    rest = list(view.hand)
    rest.remove(card)
    return 2 if card in missing(tuple(rest), colour) else card.colour is None


def steady(view: View, colour: Colour | None = None) -> Action:
    return view.actions[0] if isinstance(view.phase, Defending) else autopilot(view, colour)


def sharp(view: View) -> Action:
    return steady(view)


def routine(view: View, colour: Colour | None = None) -> Action | None:
    if isinstance(view.phase, Choosing) and len(view.actions) > 1:
        return None
    return autopilot(view, colour)
