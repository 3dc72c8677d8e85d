"""Whatever people type or send, each parser answers quickly and raises only its own refusal."""

import signal
import sys
import unicodedata
from collections import defaultdict
from contextlib import contextmanager, suppress

import pytest
import regex
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tgbot.domain.callback_data import Callback, Setting
from tgbot.domain.facts import Facts, PlaceNames
from tgbot.domain.notices import Refused
from tgbot.domain.pace import LIVE
from tgbot.domain.parsing.command_line import LONGEST_ARGUMENT, read_typed
from tgbot.domain.parsing.durations import LONGEST, SHORTEST, PaceError, parse_setup
from tgbot.domain.parsing.gazetteer import load_gazetteer
from tgbot.domain.parsing.hours import parse_hours, parse_time
from tgbot.domain.parsing.names import distinct, tidy
from tgbot.domain.parsing.places import find_zones
from tgbot.domain.profile import Profile
from tgbot.domain.state import Person
from tgbot.domain.user.preferences import on_set
from tgbot.domain.user.typed_settings import on_typed
from tgbot.domain.views.types import Page
from tgbot.domain.zones import tzinfo_of
from tgbot.screens.zones import zone_label
from tgbot.store import codec

CPU_SECONDS = 1.0  # for one example, which usually takes under a millisecond
LONGEST_MESSAGE = 4096


@contextmanager
def cpu_deadline(seconds=CPU_SECONDS):
    """Counts this process's own CPU time, so other work on the machine cannot use it up."""

    def interrupt(*_):
        raise TimeoutError(f"still parsing after {seconds} s of CPU time")

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def _other_forms():
    """For each ASCII character, those that fold to it or to text that holds it, such as ² or ㎳."""
    everything = "".join(map(chr, range(128, sys.maxunicode + 1)))
    forms = defaultdict(list)
    for other in filter(unicodedata.decomposition, everything):
        for plain in filter(str.isascii, unicodedata.normalize("NFKD", other).casefold()):
            forms[plain].append(other)
    for digit in regex.findall(r"\d", everything):
        forms[str(unicodedata.decimal(digit, 9))].append(digit)
    return forms


FORMS = _other_forms()
ODD = ["1e999999999", "1/0", "1_0", "nan", "inf", "0x10", "-", ".", " ", "\u0301", "\u200d", "ﷺ"]
NEWEST_DIGIT = max(FORMS["9"], key=lambda digit: not digit.isdecimal() and not digit.isprintable())


@st.composite
def like(draw, *samples):
    """A sample with odd pieces put in and characters disguised, sometimes at great length."""
    text, dice = draw(st.sampled_from(samples)), draw(st.randoms(use_true_random=True))
    for piece in draw(st.lists(st.sampled_from(ODD) | st.characters(codec="utf-8"), max_size=2)):
        start = dice.randint(0, len(text))
        text = text[:start] + piece + text[start + dice.randint(0, 2) :]
    share = draw(st.sampled_from([0, 0.2, 1]))
    text = "".join(dice.choice(FORMS.get(c, c)) if dice.random() < share else c for c in text)
    return (text * draw(st.sampled_from([1, 1, 1, 2, LONGEST_MESSAGE])))[:LONGEST_MESSAGE]


fuzz = settings(
    derandomize=True, max_examples=200, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
HOURS = ("23-8", "11pm to 7:30am", "de 22h a 07h30", "midnight-noon")
HOURS += ("LA 23-7", "da meia-noite às 8 A Coruña", "रात १० से सुबह ७ बजे", "с 23 до 7 МСК")
PLACES = ("Madrid", "Córdoba, Argentina", "UTC+5:30", "GMT-3.5", "Etc/GMT+5", "America/New_York")
PLACES += (
    "МСК+2",
    "я живу в Казани",
    "in Jersey City now",
    "a de a de x y z in a de",
    "il est 10h",
)


@pytest.fixture(scope="module", autouse=True)
def _places_are_loaded():
    load_gazetteer()


def tapping(person, data):
    if data.count("=") == 1:  # any other is refused before it reaches a handler
        on_set(person, Setting.decode(data))


def typing(person, text):
    facts = Facts()
    facts.fetched[PlaceNames()] = load_gazetteer()
    on_typed(person, (Page.ZONE, Page.QUIET)[len(text) % 2], text, -1, facts)


def test_the_deadline_interrupts_endless_arithmetic():
    with pytest.raises(TimeoutError), cpu_deadline(0.02):
        pow(10, 999_999_999)


@fuzz
@given(like("1 h", "turn=1h30 hide=20", "live 1,5 min", "hora y media", "1e999999999 h", "1/0 h"))
@example("¹e⁹⁹⁹⁹⁹⁹⁹⁹⁹ h")
@example("¹e⁻⁹⁹⁹⁹⁹⁹⁹⁹⁹ h")
@example(f"{NEWEST_DIGIT} h")
def test_a_pace(text):
    with cpu_deadline(), suppress(PaceError):
        pace, _ = parse_setup(text, LIVE)
        assert SHORTEST <= min(pace.turn, pace.hide) <= max(pace.turn, pace.hide) <= LONGEST


@fuzz
@given(like("short turn=day", "turno=un'ora e mezza", "сутки", "۲ روز", "yarım saat"))
def test_a_setup(text):
    with cpu_deadline(), suppress(PaceError):
        assert SHORTEST <= parse_setup(text, LIVE)[0].turn <= LONGEST


@fuzz
@given(like("14:05", "2:07 pm", "10 Uhr", "ساعت ۱۲:۳۰", "दोपहर २:३० बजे"))
def test_a_time(text):
    with cpu_deadline():
        assert all(0 <= minute < 24 * 60 for minute in parse_time(text))


@fuzz
@given(like(*HOURS))
@example(f"{NEWEST_DIGIT}-8")
def test_quiet_hours(text):
    with cpu_deadline():
        assert all(0 <= minute < 24 * 60 for minute in (parse_hours(text) or ())[:2])


@fuzz
@given(like(*PLACES))
def test_a_place(text):
    with cpu_deadline():
        zones = find_zones(text, load_gazetteer(), 0, "ru").zones
        assert all(tzinfo_of(zone) and zone_label(zone, "es") for zone in zones)


@fuzz
@given(like("Ana", "@ana /end", "a.com #1", "👩‍👩‍👧 🇪🇸", "مریم 1", "e\u0301\u0301\u0301"))
@example("\ud83d")
def test_a_name(text):
    with cpu_deadline():
        name = tidy(text)
        assert len(name.encode("utf-16-le")) <= 100
        assert distinct(name, [name]) != name


@fuzz
@given(like("/new@cheater_bot turn=1h", "/estadísticas", "/start hand_g-1_1", "hello", "/"))
@example("/new \ud83d")
def test_a_command(text):
    with cpu_deadline():
        typed = read_typed(text)
        assert len(typed.name) <= 32
        assert len(typed.text) <= LONGEST_ARGUMENT
        assert codec.encode(typed)


@fuzz
@given(like("move|draw|g-1001|1|12", "history|12|s7|1|0", "set|hide=always||0|0"))
def test_a_button(data):
    with cpu_deadline():
        if button := Callback.decode(data):
            assert Callback.decode(button.encode()) == button
            assert codec.decode(codec.encode(button), Callback) == button


ORDERS = ("language=es", "hide=always", "spend_wild=1", "autopilot=routine", "colour=r")


@fuzz
@given(
    st.tuples(st.just(tapping), like(*ORDERS, "hours=23-8", "zone=Europe/Madrid"))
    | st.tuples(st.just(typing), like(*HOURS, *PLACES))
)
def test_a_setting(change):
    person, (read, text) = Person(1, Profile()), change
    with cpu_deadline(), suppress(Refused):
        read(person, text)
    assert codec.decode(codec.encode(person), Person) == person
    assert person.profile.quiet.after(0, 60) >= 60
