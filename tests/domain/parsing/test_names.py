import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from tgbot.domain.parsing.names import distinct, tidy

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.mark.parametrize(
    "name", ["<3", "a_b*[", "José", "J.R.", "Nguyễn Thị", "Ана", "李小龙", "श्रीनिवास", "น้ำผึ้ง", "C#"]
)
def test_an_ordinary_name_is_unchanged(name: str) -> None:
    assert tidy(name) == name


@pytest.mark.parametrize(
    "name", [FAMILY, SCOTLAND, "❤️\u200d🔥", "👩🏽\u200d🚀", "#️⃣", "🇪🇸", "ශ්\u200dරී", "علی\u200cرضا"]
)
def test_emoji_and_scripts_keep_the_joiners_they_need(name: str) -> None:
    assert tidy(name).strip("\u2068\u2069") == name


@pytest.mark.parametrize(
    "name", ["", " \n", "\u3164", "\u2800\u2800", "\u200b\u200d\ufe0f", "\u0301\u0301", "\ud83d"]
)
def test_a_name_that_cannot_be_seen_is_empty(name: str) -> None:
    assert tidy(name) == ""


def test_whitespace_is_folded_and_invisible_characters_go() -> None:
    assert tidy(" A\u200dn\x00a\u202e \u200b \n\tLuz\u00a0") == "Ana Luz"


def test_a_tower_of_accents_keeps_two() -> None:
    assert tidy("x" + "\u0301\u200b" * 50 + "y") == "x\u0301\u0301y"


@pytest.mark.parametrize(
    ("name", "cut"),
    [
        ("Fourteen chars", "Fourteen chars"),
        ("Fifteen letters", "Fifteen lette…"),
        ("Maximilianus Rex", "Maximilianus…"),
        ("😀" * 64, "😀" * 6 + "…"),
        ("龙" * 8, "龙" * 6 + "…"),
        ("🇪🇸" * 8, "🇪🇸" * 6 + "…"),
        (FAMILY * 7, FAMILY * 3 + "…"),
        ("⸻" * 9, "⸻…"),
        ("\u200d".join("👨" * 60), "👨"),
    ],
)
def test_a_long_name_is_cut_between_graphemes(name: str, cut: str) -> None:
    assert tidy(name) == cut


@pytest.mark.parametrize(
    "name", ["@someone", "/end", "#x", "$USD", "evil.com", "a@b.es", "tg://x", "1.1.1.1", "я.рф"]
)
def test_what_telegram_would_link_is_broken_up_but_reads_the_same(name: str) -> None:
    assert not regex.search(r"[@#$/.]\w|//", tidy(name))
    assert tidy(name).replace("\u2060", "") == name


def test_right_to_left_text_is_isolated_even_when_cut() -> None:
    assert tidy("שרה\u2069") == "\u2068שרה\u2069"
    assert tidy("ש" * 30) == "\u2068" + "ש" * 13 + "…\u2069"


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.text(st.characters() | st.sampled_from("@./a ש👨\u200d\u0301\u202e\ud800\ufe0f")),
    st.integers(1, 32),
)
def test_any_name_comes_out_short_and_free_of_controls(raw: str, width: int) -> None:
    name = tidy(raw, width=width)
    assert len(name.encode("utf-16-le")) <= 2 * 3 * width
    assert not regex.search(r"[\p{Cc}\u202a-\u202e]|^ | $|  ", name)
    assert name.count("\u2068") == name.count("\u2069") <= 1


@pytest.mark.parametrize("taken", ["Ana", "ANA", "Ａｎａ", "𝐀𝐧𝐚", "A\u2060na"])
def test_a_name_that_looks_taken_is_numbered(taken: str) -> None:
    assert distinct("Ana", [taken]) == "Ana 2"


def test_the_first_free_number_is_used() -> None:
    assert distinct("Ana", ["Ana", "ana 2", "Ana 4"]) == "Ana 3"


def test_a_name_of_its_own_is_kept() -> None:
    assert distinct("Ana", ["Anna", "Aña"]) == "Ana"
