"""The dealer moves cards and rolls dice on a working copy of a game, and notes what is seen."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import replace

from engine.actions import Seat
from engine.cards import HAND_SIZE, Card, Cards, in_order, missing, without
from engine.events import Did, Event
from engine.phases import Choosing, Over, Phase
from engine.state import Game

Outcome = tuple[Game, tuple[Event, ...]]


class _WordSpelt(Exception):
    """Stops an action at the card that wins, since the first word counts."""

    def __init__(self, phase: Over) -> None:
        self.phase = phase


class Dealer:
    def __init__(self, game: Game) -> None:
        self.before = game
        self.chances = game.chances
        self.hands = list(game.hands)
        self.fresh = list(game.fresh)
        self.known = list(game.known)
        self.draw_pile = list(game.draw_pile)
        self.discards = list(game.discards)
        self.seats = list(game.seats)
        self.cheater = game.cheater
        self.turn = game.turn
        self.current = game.current
        self.dice = game.dice
        self.events: list[Event] = []

    def run(self, moves: Callable[["Dealer"], Phase]) -> Outcome:
        """Carry out `moves`, up to the phase that they return or to a win on the way."""
        try:
            phase = moves(self)
        except _WordSpelt as win:
            phase = win.phase
        game = replace(
            self.before,
            chances=self.chances,
            hands=tuple(self.hands),
            fresh=tuple(self.fresh),
            known=tuple(self.known),
            draw_pile=tuple(self.draw_pile),
            discards=tuple(self.discards),
            seats=tuple(self.seats),
            cheater=self.cheater,
            turn=self.turn,
            current=self.current,
            dice=self.dice,
            phase=phase,
        )
        return game, tuple(self.events)

    def note(self, event: Event) -> None:
        self.events.append(event)

    # Chance

    def _chance(self) -> random.Random:
        # A new generator each time: a retried step rolls the same, and past rolls predict nothing.
        self.chances += 1
        return random.Random(hashlib.sha256(f"{self.before.seed}:{self.chances}".encode()).digest())

    def roll(self, dice: int) -> tuple[int, ...]:
        chance = self._chance()
        return tuple(chance.randint(1, 6) for _ in range(dice))

    def shuffle(self) -> None:
        self._chance().shuffle(self.draw_pile)

    # Cards

    def draw(self, seat: Seat, count: int = 1) -> None:
        if seat not in self.seats:
            return  # the target of this attack has left
        self.note(Event(Did.DREW, seat, numbers=(count,)))
        self.fresh[seat] = ()
        for _ in range(count):
            if not self.draw_pile:
                self.draw_pile, self.discards = self.discards[:-1], self.discards[-1:]
                self.shuffle()
                self.note(Event(Did.RESHUFFLED, seat))
            self._add(seat, self.draw_pile.pop())

    def give(self, seat: Seat, card: Card) -> None:
        """Hand over a card that everyone has seen."""
        self.fresh[seat] = ()
        self.known[seat] = in_order((*self.known[seat], card))
        self._add(seat, card)

    def _add(self, seat: Seat, card: Card) -> None:
        self.hands[seat] = in_order((*self.hands[seat], card))
        self.fresh[seat] += (card,)
        # A short word can arrive partway through a refill, which nobody else can interrupt.
        if len(self.hands[seat]) >= HAND_SIZE:
            self.check_for_word(seat)

    def remove(self, seat: Seat, card: Card) -> None:
        """Take a card out of a hand, in everyone's sight."""
        for cards in (self.hands, self.fresh, self.known):
            cards[seat] = without(cards[seat], (card,))

    def discard(self, seat: Seat, card: Card) -> None:
        self.remove(seat, card)
        self.discards.append(card)

    def reveal(self, seat: Seat) -> None:
        self.known[seat] = self.hands[seat]
        self.note(Event(Did.REVEALED, seat, cards=self.hands[seat]))

    def check_for_word(self, seat: Seat) -> None:
        """End the game if the seat holds the word. The winner discards down to a full hand."""
        hand: Cards = self.hands[seat]
        variant = self.before.variant
        for colour, word in variant.words.items():
            if not missing(hand, colour, variant):
                for spare in without(hand, word)[: len(hand) - HAND_SIZE]:
                    self.discard(seat, spare)
                    self.note(Event(Did.DISCARDED, seat, cards=(spare,)))
                self.known[seat] = in_order(word + without(self.known[seat], word))
                self.note(Event(Did.WON, seat, cards=word))
                raise _WordSpelt(Over(seat, colour))

    # Turns

    def next_turn(self) -> Phase:
        if len(self.seats) == 1:
            return Over(self.seats[0], colour=None)
        later = [seat for seat in self.seats if seat > self.current]
        return self.begin_turn((later or self.seats)[0])

    def begin_turn(self, seat: Seat) -> Phase:
        self.current = seat
        self.turn += 1
        self.dice = first, second = self.roll(2)
        self.note(Event(Did.ROLLED, seat, numbers=self.dice))
        if first == second and seat == self.cheater:
            self.cheater = None
            self.note(Event(Did.LOST_MARKER, seat))
            return self.next_turn()
        if first == second:
            self.note(Event(Did.BECAME_CHEATER, seat, self.cheater))
            self.cheater = seat
        return Choosing(seat)
