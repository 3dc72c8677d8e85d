"""Set up any position in a line or two, and play on from it in the engine's own notation."""

from collections.abc import Iterator
from dataclasses import replace

import engine
from engine import Action, Card, Did, Event, Game, Variant, Verb
from engine.cards import DECK, in_order, without
from engine.phases import Choosing

# Hands that are far from the word and hold no action card.
RED = "rC rH rE rA yT pT bT"
BLUE = "bC bH bE bA yR pR rR"
YELLOW = "yC yH yE yA pC pH pA"


def cards(notation):
    return tuple(map(Card, notation.split()))


def hand(notation):
    return in_order(cards(notation))


def action(notation):
    """The reverse of `str(action)`: "take WILD 2" plays WILD as TAKE against seat 2."""
    verb, *rest = notation.split()
    card = next((Card(word) for word in rest if not word.isdigit()), None)
    target = next((int(word) for word in rest if word.isdigit()), None)
    return Action(Verb(verb), card, target)


def position(
    *hands, draws="", discards="pE", cheater=None, shown=(), to_draw=None, variant=Variant.STANDARD
) -> Game:
    """Seat 0 is to move. `draws` come off the pile in that order; the last discard is on top.

    The hands of the seats in `shown` are public. With `to_draw`, the pile is cut to that size
    and the rest lies under the discards.
    """
    held = tuple(map(hand, hands))
    placed = (*sum(held, ()), *cards(draws), *cards(discards))
    pile = (*without(DECK, placed), *reversed(cards(draws)))
    buried = 0 if to_draw is None else len(pile) - to_draw
    game = Game(
        seed="position",
        chances=0,
        hands=held,
        fresh=((),) * len(held),
        known=tuple(cards if seat in shown else () for seat, cards in enumerate(held)),
        draw_pile=pile[buried:],
        discards=pile[:buried] + cards(discards),
        seats=tuple(range(len(held))),
        cheater=cheater,
        turn=1,
        current=0,
        dice=(2, 5),
        phase=Choosing(0),
        variant=variant,
    )
    engine.check(game)
    return game


class Table:
    """A game in play. Nobody rolls doubles unless a test asks for them."""

    def __init__(self, *hands, **rest):
        self.game = position(*hands, **rest)
        self.events: tuple[Event, ...] = ()

    def play(self, *moves, doubles=False, die=None):
        """Each move is made by whoever must answer. `doubles` and `die` fix the last one's roll."""
        for move in moves[:-1]:
            self._move(action(move), doubles=False, die=None)
        self._move(action(moves[-1]), doubles, die)
        return self

    def leave(self, seat):
        self._with_dice(lambda game: engine.leave(game, seat), doubles=False, die=None)
        return self

    def _move(self, move, doubles, die):
        self._with_dice(lambda game: engine.apply(game, game.phase.seat, move), doubles, die)

    def _with_dice(self, step, doubles, die):
        """Try seeds until the engine's own dice fall as asked."""
        for attempt in range(1000):
            game, events = step(replace(self.game, seed=str(attempt)))
            pairs = [e.numbers[0] == e.numbers[1] for e in events if e.did is Did.ROLLED]
            dice = [e.numbers[0] for e in events if e.did is Did.ROLLED_FOR_BUST]
            if (any(pairs[:1]), any(pairs[1:])) == (doubles, False) and die in (None, *dice):
                engine.check(game)
                self.game, self.events = game, self.events + events
                return
        raise AssertionError("this move makes no such roll")

    @property
    def offered(self):
        return [str(move) for move in engine.legal_actions(self.game, self.game.phase.seat)]

    @property
    def view(self):
        """That of the seat which must answer."""
        return engine.view(self.game, self.game.phase.seat)

    def seen(self, did):
        return [event for event in self.events if event.did is did]


def steps(game, choose, limit=5000) -> Iterator[Game]:
    """Every position from `game` to its end, with `choose(view)` deciding for all seats."""
    for _ in range(limit):
        yield game
        if game.is_over:
            return
        seat = game.phase.seat
        game, _ = engine.apply(game, seat, choose(engine.view(game, seat)))
    raise AssertionError(f"the game is still going after {limit} moves")
