"""The screens outside a game: pages, settings, records, results and notices."""

import pytest

from engine import Colour, Variant
from engine.cards import WORDS
from engine.titles import Streak, Title
from tests.support.keyboards import buttons, labels
from tests.support.limits import checked
from tests.support.world import BOT, CHAT, START, World
from tgbot.demo.fake_api.markup import utf16_length
from tgbot.domain.callback_data import CallbackKind, Setting
from tgbot.domain.documents import Score, Standing
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.pace import Pace
from tgbot.domain.parsing.durations import LONGEST, PaceProblem
from tgbot.domain.parsing.names import tidy
from tgbot.domain.profile import Profile
from tgbot.domain.room.standings import OPPONENTS_SHOWN, SHOWN
from tgbot.domain.state import Person
from tgbot.domain.table.state import Ending
from tgbot.domain.user import preferences
from tgbot.domain.user.overview import _WITH_OPPONENTS
from tgbot.domain.views import types as views
from tgbot.domain.views.types import GameRef, Page, SettingsView
from tgbot.screens import LANGUAGES, Locale, render, toast
from tgbot.screens.picture import draw

NAME = tidy("<&>" + "👨‍👩‍👧‍👦" * 9) + " 8"
LABEL = GameRef("g-1001234567890123", 99_999, tidy("<&>" + "👨‍👩‍👧‍👦" * 30, width=32))
STREAK = Streak(1, 9, Colour.RED, 4, Title(4))
STANDING = Standing(1, NAME, Score(8638, 1234, 9999), Title.INCREDIBLE, STREAK)
OPPONENTS = (views.Versus(NAME, 1234, 1234),) * OPPONENTS_SHOWN
WIN = views.Win(7, Colour.PURPLE, 74, 4, Title.INCREDIBLE, ("2345",) * 7 + ("2467",))
SETTINGS = (Page.SETTINGS, Page.HIDE, Page.AUTOPILOT, Page.QUIET, Page.ZONE, Page.LANGUAGE)
GAMES = tuple(
    views.GameSummary(LABEL, *state)
    for state in [(9, True, START, False), (9, False, None, True), (0, False, None, False)]
)
VIEWS = [
    *(Page.WELCOME, Page.HELP, Page.RULES, Page.FORGET),
    *(SettingsView(page, Profile(colour=Colour.RED)) for page in SETTINGS),
    SettingsView(Page.ZONE, Profile(), ("America/New_York", "America/Chicago"), START, "USA"),
    *(views.ClosedView(LABEL, ending) for ending in (*Ending, None)),
    *(views.ResultView(LABEL, ending, (NAME,) * 8, None) for ending in Ending),
    views.ResultView(LABEL, Ending.WON, (NAME,) * 8, WIN),
    views.EndQuestion(LABEL),
    views.KickQuestion(LABEL, tuple((n, name, n) for n, name in ((2**52, NAME),) * 8)),
    views.GroupSettings(Pace(False, LONGEST - 1, 5)),
    views.GroupStats((), (), (), "", ()),
    views.GroupStats(
        (STANDING,) * SHOWN, (STANDING,) * SHOWN, (STANDING,) * SHOWN, NAME, OPPONENTS
    ),
    *(
        views.Highlight(kind, WORDS[Colour.RED][:6], NAME, NAME, Variant.STANDARD, wording)
        for kind in views.HighlightKind
        for wording in range(3)
    ),
    views.Nudge(LABEL, 2**52, NAME, NAME),
    views.PersonStats(()),
    views.PersonStats(
        ((LABEL, STANDING, OPPONENTS),) * _WITH_OPPONENTS + ((LABEL, STANDING, ()),) * 500
    ),
    views.GamesView(()),
    views.GamesView(GAMES * 200),
    views.GamesView(GAMES[:1] * 200),
    views.KnownView(LABEL, (NAME,) * 8, tuple((seat, WORDS[Colour.RED]) for seat in range(7))),
]


@pytest.fixture(params=[(language, group) for language in LANGUAGES for group in (True, False)])
def locale(request):
    language, in_group = request.param
    return Locale(language, BOT, in_group)


def test_every_view_fits_and_prints_commands_as_its_chat_needs_them(locale):
    for view in VIEWS:
        for command in checked(render(view, locale)).spans("bot_command"):
            assert command.endswith(f"@{BOT}") == locale.in_group, view


def test_every_notice_fits_a_toast_uncut_and_a_message(locale):
    for say in (*NoticeKind, *PaceProblem):
        name = ", ".join([NAME] * 3) if say is NoticeKind.STILL_AWAITED else NAME
        notice = Notice(say, name, "<b>@all evil.com " * 99)
        text = toast(notice, locale).text
        assert utf16_length(text) <= 200 and not text.endswith("…"), say
        assert checked(render(notice, locale)).text == text.strip()


def test_a_toast_that_would_be_refused_is_cut(locale):
    assert utf16_length(toast(Notice(NoticeKind.NOT_YOUR_TURN, "😀" * 200), locale).text) <= 200


def test_a_notice_can_open_the_private_chat(locale):
    notice, url = Notice(NoticeKind.START_ME, start="join"), f"https://t.me/{BOT}?start=join"
    assert toast(notice, locale).url == render(notice, locale).keyboard[0][0]["url"] == url


def test_my_hand_is_an_alert_with_the_tappers_cards():
    world = World().deal()
    notice = world.press(2, CHAT, "My hand")
    alert = toast(notice, Locale("en", BOT, in_group=True))
    assert alert.alert
    assert len(alert.text.partition("\n\n")[2].split()) == len(notice.cards) == 7


def test_a_win_comes_with_a_trophy_in_the_groups_language():
    result = views.ResultView(LABEL, Ending.WON, (*"ABCDEFG", "José"), WIN)
    screen = render(result, Locale("es", BOT, in_group=True))
    assert "José gana en 74 turnos\n🟣C 🟣H 🟣E 🟣A 🟣T 🟣E 🟣R" in checked(screen).text
    assert screen.photo.picture.title == "Tramposo Increíble"
    assert draw(screen.photo.picture).startswith(b"\xff\xd8")


def test_spanish_says_why_the_word_is_english():
    for page in (Page.WELCOME, Page.RULES):
        assert "las letras de las cartas" in render(page, Locale("es", BOT, in_group=True)).text


@pytest.mark.parametrize("page", SETTINGS[1:])  # the first only leads to the others
def test_every_option_of_a_person_is_accepted_and_then_ticked(page):
    def screen_of(profile):
        return render(SettingsView(page, profile), Locale(profile.language, BOT, in_group=False))

    options = buttons(screen_of(Profile()))
    assert any(option.kind is CallbackKind.SET for option in options)
    for position, option in enumerate(options):
        if option.kind is CallbackKind.SET:
            profile = preferences.on_set(Person(1, Profile()), Setting.decode(option.value)).profile
            assert labels(screen_of(profile))[position].startswith("✅"), option
        else:
            assert option.value in SETTINGS


def test_a_groups_settings_change_by_their_buttons():
    world = World()
    world.say(1, world.chat, "/new")
    world.say(1, CHAT, "/settings")
    world.press(1, CHAT, "Live")
    assert world.state().usual_pace.live and "✅ Live" in labels(world.screen(CHAT))
    world.press(1, CHAT, "Español")
    assert world.state().language == "es"


def test_every_page_that_a_group_is_offered_can_be_sent_there():
    world, locale = World(), Locale("en", BOT, in_group=True)
    shown = (Page.WELCOME, Page.HELP, Page.RULES, views.ResultView(LABEL, Ending.WON, "A" * 8, WIN))
    offered = {
        button
        for view in shown
        for button in buttons(render(view, locale), CallbackKind.SEND, CallbackKind.OPEN)
    }
    assert len(offered) == 4
    assert all(world.tap(1, CHAT, button) is None for button in offered)
