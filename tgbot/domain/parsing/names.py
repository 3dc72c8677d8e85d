"""People's names and groups' titles, made safe for one line on a phone."""

import unicodedata
from collections.abc import Collection
from itertools import count

import regex

_LONGEST_RAW = 1024  # Telegram's own limits are far lower
_UNITS_PER_COLUMN = 3
_LONGEST_GRAPHEME = 16  # UTF-16 units; the longest emoji has 15
_WORD_JOINER = "\u2060"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"

_UNSEEN = r"[\p{Cc}\p{Cf}\p{Cs}\p{Co}\p{DI}\p{NChar}\u2800\ufffc\U0001d159]"
_INVISIBLE = regex.compile(
    rf"""
    (?P<needed>
        (?<=\p{{Emoji}}) \ufe0f
      | (?<=\p{{ExtPict}} [\ufe0f\p{{EMod}}]?) \u200d (?=\p{{ExtPict}})
      | (?<=\U0001f3f4) [\U000e0061-\U000e007a]{{5}} \U000e007f  # flags such as Scotland's
      | (?<=\p{{ccc=Virama}}) [\u200c\u200d]                     # Indic half forms
      | (?<=\p{{L}}) \u200d (?=\p{{ccc=Virama}})
      | (?<=\p{{Arabic}}) [\u200c\u200d] (?=\p{{Arabic}})        # Persian half spaces
    ) | {_UNSEEN}
    """,
    regex.VERBOSE,
)
_MARKS_ON_NOTHING = regex.compile(r"(?<=^| )\p{M}[\p{M}\u200c\u200d]*")
# Vietnamese stacks two of the accents that all scripts share; Tibetan, three of its own.
_TOWER = regex.compile(r"(\p{Inherited}{2}|[\p{Mn}\p{Me}]{3})[\p{Mn}\p{Me}\u200c\u200d]*")
# Where Telegram would start a mention, command, hashtag, cashtag, link or address.
_ENTITY_START = regex.compile(r"[@#$/](?=[\w/·])(?!\ufe0f|\u20e3)|\.(?=\w\w|\d)")
_RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}]")
_DOUBLE_WIDTH = regex.compile(r"[\p{ea=W}\p{ea=F}\p{Emoji_Presentation}\ufe0f]")
_BANNER = regex.compile(r"[\ufdfd\u2e3a\u2e3b\ua9c4\ua9c5\p{Cuneiform}]")  # a word wide, each
_SPACING = regex.compile(r"[^\p{Mn}\p{Me}\p{Cf}]")


def tidy(raw: str, *, width: int = 14) -> str:
    """Plain text of at most `width` columns that pings nobody, or "" if nothing can be seen."""
    graphemes = [
        grapheme if _units(grapheme) <= _LONGEST_GRAPHEME else grapheme[0]
        for grapheme in regex.findall(r"\X", _visible(raw[:_LONGEST_RAW]))
    ]
    for kept in range(min(len(graphemes), width), -1, -1):
        ellipsis = "…" if kept < len(graphemes) else ""
        name = _inert("".join(graphemes[:kept]).rstrip() + ellipsis)
        columns = sum(map(_columns, graphemes[:kept])) + len(ellipsis)
        if columns <= width and _units(name) <= _UNITS_PER_COLUMN * width:
            return name
    return ""


def distinct(name: str, taken: Collection[str]) -> str:
    """`name`, numbered from 2 if a reader could mistake it for one that is taken."""
    looks = {_look(other) for other in taken}
    if _look(name) not in looks:
        return name
    numbered = (f"{name} {number}".lstrip() for number in count(2))
    return next(candidate for candidate in numbered if _look(candidate) not in looks)


def _visible(raw: str) -> str:
    text = _INVISIBLE.sub(lambda found: found["needed"] or "", " ".join(raw.split()))
    text = _MARKS_ON_NOTHING.sub("", unicodedata.normalize("NFC", text))
    return " ".join(_TOWER.sub(r"\1", text).split())


def _inert(text: str) -> str:
    """Reads the same, but is no link and cannot reorder the words around it."""
    text = _ENTITY_START.sub(rf"\g<0>{_WORD_JOINER}", text)
    return _ISOLATE + text + _END_ISOLATE if _RIGHT_TO_LEFT.search(text) else text


def _columns(grapheme: str) -> int:
    if _BANNER.search(grapheme):
        return 8
    return 2 if _DOUBLE_WIDTH.search(grapheme) else max(1, len(_SPACING.findall(grapheme)))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _look(name: str) -> str:
    plain = unicodedata.normalize("NFKC", regex.sub(_UNSEEN, "", name))
    return " ".join(plain.casefold().split())
