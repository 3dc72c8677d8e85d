import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tgbot.domain.pace import LIVE, SLOW, Pace
from tgbot.domain.parsing.durations import LONGEST, SHORTEST, PaceError, PaceProblem, parse_setup
from tgbot.languages import LANGUAGES
from tgbot.languages.words import words_of

HOUR, DAY = 3600, 86400


def parse_pace(text, default):
    return parse_setup(text, default)[0]


def test_no_arguments_mean_the_default() -> None:
    usual = Pace(live=True, turn=30, hide=45)
    assert parse_pace("  ", usual) == usual


@pytest.mark.parametrize("text", ["live", " LIVE ", "rápido", "RAPIDO", "en vivo", "live live"])
def test_live_is_named_in_either_language(text: str) -> None:
    assert parse_pace(text, SLOW) == LIVE


@pytest.mark.parametrize("text", ["slow", "Lento", "partida lenta"])
def test_slow_is_named_in_either_language(text: str) -> None:
    assert parse_pace(text, LIVE) == SLOW


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("turn=1h30m", 5400),
        ("turn = 2 days", 2 * DAY),
        ("turn: 1,5h", 5400),
        ("Turn 12H", 12 * HOUR),
        ("[turn=12h]", 12 * HOUR),
        ("1,5h", 5400),
        (".5h", 1800),
        ("0,125h", 450),
        ("1h30", 5400),
        ("1 hour and 30 min.", 5400),
        ("90 sec", 90),
        ("turno=2 días", 2 * DAY),
        ("turno de 2 di\u0301as", 2 * DAY),
        ("media hora", 1800),
        ("half an hour", 1800),
        ("hora y media", 5400),
        ("an hour and a half", 5400),
        ("un día por turno", DAY),
        ("turno=un'ora e mezza", 5400),
        ("mezz’ora", 1800),
        ("hour", HOUR),
        ("turn=day", DAY),
        ("сутки", DAY),
        ("день на ход", DAY),
        ("hide=minute turn=week", 7 * DAY),
        ("5s", SHORTEST),
        ("2 weeks", LONGEST),
    ],
)
def test_a_turn_is_read_as_people_type_it(text: str, seconds: int) -> None:
    assert parse_pace(text, SLOW).turn == seconds


@pytest.mark.parametrize("text", ["hide=30s", "ocultar=30 segundos", "HIDE medio minuto"])
def test_setting_hide_leaves_the_turn_alone(text: str) -> None:
    assert parse_pace(text, SLOW) == Pace(live=False, turn=DAY, hide=30)


@pytest.mark.parametrize(
    "text",
    [
        "live turn=2m hide=30s",
        "hide=30, turn=2m, live",
        "live 2m hide 30",
        "hide=30s 2m live",
        "2 min per turn and 30s to hide, live",
    ],
)
def test_settings_come_in_any_order(text: str) -> None:
    assert parse_pace(text, SLOW) == Pace(live=True, turn=120, hide=30)


def test_a_bare_number_is_seconds_to_hide_only_in_a_live_game() -> None:
    assert parse_pace("hide=30", LIVE).hide == parse_pace("hide=30 live", SLOW).hide == 30
    with pytest.raises(PaceError):
        parse_pace("hide=30 slow", LIVE)


def test_hide_is_capped_at_the_turn_unless_it_is_given() -> None:
    assert parse_pace("turn=1h", SLOW) == Pace(live=False, turn=HOUR, hide=HOUR)
    assert parse_pace("turn=1h", LIVE) == Pace(live=True, turn=HOUR, hide=20)
    assert parse_pace("turn=1h hide=2h", SLOW).hide == 2 * HOUR


@pytest.mark.parametrize(
    ("text", "problem", "piece"),
    [
        ("live Plátano", PaceProblem.UNKNOWN_WORD, "Plátano"),
        ("x" * 4096, PaceProblem.UNKNOWN_WORD, "x" * 30),
        ("turn=30", PaceProblem.NO_UNIT, "30"),
        ("hours", PaceProblem.UNKNOWN_WORD, "hours"),
        ("turn=h", PaceProblem.BAD_DURATION, "h"),
        ("hour 12", PaceProblem.UNKNOWN_WORD, "hour"),
        ("2 days hour", PaceProblem.CONFLICT, "hour"),
        ("30 live", PaceProblem.NO_UNIT, "30"),
        ("turn=12h hide=30", PaceProblem.NO_UNIT, "30"),
        ("hide=30", PaceProblem.NO_UNIT, "30"),
        ("¹e⁹⁹ h", PaceProblem.BAD_DURATION, "¹e⁹⁹ h"),
        ("¹/⁰ h", PaceProblem.BAD_DURATION, "¹/⁰ h"),
        ("turn= hide=5s", PaceProblem.BAD_DURATION, "turn"),
        ("turn=Soon", PaceProblem.BAD_DURATION, "Soon"),
        ("hide=3 months", PaceProblem.BAD_DURATION, "3 months"),
        ("turn=1:30", PaceProblem.BAD_DURATION, "1:30"),
        ("1h90", PaceProblem.BAD_DURATION, "1h90"),
        ("1.2.3h", PaceProblem.BAD_DURATION, "1.2.3h"),
        ("turn=1,500s", PaceProblem.AMBIGUOUS_NUMBER, "1,500s"),
        ("hide=1.500", PaceProblem.AMBIGUOUS_NUMBER, "1.500"),
        ("hide=4", PaceProblem.OUT_OF_RANGE, "4"),
        ("turn=-5m", PaceProblem.OUT_OF_RANGE, "-5m"),
        ("turn=14d 1s", PaceProblem.OUT_OF_RANGE, "14d 1s"),
        ("9" * 4095 + "h", PaceProblem.OUT_OF_RANGE, "9" * 30),
        ("live SLOW", PaceProblem.CONFLICT, "SLOW"),
        ("turn=1h turn=2h", PaceProblem.CONFLICT, "2h"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_names_its_cause(text: str, problem: PaceProblem, piece: str) -> None:
    with pytest.raises(PaceError) as raised:
        parse_pace(text, SLOW)
    assert (raised.value.problem, raised.value.text) == (problem, piece)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_other_language_takes_a_unit_or_a_pace_from_this_one(language: str) -> None:
    units = {"second": 1, "minute": 60, "hour": HOUR, "day": DAY}
    for topic, meaning, word in words_of(language):
        if topic == "setup" and meaning in units:
            assert parse_pace(f"7 {word}", SLOW).turn == 7 * units[meaning], word
        elif topic == "setup" and meaning == "live":
            assert parse_pace(word, SLOW) == LIVE, word


PIECES = ["turn", "hide", "live", "=", " ", "1", "30", ",", "-", "h", "s", "y media", "a", "½", "٣"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.characters()).map("".join))
@example("1h " * 1365)
@example("1," * 2048)
def test_junk_gives_a_pace_in_range_or_a_pace_error(text: str) -> None:
    try:
        pace = parse_pace(text, SLOW)
    except PaceError as error:
        assert error.text and error.text in text
    else:
        assert SHORTEST <= min(pace.turn, pace.hide) <= max(pace.turn, pace.hide) <= LONGEST
