"""Finding and reading the gettext catalogues. An entry that is not fit to show is left out."""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from io import StringIO
from pathlib import Path
from string import Formatter

from babel import localedata
from babel.messages import Message
from babel.messages.pofile import PoFileError, read_po

from tgbot.languages.grammar import plural_forms

FOLDER = Path(__file__).parents[1] / "screens" / "locale"
# Telegram's menus take two-letter codes only.
_FOUND = {path.stem for path in FOLDER.glob("??.po") if localedata.exists(path.stem)}
LANGUAGES = ("en", *sorted(_FOUND - {"en"}))

_HEADER = re.compile(r'^msgid ""\nmsgstr', re.MULTILINE)
_TAG = re.compile(r"<[^<>]*>|<")
_COMMAND = re.compile(r"(?<![\w</}])/[a-z]+")


def blocks(language: str) -> list[str]:
    """The source of each entry."""
    text = (FOLDER / f"{language}.po").read_text("utf-8-sig", errors="replace")
    return [block for block in re.split(r"\n\s*\n", text) if not _HEADER.search(block)]


def parse(sources: list[str], forms: int = 2) -> list[Message]:
    """Raises ValueError if one of them is not in gettext's syntax."""
    header = f'msgid ""\nmsgstr "Plural-Forms: nplurals={forms}; plural=0;\\n"'
    text = "\n\n".join([header, *sources])
    for line in map(str.strip, text.split("\n")):  # Babel would cut an unclosed string short
        if line[:1] not in "#" and not re.fullmatch(r'(msg\S+\s+)?"(?:[^"\\]|\\.)*+"', line):
            raise ValueError(f"not a quoted string: {line}")
    try:
        return [entry for entry in read_po(StringIO(text), abort_invalid=True) if entry.id]
    except (PoFileError, IndexError) as error:
        raise ValueError(str(error)) from None


def readable(sources: list[str], forms: int = 2) -> list[Message]:
    """One slip of the pen costs one entry, and not the whole language."""
    with suppress(ValueError):
        return parse(sources, forms)
    if len(sources) < 2:
        return []
    half = len(sources) // 2
    return readable(sources[:half], forms) + readable(sources[half:], forms)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def is_translated(entry: Message) -> bool:
    return not entry.fuzzy and all(forms_of(entry.string))


@cache
def texts(language: str) -> dict[str, tuple[str, ...]]:
    """Each translation's plural forms, by its English (the singular, if it has a plural)."""
    if language not in LANGUAGES[1:]:
        return {}
    return {  # interned, so that the languages share one copy of the English
        sys.intern(forms_of(entry.id)[0]): forms_of(entry.string)
        for entry in readable(blocks(language), len(plural_forms(language)))
        if not entry.context and is_translated(entry) and not any(faults(entry))
    }


def faults(entry: Message) -> Iterator[str]:
    """What would crash a screen, lose part of it, or make Telegram refuse it."""
    english = forms_of(entry.id)[-1]
    optional = {"{n}"} if entry.pluralizable else set()  # "one card" needs no figure
    for text in forms_of(entry.string):
        try:
            if wrong := (_placeholders(text) ^ _placeholders(english)) - optional:
                yield f"placeholders differ: {' '.join(sorted(wrong))}"
        except ValueError:
            yield "a brace is not closed"
        tags = _TAG.findall(text)
        if sorted(tags) != sorted(expected := _TAG.findall(english)):
            yield f"tags differ: {' '.join(expected) or 'none'} expected"
        elif tags != expected and not _are_nested(tags):
            yield "tags are closed in the wrong order"
        if set(_COMMAND.findall(text)) != set(_COMMAND.findall(english)):
            yield "commands differ"
        if "\ufffd" in text:
            yield "not UTF-8"


def _placeholders(text: str) -> set[str]:
    return {
        "{" + name + (f"!{conversion}" if conversion else "") + (f":{spec}" if spec else "") + "}"
        for _, name, spec, conversion in Formatter().parse(text)
        if name is not None
    }


def _are_nested(tags: list[str]) -> bool:
    opened: list[str] = []
    for tag in tags:
        name = tag.strip("</>").partition(" ")[0]
        if not tag.startswith("</"):
            opened.append(name)
        elif not opened or opened.pop() != name:
            return False
    return not opened
