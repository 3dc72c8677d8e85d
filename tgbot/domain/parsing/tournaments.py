"""The arguments of /tournament: those of /new, the number of rounds, and a time to start."""

from collections import deque
from typing import NamedTuple, TypeVar

import regex

from engine import Variant
from tgbot.domain.pace import DEFAULT_PACE, LIVE, PACES, Pace
from tgbot.domain.parsing.durations import PaceError, PaceProblem
from tgbot.domain.parsing.hours import parse_time
from tgbot.languages.words import LONGEST_PHRASE, Topic, fold, longest_phrase, spaced, vocabulary

T = TypeVar("T")
_VARIANTS = {"short": Variant.SHORT, "full": Variant.STANDARD}
# A colon within a time stays, and one after a word is an equals sign.
_WORD = regex.compile(r"(?:[^\s=:,،;\[\]]|(?<=\d):(?=\d))+")


class Plan(NamedTuple):
    pace: Pace
    variant: Variant
    rounds: int
    time_of_day: int | None  # minutes after midnight


def is_start(text: str) -> bool:
    return vocabulary(Topic.TOURNAMENT).get(fold(text).strip(" .!。")) == "start"


def parse_tournament(text: str, usual_rounds: int, most_rounds: int) -> Plan:
    """Raises `PaceError` rather than guess. A game night is live, unless it says otherwise."""
    words = deque(_WORD.findall(spaced(text, Topic.TOURNAMENT, Topic.SETUP, Topic.HOURS)))
    pace: Pace | None = None
    variant: Variant | None = None
    rounds = time_of_day = None
    while words:
        meaning, size = _meaning(words, 0)
        if words[0].isdecimal() and _meaning(words, 1)[0] == "rounds":  # as in `3 rounds`
            words[0], words[1] = words[1], words[0]
            continue
        typed = " ".join(words.popleft() for _ in range(size if meaning else 0))
        if meaning in PACES:
            pace = _once(pace, PACES[meaning], typed)
        elif meaning in _VARIANTS:
            variant = _once(variant, _VARIANTS[meaning], typed)
        elif meaning == "rounds":
            number = words.popleft() if words else ""
            if not (regex.fullmatch(r"\d{1,2}", number) and 1 <= int(number) <= most_rounds):
                raise PaceError(PaceProblem.BAD_ROUNDS, f"{typed} {number}".strip())
            rounds = _once(rounds, int(number), f"{typed} {number}")
        elif meaning in ("at", ""):
            at, typed = _time(words, typed)
            time_of_day = _once(time_of_day, at, typed)
    pace = pace or (DEFAULT_PACE if time_of_day is None else LIVE)
    return Plan(pace, variant or Variant.SHORT, rounds or usual_rounds, time_of_day)


def _meaning(words: deque[str], start: int) -> tuple[str, int]:
    folded = [fold(word) for word in words]
    meaning, size = longest_phrase(Topic.TOURNAMENT, folded, start)
    if not meaning:
        meaning, size = longest_phrase(Topic.SETUP, folded, start)
    return meaning if meaning in (*PACES, *_VARIANTS, "rounds", "at", "filler") else "", size


def _once(before: T | None, value: T, typed: str) -> T:
    if before not in (None, value):
        raise PaceError(PaceProblem.SAID_TWICE, typed)
    return value


def _time(words: deque[str], after: str) -> tuple[int, str]:
    """Takes the longest time off the front. Only after `at` is a bare number an hour."""
    for size in range(min(LONGEST_PHRASE, len(words)), 0, -1):
        typed = " ".join(list(words)[:size])
        if readings := parse_time(f"{typed}:00" if after and typed.isdecimal() else typed):
            if len(readings) > 1:
                raise PaceError(PaceProblem.AMBIGUOUS_TIME, typed)
            for _ in range(size):
                words.popleft()
            return readings[0], typed
    if after:
        raise PaceError(PaceProblem.BAD_TIME, words[0] if words else after)
    raise PaceError(PaceProblem.NOT_FOR_TOURNAMENTS, words[0])
