"""`make bench`: print each figure beside its target, and fail if one is missed."""

import argparse
import asyncio
import gc
import inspect
import sys
import time
import traceback

import uvloop

from tests.bench import (
    backups,
    days,
    idle,
    places,
    records,
    scale,
    screens,
    speed,
    strategies,
    tournaments,
    writes,
)
from tests.bench.report import Figure, print_table
from tests.support.chaos import run_chaos

GIVE_UP_AFTER = {True: 180, False: 1800}  # seconds for a part that waits on a bot, by quickness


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


# Each returns or yields its figures. Those that it yields are kept even if it then fails.
PARTS = {
    "speed": speed.figures,
    "writes": writes.figures,
    "scale": scale.figures,
    "records": records.figures,
    "days": days.figures,
    "screens": screens.figures,
    "tournaments": tournaments.figures,
    "places": places.figures,
    "backups": backups.figures,
    "idle": idle.figures,
    "chaos": chaos,
    "strategies": strategies.figures,
}


async def collect(part, quick, found):
    async with asyncio.timeout(GIVE_UP_AFTER[quick]):
        if inspect.isasyncgen(part):
            async for figure in part:
                found.append(figure)
        else:
            found += await part


def run_part(name, quick):
    print(f"\nMeasuring {name}…", flush=True)
    started, found = time.monotonic(), []
    try:
        part = PARTS[name](quick)
        if inspect.isgenerator(part):
            found += part
        else:
            uvloop.run(collect(part, quick, found))
    except Exception as error:
        traceback.print_exc()
        found.append(Figure(f"The {name} part FAILED", type(error).__name__, "", False))
    finally:
        print_table(found)
        print(f"It took {time.monotonic() - started:.0f} s.", flush=True)
    gc.collect()
    return found


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="smaller and shorter runs")
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    arguments = parser.parse_args()
    gc.disable()  # a pause of the fake API would be charged to the bot
    figures = [f for name in arguments.only or PARTS for f in run_part(name, arguments.quick)]
    if missed := [figure for figure in figures if figure.met is False]:
        print("\nMissed or failed:")
        print_table(missed)
    sys.exit(bool(missed))


if __name__ == "__main__":  # the workers of a process pool may import this file
    main()
