"""A game's moves as a short string. With the seed, it plays the whole game again.

An entry is a capital letter for the verb, then a character for any card, then a digit for any
seat: `T=2` plays WILD as TAKE on seat 2. `R` and a number is a renewal of chance. The characters
are stored, so they stay.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

import engine
from engine import Action, Card, Did, Event, Game, Variant, Verb

LONGEST = 6000  # characters, which hold some 1,200 turns. A longer game keeps no list.
SEAT_CHANGES = (Did.HANDED_ON, Did.TOOK_SEAT)

_VERBS = dict(zip("DWUSTOBHAPNX", Verb, strict=True))
_NOTES = {
    "L": Did.LEFT,
    "K": Did.REMOVED,
    "G": Did.HANDED_ON,
    "J": Did.TOOK_SEAT,
    "Z": Did.RAN_OUT_OF_TIME,
    "Q": Did.BY_ORDER,
}
_CARDS = dict(zip("abcdefghijklmnopqrstuvwxyz+-=", Card, strict=True))
_CODES: dict[object, str] = {
    (type(meant), meant): code
    for table in (_VERBS, _NOTES, _CARDS)
    for code, meant in table.items()
}
_ENTRY = re.compile(r"([A-Z])([^A-Z\d]?)(\d*)")


class FreshChance(NamedTuple):
    skip: int


# An action of the seat that the game waits for, or something that the table notes of a seat.
Move = Action | Event | FreshChance


def encode(move: Move) -> str:
    if isinstance(move, FreshChance):
        return f"R{move.skip}"
    if isinstance(move, Event):
        return f"{_CODES[Did, move.did]}{move.seat}"
    card = _CODES[Card, move.card] if move.card else ""
    return f"{_CODES[Verb, move.verb]}{card}{'' if move.target is None else move.target}"


def carry_out(game: Game, move: Move) -> tuple[Game, tuple[Event, ...]]:
    if isinstance(move, Action):
        return engine.apply(game, game.phase.seat, move)
    if isinstance(move, FreshChance):
        return engine.renew_chance(game, move.skip), ()
    if move.did not in (Did.LEFT, Did.REMOVED):
        return game, (move,)
    game, (_, *rest) = engine.leave(game, move.seat)
    return game, (move, *rest)


def replay(
    players: int, seed: str, variant: Variant, moves: str
) -> Iterator[tuple[Game, tuple[Event, ...]]]:
    """The deal, and then the outcome of each move."""
    game, events = engine.new_game(players, seed, variant)
    yield game, events
    for code, card, seat in _ENTRY.findall(moves):
        game, events = carry_out(game, _decode(code, card, int(seat) if seat else None))
        yield game, events


def _decode(code: str, card: str, number: int | None) -> Move:
    if code == "R":
        return FreshChance(number or 0)
    if code in _NOTES:
        return Event(_NOTES[code], number or 0)
    return Action(_VERBS[code], _CARDS.get(card), number)
