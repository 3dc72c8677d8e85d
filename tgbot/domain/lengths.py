"""How long a game usually takes, for the lobby to say."""

from engine import MAX_PLAYERS, MIN_PLAYERS, Variant
from tgbot.domain.pace import Pace

# Medians, for 2 to 8 players: minutes when live, and otherwise days. They are of simulated games,
# and `python -m tests.bench.lengths` prints them.
_USUAL = {
    ("live", Variant.STANDARD): (17, 15, 18, 17, 19, 24, 34),
    ("live", Variant.SHORT): (8, 7, 7, 7, 8, 9, 9),
    ("brisk", Variant.STANDARD): (3, 4, 6, 7, 8, 9, 13),
    ("brisk", Variant.SHORT): (2, 2, 2, 2, 2, 3, 4),
    ("slow", Variant.STANDARD): (13, 12, 15, 15, 17, 19, 29),
    ("slow", Variant.SHORT): (6, 6, 6, 6, 6, 7, 8),
}


def usual_length(pace: Pace, variant: Variant, players: int) -> int:
    return _USUAL[pace.name, variant][min(max(players, MIN_PLAYERS), MAX_PLAYERS) - MIN_PLAYERS]
