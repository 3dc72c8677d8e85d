"""The arguments of /new: a pace, the short game, and the lengths of the two clocks."""

import unicodedata
from collections import deque
from enum import StrEnum, auto
from fractions import Fraction
from typing import NamedTuple

import regex

from engine import Variant
from tgbot.domain.pace import BRISK, LIVE, SLOW, Pace

_MINUTE, _HOUR, _DAY, _WEEK = 60, 3600, 86400, 604800


SHORTEST = 5
LONGEST = 14 * _DAY
_LONGEST_NUMBER = 30  # characters


class PaceProblem(StrEnum):
    UNKNOWN_WORD = auto()
    NO_UNIT = auto()
    BAD_DURATION = auto()
    AMBIGUOUS_NUMBER = auto()
    OUT_OF_RANGE = auto()
    CONFLICT = auto()


class PaceError(ValueError):
    def __init__(self, problem: PaceProblem, text: str) -> None:
        self.problem = problem
        self.text = text[:30]
        super().__init__(problem, self.text)


def _meanings(*entries: tuple[int, str]) -> dict[str, int]:
    return {word: meaning for meaning, words in entries for word in words.split()}


_PACES = {
    **dict.fromkeys(["live", "fast", "quick", "vivo", "directo", "rapido", "rapida"], LIVE),
    **dict.fromkeys(["slow", "lento", "lenta"], SLOW),
    **dict.fromkeys(["brisk", "agil", "ligero", "ligera"], BRISK),
}
_CLOCKS = {
    **dict.fromkeys(["turn", "turns", "turno", "turnos"], "turn"),
    **dict.fromkeys(["hide", "ocultar", "esconder"], "hide"),
}
_UNITS = _meanings(
    (1, "s sec secs second seconds seg segs segundo segundos"),
    (_MINUTE, "m min mins minute minutes minuto minutos"),
    (_HOUR, "h hr hrs hs hour hours hora horas"),
    (_DAY, "d day days dia dias"),
    (_WEEK, "w wk week weeks sem semana semanas"),
)
_NEXT_SMALLER = {_WEEK: _DAY, _DAY: _HOUR, _HOUR: _MINUTE, _MINUTE: 1}
_SPELLED = {
    **dict.fromkeys(["a", "an", "one", "un", "una"], "1"),
    **dict.fromkeys(["two", "dos"], "2"),
    **dict.fromkeys(["three", "tres"], "3"),
    **dict.fromkeys(["half", "half a", "half an", "media", "medio"], "0.5"),
}
_AND_A_HALF = {"and a half", "y media", "y medio"}
_FILLERS = {"and", "y", "en", "de", "per", "por", "to", "para", "game", "partida", "mode", "modo"}
_TOKEN = regex.compile(
    r"""
      (?: and\s+a\s+half | y\s+medi[ao] | half\s+an? ) \b
    | (?: (?<!\w) [-\u2212.] )? \d+ (?: [.,:]\d+ )*
    | [^\s\d=:,;.\[\]"“”]+
    """,
    regex.VERBOSE | regex.IGNORECASE,
)


class _Token(NamedTuple):
    word: str  # in lower case and without accents
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.word in _SPELLED or self.word[-1:].isdecimal()


class _Duration(NamedTuple):
    seconds: Fraction
    has_unit: bool
    typed: str


def parse_pace(text: str, default: Pace) -> Pace:
    """The pace that `text` asks for. Raises `PaceError` rather than guess."""
    reader = _Reader(text)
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

    def __init__(self, text: str) -> None:
        self._text = text
        tokens = (_Token(_folded(found[0]), *found.span()) for found in _TOKEN.finditer(text))
        self.tokens = deque(token for token in tokens if token.word not in _FILLERS)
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
            return _CLOCKS[name.word], self._duration()
        if not self._at_duration():
            raise PaceError(PaceProblem.UNKNOWN_WORD, self.typed(self.tokens[0]))
        duration = self._duration()
        if self._clock_comes_last and self.peek() in _CLOCKS:
            return _CLOCKS[self.tokens.popleft().word], duration
        return "turn", duration

    def _at_duration(self) -> bool:
        hour_and_a_half = self.peek() in _UNITS and self.peek(1) in _AND_A_HALF
        return hour_and_a_half or (bool(self.tokens) and self.tokens[0].is_number)

    def _at_unknown_word(self) -> bool:
        known = self.peek() in _PACES or self.peek() in _CLOCKS or self._at_duration()
        return bool(self.tokens) and not known

    def _duration(self) -> _Duration:
        """Amounts in ever smaller units, such as `1d 12h`; `1h30` may leave out the last."""
        first = last = self.tokens[0]
        parts: list[tuple[str, int]] = []
        unit = 0
        while self.tokens:
            if unit and self.peek() in _AND_A_HALF:
                last = self.tokens.popleft()
                parts.append(("0.5", unit))
                break
            next_unit = _UNITS.get(self.peek(1), 0)
            if not self._at_duration() or 0 < unit <= next_unit:
                break
            if self.peek() in _UNITS:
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
    number = _SPELLED.get(word, word).replace(",", ".").replace("\u2212", "-")
    # Fraction also reads exponents and quotients, and would work on 1e999999999 for hours.
    if not regex.fullmatch(r"-?\d*\.?\d+", number):
        raise PaceError(PaceProblem.BAD_DURATION, typed)
    if len(number) > _LONGEST_NUMBER:
        raise PaceError(PaceProblem.OUT_OF_RANGE, typed)
    # English and Spanish swap the comma and the point, so 1,500 is 1500 or 1.5.
    if regex.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", number):
        raise PaceError(PaceProblem.AMBIGUOUS_NUMBER, typed)
    try:
        return Fraction(number)
    except ValueError:  # a digit that is newer than this Python's Unicode
        raise PaceError(PaceProblem.BAD_DURATION, typed) from None


def _folded(word: str) -> str:
    bare = regex.sub(r"[\p{M}\p{Cf}]", "", unicodedata.normalize("NFKD", word))
    return " ".join(bare.casefold().split())


def parse_setup(text: str, default: Pace) -> tuple[Pace, Variant]:
    """Raises `PaceError` rather than guess."""
    rest = _TOKEN.sub(lambda found: " " if _folded(found[0]) in _SHORT else found[0], text)
    return parse_pace(rest, default), Variant.STANDARD if rest == text else Variant.SHORT


_SHORT = {"short", "corta", "corto"}
