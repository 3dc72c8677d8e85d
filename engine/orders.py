"""A standing order that answers an attack for its target."""

from enum import StrEnum

from engine.actions import Action, Verb
from engine.cards import Card, Variant, letters_short
from engine.phases import Defending
from engine.view import View

CLOSE_TO_WINNING = 5  # letters of the standard word
CLOSE_WHEN_SHORT_BY = Variant.STANDARD.length - CLOSE_TO_WINNING  # letters of any word


class HideOrder(StrEnum):
    ASK = "ask"
    ALWAYS = "always"
    WHEN_CLOSE = "close"
    NEVER = "never"


def defend(
    view: View, order: HideOrder, *, spend_wild: bool, allow_show: bool = False
) -> Action | None:
    """The order's answer to an attack, or None if the player must be asked."""
    if order is HideOrder.ASK:
        return None
    if allow_show and isinstance(view.phase, Defending) and view.phase.attack is Verb.SHOW:
        return Action(Verb.ALLOW)
    close = letters_short(view.hand, view.variant) <= CLOSE_WHEN_SHORT_BY
    if order is HideOrder.ALWAYS or (order is HideOrder.WHEN_CLOSE and close):
        for card in (Card.HIDE, Card.WILD) if spend_wild else (Card.HIDE,):
            if card in view.hand:
                return Action(Verb.HIDE, card)
    return Action(Verb.ALLOW)
