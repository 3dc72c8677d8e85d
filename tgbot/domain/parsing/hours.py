"""Times of day as people type them: a span of quiet hours, or what their clock says now."""

import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

import regex

from tgbot.domain.quiet_hours import MINUTES_A_DAY, minutes_in
from tgbot.languages.words import Topic, fold, longest_phrase, vocabulary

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
    tokens = list(_tokens(text))
    times = [at for at, token in enumerate(tokens) if token.meaning == "time"]
    if len(times) < 2:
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
    tokens = [token for token in _tokens(text) if token.meaning != "from"]
    match [token for token in tokens if token.meaning not in (*_PARTS_OF_DAY, "o'clock")]:
        case [time] if time.meaning == "time" and (len(tokens) > 1 or time.end - time.start > 2):
            return _readings(time, _part(tokens), twelve_hour=bool(int(time.hour[0])))
    return []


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
