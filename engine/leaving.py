"""A player leaves a game that has been dealt (ruling 17)."""

from engine.actions import ATTACK_CARDS, IllegalAction, Seat
from engine.cards import HAND_SIZE
from engine.dealer import Dealer, Outcome
from engine.events import Did, Event
from engine.phases import Busting, Defending, Discarding, Phase, Picking
from engine.rules import apply
from engine.state import Game
from engine.strategy import autopilot
from engine.view import view


def leave(game: Game, seat: Seat) -> Outcome:
    """Unseat a player, and settle any attack that they are part of.

    The seat goes first, so that the leaver draws, rolls and wins nothing. The cards go last,
    since an attacker who has seen them keeps the right to them.
    """
    if game.is_over or seat not in game.seats:
        raise IllegalAction(f"seat {seat} is not playing")
    game, events = Dealer(game).run(lambda dealer: _unseat(dealer, seat))
    turn_ends = seat in (game.current, game.phase.seat)
    if turn_ends:
        game, seen = Dealer(game).run(lambda dealer: _call_off_attack(dealer, seat))
        events += seen
    while _shown_target(game.phase) == seat:
        attacker = game.current
        game, seen = apply(game, attacker, autopilot(view(game, attacker)))
        events += seen
    game, seen = Dealer(game).run(lambda dealer: _return_cards(dealer, seat, turn_ends))
    return game, events + seen


def _shown_target(phase: Phase) -> Seat | None:
    match phase:
        case Picking(target=target) | Busting(target=target) | Discarding(victim=target):
            return target
    return None


def _unseat(dealer: Dealer, seat: Seat) -> Phase:
    dealer.note(Event(Did.LEFT, seat))
    dealer.seats.remove(seat)
    if dealer.cheater == seat:
        dealer.cheater = None
    return dealer.before.phase


def _call_off_attack(dealer: Dealer, leaver: Seat) -> Phase:
    """Whoever stays draws back to a full hand."""
    phase = dealer.before.phase
    if isinstance(phase, Defending) and phase.seat == leaver and phase.attack in ATTACK_CARDS:
        dealer.draw(dealer.current)
    target = _shown_target(phase)
    if target is not None and (short := HAND_SIZE - len(dealer.hands[target])):
        dealer.draw(target, short)
    return phase


def _return_cards(dealer: Dealer, seat: Seat, turn_ends: bool) -> Phase:
    dealer.draw_pile += dealer.hands[seat]
    dealer.shuffle()
    dealer.hands[seat] = dealer.fresh[seat] = dealer.known[seat] = ()
    if not dealer.before.is_over and (turn_ends or len(dealer.seats) == 1):
        return dealer.next_turn()
    return dealer.before.phase
