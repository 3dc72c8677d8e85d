"""What a player can do."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card

Seat = int


class Verb(StrEnum):
    DRAW = "draw"
    DRAW_TWO = "draw-two"
    TAKE_DISCARD = "take-discard"
    STEAL = "steal"
    TAKE = "take"
    SHOW = "show"
    BUST = "bust"
    HIDE = "hide"
    ALLOW = "allow"  # let the attacker look
    PICK = "pick"  # a card of a shown hand
    DONE = "done"  # stop a BUST short of its roll
    DISCARD = "discard"


# The attacks that cost a card, and the card that each costs unless WILD stands for it.
ATTACK_CARDS = {Verb.TAKE: Card.TAKE, Verb.SHOW: Card.SHOW, Verb.BUST: Card.BUST}


@dataclass(frozen=True, slots=True)
class Action:
    """One decision. `Action(Verb.TAKE, Card.WILD, 2)` plays WILD as TAKE against seat 2."""

    verb: Verb
    card: Card | None = None
    target: Seat | None = None

    def __str__(self) -> str:
        parts = (self.verb, self.card, self.target)
        return " ".join(str(part) for part in parts if part is not None)


class IllegalAction(ValueError):
    """The action is not among the legal ones."""
