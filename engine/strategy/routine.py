"""Plays the turns that hold no real choice, and wakes the player for the rest."""

from engine.actions import Action, Verb
from engine.cards import Card, Colour, best_progress, missing, progress
from engine.phases import Choosing, Discarding
from engine.strategy.collecting import colours_in_play, spares
from engine.strategy.odds import Odds
from engine.strategy.sharp import top_discard_wins, weigh_openings
from engine.view import View

# How much better than the plain move another must look, where a needed letter is about 1.
# Raising it buys fewer wakes with fewer wins.
_WORTH_WAKING = 0.35
_ABOUT_TO_WIN = 6
_TOO_LONG_TO_BREAK_UP = 4


def routine(view: View, colour: Colour | None = None) -> Action | None:
    """The obvious action, or None if the player should decide."""
    colours = colours_in_play(view.hand, colour)
    match view.phase:
        case Choosing():
            return _opening(view, colours)
        case Discarding():
            return _discard(view, colours)
    return None


def _opening(view: View, colours: list[Colour]) -> Action | None:
    if len(view.actions) == 1:
        return view.actions[0]
    if top_discard_wins(view):
        return Action(Verb.TAKE_DISCARD)
    needed = {card for colour in colours for card in missing(view.hand, colour)}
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
    return takes_a_letter or best_progress(known) >= _ABOUT_TO_WIN


def _plain_moves(view: View, needed: set[Card]) -> list[Action]:
    if view.seat == view.cheater:
        top_is_needed = not needed.isdisjoint(view.discards[-1:])
        return [Action(Verb.TAKE_DISCARD if top_is_needed else Verb.DRAW_TWO)]
    # SHOW is a draw with a look thrown in, and there is no better moment to save it for.
    return [action for action in view.actions if action.card is Card.SHOW] or [Action(Verb.DRAW)]


def _discard(view: View, colours: list[Colour]) -> Action | None:
    hand = view.hand
    spare = [card for colour in colours for card in spares(hand, colour)]
    # SHOW is the one action card that is not worth a wake.
    cheap = [card for card in spare if card.colour or card is Card.SHOW]
    if not cheap:
        return None
    card = min(cheap, key=Odds(view).losses(hand).__getitem__)
    if card.colour and card not in spares(hand, card.colour):
        rivals_the_word = progress(hand, card.colour) >= progress(hand, colours[0])
        if rivals_the_word and progress(hand, card.colour) >= _TOO_LONG_TO_BREAK_UP:
            return None
    return Action(Verb.DISCARD, card)
