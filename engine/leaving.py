"""A player leaves a game that has been dealt."""

from engine.actions import IllegalAction, Seat
from engine.dealer import Dealer, Outcome
from engine.events import Did, Event
from engine.phases import Busting, Choosing, Discarding, Over, Phase, Picking
from engine.rules import apply
from engine.state import Game
from engine.strategy import autopilot
from engine.view import view


def leave(game: Game, seat: Seat) -> Outcome:
    """Finish any action that `seat` is part of, so that leaving cancels nothing, then unseat it."""
    if game.is_over or seat not in game.seats:
        raise IllegalAction(f"seat {seat} is not playing")
    events: tuple[Event, ...] = ()
    while seat in _parties(game):
        actor = game.phase.seat
        game, seen = apply(game, actor, autopilot(view(game, actor)))
        events += seen
    if game.is_over:
        return game, events
    game, seen = Dealer(game).run(lambda dealer: _unseat(dealer, seat))
    return game, events + seen


def _parties(game: Game) -> tuple[Seat | None, ...]:
    match game.phase:
        case Choosing() | Over():
            return ()
        case Picking(target=other) | Busting(target=other):
            return (game.current, other)
        case Discarding(victim=victim):
            return (game.current, victim)
    return (game.current, game.phase.seat)


def _unseat(dealer: Dealer, seat: Seat) -> Phase:
    dealer.note(Event(Did.LEFT, seat))
    dealer.draw_pile += dealer.hands[seat]
    dealer.shuffle()
    dealer.hands[seat] = dealer.fresh[seat] = dealer.known[seat] = ()
    dealer.seats.remove(seat)
    if dealer.cheater == seat:
        dealer.cheater = None
    if len(dealer.seats) == 1:
        return Over(dealer.seats[0], colour=None)
    return dealer.next_turn() if dealer.current == seat else dealer.before.phase
