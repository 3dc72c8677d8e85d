import lzma
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.bench.places import outcome, sample
from tgbot.domain.callback_data import Setting
from tgbot.domain.facts import Facts, FactsNeeded, PlaceNames
from tgbot.domain.notices import Refused
from tgbot.domain.parsing.gazetteer import EXTRACT, load_gazetteer
from tgbot.domain.parsing.places import Match, find_zones
from tgbot.domain.profile import Profile
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.state import Person
from tgbot.domain.user.preferences import on_set
from tgbot.domain.user.typed_settings import on_typed
from tgbot.domain.views.types import Page
from tgbot.domain.zones import tzinfo_of
from tgbot.languages import LANGUAGES
from tgbot.languages.words import Topic, vocabulary
from tgbot.screens import Locale
from tgbot.screens.settings import of_person
from tgbot.screens.zones import common_zones, zone_label

NOW = datetime(2027, 1, 4, 13, 5, tzinfo=UTC).timestamp()


def find(text, language="en"):
    return find_zones(text, load_gazetteer(), NOW, language)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Pacific Time", "America/Los_Angeles"),
        ("Eastern Time", "America/New_York"),
        ("(GMT-05:00) Eastern Time", "America/New_York"),
        ("India Standard Time", "Asia/Kolkata"),
        ("EST", "America/New_York"),
        ("PKT", "Asia/Karachi"),
        ("COT", "America/Bogota"),
        ("Atlanta, Georgia", "America/New_York"),
        ("New Orleans, LA", "America/Chicago"),
        ("London, Ontario", "America/Toronto"),
        ("London UK", "Europe/London"),
        ("Paris, Texas, USA", "America/Chicago"),
        ("Melbourne Australia", "Australia/Melbourne"),
        ("Madrid España", "Europe/Madrid"),
        ("España, Madrid", "Europe/Madrid"),
        ("Valencia, Venezuela", "America/Caracas"),
        ("Trujillo, Perú", "America/Lima"),
        ("New Jersey", "America/New_York"),
        ("Almería", "Europe/Madrid"),
        ("vivo en almeria", "Europe/Madrid"),
        ("Nashville", "America/Chicago"),
        ("New York City", "America/New_York"),
        (" Nueva  York ", "America/New_York"),
        ("München", "Europe/Berlin"),
        ("تهران", "Asia/Tehran"),
        ("東京", "Asia/Tokyo"),
        ("Alemania", "Europe/Berlin"),
        ("europe/london", "Europe/London"),
        ("US/Eastern", "America/New_York"),
        ("GMT+1 Madrid", "Europe/Madrid"),
        ("Etc/GMT+3", "UTC-03:00"),
        ("+2", "UTC+02:00"),
        ("UTC-3", "UTC-03:00"),
        ("gmt + 5:30", "UTC+05:30"),
        ("UTC+5.30", "UTC+05:30"),
        ("+0545", "UTC+05:45"),
        ("-3,5", "UTC-03:30"),
        ("−4", "UTC-04:00"),
        ("gmt", "UTC"),
        ("GMT 0", "UTC"),
        ("МСК+2", "UTC+05:00"),
        ("msk -1", "UTC+02:00"),
        ("MESZ", "Europe/Berlin"),
        ("I live in Jersey City", "America/New_York"),
        ("moro em São Paulo", "America/Sao_Paulo"),
        ("Cuiabá - MT", "America/Cuiaba"),
        ("Самара, Самарская область", "Europe/Samara"),
    ],
)
def test_a_clear_place_or_offset_is_certain(text, zone):
    assert find(text) == Match((zone,), certain=True, exact=True)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("Oakland", "America/Los_Angeles"),
        ("Москва", "Europe/Moscow"),
        ("Madrid", "Europe/Madrid"),
        ("Moscow time", "Europe/Moscow"),
        ("Central Time", "America/Chicago"),
        ("pacific", "America/Los_Angeles"),
        ("Arizona", "America/Phoenix"),
        ("Holland", "Europe/Amsterdam"),
        ("Kiev", "Europe/Kyiv"),
        ("NYC", "America/New_York"),
        ("EE. UU.", "America/New_York"),
        ("Madird", "Europe/Madrid"),
        ("toky", "Asia/Tokyo"),
        ("МСК", "Europe/Moscow"),
        ("по Москве", "Europe/Moscow"),
        ("я из Казани", "Europe/Moscow"),
        ("Свердловская область", "Asia/Yekaterinburg"),
        ("Jawa Barat", "Asia/Jakarta"),
        ("Andalucía", "Europe/Madrid"),
        ("उत्तर प्रदेश", "Asia/Kolkata"),
        ("İzmir'de", "Europe/Istanbul"),
    ],
)
def test_the_likeliest_zone_comes_first(text, zone):
    assert find(text).zones[0] == zone


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("AST", "America/Halifax America/Santo_Domingo Asia/Riyadh"),
        ("SST", "Pacific/Pago_Pago Asia/Singapore"),
        ("Congo", "Africa/Brazzaville Africa/Lubumbashi"),
        ("EET", "Europe/Athens Africa/Cairo"),
        ("CST", "America/Chicago Asia/Shanghai"),
        ("Cambridge", "Europe/London America/New_York"),
        ("León", "Europe/Madrid America/Mexico_City"),
        ("Georgia", "Asia/Tbilisi America/New_York"),
        ("España", "Europe/Madrid Atlantic/Canary"),
        ("Texas", "America/Chicago America/Denver"),
        ("Portland, USA", "America/Los_Angeles America/New_York"),
        ("Tokyo, France", "Asia/Tokyo Europe/Paris"),
        ("Xyzzyville, Germany", "Europe/Berlin"),
        ("Nashville, Xyzzy", "America/Chicago"),
        ("Tokyo UTC+2", "Asia/Tokyo"),
        ("14:05", "Europe/Madrid Africa/Lagos"),
        ("2:07 pm", "Europe/Madrid"),
        ("сейчас 18:35", "Asia/Kolkata"),
        ("۱۶:۳۵", "Asia/Tehran"),
        ("за київським часом", "Europe/Kyiv"),
        ("14 Uhr", "Europe/Berlin"),
        ("il est 14h", "Europe/Paris"),
        ("son las 2", "Europe/Madrid"),
        ("it's 8am", "America/New_York"),
        ("Warsaw IN", "Europe/Warsaw America/Indiana/Indianapolis"),
        ("Tokyo, AU", "Asia/Tokyo Australia/Sydney"),
        ("in Panama City", "America/Panama America/Chicago"),
        ("Surrey", "Europe/London America/Vancouver"),
        ("heure de l'Est", "America/Toronto"),
    ],
)
def test_a_doubt_is_a_question(text, zones):
    assert {outcome(text, zone) for zone in zones.split()} == {"offered"}


def test_an_offset_without_a_sign_is_a_question():
    assert find("UTC 3")[:2] == (("UTC+03:00", "UTC-03:00"), False)


def test_the_persons_language_decides_what_is_likeliest():
    assert find("14:05", "es").zones[0] == "Europe/Madrid"
    assert find("Central Time", "es").zones[0] == "America/Mexico_City"


WORDS = """hola games hello hi hey ok yes no thanks help stop cancel back done nice best good bye
home here play cat west eat pet chat bot time city gracias buenas vale adios sí да нет привет ciao
hallo danke merci salut oi olá obrigado merhaba selam سلام halo नमस्ते north centre central
mobile buffalo surprise independence landen усі ربات"""


@pytest.mark.parametrize("word", WORDS.split())
def test_an_ordinary_word_is_never_saved(word):
    assert not find(word).certain


@pytest.mark.parametrize(("word", "language"), [("Amarillo", "es"), ("gana", "es"), ("того", "ru")])
def test_a_place_that_is_a_word_of_the_persons_language_is_a_question(word, language):
    assert find(word).certain and not find(word, language).certain


@pytest.mark.parametrize(
    ("text", "hours", "zone"),
    [
        ("Lafayette, LA 23-7", (23, 7), "America/Chicago"),
        ("Manaus AM 22-7", (22, 7), "America/Manaus"),
        ("23-7 A Coruña", (23, 7), "Europe/Madrid"),
        ("DE 23 A 7", (23, 7), "UTC"),
        ("da meia-noite às 8 São Paulo", (0, 8), "America/Sao_Paulo"),
        ("von 22 bis 7 Uhr Berlin", (22, 7), "Europe/Berlin"),
        ("jam 10 malam sampai 6 pagi WIB", (22, 6), "Asia/Jakarta"),
        ("از ۲۳ تا ۷ تهران", (23, 7), "Asia/Tehran"),
    ],
)
def test_the_words_of_hours_take_nothing_from_a_place(text, hours, zone):
    assert typing(text)[0].profile.quiet == QuietHours(zone, *(60 * hour for hour in hours))


def test_no_filler_hides_a_place_whose_name_starts_or_ends_with_it():
    fillers = {word for word, meaning in vocabulary(Topic.PLACE).items() if meaning == "filler"}
    rows = [line.split("\t") for line in lzma.decompress(EXTRACT.read_bytes()).decode().split("\n")]
    names = {row[4].split("|")[1]: row[0].split()[0] for row in rows[1:-1] if int(row[2]) >= 100}
    risky = [name for name in names if {*name.split()[:1], *name.split()[-1:]} & fillers]
    assert len(risky) > 50
    assert [n for n in risky if outcome(f"near {n}", names[n]) in ("wrong", "missed")] == []


@pytest.mark.parametrize("text", ["", "?", "3", "+15", "+2:75", "../xq", "|", "xq" * 2048])
def test_nonsense_finds_nothing(text):
    assert find(text) == Match()


def test_a_sample_of_cities_is_never_saved_wrongly():
    tally = Counter(outcome(typed, zone) for _, typed, zone in sample()[::5])
    assert not tally["wrong"] and tally["missed"] <= 0.05 * tally.total()


def typing(text):
    person, facts = Person(1, Profile()), Facts()
    facts.fetched[PlaceNames()] = load_gazetteer()
    screen = of_person(
        on_typed(person, Page.QUIET, text, NOW, facts), Locale("en", "bot", in_group=False)
    )
    return person, screen


def test_hours_and_a_zone_are_saved_together_and_the_time_there_is_shown():
    person, screen = typing("10pm-7am EST")
    assert person.profile.quiet == QuietHours("America/New_York", 22 * 60, 7 * 60)
    assert "Time zone: <b>New York</b> · 08:05" in screen.text


def test_a_doubtful_place_keeps_the_hours_and_is_saved_by_a_tap():
    person, screen = typing("23-8 León")
    assert person.profile.quiet == QuietHours("UTC", 23 * 60, 8 * 60)
    [button] = [key for row in screen.keyboard for key in row if key["text"] == "14:05 Madrid"]
    on_set(person, Setting.decode(button["callback_data"].split("|")[1]), NOW)
    assert person.profile.quiet == QuietHours("Europe/Madrid", 23 * 60, 8 * 60)


def test_the_places_are_asked_for_only_when_one_is_typed():
    person = Person(1, Profile())
    assert on_typed(person, Page.QUIET, "23-8", NOW, Facts()).profile.quiet.end == 8 * 60
    with pytest.raises(FactsNeeded):
        on_typed(person, Page.QUIET, "Tokyo", NOW, Facts())


@pytest.mark.parametrize("zone", ["UTC", "UTC+05:30", "America/Argentina/Buenos_Aires"])
def test_a_button_saves_its_zone(zone):
    assert on_set(Person(1, Profile()), Setting("zone", zone), NOW).profile.quiet.zone == zone


@pytest.mark.parametrize("zone", ["", "Madrid", "UTC+15:00", "../zones"])
def test_a_button_with_no_zone_is_refused(zone):
    with pytest.raises(Refused):
        on_set(Person(1, Profile()), Setting("zone", zone), NOW)


@pytest.mark.parametrize(
    ("zone", "hours"), [("UTC", 0), ("UTC+05:30", 5.5), ("UTC-03:30", -3.5), ("Europe/Madrid", 2)]
)
def test_a_zone_knows_its_offset(zone, hours):
    assert tzinfo_of(zone).utcoffset(datetime(2025, 7, 1)) == timedelta(hours=hours)


@pytest.mark.parametrize(
    ("zone", "language", "label"),
    [
        ("America/New_York", "", "New York"),
        ("America/New_York", "es", "Nueva York"),
        ("America/Argentina/Buenos_Aires", "es", "Buenos Aires"),
        ("UTC+05:30", "en", "UTC+5:30"),
        ("UTC-10:00", "es", "UTC-10"),
    ],
)
def test_a_label_is_the_city_or_the_offset(zone, language, label):
    assert zone_label(zone, language) == label


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_label_of_each_common_zone_finds_it_again(language):
    zones = common_zones(Locale(language, "bot", in_group=False))
    assert 0 < len(zones) <= 12
    assert {outcome(zone_label(zone, language), zone) for zone in zones} <= {"saved", "offered"}
