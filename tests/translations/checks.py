"""What can be wrong with a catalogue."""

import re

from tests.translations.template import key, template
from tgbot.domain.commands import COMMANDS
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.durations import PaceError, parse_setup
from tgbot.languages import LANGUAGES
from tgbot.languages.catalogues import blocks, faults, forms_of, is_translated, parse, readable
from tgbot.languages.grammar import plural_forms
from tgbot.languages.words import LONGEST_PHRASE, Topic, Word, words_of
from tgbot.screens import Locale, command_menus, descriptions
from tgbot.screens.screen import length

LONGEST_MENU_LINE = 32  # Telegram takes 256, but a phone shows about this many
LONGEST_DESCRIPTIONS = (512, 120)
LONGEST_TOAST = 200
LONGEST_NAME = 14


def entries(language):
    return readable(blocks(language), len(plural_forms(language)))


def missing(language):
    done = {key(entry) for entry in entries(language) if is_translated(entry)}
    return [name for name in template() if name not in done]


def dead(language):
    return [key(entry) for entry in entries(language) if key(entry) not in template()]


def problems(language):
    found = [*broken_entries(language), *bad_examples(language)] if language != "en" else []
    return [*found, *clashes(language), *over_limits(language)]


def broken_entries(language):
    forms = len(plural_forms(language))
    for block in blocks(language):
        try:
            parse([block], forms)
        except ValueError as error:
            yield f"cannot be read ({error}):\n{block}"
    for entry in entries(language):
        if is_translated(entry) and not entry.context:
            yield from (f"{fault}, in {key(entry)[1]!r}" for fault in faults(entry))
        elif any(texts := forms_of(entry.string)) and not all(texts):
            yield f"needs {forms} plural forms: {key(entry)[1]!r}"


def bad_examples(language):
    """Whatever a text tells people to type after /new must be understood."""
    for entry in filter(is_translated, entries(language)):
        pairs = zip(*(_examples(texts) for texts in (entry.id, entry.string)), strict=False)
        for english, example in pairs:
            if (meant := _setup(english)) and _setup(example) != meant:
                yield f"/new {example} is not understood as /new {english}"


def _examples(texts):
    return re.findall(r"\{(?:new|invite)\} ([^<\n]+)", forms_of(texts)[0])


def _setup(text):
    try:
        return parse_setup(text, SLOW)
    except PaceError:
        return None


def clashes(language):
    commands = [Word(Topic.COMMAND, route.name, route.name) for route in COMMANDS]
    others = {other: words_of(other) for other in LANGUAGES}
    others["en"] = [*others["en"], *commands]
    for word in words_of(language):
        if len(word.folded.split()) > LONGEST_PHRASE:
            yield f"{word.folded!r} has more than {LONGEST_PHRASE} words"
        if word.topic == Topic.COMMAND and " " in word.folded:
            yield f"/{word.folded} is not one word"
        for other, words in others.items():
            for rival in words:
                if rival.folded == word.folded and rival.topic == word.topic and rival != word:
                    yield (
                        f"typed {word.topic}: {word.folded!r} means {word.meaning!r} here, "
                        f"but {rival.meaning!r} in {other}"
                    )


def over_limits(language):
    locale = Locale(language, "", in_group=False)
    limited = [*zip(descriptions(language), LONGEST_DESCRIPTIONS, strict=True)]
    for menu in command_menus(language).values():
        limited += [(line, LONGEST_MENU_LINE) for _, line in menu]
    for kind in NoticeKind:
        text = re.sub(r"\{\w+\}", "x" * LONGEST_NAME, locale.gettext(kind.value))
        limited.append((locale.directed(text), LONGEST_TOAST))
    for text, limit in limited:
        if length(text) > limit:
            yield f"{length(text)} characters, where {limit} fit: {text!r}"
