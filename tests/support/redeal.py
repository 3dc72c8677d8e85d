"""Another game that looks the same from one seat: whatever tells the two apart leaks a secret."""

import random
from dataclasses import replace

from engine import Card, Game, Seat
from engine.cards import in_order, without
from engine.phases import Defending


def redeal(game: Game, seat: Seat | None, rng: random.Random) -> Game:
    """Shuffle and deal again all that `seat` cannot see. None is the room, which sees no hand."""
    others = [other for other in game.seats if other != seat]
    hidden = {other: without(game.hands[other], game.known[other]) for other in others}
    pool = [*game.draw_pile, *(card for cards in hidden.values() for card in cards)]
    while True:
        rng.shuffle(pool)
        rest = list(pool)
        hands, fresh = list(game.hands), list(game.fresh)
        for other in others:
            dealt = [rest.pop() for _ in hidden[other]]
            hands[other] = in_order((*game.known[other], *dealt))
            fresh[other] = tuple(rng.sample(hands[other], len(game.fresh[other])))
        # The wait itself tells everyone that the target holds a defence.
        waits_in_vain = isinstance(game.phase, Defending) and not (
            {Card.HIDE, Card.WILD} & set(hands[game.phase.seat])
        )
        if not waits_in_vain:
            return replace(
                game,
                seed=f"{rng.getrandbits(64):x}",
                hands=tuple(hands),
                fresh=tuple(fresh),
                draw_pile=tuple(rest),
            )
