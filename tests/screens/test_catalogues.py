import re
import shutil
import subprocess
import sys

import pytest
from babel.messages import Message

from tests.support.processes import ROOT
from tests.translations import checks
from tests.translations.template import marked_texts
from tgbot.domain.parsing.command_line import read_typed
from tgbot.languages import guess_language, is_word, name_of
from tgbot.languages.catalogues import faults, texts
from tgbot.languages.grammar import plural_index
from tgbot.languages.words import fold
from tgbot.screens import LANGUAGES, Locale, command_menus, descriptions
from tgbot.screens.times import duration


def test_spanish_is_complete():
    assert checks.missing("es") == []


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_no_translation_is_dead(language):
    assert checks.dead(language) == [], "make translations removes them"


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_entry_is_broken_clashes_or_is_too_long(language):
    assert checks.problems(language) == []


def test_spanish_texts_use_the_spanish_card_names():
    assert not re.search("TAKE|SHOW|HIDE|WILD", str(list(texts("es").values())))


@pytest.mark.parametrize(
    "text", ["<b>{nome}</b>", "<b>{name</b>", "<b>{name}", "</b>{name}<b>", "<b>{name}</b> <3"]
)
def test_a_translation_that_would_break_its_screen_is_found(text):
    assert list(faults(Message("<b>{name}</b>", text)))


def test_texts_are_found_wherever_they_are_marked():
    source = """
# Translators: a note
f"{locale.gettext('a')}" + phrase("b" if x else "c")
locale.plural("d", "ds", n), locale.gettext(name), ngettext("e", "es"), _("f")
"""
    noted = [(text, ["a note"]) for text in "abc"]
    assert sorted(marked_texts(source), key=lambda text: text[0][0]) == [*noted, (("d", "ds"), [])]


ICELANDIC = """
msgid "🃏 Deal"
msgstr "🃏 Gefa"

msgid "Saved."
msgstr "Vistað {villa}"

msgid "Never"
msgstr "Aldrei

msgid "{n} game"
msgid_plural "{n} games"
msgstr[0] "{n} leikur"
msgstr[1] "{n} leikir"

msgctxt "typed setup: day"
msgid "d, day, days"
msgstr "dagur, dagar, h"

msgctxt "typed command: rules"
msgid "rules"
msgstr "leikreglur"
"""
SPEAKS_ICELANDIC = """
from tests.translations.checks import problems
from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.command_line import read_typed
from tgbot.domain.parsing.durations import parse_setup
from tgbot.languages import guess_language
from tgbot.screens import Locale
from tgbot.screens.language_choice import language_rows

locale = Locale(guess_language("is-IS"), "bot", in_group=False)
print(*map(locale.gettext, ["🃏 Deal", "Saved.", "Never", "Always"]), sep="|")
print(*(locale.plural("{n} game", "{n} games", n) for n in (1, 2, 21)), sep="|")
print(*(parse_setup(t, SLOW)[0].turn for t in ("2 dagar", "1h")), read_typed("/leikreglur").name)
print(*(key["text"] for row in language_rows(locale) for key in row if "✅" in key["text"]))
print(*problems("is"))
"""


def test_a_language_is_added_with_nothing_but_a_file(tmp_path):
    for folder in ("engine", "tgbot", "tests/translations"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "tests/__init__.py").touch()
    (tmp_path / "tgbot/screens/locale/is.po").write_text(ICELANDIC, "utf-8")
    command = [sys.executable, "-X", "utf8", "-c", SPEAKS_ICELANDIC]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert said.splitlines()[:4] == [
        "🃏 Gefa|Saved.|Never|Always",
        "1 leikur|2 leikir|21 leikur",
        "172800 3600 rules",
        "✅ Íslenska",
    ]
    for problem in ("cannot be read", "placeholders differ: {villa}", "but 'hour' in en"):
        assert problem in said


def test_names_and_plurals_come_from_babel():
    assert [name_of(language) for language in ("es", "ru")] == ["Español", "Русский"]
    assert [plural_index("ru", n) for n in (1, 2, 5, 11, 21)] == [0, 1, 2, 2, 0]


def test_the_guess_waits_for_a_code():
    assert [guess_language(code) for code in (None, "", "es-MX", "zz")] == ["", "", "es", "en"]


def test_the_words_of_any_language_are_understood():
    assert all(is_word(text, "yes") for text in ("YES", "Sí!", "si"))
    assert not any(is_word(text, "yes") for text in ("", "no", "yes no"))
    assert read_typed("/Estadísticas").name == "stats"
    assert fold("HIZLI") == fold("hızlı") and fold("दिन") != fold("दान")


def test_a_duration_is_given_in_its_largest_units():
    assert duration(2 * 86400 + 60, Locale("es", "bot", in_group=False)) == "2 d 1 min"


def test_right_to_left_lines_take_their_direction_and_cards_keep_their_order():
    persian, english = (Locale(language, "bot", in_group=False) for language in ("fa", "en"))
    text = "▶️ Ana /new@bot\n\n<blockquote><b>Luis</b></blockquote>\n<code>23-8</code>"
    assert persian.directed(text).split("\n") == [
        "\u200f▶️ Ana \u2066/new@bot\u2069",
        "",
        "<blockquote>\u200f<b>Luis</b></blockquote>",
        "\u200f\u2066<code>23-8</code>\u2069",
    ]
    assert persian.ltr("🟦C 🟦H") == "\u2066🟦C 🟦H\u2069"
    assert english.directed(text) == english.ltr(text) == text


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
