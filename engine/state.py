"""A game, secrets and all."""

from dataclasses import dataclass, field

from engine.actions import Seat
from engine.cards import DECK, HAND_SIZE, Cards, Variant, in_order, without
from engine.phases import Choosing, Over, Phase

MIN_PLAYERS = 2
MAX_PLAYERS = 8
_DECK_IN_ORDER = in_order(DECK)


@dataclass(frozen=True, slots=True)
class Game:
    """Piles have their top card last. Tuples of hands are indexed by seat."""

    seed: str = field(repr=False)
    chances: int  # how often the seed has been drawn on
    hands: tuple[Cards, ...] = field(repr=False)
    fresh: tuple[Cards, ...] = field(repr=False)  # what each seat gained last
    known: tuple[Cards, ...]  # what anyone who watched knows each seat to hold
    draw_pile: Cards = field(repr=False)
    discards: Cards
    seats: tuple[Seat, ...]  # who has not left
    cheater: Seat | None
    turn: int
    current: Seat  # whose turn it is, which during a defence is not who must answer
    dice: tuple[int, ...]
    phase: Phase
    variant: Variant = Variant.STANDARD

    @property
    def is_over(self) -> bool:
        return isinstance(self.phase, Over)


def check(game: Game) -> None:
    """Raise ValueError unless the game is one that the rules could have led to."""
    held = [card for hand in game.hands for card in hand]
    if in_order((*held, *game.draw_pile, *game.discards)) != _DECK_IN_ORDER:
        raise ValueError("the cards are not the deck's 70")
    if game.phase.seat not in game.seats or game.cheater not in (None, *game.seats):
        raise ValueError("a player who has left still has a part")
    if any(without(known, hand) for known, hand in zip(game.known, game.hands, strict=True)):
        raise ValueError("a hand lacks a card that it is known to hold")
    if isinstance(game.phase, Choosing):
        for seat, hand in enumerate(game.hands):
            if len(hand) != (HAND_SIZE if seat in game.seats else 0):
                raise ValueError(f"seat {seat} holds {len(hand)} cards between turns")
