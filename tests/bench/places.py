"""How often a typed place gets its zone, and what the list of places costs to load."""

import asyncio
import sys
import time
from collections import Counter
from datetime import UTC, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from tests.bench.places_sample import SAMPLE
from tests.bench.report import Figure
from tgbot.domain.parsing.gazetteer import EXTRACT, REGIONS, load_gazetteer
from tgbot.domain.parsing.places import find_zones

YEAR = [datetime(2027, 1, 4, 13, 5, tzinfo=UTC) + timedelta(days) for days in range(365)]
# In a new process, where nothing is cached. The peak is in kilobytes, but in bytes on macOS.
LOAD = """
import os, resource, sys, time
from tgbot.domain.parsing.gazetteer import load_gazetteer
if os.fork():  # the peak of a started program includes its parent's, but a fork's does not
    sys.exit(os.wait()[1])
peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
before, start = peak(), time.process_time()
load_gazetteer()
print(time.process_time() - start, (peak() - before) / 1024 ** (1 + (sys.platform == "darwin")))
"""


@cache
def clock(zone):
    return [day.astimezone(ZoneInfo(zone)).utcoffset() for day in YEAR]


def sample():
    """(kind, typed, zone) for each city."""
    return [line.split("\t") for line in SAMPLE.read_text("utf-8").splitlines()[1:]]


def outcome(typed, zone):
    """A zone is right if it shows the city's own time on every day of a year."""
    match = find_zones(typed, load_gazetteer(), YEAR[0].timestamp())
    right = [not each.startswith("UTC") and clock(each) == clock(zone) for each in match.zones]
    if match.certain:
        return "saved" if right[0] else "wrong"
    return "offered" if any(right) else "missed"


async def figures(quick):
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", LOAD, stdout=asyncio.subprocess.PIPE
    )
    seconds, megabytes = map(float, (await process.communicate())[0].split())
    load_gazetteer()
    cities, tally, slowest = sample()[:: 5 if quick else 1], Counter(), 0
    for _, typed, zone in cities:
        start = time.process_time()
        tally[outcome(typed, zone)] += 1
        slowest = max(slowest, time.process_time() - start)
    saved, offered = tally["saved"] / len(cities), tally["offered"] / len(cities)
    name = f"Places: {len(cities):,} typed cities"
    size = EXTRACT.stat().st_size + REGIONS.stat().st_size
    return [
        Figure(f"{name}, saved wrongly", str(tally["wrong"]), "0", not tally["wrong"]),
        Figure(
            f"{name}, right zone",
            f"{saved + offered:.1%} ({saved:.1%} saved, {offered:.1%} offered)",
            "≥ 95%",
            saved + offered >= 0.95,
        ),
        Figure("Places: slowest lookup", f"{1000 * slowest:.0f} ms of CPU", "", None),
        Figure("Places: the extract", f"{size / 1000:.0f} KB", "< 1 MB", size < 1_000_000),
        Figure("Places: loading, once", f"{seconds:.2f} s of CPU, {megabytes:.0f} MB", "", None),
    ]
