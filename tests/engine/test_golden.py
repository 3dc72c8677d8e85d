"""A call that names no variant plays the same games as version 1.0.0 did."""

import hashlib

import pytest

from engine import apply, new_game, view
from engine.orders import HideOrder, defend
from engine.phases import Defending
from engine.strategy import autopilot, sharp, steady


def hides_when_close(seen):
    if isinstance(seen.phase, Defending):
        return defend(seen, HideOrder.WHEN_CLOSE, spend_wild=True)
    return steady(seen)


def digest(strategy):
    """Of every event, hand and known card in two seeded games at each of four sizes of table."""
    record = hashlib.sha256()
    for players in (2, 3, 4, 8):
        for series in "ab":
            game, events = new_game(players, f"golden-{players}{series}")
            while True:
                seen = [(e.did, e.seat, e.other, *e.cards, *e.numbers) for e in events]
                for row in (*seen, *game.hands, *game.known):
                    record.update(f"{' '.join(map(str, row))}\n".encode())
                if game.is_over:
                    break
                seat = game.phase.seat
                game, events = apply(game, seat, strategy(view(game, seat)))
    return record.hexdigest()[:16]


@pytest.mark.parametrize(
    ("strategy", "released"),
    [
        (autopilot, "c09ab17797b526fb"),
        (steady, "5208b34d6907f694"),
        (sharp, "9f54b55b0bff99df"),
        (hides_when_close, "a6455a09f106d4c8"),
    ],
)
def test_a_strategy_plays_the_released_games(strategy, released):
    assert digest(strategy) == released
