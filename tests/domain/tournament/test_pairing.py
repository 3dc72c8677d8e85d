"""Pairing and standings, for every size."""

from collections import Counter
from itertools import chain, combinations
from random import Random

import pytest

from tgbot.domain.table.state import FINAL
from tgbot.domain.tournament.pairing import pair, table_sizes
from tgbot.domain.tournament.standings import ranking, scores
from tgbot.domain.tournament.state import Match


def repeats(tables, matches):
    met = {frozenset(two) for match in matches for two in combinations(match.seats, 2)}
    return sum(frozenset(two) in met for table in tables for two in combinations(table, 2))


@pytest.mark.parametrize("people", range(5, 101))
def test_three_rounds_seat_everyone_once_beside_similar_scores(people):
    chance, matches = Random(people), []
    for number in (1, 2, 3):
        wins = {each: score.wins for each, score in enumerate(scores(people, matches))}
        earlier = [match.seats for match in matches]
        tables = pair(wins, earlier, Random(number))

        assert sorted(chain(*tables)) == list(range(people))
        sizes = Counter(map(len, tables))
        assert set(sizes) <= {3, 4, 5} and sizes[3] + sizes[5] <= 2
        unparted = pair(wins, [], Random(number))
        assert repeats(tables, matches) <= (repeats(unparted, matches) if people < 40 else 1)
        for table, before in zip(tables, unparted, strict=True):
            spread, first = (max(map(wins.get, t)) - min(map(wins.get, t)) for t in (table, before))
            assert spread <= max(1, first)
        for table in tables:
            letters = tuple(chance.randrange(5) for _ in table)
            matches.append(Match(number, len(matches), tuple(table), chance.choice(table), letters))

    scored = scores(people, matches)
    order = ranking(scored)
    assert sum(score.wins for score in scored) == len(matches)
    assert sorted(order) == list(range(people))
    assert [scored[each] for each in order] == sorted(scored, reverse=True)


def test_those_who_are_left_can_be_as_few_as_two():
    assert [table_sizes(n) for n in (2, 3, 4, 5, 6, 7)] == [[2], [3], [4], [5], [3, 3], [4, 3]]


def test_the_first_round_is_drawn_by_chance():
    level = dict.fromkeys(range(8), 0)
    assert len({str(pair(level, [], Random(seed))) for seed in range(5)}) == 5


def test_ties_go_by_opponents_and_then_by_letters_and_no_size_of_table_is_worth_more():
    matches = [
        Match(1, 1, (0, 1, 2), 0, (5, 1, 3)),
        Match(1, 2, (3, 4, 5, 6, 7), 3, (5, 4, 4, 4, 4)),
        Match(2, 3, (0, 3), 3, (4, 5)),
        Match(FINAL, 4, (0, 3), 0, (5, 4)),
    ]
    scored = scores(8, matches)
    assert [score.wins for score in scored] == [1, 0, 0, 2, 0, 0, 0, 0]
    assert scored[1].opposition == scored[4].opposition
    assert ranking(scored) == [3, 0, 4, 5, 6, 7, 2, 1]
