"""Winning streaks and the titles that they earn."""

from dataclasses import dataclass
from enum import IntEnum

from engine.cards import Colour


class Title(IntEnum):
    NONE = 0
    EXCELLENT = 1
    ULTIMATE = 2
    INFINITE = 3
    INCREDIBLE = 4


@dataclass(frozen=True, slots=True)
class Streak:
    holder: int
    wins: int
    colour: Colour  # of the latest win
    in_colour: int  # how many of the latest wins in a row had that colour
    title: Title  # the highest that this streak has earned


def extend(streak: Streak | None, winner: int, colour: Colour) -> Streak:
    """A group's streak after one more win."""
    if streak is None or streak.holder != winner:
        return Streak(winner, 1, colour, 1, Title.NONE)
    in_colour = streak.in_colour + 1 if colour is streak.colour else 1
    earned = Title(min(in_colour, Title.INCREDIBLE))
    return Streak(winner, streak.wins + 1, colour, in_colour, max(earned, streak.title))
