"""The template, made from the source, and the catalogues, brought into line with it."""

import ast
from difflib import get_close_matches
from functools import cache
from io import BytesIO
from itertools import takewhile
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import write_po
from babel.plural import PluralRule, to_gettext

import tgbot
from tgbot.domain.commands import COMMANDS
from tgbot.languages.catalogues import FOLDER, blocks, forms_of, parse
from tgbot.languages.grammar import COUNTS, cldr, plural_forms, plural_index
from tgbot.languages.words import ENGLISH, Topic, context_of

PACKAGE = Path(tgbot.__file__).parent
TEMPLATE = FOLDER / "messages.pot"
TEXTS_TAKEN = {"gettext": 1, "phrase": 1, "plural": 2}
NOTE = "# Translators:"


def key(entry):
    return entry.context, forms_of(entry.id)[0]


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def marked_texts(source):
    """Each text with its note. Babel's own extractor misses those inside f-strings."""
    lines = ["", *map(str.strip, source.splitlines())]
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
        above = lines[call.lineno - 1]
        notes = [above.removeprefix(NOTE).strip()] if above.startswith(NOTE) else []
        for texts in zip(*map(literals, call.args[: TEXTS_TAKEN.get(name, 0)]), strict=False):
            yield texts if len(texts) > 1 else texts[0], notes


def typed_words():
    commands = {route.name: (route.name, "") for route in COMMANDS if route.name}
    for topic, meanings in (ENGLISH | {Topic.COMMAND: commands | ENGLISH[Topic.COMMAND]}).items():
        for meaning, (listed, note) in meanings.items():
            yield context_of(topic, meaning), listed, note or f"Other names for /{meaning}"


@cache
def template():
    catalogue = Catalog()
    for context, listed, note in typed_words():
        notes = [note, "Words that people type, with commas between them, or - for none."]
        place = [("languages/words.py", None)]
        catalogue.add(listed, context=context, auto_comments=notes, locations=place)
    for path in sorted([*(PACKAGE / "domain").rglob("*.py"), *(PACKAGE / "screens").rglob("*.py")]):
        if "picture" not in (name := path.relative_to(PACKAGE)).parts:
            for text, notes in marked_texts(path.read_text("utf-8")):
                catalogue.add(text, auto_comments=notes, locations=[(name.as_posix(), None)])
    return {key(entry): entry for entry in catalogue if entry.id}


def plural_note(language):
    examples = [[] for _ in plural_forms(language)]
    for n in COUNTS:
        examples[plural_index(language, n)].append(str(n))
    return "; ".join(f"[{form}] n = {', '.join(ns[:4])}" for form, ns in enumerate(examples))


def header(language):
    """For editors such as Poedit. The bot takes the plural rule straight from Babel."""
    rules = cldr(language).plural_form.rules
    rule = to_gettext(PluralRule({form: rules[form] for form in plural_forms(language)[:-1]}))
    fields = (
        f"Language: {language}",
        f"Plural-Forms: {rule}",
        "Content-Type: text/plain; charset=utf-8",
    )
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{field}\\n"\n' for field in fields)


def source_of(language, old):
    """A reworded text keeps its translation, marked fuzzy and unused until someone checks it."""
    catalogue, forms = Catalog(), len(plural_forms(language))
    catalogue.mime_headers = [("Plural-Forms", f"nplurals={forms}; plural=0;")]
    dead = {text: entry for (_, text), entry in old.items() if key(entry) not in template()}
    for name, wanted in template().items():
        entry = wanted.clone()
        entry.flags.clear()
        entry.string = ("",) * forms if entry.pluralizable else ""
        near = [] if name in old else get_close_matches(name[1], dead, n=1, cutoff=0.75)
        before = dead[near[0]] if near else old.get(name, Message(""))
        if before.pluralizable == entry.pluralizable and any(forms_of(before.string)):
            entry.string, entry.user_comments = before.string, before.user_comments
            if near or before.fuzzy:
                entry.flags.add("fuzzy")
        if entry.pluralizable:
            entry.auto_comments.append(plural_note(language))
        catalogue[entry.id] = entry
    written = BytesIO()
    write_po(written, catalogue, width=None, omit_header=True, include_lineno=False)
    return f"{header(language)}\n{written.getvalue().decode().rstrip()}\n"


def update_template():
    TEMPLATE.write_text(source_of("en", {}), "utf-8")


def update(language):
    """Starts the catalogue if there is none. Raises ValueError rather than lose an entry."""
    path = FOLDER / f"{language}.po"
    path.touch()
    lines = path.read_text("utf-8-sig").splitlines(keepends=True)
    notes = "".join(takewhile(lambda line: line.startswith("#"), lines))
    old = {key(entry): entry for entry in parse(blocks(language), len(plural_forms(language)))}
    path.write_text(notes + source_of(language, old), "utf-8")
