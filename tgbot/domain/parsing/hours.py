"""Times of day as people type them: a span of quiet hours, or what their clock says now."""

import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, combinations, pairwise
from typing import NamedTuple

import regex
from babel.lists import format_list

from tgbot.domain.quiet_hours import MINUTES_A_DAY, minutes_in
from tgbot.languages import LANGUAGES
from tgbot.languages.grammar import cldr
from tgbot.languages.words import Topic, fold, longest_phrase, spaced, vocabulary

_LONGEST_TEXT = 200
_TOKEN = regex.compile(
    r"""
      (?P<hour>\d{1,2}) (?: [:.hH\u066b]? (?P<minute>\d\d) )? (?!\d)
      (?: (?P<half>[apAP]) (?! \w | \.\ ?[mM] ) )?
    | (?P<to> [\p{Pd}\u2212~～→]+ | \.{2,} | … )
    | \d+ | [^\s\d\p{Pd}\u2212~～→.,،'’]+
    """,
    regex.VERBOSE,
)
_PARTS_OF_DAY = ("am", "pm", "night")
_HALVES: dict[tuple[str, ...], int] = {  # and the hours that each adds to the half
    ("half past", "time"): 0,
    ("half to", "time"): -1,
    ("time", "and a half"): 0,
}
_NAMED_TIMES = {"midnight": "am", "noon": "pm"}


class Hours(NamedTuple):
    start: int  # minutes after midnight
    end: int
    place: str = ""  # whatever else was typed beside them


class _Token(NamedTuple):
    meaning: str  # "time", or one from the vocabulary, or empty
    start: int
    end: int
    hour: str = ""
    minute: int = 0


def parse_hours(text: str) -> Hours | None:
    """For a span such as `23-8`, `11pm to 7am` or `23-8 Madrid`; None if it is no span."""
    text = spaced(text, Topic.HOURS)
    tokens = _with_minutes(text, _with_halves(_tokens(text)), wanted=2)
    times = _times(tokens)
    if len(times) < 2 or _is_one_time(text, tokens):
        return None
    first, second = times[:2]
    begin = max((at + 1 for at in range(first) if tokens[at].meaning in ("", "to")), default=0)
    typed = [text[token.start : token.end] for token in tokens]
    # Amid lower case, the LA of `Lafayette, LA 23-7` is no article.
    in_capitals = any(word.isupper() for word in typed[first:second])
    if begin < first and regex.fullmatch("[A-Z]{2}", typed[begin]) and not in_capitals:
        begin += 1
    end = second + 1
    while end < len(tokens) and tokens[end].meaning in (*_PARTS_OF_DAY, "o'clock", "to"):
        end += 1
    if second + 1 < end < len(tokens) and _may_open_place(typed[end - 1], tokens[end - 1].meaning):
        end -= 1
    before = text[: tokens[begin - 1].end] if begin else ""
    after = text[tokens[end].start :] if end < len(tokens) else ""
    between = [token.meaning for token in tokens[first + 1 : second]]
    is_place = regex.fullmatch(r"(?:[^\d+]*[\p{L}\p{M}]:?)?", before) and not after[:1].isdecimal()
    if "" in between or not is_place or (before and after):
        return None
    # Some languages put the part of the day before its time.
    leading = any(token.meaning in _PARTS_OF_DAY for token in tokens[begin:first])
    middle = (
        first + 1 + (between.index("to") if "to" in between else 0 if leading else len(between))
    )
    start_part, end_part = _part(tokens[begin:middle]), _part(tokens[middle:end])
    opens, closes = tokens[first], tokens[second]
    twelve_hour = bool(start_part or end_part)
    overnight = 12 >= int(opens.hour) >= int(closes.hour) and int(opens.hour[0])  # not `08-00`
    spans = [
        (start, stop)
        for start in _readings(opens, start_part, twelve_hour or bool(overnight))
        for stop in _readings(closes, end_part, twelve_hour)
        if start != stop
    ]
    # In `11-7am` the shorter night is the one meant.
    return Hours(*min(spans, key=minutes_in), (before or after).strip()) if spans else None


def parse_time(text: str) -> list[int]:
    """The minutes after midnight that one time may mean: `2:05` may be morning or afternoon."""
    text = spaced(text, Topic.HOURS)
    tokens = _with_minutes(text, _with_halves(_tokens(text)), wanted=1)
    tokens = [token for token in tokens if token.meaning != "from"]
    match [token for token in tokens if token.meaning not in (*_PARTS_OF_DAY, "o'clock")]:
        case [time] if time.meaning == "time" and (len(tokens) > 1 or time.end - time.start > 2):
            return _readings(time, _part(tokens), twelve_hour=bool(int(time.hour[0])))
    return []


def _times(tokens: list[_Token]) -> list[int]:
    return [at for at, token in enumerate(tokens) if token.meaning == "time"]


def _is_one_time(text: str, tokens: list[_Token]) -> bool:
    """`16 h 20`, `14 05` and `10.5` may be no nights."""
    is_bare = tokens[0].meaning == tokens[-1].meaning == "time" and "-" not in text
    return is_bare and bool(parse_time(text) or regex.fullmatch(r"\d+[.,]\d+", text))


def _with_halves(tokens: Iterable[_Token]) -> list[_Token]:
    """`halb 11` and `7 y media` become times. A half beside no whole hour stays an unknown word."""
    joined: list[_Token] = []
    for token in tokens:
        pair = {each.meaning: each for each in (*joined[-1:], token)}
        if (hour := pair.get("time")) and not hour.minute and tuple(pair) in _HALVES:
            shifted = (int(hour.hour) or 24) + _HALVES[tuple(pair)] or 12
            joined[-1] = _Token("time", joined[-1].start, token.end, str(shifted), 30)
        else:
            joined.append(token)
    halves = {meaning for pair in _HALVES for meaning in pair} - {"time"}
    return [token._replace(meaning="") if token.meaning in halves else token for token in joined]


def _with_minutes(text: str, tokens: list[_Token], wanted: int) -> list[_Token]:
    """Where there are more numbers than times, some are minutes: `23 h 30 à 7 h`, `10 y 20`."""
    times = _times(tokens)
    pairs = [pair for pair in pairwise(times) if _may_be_minutes(text, tokens, *pair)]
    extra = len(times) - wanted
    readings = [
        chosen
        for chosen in combinations(pairs, extra if 0 < extra <= wanted else 0)
        if len({*chain(*chosen)}) == 2 * len(chosen)
    ]
    if len(readings) > 1:  # in `22 15-07` the dash is what parts the two times
        readings = [r for r in readings if all(tokens[at - 1].meaning != "to" for _, at in r)]
    elif extra == 1 and regex.search(r"\d-\d+-\d", text):
        return tokens
    for hour, minutes in reversed(readings[0]) if len(readings) == 1 else ():
        time = tokens[hour]._replace(end=tokens[minutes].end, minute=int(tokens[minutes].hour))
        tokens = [*tokens[:hour], time, *tokens[minutes + 1 :]]
    return tokens


def _may_be_minutes(text: str, tokens: list[_Token], hour: int, minutes: int) -> bool:
    first, second = tokens[hour], tokens[minutes]
    words = [t for t in tokens[hour + 1 : minutes] if t.meaning != "o'clock"]
    joint = fold(" ".join(text[word.start : word.end] for word in words))
    is_joined = not words or joint in _conjunctions() or text[first.end : second.start] == "-"
    is_whole_hour = int(first.hour) <= 24 and first.end - first.start <= 2
    return is_joined and is_whole_hour and second.end - second.start == 2 and int(second.hour) < 60


@cache
def _conjunctions() -> set[str]:
    """Each language's "and"."""
    return {fold(format_list(["", ""], locale=cldr(language))) for language in LANGUAGES}


def _may_open_place(word: str, meaning: str) -> bool:
    """As in `23-7 A Coruña` and `23-7 hora del este`."""
    is_filler = vocabulary(Topic.PLACE).get(fold(word)) == "filler"
    return (meaning == "to" and word.istitle()) or (meaning == "o'clock" and is_filler)


def _unhyphenated(pair: regex.Match[str]) -> str:
    """The hyphen of `meia-noite` is within a phrase, and that of `midnight-noon` between two."""
    is_phrase = any(f" {fold(pair[0])} " in f" {known} " for known in vocabulary(Topic.HOURS))
    return pair[0].replace("-", " ") if is_phrase else pair[0]


def _tokens(text: str) -> Iterator[_Token]:
    if len(text) > _LONGEST_TEXT:
        return
    # `regex` may know digits that `int` does not.
    text = regex.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0], "?")), text)
    text = regex.sub(r"[\p{L}\p{M}]+-[\p{L}\p{M}]+", _unhyphenated, text)
    found = list(_TOKEN.finditer(text))
    folded = [fold(each[0]) for each in found]
    at = 0
    while at < len(found):
        meaning, size = longest_phrase(Topic.HOURS, folded, at)
        this, span = found[at], (found[at].start(), found[at + size - 1].end())
        if this["hour"]:
            yield _Token("time", *span, this["hour"], int(this["minute"] or 0))
            if this["half"]:
                yield _Token(f"{this['half'].lower()}m", *span)
        elif meaning in _NAMED_TIMES:
            yield from (_Token("time", *span, "12"), _Token(_NAMED_TIMES[meaning], *span))
        else:
            yield _Token("to" if this["to"] else meaning, *span)
        at += size


def _part(tokens: list[_Token]) -> str:
    return next((token.meaning for token in tokens if token.meaning in _PARTS_OF_DAY), "")


def _readings(time: _Token, part: str, twelve_hour: bool) -> list[int]:
    hour = int(time.hour)
    if part == "night":
        part = "am" if hour % 12 < 6 and hour <= 12 else "pm" if hour <= 12 else ""
    if time.minute > 59 or hour > 24 or (part == "am" and hour > 12):
        return []
    if part:
        meant = [hour % 12 + (12 if part == "pm" else 0)]
    else:
        meant = [hour, hour + 12] if twelve_hour and 1 <= hour <= 12 else [hour]
    return [(60 * each + time.minute) % MINUTES_A_DAY for each in meant]
