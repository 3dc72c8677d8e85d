"""The rules of Cheater, on the standard library alone: no I/O, no clock and no prose.

game, events = new_game(players=3, seed=secrets.token_hex())
while not game.is_over:
    seat = game.phase.seat
    game, events = apply(game, seat, choose(view(game, seat)))
"""

from engine.actions import Action, IllegalAction, Seat, Verb
from engine.cards import Card, Cards, Colour, Variant
from engine.deal import new_game, renew_chance
from engine.events import Did, Event
from engine.leaving import leave
from engine.rules import apply, legal_actions
from engine.state import MAX_PLAYERS, MIN_PLAYERS, Game, check
from engine.view import View, view

__all__ = [
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "Action",
    "Card",
    "Cards",
    "Colour",
    "Did",
    "Event",
    "Game",
    "IllegalAction",
    "Seat",
    "Variant",
    "Verb",
    "View",
    "apply",
    "check",
    "leave",
    "legal_actions",
    "new_game",
    "renew_chance",
    "view",
]
