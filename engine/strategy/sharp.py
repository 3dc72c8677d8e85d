"""The card counter: weighs what each action gains for it against what it costs the leader."""

from engine.actions import Action, Seat, Verb
from engine.cards import HAND_SIZE, Card, Colour, best_progress, letters_short, missing
from engine.phases import Busting, Defending, Discarding, Picking
from engine.strategy.odds import ACTION_CARD_WORTH, Odds
from engine.view import View

# Worth is on the scale of `Odds`, where a needed letter is about 1.
_WINNING_CARD = 5.0
_SPITE = 0.65  # the part of a rival's loss that counts as a gain
_BLIND_LOSS = 0.7  # what a rival loses with their best card, before we have seen it
_HIDDEN_CARD = 0.4  # beside a draw: a rival has kept it, so it is less likely to be ours
_BUST_PER_LETTER = 0.45  # the cards that BUST removes, by the letters that its target has shown
_LOOK = 0.1  # seeing a whole hand
_WORTH_BUSTING = 0.15  # a card worth less would only be swapped for a better one
_HIDE_WHEN_SHORT_BY = 3


def sharp(view: View) -> Action:
    if isinstance(view.phase, Defending):
        return _defence(view, view.phase.attack)
    odds = Odds(view)
    match view.phase:
        case Discarding():
            losses = odds.losses(view.hand)
            return Action(Verb.DISCARD, min(losses, key=losses.__getitem__))
        case Picking(target=target):
            losses = odds.losses(view.known[target])
            hauls = _hauls(_gains(view, odds), losses, odds.threats()[target])
            return Action(Verb.PICK, max(hauls, key=hauls.__getitem__))
        case Busting(target=target, removed=removed):
            losses = odds.losses(view.known[target])
            card = max(losses, key=losses.__getitem__)
            enough = removed and losses[card] < _WORTH_BUSTING
            return Action(Verb.DONE) if enough else Action(Verb.PICK, card)
    if len(view.actions) == 1:
        return view.actions[0]
    if top_discard_wins(view):
        return Action(Verb.TAKE_DISCARD)  # stealing the same letter could be stopped by HIDE
    worth = weigh_openings(view, odds)
    return max(worth, key=worth.__getitem__)


def top_discard_wins(view: View) -> bool:
    return Action(Verb.TAKE_DISCARD) in view.actions and any(
        missing(view.hand, colour, view.variant) == view.discards[-1:] for colour in Colour
    )


def weigh_openings(view: View, odds: Odds) -> dict[Action, float]:
    """What each way to begin the turn is worth, less the card that it spends."""
    gains = _gains(view, odds)
    draw = odds.of_a_draw(gains)
    worth: dict[tuple[Verb, Seat | None], float] = {
        (Verb.DRAW, None): draw,
        (Verb.DRAW_TWO, None): 2 * draw,
        (Verb.TAKE_DISCARD, None): gains[view.discards[-1]] if view.discards else 0.0,
    }
    for rival, threat in odds.threats().items():
        known = view.known[rival]
        hidden = HAND_SIZE - len(known)
        losses = odds.losses(known)
        harm = _SPITE * threat * max([_BLIND_LOSS, *losses.values()])
        blind_haul = harm + hidden * _HIDDEN_CARD * draw
        haul = max([blind_haul, *_hauls(gains, losses, threat).values()])
        worth[Verb.STEAL, rival] = worth[Verb.TAKE, rival] = haul
        letters = best_progress(known, view.variant)
        worth[Verb.BUST, rival] = draw + harm * _BUST_PER_LETTER * letters
        worth[Verb.SHOW, rival] = draw + _LOOK * (1 + hidden / HAND_SIZE)

    def net_worth(action: Action) -> float:
        spent = ACTION_CARD_WORTH[action.card] if action.card else 0.0
        return worth[action.verb, action.target] - spent

    return {action: net_worth(action) for action in view.actions}


def has_much_to_lose(view: View, attack: Verb) -> bool:
    return attack is not Verb.SHOW and letters_short(view.hand, view.variant) <= _HIDE_WHEN_SHORT_BY


def _defence(view: View, attack: Verb) -> Action:
    if has_much_to_lose(view, attack) or view.hand.count(Card.HIDE) > 1:
        return Action(Verb.HIDE, Card.HIDE if Card.HIDE in view.hand else Card.WILD)
    return Action(Verb.ALLOW)


def _gains(view: View, odds: Odds) -> dict[Card, float]:
    gains = odds.gains(view.hand)
    for colour in Colour:
        if len(last := missing(view.hand, colour, view.variant)) == 1:
            gains[last[0]] = _WINNING_CARD
    return gains


def _hauls(gains: dict[Card, float], losses: dict[Card, float], threat: float) -> dict[Card, float]:
    """The worth of taking each card that a rival is known to hold."""
    return {card: gains[card] + _SPITE * threat * loss for card, loss in losses.items()}
