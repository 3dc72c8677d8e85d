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
from tgbot.languages.catalogues import texts
from tgbot.languages.words import LONGEST_PHRASE, Topic, vocabulary

MOST_OFFERED = 10
_LONGEST_QUERY = 100
_MOST_WORDS = 10
_MOST_TRIMMINGS = 12
_CLOCK_ERROR = 14  # minutes; zones are at least 15 apart
_CITY, _LARGE = 100, 1000  # thousands of people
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
    certain = found.well_known and len(clocks) == 1 and not _is_ordinary(text, found, language)
    return Match(clocks, certain, found.exact)


def names_a_city(text: str, gazetteer: Gazetteer) -> bool:
    """Or several. Almost any word is the name of some village."""
    found = _search(text, gazetteer)
    return found.exact and any(place.people >= _CITY for place in found.places)


def _is_ordinary(text: str, found: _Found, language: str) -> bool:
    """Whether it may be just a word: "mobile" with no capital, or one that the bot itself uses."""
    if text.isalpha() and text.islower() and all(place.people < _LARGE for place in found.places):
        return True
    word = text.casefold()
    lines = (line for forms in texts(language).values() for line in forms if word in line)
    return any(word in regex.findall(r"[\w/]+", line) for line in lines)


def _search(text: str, gazetteer: Gazetteer) -> _Found:
    words = key_of(_with_fillers_apart(text)).split()
    if not 0 < len(words) <= _MOST_WORDS:
        return _Found([])
    guesses = _guesses(_without_fillers(words), gazetteer)
    for start, end in _trimmings(words)[:_MOST_TRIMMINGS]:
        if (found := _exactly(words[start:end], text, gazetteer)).exact:
            # The IN of "Warsaw IN" is a filler too, but a region is never ignored.
            others = [place for place in gazetteer.named(" ".join(words[end:])) if place.code]
            if not found.well_known and end - start < len(words):
                others += guesses
            last = [place._replace(people=0) for place in others]
            return _Found([*found.places, *last], True, found.well_known and not others)
    return _Found(list(guesses))


def _with_fillers_apart(text: str) -> str:
    """Chinese leaves no space around them, as in 北京时间."""
    unspaced = (word for word in vocabulary(Topic.PLACE) if regex.fullmatch(r"\p{Han}{2,}", word))
    return regex.sub("|".join(sorted(unspaced, key=len, reverse=True)), r" \g<0> ", text)


def _exactly(words: list[str], typed: str, gazetteer: Gazetteer) -> _Found:
    if (whole := _whole(words, typed, gazetteer)).exact and "," not in typed:
        return whole
    places = [*whole.places, *_narrowed(words, gazetteer)]
    return _Found(places, bool(places), not whole.exact or whole.well_known)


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
    start, end = _trimmings(words)[-1]
    return words[start:end]


def _trimmings(words: list[str]) -> list[tuple[int, int]]:
    """Each span that has only fillers around it. The longest is first: "in Jersey City"."""
    known, starts, ends = vocabulary(Topic.PLACE), {0}, {len(words)}
    for at in range(len(words)):
        back = len(words) - at
        for size in range(1, min(LONGEST_PHRASE, back) + 1):
            if at in starts and known.get(" ".join(words[at : at + size])) == "filler":
                starts.add(at + size)
            if back in ends and known.get(" ".join(words[back - size : back])) == "filler":
                ends.add(back - size)
    spans = [(start, end) for start in starts for end in ends if start <= end]
    return sorted(spans, key=lambda span: (span[0] - span[1], span[0]))


def _times_in(text: str) -> list[int]:
    """A time among words that are not understood still counts, since it is only ever a question."""
    figures = regex.findall(r"(?<![\w+:.-])\d{1,2}[:.]\d\d(?![\w:])", text)
    offset = regex.search(r"(?<!\d)[+\u2212-]|utc|gmt", text, regex.IGNORECASE)
    if (times := parse_time(text)) or offset:
        return times
    if len(figures) == 1:
        return parse_time(figures[0])
    words = key_of(text).split()
    if (bare := _without_fillers(words)) == words:
        return []
    return parse_time(" ".join([*bare, "o'clock"]))  # it's 4am, son las 10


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
