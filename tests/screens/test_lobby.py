import pytest

from tests.support.keyboards import buttons, keys, labels
from tests.support.limits import checked
from tests.support.world import BOT, CHAT, NAMES, World
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.views.types import PlayerView
from tgbot.screens import Locale, render
from tgbot.screens.times import deadline, duration


@pytest.fixture
def world():
    world = World()
    for user in world.people:
        world.say(user, user, "/start")
    world.say(1, world.chat, "/new")
    world.press(1, CHAT, "Join")
    return world


def test_a_fifth_player_brings_a_warning_and_an_eighth_fills_the_table(world):
    for players in range(2, 9):
        world.press(1, CHAT, "Add computer")
        assert ("long game" in checked(world.screen(CHAT)).text) == (players > 4)
    assert not buttons(world.screen(CHAT), CallbackKind.JOIN, CallbackKind.ADD_COMPUTER)


def test_the_options_switch_both_ways(world):
    world.press(1, CHAT, "Add computer")
    before = world.screen(CHAT)
    for words, shown in (("Live", "90 s a turn, 20 s to hide"), ("⋯", ""), ("sharp", "Sharp")):
        world.press(1, CHAT, words)
        assert shown in world.screen(CHAT).text
    for words in ("steady", "Back", "Brisk"):
        world.press(1, CHAT, words)
    assert world.screen(CHAT) == before


def test_whoever_is_awaited_is_named_and_given_the_way_in(world):
    view = world.view(CHAT)._replace(
        players=(PlayerView("Ana"), PlayerView("<Luis>", awaited=True))
    )
    screen = render(view, Locale("en", BOT, in_group=True))
    assert "Waiting for <Luis>." in checked(screen).text
    assert f"https://t.me/{BOT}?start=join" in [key.get("url") for key in keys(screen)]


def test_alone_with_the_computer_there_is_nothing_to_join_and_no_pace():
    world = World(NAMES[:1], solo=True)
    world.say(1, world.chat, "/new")
    assert labels(world.screen(1))[-1] == "🃏 Deal"
    assert not buttons(world.screen(1), CallbackKind.JOIN, CallbackKind.LEAVE, CallbackKind.PACE)


def test_the_kick_question_removes_the_player_who_is_tapped(world):
    world.press(2, CHAT, "Join")
    world.say(1, CHAT, "/kick")
    checked(world.screen(CHAT))
    world.press(1, CHAT, "Luis")
    assert [player.name for player in world.table.players] == ["Ana"]


def test_ending_a_game_leaves_closed_hands_and_a_rematch():
    world = World().deal()
    world.say(1, CHAT, "/end")
    world.press(1, CHAT, "End the game")
    for chat in (CHAT, *world.people):
        assert "called off" in checked(world.screen(chat)).text
        kinds = {button.kind for button in buttons(world.screen(chat))}
        assert kinds <= {CallbackKind.REMATCH, CallbackKind.REPLAY}
    screens = [message.screen for message in world.shown(CHAT)]
    (rematch,) = [button for screen in screens for button in buttons(screen, CallbackKind.REMATCH)]
    assert world.tap(2, CHAT, rematch).kind is NoticeKind.JOINED


@pytest.mark.parametrize(
    ("seconds", "text"),
    [(5, "5 s"), (90, "90 s"), (150, "2 min 30 s"), (86400, "24 h"), (216000, "2 d 12 h")],
)
def test_a_clock_reads_as_people_say_it(seconds, text):
    assert duration(seconds) == text


def test_an_older_app_shows_a_deadline_in_the_readers_zone():
    noon_in_january = 1_800_014_400
    assert ">15 Jan, 12:00 UTC<" in deadline(
        noon_in_january, Locale("en", BOT, True), countdown=False
    )
    madrid = Locale("es", BOT, False, "Europe/Madrid")
    assert ">a las 13:00:00<" in deadline(noon_in_january, madrid, countdown=True)
