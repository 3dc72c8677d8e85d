"""The words that people type. Those of every language are understood from anyone.

A catalogue lists them in entries whose context is `typed <topic>: <meaning>`. Within a topic a word
has one meaning: English keeps its own, and a word that two other languages dispute means nothing.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

import regex
from babel.units import format_unit

from tgbot.languages.catalogues import LANGUAGES, blocks, is_translated, readable
from tgbot.languages.grammar import cldr

LONGEST_PHRASE = 4  # words
_LONGEST_SHORT_FORM = 3  # letters


class Topic(StrEnum):
    SETUP = auto()  # the arguments of /new
    TOURNAMENT = auto()  # those that /tournament takes besides
    HOURS = auto()
    PLACE = auto()
    COMMAND = auto()
    ANSWER = auto()


# Each meaning's English words, and a note for translators.
ENGLISH: dict[Topic, dict[str, tuple[str, str]]] = {
    Topic.SETUP: {
        "live": ("live, fast, quick", "The pace with turns of a minute or so: /new live"),
        "brisk": ("brisk", "The pace between live and slow: /new brisk"),
        "slow": ("slow", "The pace with turns of a day: /new slow"),
        "short": ("short", "The game with fewer letters to collect: /new short"),
        "turn": ("turn, turns", "The clock of a turn: /new turn=12h"),
        "hide": ("hide", "The clock for answering an attack: /new hide=30s"),
        "second": ("s, sec, secs, second, seconds", "The unit, in each form that follows a number"),
        "minute": ("m, min, mins, minute, minutes", "The unit, in each form that follows a number"),
        "hour": ("h, hr, hrs, hs, hour, hours", "The unit, in each form that follows a number"),
        "day": ("d, day, days", "The unit, in each form that follows a number"),
        "week": ("w, wk, week, weeks", "The unit, in each form that follows a number"),
        "1": ("a, an, one", "Before a unit: an hour"),
        "2": ("two", "Before a unit: two days"),
        "3": ("three", "Before a unit: three days"),
        "0.5": ("half, half a, half an", "Before a unit: half a day"),
        "1.5": ("one and a half", "Before a unit: one and a half hours"),
        "and a half": ("and a half", "After a unit: an hour and a half"),
        "half an hour": ("half-hour", "30 minutes, where that is written as one word"),
        "two hours": ("two hours", "Only where that is one word, as in Arabic"),
        "two days": ("two days", "Only where that is one word, as in Arabic"),
        "filler": ("and, per, to, game, mode", "Skipped: slow game, 2 h per turn and 1 h to hide"),
    },
    Topic.TOURNAMENT: {
        "full": ("full, long", "The game with the whole word: /tournament full"),
        "rounds": ("rounds, round", "Beside their number: /tournament rounds=3"),
        "at": ("at", "Before the time at which it starts: /tournament at=20:00"),
        "start": ("start, start now", "How an anonymous admin starts it: /tournament start"),
    },
    Topic.HOURS: {
        "from": ("from, between, at", "Beside the first time, and articles: from 23 to 8"),
        "to": ("to, until, till, and", "Between the times, or after the last: from 23 to 8"),
        "o'clock": ("h, hr, hrs, hs, o'clock", "Beside a time, and changes nothing: 23 h to 8 h"),
        "am": ("am, a.m., in the morning", "Before or after a time that is before noon"),
        "pm": ("pm, p.m., in the afternoon, in the evening", "Before or after a time after noon"),
        "night": ("at night", "Before or after a time: 11 at night is 23:00, 2 at night is 2:00"),
        "half past": ("half past", "Before an hour, and adds 30 minutes: half past 10"),
        "half to": ("half to", "Before an hour, and takes off 30 minutes, as German halb 11 does"),
        "and a half": ("thirty", "After an hour, and adds 30 minutes: 10 thirty"),
        "midnight": ("midnight", "In place of a time, in each form: from midnight to 8"),
        "noon": ("noon, midday", "In place of a time, in each form: from 3 to noon"),
    },
    Topic.PLACE: {
        "filler": (
            "in, near, from, I live in, I am in, I'm in, it is, it's, now, time, time zone, "
            "timezone, city, state",
            "Skipped around a place or the time there: I live in Madrid, Moscow time, it is 14:05",
        ),
        "US": ("US, USA, America, United States of America", "Short names of that country"),
        "GB": ("UK, Britain, Great Britain", "Short names of that country"),
        "NL": ("Holland", "Short names of that country"),
        "AE": ("UAE, Emirates", "Short names of that country"),
    },
    Topic.COMMAND: {  # and each command's own name
        "new": ("new, newgame, play", ""),
        "zone": ("zone, timezone", ""),
    },
    Topic.ANSWER: {"yes": ("yes, y", "Confirms what cannot be undone: /end yes")},
}


class Word(NamedTuple):
    topic: str
    meaning: str
    folded: str


# Indic vowel signs are marks too, but they tell words apart.
_ACCENTS = regex.compile(r"[\p{Inherited}\p{Cf}\u093c\u0640]")
_JOINTS = regex.compile(r"(?<=[\p{L}\p{M}])[-'’.\u200c](?=\p{L})|(?<=\p{L})\.")
_SAME_LETTERS = str.maketrans("ıيىكłøđ", "iییکlod")


def fold(text: str) -> str:
    """Without the differences of case, accents and keyboard that nobody means anything by."""
    parted = _JOINTS.sub(" ", unicodedata.normalize("NFKD", text).casefold())
    return " ".join(_ACCENTS.sub("", parted).translate(_SAME_LETTERS).split())


_HAN = regex.compile(r"\p{Han}+")
# A Chinese keyboard's digits, letters and marks.
_NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)} | str.maketrans("、。", ",.")
_DIGITS = "零一二三四五六七八九"
_TENS = {"": "", "零": "0", "十": "1"} | {f"{_DIGITS[n]}十": str(n) for n in range(2, 10)}
_NUMERALS = {"两": "2", "〇": "0"} | {  # up to 99, and 零五 for the minutes of 十点零五分
    tens + (digit if n or "十" not in tens else ""): f"{figure}{n}"
    for tens, figure in _TENS.items()
    for n, digit in enumerate(_DIGITS)
}


def spaced(text: str, *topics: Topic) -> str:
    """With the spaces that Chinese leaves out, and with plain digits and punctuation."""

    def cut(run: regex.Match[str]) -> str:
        words = _han_words(topics).findall(run[0])
        if "".join(words) != run[0]:  # a place, or something to quote whole as not understood
            return run[0]
        return f" {' '.join(_NUMERALS.get(word, word) for word in words)} "

    narrow = text.translate(_NARROW)
    parted = _HAN.sub(cut, narrow)
    return narrow if parted == narrow else " ".join(parted.split())


@cache
def _han_words(topics: tuple[Topic, ...]) -> regex.Pattern[str]:
    known = {word for topic in topics for word in vocabulary(topic) if _HAN.fullmatch(word)}
    return regex.compile("|".join(sorted({*known, *_NUMERALS}, key=len, reverse=True)))


def context_of(topic: str, meaning: str) -> str:
    return f"typed {topic}: {meaning}"


def words_in(context: str, listed: str) -> Iterator[Word]:
    """A list that is only a dash says that the language has no such word."""
    topic, _, meaning = context.removeprefix("typed ").partition(": ")
    for word in map(fold, regex.split("[,،]", listed)):
        if word not in ("", "-"):
            yield Word(topic, meaning, word)


@cache
def words_of(language: str) -> list[Word]:
    if language == "en":
        lists = [
            (context_of(topic, meaning), listed)
            for topic, meanings in ENGLISH.items()
            for meaning, (listed, _) in meanings.items()
        ]
    else:  # these entries alone, since one command needs them from every catalogue
        entries = readable([block for block in blocks(language) if 'msgctxt "typed ' in block])
        lists = [(str(each.context), str(each.string)) for each in entries if is_translated(each)]
    return [word for context, listed in lists for word in words_in(context, listed)]


@cache
def vocabulary(topic: Topic) -> dict[str, str]:
    """The meaning of each folded word."""
    meanings = defaultdict(set)
    for language in LANGUAGES:
        for word in words_of(language):
            if word.topic == topic and (topic is Topic.COMMAND or word.meaning in ENGLISH[topic]):
                meanings[word.folded].add(word.meaning)
    agreed = {word: found.pop() for word, found in meanings.items() if len(found) == 1}
    return agreed | {word.folded: word.meaning for word in words_of("en") if word.topic == topic}


def longest_phrase(topic: Topic, folded: Sequence[str], start: int) -> tuple[str, int]:
    """The meaning of the words from `start`, or "", and how many of them carry it."""
    known = vocabulary(topic)
    for size in range(min(LONGEST_PHRASE, len(folded) - start), 0, -1):
        if meaning := known.get(" ".join(folded[start : start + size])):
            return meaning, size
    return "", 1


def is_singular(word: str, unit: str) -> bool:
    """Whether a folded unit can stand for one: it is no short form, nor CLDR's form for many."""
    for language in LANGUAGES:
        if Word(Topic.SETUP, unit, word) in words_of(language):
            one, *many = (_unit_name(n, unit, language) for n in (1, 2, 5))
            if word == one or (len(word) > _LONGEST_SHORT_FORM and word not in many):
                return True
    return False


def _unit_name(n: int, unit: str, language: str) -> str:
    return fold(regex.sub(r"\d", "", format_unit(n, f"duration-{unit}", locale=cldr(language))))


def is_word(text: str, meaning: str) -> bool:
    """Whether `text` is that answer, such as "yes", in any language."""
    return vocabulary(Topic.ANSWER).get(fold(text).strip(" .!¡。")) == meaning
