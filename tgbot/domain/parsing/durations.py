"""The arguments of /new: a pace, the short game, and the lengths of the two clocks."""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import Enum
from fractions import Fraction
from typing import NamedTuple

import regex

from engine import Variant
from tgbot.domain.pace import BRISK, LIVE, SLOW, Pace
from tgbot.languages import phrase
from tgbot.languages.words import Topic, fold, is_singular, longest_phrase, spaced

_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 86400, 604800


SHORTEST = 5
LONGEST = 14 * _DAY
_LONGEST_NUMBER = 30  # characters


class PaceProblem(Enum):
    """What is wrong with the arguments of /new or /tournament, and what to type instead."""

    UNKNOWN_WORD = phrase(
        "I don’t know “{text}”. Use live, brisk, slow, short, turn= or hide=, as in:\n"
        "{new} turn=12h hide=30m"
    )
    NO_UNIT = phrase("“{text}” needs a unit: s, m, h or d, as in:\n{new} turn=12h")
    BAD_DURATION = phrase(
        "I can’t read a time in “{text}”. Give a number and a unit, as in:\n{new} turn=1h30m"
    )
    AMBIGUOUS_NUMBER = phrase(
        "“{text}” could be thousands or a decimal. Write it like 1500s or 1.5h."
    )
    OUT_OF_RANGE = phrase("“{text}” is out of range. Choose a time from {shortest} to {longest}.")
    CONFLICT = phrase(
        "“{text}” contradicts what came before it. Give the pace and each clock only once."
    )
    NOT_FOR_TOURNAMENTS = phrase(
        "I don’t know “{text}”. Use live, brisk, slow, short, full, rounds= or at=, as in:\n"
        "{tournament} live rounds=3 at=20:00"
    )
    BAD_ROUNDS = phrase("I can’t use “{text}”. A tournament has 1 to 7 rounds, as in rounds=3.")
    BAD_TIME = phrase("I can’t read a time of day in “{text}”. Write it like at=20:00.")
    AMBIGUOUS_TIME = phrase("“{text}” could be morning or evening. Write it like 08:00 or 20:00.")
    SAID_TWICE = phrase("“{text}” contradicts what came before it. Give each setting only once.")


class PaceError(ValueError):
    def __init__(self, problem: PaceProblem, text: str) -> None:
        self.problem = problem
        self.text = text[:30]
        super().__init__(problem, self.text)


_PACES = {"live": LIVE, "brisk": BRISK, "slow": SLOW}
_CLOCKS = ("turn", "hide")
_UNITS = {"second": 1, "minute": _MINUTE, "hour": _HOUR, "day": _DAY, "week": _WEEK}
_AMOUNTS = {
    "half an hour": ("30", "minute"),
    "two hours": ("2", "hour"),
    "two days": ("2", "day"),
}
_NEXT_SMALLER = {_WEEK: _DAY, _DAY: _HOUR, _HOUR: _MINUTE, _MINUTE: 1}
_TOKEN = regex.compile(
    r"""
      (?: (?<!\w) [-\u2212.] )? \d+ (?: [.,:\u066b]\d+ )*
    | [^\s\d=:,،;.\[\]"“”«»'’]+
    """,
    regex.VERBOSE,
)


class _Token(NamedTuple):
    word: str  # a number, or a meaning from the vocabulary, or empty if it is neither
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.word[-1:].isdecimal()


class _Duration(NamedTuple):
    seconds: Fraction
    has_unit: bool
    typed: str


def parse_setup(text: str, default: Pace) -> tuple[Pace, Variant]:
    """The pace and the game that `text` asks for. Raises `PaceError` rather than guess."""
    text = spaced(text, Topic.SETUP)
    tokens = list(_tokens(text))
    rest = [token for token in tokens if token.word != "short"]
    return _pace(
        _Reader(text, rest), default
    ), Variant.SHORT if rest != tokens else Variant.STANDARD


def setups_matching(text: str) -> list[tuple[Pace, Variant]]:
    """For a query that may be half typed: all the usual ones, unless it clearly names some."""
    paces, variants = [BRISK, LIVE, SLOW], [Variant.STANDARD, Variant.SHORT]
    with suppress(PaceError):
        named = [parse_setup(text, default) for default in paces]
        paces = [pace for pace in paces if any(pace == each for each, _ in named)] or paces
        variants = [Variant.SHORT] if named[0][1] is Variant.SHORT else variants
    return [(pace, variant) for pace in paces for variant in variants]


def _tokens(text: str) -> Iterator[_Token]:
    found = list(_TOKEN.finditer(text))
    folded = [fold(each[0]) for each in found]
    at, meaning = 0, ""
    while at < len(found):
        follows_unit = meaning in _UNITS
        meaning, size = longest_phrase(Topic.SETUP, folded, at)
        following, _ = longest_phrase(Topic.SETUP, folded, at + size)
        if meaning == "0.5" and follows_unit and following not in _UNITS:
            meaning = "and a half"  # one word serves for both: 半天 is 12 hours, and 一天半 is 36
        span = found[at].start(), found[at + size - 1].end()
        if meaning in _AMOUNTS:
            yield from (_Token(word, *span) for word in _AMOUNTS[meaning])
        elif folded[at].isdecimal() and _is_half_before_a_unit(folded, at + 1):
            size += longest_phrase(Topic.SETUP, folded, at + 1)[1]
            yield _Token(f"{folded[at]}.5", span[0], found[at + size - 1].end())
        elif meaning != "filler":
            yield _Token(meaning or folded[at] * folded[at][-1:].isdecimal(), *span)
        at += size


def _is_half_before_a_unit(folded: list[str], at: int) -> bool:
    """As in `2 and a half hours`."""
    meaning, size = longest_phrase(Topic.SETUP, folded, at)
    following, _ = longest_phrase(Topic.SETUP, folded, at + size)
    return meaning in ("and a half", "0.5") and following in _UNITS


def _pace(reader: "_Reader", default: Pace) -> Pace:
    named: Pace | None = None
    clocks: dict[str, int] = {}
    bare_hide: _Duration | None = None
    while reader.tokens:
        if pace := _PACES.get(reader.peek()):
            typed = reader.typed(reader.tokens.popleft())
            if named not in (None, pace):
                raise PaceError(PaceProblem.CONFLICT, typed)
            named = pace
            continue
        clock, duration = reader.setting()
        if not duration.has_unit and clock == "turn":
            raise PaceError(PaceProblem.NO_UNIT, duration.typed)
        if not duration.has_unit:
            bare_hide = duration
        if not SHORTEST <= duration.seconds <= LONGEST:
            raise PaceError(PaceProblem.OUT_OF_RANGE, duration.typed)
        seconds = round(duration.seconds)
        if clocks.setdefault(clock, seconds) != seconds:
            raise PaceError(PaceProblem.CONFLICT, duration.typed)
    base = named or default
    if bare_hide and not base.live:  # beside turns of hours, 30 is unlikely to mean seconds
        raise PaceError(PaceProblem.NO_UNIT, bare_hide.typed)
    turn = clocks.get("turn", base.turn)
    usual_hide = min(base.hide, turn) if "turn" in clocks else base.hide
    return Pace(base.live, turn, clocks.get("hide", usual_hide), base.brisk)


class _Reader:
    """Takes settings off the front of what was typed."""

    def __init__(self, text: str, tokens: Iterable[_Token]) -> None:
        self._text = text
        self.tokens = deque(tokens)
        # "12h per turn, 30s to hide" names each clock after its time.
        words = [token.word for token in self.tokens if token.word not in _PACES]
        self._clock_comes_last = bool(words) and words[-1] in _CLOCKS and words[0] not in _CLOCKS

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[ahead].word if ahead < len(self.tokens) else ""

    def typed(self, first: _Token, last: _Token | None = None) -> str:
        return self._text[first.start : (last or first).end]

    def setting(self) -> tuple[str, _Duration]:
        if self.peek() in _CLOCKS:
            name = self.tokens.popleft()
            if not self._at_duration():
                culprit = self.tokens[0] if self._at_unknown_word() else name
                raise PaceError(PaceProblem.BAD_DURATION, self.typed(culprit))
            return name.word, self._duration()
        if not self._at_duration():
            raise PaceError(PaceProblem.UNKNOWN_WORD, self.typed(self.tokens[0]))
        duration = self._duration()
        if self._clock_comes_last and self.peek() in _CLOCKS:
            return self.tokens.popleft().word, duration
        return "turn", duration

    def _at_duration(self) -> bool:
        return bool(self.tokens) and (self.tokens[0].is_number or self._at_bare_unit())

    def _at_bare_unit(self) -> bool:
        """`turn=day` is one day, but `hours`, `h` and `min 5` leave the number in doubt."""
        if self.peek() not in _UNITS:
            return False
        if self.peek(1) == "and a half":
            return True
        word = fold(self.typed(self.tokens[0]))
        number_follows = len(self.tokens) > 1 and self.tokens[1].is_number
        return not number_follows and is_singular(word, self.peek())

    def _at_unknown_word(self) -> bool:
        known = self.peek() in _PACES or self.peek() in _CLOCKS or self._at_duration()
        return bool(self.tokens) and not known

    def _duration(self) -> _Duration:
        """Amounts in ever smaller units, such as `1d 12h`; `1h30` may leave out the last."""
        first = last = self.tokens[0]
        parts: list[tuple[str, int]] = []
        unit = 0
        while self.tokens:
            if unit and self.peek() == "and a half":
                last = self.tokens.popleft()
                parts.append(("0.5", unit))
                break
            next_unit = _UNITS.get(self.peek(1), 0)
            if not self._at_duration() or 0 < unit <= next_unit:
                break
            if self.peek() in _UNITS:
                if unit and self.peek(1) != "and a half":
                    break
                last = self.tokens.popleft()
                unit = _UNITS[last.word]
                parts.append(("1", unit))
                continue
            number = last = self.tokens.popleft()
            if next_unit:
                last, unit = self.tokens.popleft(), next_unit
                parts.append((number.word, unit))
                continue
            if self._at_unknown_word():
                raise PaceError(PaceProblem.BAD_DURATION, self.typed(first, self.tokens[0]))
            typed, smaller = self.typed(first, last), _NEXT_SMALLER.get(unit, 1)
            if unit and _amount(number.word, typed) * smaller >= unit:
                raise PaceError(PaceProblem.BAD_DURATION, typed)
            parts.append((number.word, smaller))
            break
        typed = self.typed(first, last)
        seconds = sum((_amount(word, typed) * size for word, size in parts), Fraction())
        return _Duration(seconds, has_unit=bool(unit), typed=typed)


def _amount(word: str, typed: str) -> Fraction:
    number = regex.sub("[,\u066b]", ".", word).replace("\u2212", "-")
    # Fraction also reads exponents and quotients, and would work on 1e999999999 for hours.
    if not regex.fullmatch(r"-?\d*\.?\d+", number):
        raise PaceError(PaceProblem.BAD_DURATION, typed)
    if len(number) > _LONGEST_NUMBER:
        raise PaceError(PaceProblem.OUT_OF_RANGE, typed)
    # Languages swap the comma and the point, so 1,500 is 1500 or 1.5.
    if regex.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", number):
        raise PaceError(PaceProblem.AMBIGUOUS_NUMBER, typed)
    try:
        return Fraction(number)
    except ValueError:  # a digit that is newer than this Python's Unicode
        raise PaceError(PaceProblem.BAD_DURATION, typed) from None
