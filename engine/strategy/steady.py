"""The greedy player: collects its longest colour, attacks when it can, and remembers nothing."""

from engine.actions import Action, Verb
from engine.cards import Card, Colour
from engine.phases import Choosing, Defending
from engine.strategy.autopilot import autopilot, next_target
from engine.view import View

_ATTACKS_BEST_FIRST = ((Verb.TAKE, Card.TAKE), (Verb.BUST, Card.BUST), (Verb.TAKE, Card.WILD))


def steady(view: View, colour: Colour | None = None) -> Action:
    """The autopilot, with action cards. `colour` is the one that it would rather collect."""
    if isinstance(view.phase, Defending):
        return Action(Verb.HIDE, Card.HIDE if Card.HIDE in view.hand else Card.WILD)
    plain = autopilot(view, colour)
    if not isinstance(view.phase, Choosing) or plain.verb is Verb.TAKE_DISCARD:
        return plain
    for attack, card in _ATTACKS_BEST_FIRST:
        if card in view.hand:
            return Action(attack, card, next_target(view))
    # SHOW draws a card as well, so it is as good as a plain draw but worse than a power.
    if Card.SHOW in view.hand and plain.verb is Verb.DRAW:
        return Action(Verb.SHOW, Card.SHOW, next_target(view))
    return plain
