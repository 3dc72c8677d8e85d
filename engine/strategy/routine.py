"""Plays the turns that hold no real choice, and wakes the player for the rest."""

from engine.actions import Action, Verb
from engine.cards import Card, Colour, letters_short, missing
from engine.phases import Choosing, Discarding
from engine.strategy.collecting import colour_to_collect, colours_in_play, spares
from engine.strategy.odds import Odds
from engine.strategy.sharp import top_discard_wins, weigh_openings
from engine.view import View

# How much better than the plain move another must look, where a needed letter is about 1.
# Raising it buys fewer wakes with fewer wins.
_WORTH_WAKING = 0.35
_KEEP_WHEN_SHORT_BY = 3  # a second colour this close is the player's to break up


def routine(view: View, colour: Colour | None = None) -> Action | None:
    """The obvious action, or None if the player should decide."""
    match view.phase:
        case Choosing():
            return _opening(view, colours_in_play(view.hand, colour, view.variant))
        case Discarding():
            return _discard(view, colour_to_collect(view.hand, colour, view.variant))
    return None


def _opening(view: View, colours: list[Colour]) -> Action | None:
    if len(view.actions) == 1:
        return view.actions[0]
    if top_discard_wins(view):
        return Action(Verb.TAKE_DISCARD)
    needed = {card for colour in colours for card in missing(view.hand, colour, view.variant)}
    if any(_has_a_known_prize(view, action, needed) for action in view.actions):
        return None
    worth = weigh_openings(view, Odds(view))
    plain = max(_plain_moves(view, needed), key=worth.__getitem__)
    return plain if max(worth.values()) - worth[plain] <= _WORTH_WAKING else None


def _has_a_known_prize(view: View, action: Action, needed: set[Card]) -> bool:
    """Whether the action could take a needed letter, or set back a rival who is about to win."""
    if action.target is None or action.verb is Verb.SHOW:
        return False
    known = view.known[action.target]
    takes_a_letter = action.verb is not Verb.BUST and not needed.isdisjoint(known)
    return takes_a_letter or letters_short(known, view.variant) <= 1


def _plain_moves(view: View, needed: set[Card]) -> list[Action]:
    if view.seat == view.cheater:
        top_is_needed = not needed.isdisjoint(view.discards[-1:])
        return [Action(Verb.TAKE_DISCARD if top_is_needed else Verb.DRAW_TWO)]
    # SHOW is a draw with a look thrown in, and there is no better moment to save it for.
    return [action for action in view.actions if action.card is Card.SHOW] or [Action(Verb.DRAW)]


def _discard(view: View, colour: Colour) -> Action | None:
    hand, variant = view.hand, view.variant
    # SHOW is the one action card that is not worth a wake.
    cheap = [card for card in spares(hand, colour, variant) if card.colour or card is Card.SHOW]
    if not cheap:
        return None
    card = min(cheap, key=Odds(view).losses(hand).__getitem__)
    if card.colour and card not in spares(hand, card.colour, variant):
        short_by = len(missing(hand, card.colour, variant))
        rivals_the_word = short_by <= len(missing(hand, colour, variant))
        if rivals_the_word and short_by <= _KEEP_WHEN_SHORT_BY:
            return None
    return Action(Verb.DISCARD, card)
