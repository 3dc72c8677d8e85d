"""People who type what they like, or who try to stall a game or to pester the others."""

from datetime import UTC, datetime

import pytest

from engine import Variant
from tests.support.positions import BLUE, RED
from tests.support.world import ANA, CHAT, DAY, HOUR, LUIS, MARTA, World
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import SLOW
from tgbot.domain.views.types import GroupSettings, KickQuestion, LobbyView


@pytest.mark.parametrize("words", ["game please", "turn=1s", "brisk", "live"])
def test_new_in_private_plays_the_computer_whatever_follows(words):
    world = World(solo=True)
    for _ in ("opens the lobby", "leads to it"):
        world.say(ANA, ANA, f"/new {words}")
        assert isinstance(world.view(ANA), LobbyView)
        assert world.table.setup.pace == SLOW
    world.say(ANA, ANA, "/new short")
    assert world.table.setup.variant is Variant.SHORT


@pytest.mark.parametrize(
    ("line", "view"), [("/settings please", GroupSettings), ("/kick @luis", KickQuestion)]
)
def test_a_command_with_stray_words_still_offers_its_buttons(line, view):
    world = World().deal()
    world.say(ANA, CHAT, line)
    assert isinstance(world.view(CHAT), view)


def test_an_old_lobby_that_is_made_live_by_typing_stays_open():
    world = World()
    world.say(ANA, CHAT, "/new")
    world.wait(2 * HOUR)
    world.say(ANA, CHAT, "/new live")
    assert world.table.setup.pace.live


def test_nobody_else_can_sit_down_against_the_computer():
    world = World(solo=True)
    world.say(ANA, ANA, "/new")
    assert world.tap(LUIS, LUIS, Callback(Kind.JOIN, "", world.address, 1)).kind is (
        NoticeKind.OLD_LINK
    )
    assert not world.table.player(LUIS)


def start_the_night_now(world):
    hour = datetime.fromtimestamp(world.now, UTC).hour
    world.set_preference(ANA, f"hours={hour}-{(hour + 12) % 24}")
    assert world.table.players[0].profile.quiet.covers(world.now)


def test_moving_the_night_again_and_again_does_not_hold_a_clock_for_ever():
    world = World().deal_hands(RED, BLUE)
    began, turn = world.now, world.table.game.turn
    while world.table.game.turn == turn:
        assert world.now < began + 6 * DAY
        start_the_night_now(world)
        world.wait(10 * HOUR)
    assert world.now > began + 2 * DAY


def test_trying_several_nights_costs_no_time():
    world = World().deal_hands(RED, BLUE)
    for _ in range(3):
        start_the_night_now(world)
        world.wait(HOUR)
    world.set_preference(ANA, "hours=off")
    assert world.table.clock.announced == world.now + DAY


def test_a_host_by_link_cannot_ring_the_others_without_limit():
    world = World(by_link=True, writes_per_minute=60).deal(users=(ANA, LUIS, MARTA))
    if world.mover == ANA:
        world.say(ANA, ANA, "/leave")
        world.press(ANA, ANA, "Leave for good")
    host = world.table.host
    first = len(world.writes)
    for _ in range(60):
        world.tap(host, host, Callback(Kind.COMMAND, "pause", world.address, 1))
        world.tap(host, host, Callback(Kind.RESUME, "", world.address, 1))
    assert 0 < sum(message.rang for message in world.writes[first:]) < 20
