"""Chinese is typed without spaces, and often with full-width digits and punctuation."""

import pytest

from tgbot.domain.pace import SLOW
from tgbot.domain.parsing.command_line import read_typed
from tgbot.domain.parsing.durations import PaceError, PaceProblem, parse_setup
from tgbot.domain.parsing.hours import Hours, parse_hours, parse_time
from tgbot.domain.parsing.tournaments import is_start, parse_tournament
from tgbot.languages import guess_language, is_word


@pytest.mark.parametrize("code", ["zh", "zh-hans", "zh-hant", "zh-CN", "zh_TW"])
def test_every_chinese_code_gets_the_one_catalogue(code: str) -> None:
    assert guess_language(code) == "zh"


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("慢速短局", "slow short"),
        ("中速，短局。", "brisk short"),
        ("每回合2小时", "turn=2h"),
        ("每回合两个小时", "turn=2h"),
        ("2小时一回合", "turn=2h"),
        ("半小时", "30m"),
        ("半天", "12h"),
        ("一天半", "36h"),
        ("一个半小时", "90m"),
        ("一分半", "90s"),
        ("二十四小时", "24h"),
        ("回合＝１２小时、藏牌：３０分钟", "turn=12h hide=30m"),
        ("实时每回合四十五秒藏牌十秒", "live turn=45s hide=10s"),
        ("１．５ｈ", "1.5h"),
    ],
)
def test_a_game_is_set_up_as_in_english(chinese: str, english: str) -> None:
    assert parse_setup(chinese, SLOW) == parse_setup(english, SLOW)


@pytest.mark.parametrize(
    ("text", "problem", "quoted"),
    [
        ("不要慢速", PaceProblem.UNKNOWN_WORD, "不要慢速"),
        ("两个半小时", PaceProblem.UNKNOWN_WORD, "两个半小时"),
        ("每回合十二", PaceProblem.NO_UNIT, "12"),
        ("慢速实时", PaceProblem.CONFLICT, "实时"),
    ],
)
def test_a_setup_is_never_guessed(text: str, problem: PaceProblem, quoted: str) -> None:
    with pytest.raises(PaceError) as error:
        parse_setup(text, SLOW)
    assert (error.value.problem, error.value.text) == (problem, quoted)


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("晚上11点到早上7点", "23-7"),
        ("23点至8点", "23-8"),
        ("晚上十一点半到早上七点", "23:30-7"),
        ("从晚上10点45分到次日早上6点零五分", "22:45-6:05"),
        ("晚上12点到7点", "0-7"),
        ("零点到八点", "0-8"),
        ("凌晨两点到中午", "2-12"),
        ("凌晨3点到中午12点", "3-12"),
        ("下午1点到3点", "13-15"),
        ("２３：３０～７：００。", "23:30-7"),
    ],
)
def test_quiet_hours_are_read_as_in_english(chinese: str, english: str) -> None:
    assert parse_hours(chinese) == parse_hours(english) is not None


@pytest.mark.parametrize("text", ["北京时间23点到8点", "23点到8点，北京时间"])
def test_a_place_beside_the_hours_stays_whole(text: str) -> None:
    assert parse_hours(text) == Hours(23 * 60, 8 * 60, "北京时间")


@pytest.mark.parametrize("text", ["晚上11点", "11点30分", "二十五点到八点", "23点左右到8点"])
def test_what_is_no_span_is_refused(text: str) -> None:
    assert parse_hours(text) is None


def test_the_time_on_a_clock_is_read() -> None:
    assert parse_time("下午两点零五分") == parse_time("１４：０５") == [14 * 60 + 5]


@pytest.mark.parametrize(
    ("chinese", "english"),
    [
        ("3轮 晚上8点", "rounds=3 at=20:00"),
        ("今晚八点半五轮", "rounds=5 at=20:30"),
        ("慢速完整局，２轮", "slow full rounds=2"),
        ("实时 轮数=3 时间=20:00", "live rounds=3 at=20:00"),
    ],
)
def test_a_tournament_is_planned_as_in_english(chinese: str, english: str) -> None:
    assert parse_tournament(chinese, 4, 7) == parse_tournament(english, 4, 7)


def test_a_tournament_at_eight_could_be_morning_or_evening() -> None:
    with pytest.raises(PaceError) as error:
        parse_tournament("3轮8点", 4, 7)
    assert error.value.problem is PaceProblem.AMBIGUOUS_TIME


@pytest.mark.parametrize("raw", ["/new2天", "/new_2天"])
def test_a_digit_still_belongs_to_a_latin_name(raw: str) -> None:
    assert read_typed(raw).name != "new"


@pytest.mark.parametrize(
    ("raw", "text", "addressee"),
    [
        ("/new慢速短局", "慢速短局", ""),
        ("/new：慢速", "慢速", ""),
        ("/new@CheaterBot慢速", "慢速", "cheaterbot"),
        ("/开局2小时", "2小时", ""),
    ],
)
def test_a_command_needs_no_space_after_it(raw: str, text: str, addressee: str) -> None:
    assert read_typed(raw)[:3] == ("new", text, addressee)


def test_an_answer_may_end_in_a_full_stop() -> None:
    assert is_word("是。", "yes")
    assert is_start("开始。")
