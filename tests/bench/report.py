"""A measured figure, and the table that the benchmarks print."""

from collections.abc import Iterable
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: str
    target: str
    met: bool | None  # None: for information


_VERDICTS = {True: "met", False: "MISSED", None: ""}


def print_table(figures: Iterable[Figure]) -> None:
    rows = [("Figure", "Measured", "Target", "")]
    rows += [(name, value, target, _VERDICTS[met]) for name, value, target, met in figures]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
