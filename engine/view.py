"""What one seat, or the whole room, may know. Built field by field, so nothing slips in."""

from dataclasses import dataclass

from engine.actions import Action, Seat, Verb
from engine.cards import Cards, Variant
from engine.phases import Defending, Phase
from engine.rules import legal_actions
from engine.state import Game

# Offering any other verb would tell the room about a card in a hidden hand.
_PUBLIC_VERBS = {Verb.DRAW, Verb.DRAW_TWO, Verb.TAKE_DISCARD, Verb.STEAL, Verb.PICK, Verb.DONE}


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None  # None is the room
    hand: Cards
    fresh: Cards  # the part of the hand that was gained last
    actions: tuple[Action, ...]  # for the room: those that it may be shown
    known: tuple[Cards, ...]  # by seat. While a hand lies shown, all of it
    discards: Cards
    to_draw: int
    seats: tuple[Seat, ...]
    cheater: Seat | None
    turn: int
    current: Seat
    dice: tuple[int, ...]
    phase: Phase
    variant: Variant = Variant.STANDARD


def view(game: Game, seat: Seat | None = None) -> View:
    return View(
        seat=seat,
        hand=() if seat is None else game.hands[seat],
        fresh=() if seat is None else game.fresh[seat],
        actions=_public_actions(game) if seat is None else legal_actions(game, seat),
        known=game.known,
        discards=game.discards,
        to_draw=len(game.draw_pile),
        seats=game.seats,
        cheater=game.cheater,
        turn=game.turn,
        current=game.current,
        dice=game.dice,
        phase=game.phase,
        variant=game.variant,
    )


def _public_actions(game: Game) -> tuple[Action, ...]:
    if isinstance(game.phase, Defending):
        return (Action(Verb.HIDE), Action(Verb.ALLOW))  # without saying HIDE or WILD
    actions = legal_actions(game, game.phase.seat)
    return tuple(action for action in actions if action.verb in _PUBLIC_VERBS)
