"""How long a game usually takes, for the lobby to say."""

from engine import MAX_PLAYERS, MIN_PLAYERS, Variant
from tgbot.domain.pace import Pace

# Medians, for 2 to 8 players: minutes when live, and otherwise days.
_USUAL = {
    ("live", Variant.STANDARD): (10, 12, 15, 20, 25, 30, 35),
    ("live", Variant.SHORT): (5, 5, 7, 7, 8, 8, 10),
    ("brisk", Variant.STANDARD): (2, 3, 4, 5, 7, 9, 11),
    ("brisk", Variant.SHORT): (1, 1, 1, 2, 2, 2, 2),
    ("slow", Variant.STANDARD): (8, 11, 14, 18, 24, 30, 35),
    ("slow", Variant.SHORT): (4, 5, 6, 7, 8, 9, 10),
}


def usual_length(pace: Pace, variant: Variant, players: int) -> int:
    return _USUAL[pace.name, variant][min(max(players, MIN_PLAYERS), MAX_PLAYERS) - MIN_PLAYERS]
