"""`make bench`: print each figure beside its target, and fail if one is missed."""

import argparse
import gc
import sys

import uvloop

from tests.bench import scale, speed, strategies, writes
from tests.bench.report import Figure, print_table
from tests.support.chaos import run_chaos


async def chaos(quick):
    if quick:
        return []  # `make test` has the short run
    tally = await run_chaos(tables=50, bot_kills=100, redis_kills=5, think=1.5)
    print(*tally.problems, sep="\n", file=sys.stderr)
    name = f"Chaos: 50 tables, {tally.bot_kills} bot kills, {tally.redis_kills} Redis kills"
    played = f"{tally.games} games, {tally.moves:,} moves, {tally.timers} timers"
    return [
        Figure(f"{name}: problems", str(len(tally.problems)), "0", not tally.problems),
        Figure("Chaos: played, and API faults", f"{played}; {tally.faults:,}", "", None),
    ]


async def computers(quick):
    return strategies.figures(quick)


PARTS = {
    "speed": speed.figures,
    "writes": writes.figures,
    "scale": scale.figures,
    "strategies": computers,
    "chaos": chaos,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller and shorter runs")
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    arguments = parser.parse_args()
    gc.disable()  # a pause of the fake API would be charged to the bot
    figures = []
    for name in arguments.only or PARTS:
        print(f"Measuring {name}…", file=sys.stderr, flush=True)
        figures += uvloop.run(PARTS[name](arguments.quick))
        gc.collect()
    print_table(figures)
    sys.exit(any(figure.met is False for figure in figures))


if __name__ == "__main__":  # the workers of a process pool may import this file
    main()
