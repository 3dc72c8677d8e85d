"""Ways of typing that Arabic, Vietnamese, Uzbek, Polish and Chinese bring."""

import pytest

from tests.support.world import DAY, HOUR, START
from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.durations import PaceError, parse_setup
from tgbot.domain.parsing.gazetteer import load_gazetteer
from tgbot.domain.parsing.places import find_zones
from tgbot.languages import guess_language


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("يومين", 2 * DAY),
        ("ساعتان", 2 * HOUR),
        ("2 ngày 1 lượt", 2 * DAY),
        ("2 i pół godziny", 2.5 * HOUR),
        ("2 yarim soat", 2.5 * HOUR),
        ("2 and a half hours", 2.5 * HOUR),
    ],
)
def test_a_turns_length(text, seconds):
    assert parse_setup(text, SLOW)[0].turn == seconds


def test_a_letter_that_is_an_hour_in_one_language_and_a_day_in_another_is_refused():
    with pytest.raises(PaceError):
        parse_setup("12g", SLOW)


@pytest.mark.parametrize("text", ["北京时间", "我在上海", "广东"])
def test_a_place_in_chinese(text):
    assert find_zones(text, load_gazetteer(), START, "zh").zones[0] == "Asia/Shanghai"


@pytest.mark.parametrize("code", ["zh", "zh-hans", "zh-TW", "zh_Hant"])
def test_every_code_of_chinese_gets_it(code):
    assert guess_language(code) == "zh"
