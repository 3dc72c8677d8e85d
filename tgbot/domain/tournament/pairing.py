"""Who sits with whom in a round."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations, product
from random import Random

USUAL_SIZE = 4
_ODD_TABLES = {0: [], 1: [5], 2: [3, 3], 3: [3]}  # by how many are left over from tables of 4


def table_sizes(people: int) -> list[int]:
    """For two people or more. Nobody sits out."""
    odd = _ODD_TABLES[people % USUAL_SIZE] if people > 2 else [people]
    return [USUAL_SIZE] * ((people - sum(odd)) // USUAL_SIZE) + odd


def pair(
    wins: Mapping[int, int], earlier: Iterable[Sequence[int]], chance: Random
) -> list[list[int]]:
    """Seats people in the order of their wins, and then parts those who have met before."""
    order = chance.sample(sorted(wins), len(wins))
    order.sort(key=wins.__getitem__, reverse=True)
    waiting = iter(order)
    tables = [[next(waiting) for _ in range(size)] for size in table_sizes(len(order))]
    met = Counter(two for table in earlier for two in permutations(table, 2))
    while sum(_swap(one, other, wins, met) for one, other in combinations(tables, 2)):
        pass
    return tables


def _swap(
    one: list[int], other: list[int], wins: Mapping[int, int], met: Counter[tuple[int, int]]
) -> bool:
    """Swaps two people, if that makes for fewer repeats and mixes in no distant score."""

    def repeats(person: int, table: list[int], leaver: int) -> int:
        return sum(met[person, each] for each in table if each != leaver)

    def is_near(person: int, table: list[int], leaver: int) -> bool:
        distances = (abs(wins[person] - wins[each]) for each in table if each != leaver)
        return wins[person] == wins[leaver] or max(distances) <= 1

    for a, b in product(one, other):
        before = repeats(a, one, a) + repeats(b, other, b)
        is_better = before and repeats(b, one, a) + repeats(a, other, b) < before
        if is_better and is_near(b, one, a) and is_near(a, other, b):
            one[one.index(a)], other[other.index(b)] = b, a
            return True
    return False
