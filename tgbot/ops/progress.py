"""A count that grows on the standard error: in place on a terminal, and else a line at a time."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
    """Yields a function that adds to the count."""
    in_place = sys.stderr.isatty()
    done, next_at = 0, 0.0

    def show(end: str) -> None:
        of = "" if total is None else f" of {total:,}"
        print(f"{label}: {done:,}{of} records", end=end, file=sys.stderr, flush=True)

    def advance(more: int) -> None:
        nonlocal done, next_at
        done += more
        if time.monotonic() >= next_at:
            next_at = time.monotonic() + (0.2 if in_place else 5)
            show("\r" if in_place else "\n")

    try:
        yield advance
    finally:
        show("\n")
