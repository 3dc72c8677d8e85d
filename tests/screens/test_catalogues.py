import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import tgbot.screens
from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.durations import parse_pace
from tgbot.screens import LANGUAGES, Locale, command_menus, descriptions

PACKAGE = Path(tgbot.screens.__file__).parent
KEYWORDS = {"gettext": None, "phrase": None, "plural": (1, 2)}
MARKUP = re.compile(r"\{[^}]*\}|<[^>]*>|/[a-z]+\b")


@pytest.fixture(scope="module")
def english():
    return {message for _, _, message, _, _ in extract_from_dir(PACKAGE.parent, keywords=KEYWORDS)}


@pytest.fixture(scope="module", params=[language for language in LANGUAGES if language != "en"])
def catalogue(request):
    with (PACKAGE / "locale" / f"{request.param}.po").open("rb") as source:
        return [message for message in read_po(source) if message.id]


def forms(message):
    if message.pluralizable:
        return zip(message.id, message.string, strict=True)
    return [(message.id, message.string)]


def test_every_text_is_translated(english, catalogue):
    done = {m.id for m in catalogue if not m.fuzzy and all(text for _, text in forms(m))}
    assert english - done == set()


def test_no_translation_is_dead(english, catalogue):
    assert {message.id for message in catalogue} - english == set()


def test_translations_keep_their_placeholders_tags_and_commands(catalogue):
    for message in catalogue:
        for source, translation in forms(message):
            assert sorted(MARKUP.findall(translation)) == sorted(MARKUP.findall(source)), source


def test_spanish_texts_use_the_spanish_card_names(catalogue):
    for message in catalogue:
        for _, translation in forms(message):
            assert not re.search("TAKE|SHOW|HIDE|WILD", translation)


def test_no_text_is_said_inside_an_f_string_where_babel_would_miss_it():
    hidden = re.compile(r"\{[^{}\n]*\b(gettext|plural|phrase)\([\"']")
    for path in PACKAGE.glob("*.py"):
        f_strings = re.findall(r'\bf"[^"\n]*"', path.read_text("utf-8"))
        assert not any(map(hidden.search, f_strings)), path.name


def test_every_example_of_a_pace_is_one_that_is_understood(catalogue):
    texts = [text for message in catalogue for pair in forms(message) for text in pair]
    examples = [found for text in texts for found in re.findall(r"\{new\} ([^<\n]+)", text)]
    assert examples
    assert all(parse_pace(example, SLOW) != SLOW for example in examples)


def test_plurals_follow_the_number():
    locale = Locale("es", "bot", in_group=False)
    said = [locale.plural("{n} game", "{n} games", n) for n in (0, 1, 2, 1_000_000)]
    assert said == ["0 partidas", "1 partida", "2 partidas", "1000000 partidas"]


def test_a_room_without_a_language_yet_is_spoken_to_in_english():
    assert Locale("", "bot", in_group=True).gettext("🃏 Deal") == "🃏 Deal"


@pytest.mark.parametrize("language", LANGUAGES)
def test_menus_and_descriptions_fit_their_limits(language):
    description, short = descriptions(language)
    assert 0 < len(description) <= 512 and 0 < len(short) <= 120
    menus = command_menus(language)
    assert list(menus) == ["all_private_chats", "all_group_chats"]
    for name, purpose in [*menus["all_private_chats"], *menus["all_group_chats"]]:
        assert re.fullmatch("[a-z]{1,32}", name) and 0 < len(purpose) <= 32
