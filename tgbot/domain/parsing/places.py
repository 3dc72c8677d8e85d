"""Which time zone a person means by a place, a zone's name, an offset or the time there now.

A match is certain only when every word is accounted for, and every place that the words could name
keeps the same clock. Anything else is a list to choose from.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

import regex
from babel.core import get_global
from babel.languages import get_official_languages

from tgbot.domain.parsing.gazetteer import Gazetteer, Place, key_of
from tgbot.domain.parsing.hours import parse_time
from tgbot.domain.parsing.offsets import take_offset
from tgbot.domain.quiet_hours import MINUTES_A_DAY
from tgbot.domain.zones import fixed_zone, iana_names, offsets_of, one_per_clock, time_in
from tgbot.languages.words import LONGEST_PHRASE, Topic, vocabulary

MOST_OFFERED = 10
_LONGEST_QUERY = 100
_MOST_WORDS = 10
_CLOCK_ERROR = 14  # minutes; zones are at least 15 apart
_AT_HOME = 20  # how much likelier a place is for speaking the person's language


class Match(NamedTuple):
    zones: tuple[str, ...] = ()  # the likeliest first
    certain: bool = False  # then there is only one
    exact: bool = False  # the words do name a place, though perhaps several


class _Found(NamedTuple):
    places: list[Place]
    exact: bool = False
    well_known: bool = False


def find_zones(text: str, gazetteer: Gazetteer, now: float, language: str = "en") -> Match:
    text = text.strip()
    if len(text) > _LONGEST_QUERY:
        return Match()
    if zone := _by_identifier().get(text.lower().replace(" ", "_")):
        return Match((zone,), certain=True, exact=True)
    offsets, rest = take_offset(text)
    fixed = tuple(map(fixed_zone, offsets))
    if fixed and not _without_fillers(key_of(rest).split()):
        return Match(fixed, certain=len(fixed) == 1, exact=True)
    if times := _times_in(text):
        zones = _ranked(_where_it_is(times, gazetteer, now), gazetteer, language)
        return Match(tuple(one_per_clock(zones)[:MOST_OFFERED]))
    found = _search(rest, gazetteer)
    zones = _ranked(found.places, gazetteer, language)
    if offsets:
        agreeing = [zone for zone in zones if set(offsets) & set(offsets_of(zone))]
        if not agreeing:
            return Match(tuple(one_per_clock([*fixed, *zones])[:MOST_OFFERED]))
        zones = agreeing if found.exact else [*agreeing, *fixed]
    clocks = tuple(one_per_clock(zones)[:MOST_OFFERED])
    return Match(clocks, found.well_known and len(clocks) == 1, found.exact)


def _search(text: str, gazetteer: Gazetteer) -> _Found:
    words = key_of(text).split()
    if not 0 < len(words) <= _MOST_WORDS:
        return _Found([])
    bare = _without_fillers(words)
    if (whole := _whole(words, text, gazetteer)).exact and "," not in text:
        return whole
    if narrowed := [*whole.places, *_narrowed(words, gazetteer)]:
        return _Found(narrowed, exact=True, well_known=not whole.exact or whole.well_known)
    if bare != words and (found := _search(" ".join(bare), gazetteer)).exact:
        return found
    return _Found(list(_guesses(bare, gazetteer)))


def _whole(words: list[str], typed: str, gazetteer: Gazetteer) -> _Found:
    key = " ".join(words)
    places = gazetteer.named(key)
    if zones := gazetteer.abbreviations.get(key):
        if typed.isupper() and len(key) > 2:  # EST is then no country's code or airport's
            places = [place for place in places if place.well_known]
        people = sum(gazetteer.people[zone] for zone in zones)
        places.append(Place(tuple(zones), people, typed.isupper()))  # "cat" and "west" are words
    places += [place._replace(well_known=False) for place in gazetteer.named(f"{key} time")]
    return _Found(places, bool(places), any(place.well_known for place in places))


def _narrowed(words: list[str], gazetteer: Gazetteer) -> Iterator[Place]:
    """The places that lie in the areas named after them, or before them."""
    for cut in range(1, len(words)):
        for name, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
            for areas in _areas(_without_fillers(rest) or rest, gazetteer):
                for place in gazetteer.named(" ".join(name)):
                    if all({place.within, place.within[:2]} & codes for codes in areas):
                        yield place


def _areas(words: list[str], gazetteer: Gazetteer) -> Iterator[list[set[str]]]:
    """Each way to read `words` as one area or two, with the codes that each may have."""

    def codes(name: list[str]) -> set[str]:
        return {place.code for place in gazetteer.named(" ".join(name)) if place.code}

    if whole := codes(words):
        yield [whole]
    for cut in range(1, len(words)):
        if (first := codes(words[:cut])) and (second := codes(words[cut:])):
            yield [first, second]


def _guesses(words: list[str], gazetteer: Gazetteer) -> Iterator[Place]:
    """What the longest known start and end of the words name, and what they resemble."""
    cuts = range(1, len(words))
    for parts in ([words[:cut] for cut in reversed(cuts)], [words[cut:] for cut in cuts]):
        found = (_whole(part, "", gazetteer).places for part in parts)
        yield from next(filter(None, found), [])
    if len(key := " ".join(words)) > 2 and not regex.search(r"\d", key):
        for name in gazetteer.like(key):
            yield from gazetteer.named(name)


def _without_fillers(words: list[str]) -> list[str]:
    known = vocabulary(Topic.PLACE)
    for size in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        if known.get(" ".join(words[:size])) == "filler":
            return _without_fillers(words[size:])
        if known.get(" ".join(words[-size:])) == "filler":
            return _without_fillers(words[:-size])
    return words


def _times_in(text: str) -> list[int]:
    """A time among words that are not understood still counts, since it is only ever a question."""
    figures = regex.findall(r"(?<![\w+:.-])\d{1,2}[:.]\d\d(?![\w:])", text)
    offset = regex.search(r"[+\u2212-]|utc|gmt", text, regex.IGNORECASE)
    return parse_time(text) or (parse_time(figures[0]) if len(figures) == 1 and not offset else [])


def _where_it_is(times: list[int], gazetteer: Gazetteer, now: float) -> Iterator[Place]:
    half = MINUTES_A_DAY // 2
    for zone in gazetteer.countries:
        there = time_in(zone, now)
        if any(abs((there - time + half) % MINUTES_A_DAY - half) <= _CLOCK_ERROR for time in times):
            yield Place((zone,), gazetteer.people[zone], False)


def _ranked(places: Iterable[Place], gazetteer: Gazetteer, language: str) -> list[str]:
    scored = []
    for place in places:
        for rank, zone in enumerate(place.zones, 1):
            people = (place.people + 1) / rank**2
            spoken = get_official_languages(gazetteer.countries.get(zone, ""), de_facto=True)
            scored.append((people * (_AT_HOME if language in spoken else 1), zone))
    return [zone for _, zone in sorted(scored, key=lambda pair: -pair[0])]


@cache
def _by_identifier() -> dict[str, str]:
    aliases = get_global("zone_aliases")
    names = (name for name in iana_names() if "/" in name and not name.startswith("Etc/"))
    current = {name.lower(): aliases.get(name, name) for name in names}
    return current | dict.fromkeys(("utc", "gmt", "etc/utc", "etc/gmt"), "UTC")
