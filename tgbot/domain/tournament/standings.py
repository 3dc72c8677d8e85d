"""Who is ahead: by wins, then by their opponents' wins, and then by letters."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tgbot.domain.table.state import FINAL
from tgbot.domain.tournament.state import Match


class Score(NamedTuple):
    wins: int
    opposition: Fraction  # each table adds its mean, so that one of 5 is worth no more
    letters: int


def scores(entrants: int, matches: Sequence[Match]) -> list[Score]:
    """By entrant. The final adds nothing."""
    played = [match for match in matches if match.letters and match.round != FINAL]
    wins = Counter(match.winner for match in played)
    opposition, letters = [Fraction()] * entrants, [0] * entrants
    for match in played:
        at_the_table = sum(wins[each] for each in match.seats)
        for entrant, held in zip(match.seats, match.letters, strict=True):
            opposition[entrant] += Fraction(at_the_table - wins[entrant], len(match.seats) - 1)
            letters[entrant] += held
    return [Score(wins[each], opposition[each], letters[each]) for each in range(entrants)]


def ranking(scored: Sequence[Score]) -> list[int]:
    """The best first. Equals keep their order, which was drawn by chance at the start."""
    return sorted(range(len(scored)), key=scored.__getitem__, reverse=True)
