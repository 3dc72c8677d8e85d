"""The names of places: cities and regions from GeoNames, countries and time zones from CLDR.

The extract is a line of JSON, then a line for each city or region: its zones, the area that it lies
in, its people in thousands, its own code as an area, and `|its name|other names|`. It is searched
as it is, which takes far less memory than an index.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

import regex
from babel.core import get_global

from tgbot.domain.zones import offsets_of
from tgbot.languages import LANGUAGES
from tgbot.languages.grammar import cldr
from tgbot.languages.words import Topic, fold, vocabulary

EXTRACT = Path(__file__).with_name("places.tsv.xz")
REGIONS = EXTRACT.with_name("regions.tsv.xz")  # more lines, with their names in each language

# In thousands. The name of anything smaller is too likely to be an ordinary word as well.
_WELL_KNOWN = 100
_WELL_KNOWN_ABROAD = 500
_WELL_KNOWN_IF_SHORT = 1000
_NEARLY_ALL = 0.9
_SHORTEST_STEM, _LONGEST_ENDING = 4, 4
# A large city has dozens of foreign names, and the short ones are often words, like "landen".
_SHORT_WORD = regex.compile(r"\P{Han}{1,6}")


class Place(NamedTuple):
    zones: tuple[str, ...]  # the most populous first
    people: int  # thousands
    well_known: bool  # by this name
    within: str = ""  # such as "US.GA" for a city, and "US" for a region
    code: str = ""  # of a region or a country


def key_of(name: str) -> str:
    return " ".join(regex.findall(r"[\p{L}\p{M}\p{N}]+", fold(name)))


@cache
def country_zones() -> dict[str, list[str]]:
    zones = defaultdict(list)
    for line in files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines():
        if not line.startswith("#"):
            country, _, zone, *_ = line.split()
            zones[country].append(zone)
    return dict(zones)


@cache
def meta_zones() -> dict[str, list[str]]:
    """The zones that CLDR calls by one name, such as Eastern Time."""
    current = {zone for zones in country_zones().values() for zone in zones}
    found = defaultdict(list)
    for name, meta in get_global("meta_zones").items():
        if (zone := name if name in current else _canonical(name)) in current:
            found[meta].append(zone)
    return dict(found)


def _short_names() -> Iterator[tuple[str, list[str]]]:
    """Each language's own abbreviations, such as MESZ."""
    for language in LANGUAGES:
        for meta, names in cldr(language).meta_zones.items():
            if zones := meta_zones().get(meta):
                yield from ((key_of(name), zones) for name in names.get("short", {}).values())


def _canonical(zone: str) -> str:
    return str(get_global("zone_aliases").get(zone, zone))


class Gazetteer:
    def __init__(self, extract: bytes) -> None:
        tables = json.loads(extract[: extract.index(b"\n")])
        self._rows = extract
        # Each way to split what was typed asks for the same few names.
        self._listed = lru_cache(256)(lambda key: tuple(self._from_extract(key)))
        self.people: dict[str, int] = defaultdict(int, tables["people"])  # thousands, by zone
        self.countries = {zone: code for code, zones in country_zones().items() for zone in zones}
        self._named: dict[str, tuple[Place, ...]] = {}
        for name, place in (*self._countries(tables["countries"]), *self._zones()):
            key = key_of(name)
            if place not in (places := self._named.get(key, ())):
                self._named[key] = (*places, place)
        short = dict(_short_names()) | tables["abbreviations"]
        short["мск"] = short["msk"]  # which CLDR lacks
        self.abbreviations = {name: self._usual(zones) for name, zones in short.items()}
        self._add_rival_initials()
        large = regex.findall(rb"\t\d{3,}\t[^\t]*\t\|([^|]+)", self._rows)
        self._spellings = sorted({*self._named, *(name.decode() for name in large)})

    def named(self, key: str) -> list[Place]:
        return [*self._named.get(key, ()), *self._listed(key)] if key else []

    def like(self, key: str) -> list[str]:
        """The well-known names that `key` may be the start or a misspelling of."""
        near = [name for name in self._spellings if name[:1] == key[:1]]
        longer = sorted((name for name in near if name.startswith(key)), key=len)
        close = get_close_matches(key, near, n=4, cutoff=0.8)
        return [*longer[:4], *close, *self._same_stem(max(key.split(), key=len))]

    def _same_stem(self, key: str) -> list[str]:
        """Russian and Ukrainian change a name's ending: Москва, в Москве, московское время."""
        if not regex.match(r"\p{Cyrillic}", key):
            return []
        for size in range(len(key), max(len(key) - _LONGEST_ENDING, _SHORTEST_STEM) - 1, -1):
            stem = regex.escape(key[:size].encode())
            if names := regex.findall(rb"\|(%b[^|]*)" % stem, self._rows):
                return sorted({name.decode() for name in names}, key=lambda n: (len(n), n))[:8]
        return []

    def _from_extract(self, key: str) -> Iterator[Place]:
        rows, wanted, end = self._rows, f"|{key}|".encode(), 0
        while (at := rows.find(wanted, end)) >= 0:
            start, end = rows.rfind(b"\n", 0, at) + 1, rows.index(b"\n", at)
            zones, within, people, code, _ = rows[start:end].decode().split("\t")
            is_own_name = rows[at - 1 : at] == b"\t"
            if key.isascii() and len(key) < 6:  # Nice, Split, or a code
                known = is_own_name and int(people) >= _WELL_KNOWN_IF_SHORT
            elif is_own_name and not code:
                known = int(people) >= _WELL_KNOWN
            else:
                is_clear = is_own_name or key in self._named or not _SHORT_WORD.fullmatch(key)
                known = is_clear and int(people) >= _WELL_KNOWN_ABROAD
            yield Place(tuple(zones.split()), int(people), known, within, code)

    def _add_rival_initials(self) -> None:
        """Officially SST is Samoa's, but more people mean Singapore Standard Time by it."""
        for meta, names in cldr("en").meta_zones.items():
            words = key_of(names.get("long", {}).get("standard", "")).split()
            official = self.abbreviations.get("".join(word[0] for word in words), [])
            rival = self._area(meta_zones().get(meta, []))
            if official and rival.people > self._area(official).people:
                official += [
                    zone for zone in self._usual(list(rival.zones)) if zone not in official
                ]

    def _countries(self, listed: dict[str, list[str]]) -> Iterator[tuple[str, Place]]:
        for code, zones in country_zones().items():
            place = self._area(zones)._replace(code=code)
            english, *letters = *listed.get(code, [""]), code
            names = [cldr(language).territories.get(code, "") for language in LANGUAGES]
            names += [word for word, meant in vocabulary(Topic.PLACE).items() if meant == code]
            yield from ((name, place) for name in (english, *names) if name)
            yield from ((name, place._replace(well_known=False)) for name in letters)
            # Congo names one country, and is half the name of another.
            halves = {name.partition(" - ")[0] for name in names if " - " in name}
            yield from ((name, place) for name in halves)

    def _zones(self) -> Iterator[tuple[str, Place]]:
        usual = {meta: self._area(self._usual(zones)) for meta, zones in meta_zones().items()}
        tables = [cldr(language).time_zones for language in LANGUAGES]
        for zone, country in self.countries.items():
            cities = [table.get(zone, {}).get("city") for table in tables]
            # The extract knows how large the city is, and so whether its name can be trusted.
            place = Place((zone,), 0, False, country)
            yield from ((city, place) for city in (zone.rpartition("/")[2], *cities) if city)
        for language in LANGUAGES:
            for meta, names in cldr(language).meta_zones.items():
                if meta in usual:
                    yield from ((name, usual[meta]) for name in names.get("long", {}).values())

    def _area(self, zones: Iterable[str]) -> Place:
        ranked = sorted(zones, key=lambda zone: -self.people[zone])
        return Place(tuple(ranked), sum(self.people[zone] for zone in ranked), True)

    def _usual(self, zones: list[str]) -> list[str]:
        """Eastern Time means New York, although Panama keeps it too without daylight saving."""
        area = self._area(zones)
        clock = offsets_of(area.zones[0])
        same = [zone for zone in area.zones if offsets_of(zone) == clock]
        changes = len(set(clock)) > 1 and all(min(offsets_of(zone)) == min(clock) for zone in zones)
        if changes and self._area(same).people >= _NEARLY_ALL * area.people:
            return same
        return list(area.zones)


@cache
def load_gazetteer() -> Gazetteer:
    """Too slow for a step, which asks for it as a fact."""
    import lzma  # a Python that was built without it can still run the games

    return Gazetteer(lzma.decompress(EXTRACT.read_bytes() + REGIONS.read_bytes()))
