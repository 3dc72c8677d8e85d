"""The start of a game: the deal and the opening roll. And a fresh start for its chance."""

from dataclasses import replace

from engine.actions import Seat
from engine.cards import DECK, HAND_SIZE, Variant, in_order
from engine.dealer import Dealer, Outcome
from engine.events import Did, Event
from engine.phases import Choosing, Phase
from engine.state import MAX_PLAYERS, MIN_PLAYERS, Game


def new_game(players: int, seed: str, variant: Variant = Variant.STANDARD) -> Outcome:
    """Deal a game. Whoever knows `seed` knows every card, so take it from `secrets`."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"a game takes {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    empty = ((),) * players
    boxed = Game(
        seed=seed,
        chances=0,
        hands=empty,
        fresh=empty,
        known=empty,
        draw_pile=DECK,
        discards=(),
        seats=tuple(range(players)),
        cheater=None,
        turn=0,
        current=0,
        dice=(),
        phase=Choosing(0),
        variant=Variant(variant),
    )
    return Dealer(boxed).run(_deal)


def renew_chance(game: Game, skip: int) -> Game:
    """The same position, with other cards to draw and other dice to come for each `skip`."""
    dealer = Dealer(replace(game, chances=game.chances + skip))
    dealer.shuffle()
    return dealer.run(lambda _: game.phase)[0]


def _deal(dealer: Dealer) -> Phase:
    dealer.shuffle()
    for seat in dealer.seats:
        dealer.hands[seat] = in_order(dealer.draw_pile.pop() for _ in range(HAND_SIZE))
    dealer.discards.append(dealer.draw_pile.pop())
    first = dealer.current = _opening_roll(dealer)
    for seat in dealer.seats[first:] + dealer.seats[:first]:
        dealer.check_for_word(seat)
    return dealer.begin_turn(first)


def _opening_roll(dealer: Dealer) -> Seat:
    tied = dealer.seats
    while len(tied) > 1:
        rolls = {seat: dealer.roll(2) for seat in tied}
        for seat, dice in rolls.items():
            dealer.note(Event(Did.ROLLED_TO_START, seat, numbers=dice))
        highest = max(map(sum, rolls.values()))
        tied = [seat for seat, dice in rolls.items() if sum(dice) == highest]
    return tied[0]
