import pytest

from engine import Colour
from engine.titles import Streak, Title, extend

ANA, LUIS = 1, 2


def after_wins(colours):
    streak = None
    for colour in colours:
        streak = extend(streak, ANA, Colour(colour))
    return streak


@pytest.mark.parametrize(
    ("colours", "title"),
    [
        ("r", Title.NONE),
        ("rb", Title.EXCELLENT),
        ("rbrb", Title.EXCELLENT),
        ("rr", Title.ULTIMATE),
        ("brr", Title.ULTIMATE),
        ("rrr", Title.INFINITE),
        ("rrrr", Title.INCREDIBLE),
        ("rrrrrr", Title.INCREDIBLE),
    ],
)
def test_wins_in_a_row_earn_a_title(colours, title):
    streak = after_wins(colours)
    assert (streak.wins, streak.title) == (len(colours), title)


def test_ruling_18_a_streak_keeps_the_highest_title_it_has_earned():
    assert after_wins("rrrb").title is Title.INFINITE


def test_ruling_18_another_colour_starts_the_count_of_one_colour_again():
    assert after_wins("rrbrr").title is Title.ULTIMATE


def test_ruling_18_another_players_win_ends_the_streak():
    assert extend(after_wins("rrr"), LUIS, Colour.RED) == Streak(LUIS, 1, Colour.RED, 1, Title.NONE)
