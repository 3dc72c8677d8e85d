"""What one person can take of a chat, a clock or the bot."""

import pytest
from msgspec.structs import replace

from tests.domain.room.seating import Seating
from tests.support.keyboards import buttons
from tests.support.positions import BLUE
from tests.support.rigging import ATTACKER
from tests.support.world import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, OMAR, World
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.room.limits import MOST_OPEN_GAMES
from tgbot.domain.table.clock import Downtime, Running


def deal_by_link(world):
    world.invite(line="/invite slow turn=14d")
    for kind in (Kind.ADD_COMPUTER, Kind.DEAL):
        world.tap_on(ANA, 1, kind)


def seats_of(world, user):
    rooms = (world.state(address) for address in world.stored if address[0] != "u")
    return sum(bool(table.player(user)) for room in rooms for table in room.tables)


@pytest.fixture
def busy():
    world = Seating(lazy=True)
    for _ in range(MOST_OPEN_GAMES - 1):
        deal_by_link(world)
    return world


def test_a_person_has_at_most_thirty_games_of_all_kinds(busy):
    world, first = busy, busy.address
    world.say(ANA, ANA, "/new")
    link = world.invite(host=LUIS)
    world.address = GROUP
    dealt, lobby = world.start(LUIS, computers=1), world.lobby(MARTA)

    for line in ("/invite", f"/start {link}"):
        assert "/games" in world.say(ANA, ANA, line)
    assert "/games" in world.say(ANA, CHAT, "/new", topic=7)
    assert world.tap_on(ANA, lobby, Kind.JOIN).kind is NoticeKind.TOO_MANY_GAMES
    assert world.tap_on(ANA, dealt, Kind.TAKE_SEAT, 1).kind is NoticeKind.TOO_MANY_GAMES
    assert seats_of(world, ANA) == MOST_OPEN_GAMES

    world.tap(ANA, ANA, Callback(Kind.END, room=first, game=1))
    assert world.tap_on(ANA, lobby, Kind.JOIN).kind is NoticeKind.JOINED


def test_invitations_that_arrive_together_count_towards_it(busy):
    inputs = [busy.command_input(ANA, ANA, "/invite") for _ in range(3)]
    step = busy.step(inputs[0][0], *(item for _, item in inputs))
    assert (len(step.envelopes), seats_of(busy, ANA)) == (1, MOST_OPEN_GAMES)


@pytest.mark.parametrize("admins", [frozenset([OMAR]), None])
def test_someone_who_is_no_admin_hosts_two_games_in_a_chat(admins):
    world = Seating()
    world.admins = admins
    for _ in range(2):
        world.start(ANA, computers=1)

    assert "You host 2 games" in world.say(ANA, CHAT, "/new")
    assert world.tap(ANA, CHAT, Callback(Kind.NEW_GAME)).kind is NoticeKind.TOO_MANY_HOSTED
    third = world.start(LUIS, ANA)
    assert world.numbered(third).host == LUIS


def test_nor_do_they_get_a_third_from_a_lobby_that_another_opened():
    world = Seating()
    for _ in range(2):
        world.start(ANA, computers=1)
    world.say(LUIS, CHAT, "/new")
    for kind in (Kind.JOIN, Kind.ADD_COMPUTER):
        world.tap_on(ANA, 3, kind)
    assert world.tap_on(ANA, 3, Kind.DEAL).kind is NoticeKind.TOO_MANY_HOSTED

    for user, kind in ((ANA, Kind.LEAVE), (LUIS, Kind.JOIN), (LUIS, Kind.LEAVE)):
        world.tap_on(user, 3, kind)
    assert world.tap_on(ANA, 3, Kind.JOIN).kind is NoticeKind.TOO_MANY_HOSTED


def held_for(world, hold, step):
    """The seconds until Ana's turn ends, while she does her best to hold it."""
    began = world.now
    while world.table.game.turn == 1 and world.now < began + 1000 * step:
        hold()
        world.wait(step)
    return world.now - began


def move_the_night(world):
    hour = int(world.now // HOUR % 24)
    world.set_preference(ANA, f"hours={hour:02}-{(hour + 15) % 24:02}")


@pytest.mark.parametrize("with_menu", [False, True])
@pytest.mark.parametrize("blocks", [False, True])
def test_no_mix_of_menus_settings_and_blocking_holds_a_slow_clock(with_menu, blocks):
    world = World().deal_hands(ATTACKER, BLUE)

    def hold():
        world.sends_at_once = False
        if with_menu:
            world.tap(ANA, ANA, Callback(Kind.KNOWN, "", GROUP, 1))
        move_the_night(world)
        world.unwritable ^= {(ANA, 0)} if blocks else set()
        world.sends_at_once = True
        world.send()

    assert 3 * DAY < held_for(world, hold, 12 * HOUR) <= 4 * DAY  # its day, two more and a night


def test_menus_whose_edits_are_slow_hold_a_live_clock_for_twice_its_length():
    world = World().deal_hands(ATTACKER, BLUE, pace="live")
    world.sends_at_once = False

    def hold():
        world.send()
        world.tap(ANA, ANA, Callback(Kind.MORE, "", GROUP, 1))

    assert 2 * 90 < held_for(world, hold, 10) <= 3 * 90 + 10


def test_settings_gain_no_time_while_the_poller_is_a_moment_behind():
    world = World().deal_hands(ATTACKER, BLUE, pace="live")
    for number in range(20):
        world.wait(0.5)
        world.now += 0.5
        world.set_preference(ANA, f"zone=UTC+0{1 + number % 2}:00")
    clock = world.table.clock
    assert clock.since + clock.left == pytest.approx(world.now - 20 + 90)


def test_the_longest_night_is_honoured_through_the_longest_turn():
    world = World()
    world.set_preference(ANA, "hours=09-01")
    world.deal_hands(ATTACKER, BLUE, pace="turn=14d")
    assert world.table.clock.announced == world.now + 42 * DAY


def hands_shown(world):
    return sum(message.only_for is not None for message in world.writes)


@pytest.mark.parametrize(("user", "most"), [(ANA, 10), (LUIS, 6)])
def test_play_here_is_under_the_persons_quota(user, most):
    world = World().deal_hands(ATTACKER, BLUE)
    world.writes_per_minute = 19
    world.wait(60)

    notices = [world.press(user, CHAT, "Play here") for _ in range(60)]

    assert hands_shown(world) == most
    assert notices[-1].kind is NoticeKind.TOO_FAST


def test_someone_who_only_plays_their_turns_in_the_group_never_meets_it():
    world = Seating()
    world.start(ANA, LUIS, arguments="live")
    world.writes_per_minute = 19
    while world.numbered(1) and hands_shown(world) < 100:
        user = world.mover
        assert world.press(user, CHAT, "Play here") is None
        while world.numbered(1) and world.mover == user:
            hand = next(m for m in world.shown(CHAT, user) if m.only_for)
            button = world.chance.choice(buttons(hand.screen, Kind.MOVE, Kind.AIM))
            assert world.tap(user, CHAT, button, message=hand) is None
    assert hands_shown(world) > 30


def test_a_host_who_inherited_a_lobby_cannot_deal_a_third_game():
    world = Seating()
    for _ in range(2):
        world.start(ANA, computers=1)
    world.lobby(LUIS, ANA)
    world.tap_on(LUIS, 3, Kind.LEAVE)
    world.tap_on(ANA, 3, Kind.ADD_COMPUTER)
    assert world.tap_on(ANA, 3, Kind.DEAL).kind is NoticeKind.TOO_MANY_HOSTED


def test_more_time_brings_the_nights_that_go_with_it():
    world = World()
    world.set_preference(ANA, "hours=09-01")
    world.deal_hands(ATTACKER, BLUE)
    world.press(LUIS, CHAT, "More time")
    assert world.table.clock.announced == world.now + 6 * DAY


def test_a_live_game_that_goes_slow_gets_a_whole_night():
    world = World().deal_hands(ATTACKER, BLUE, pace="live")
    world.tap(ANA, CHAT, Callback(Kind.SLOW_DOWN, "yes", GROUP, 1))
    assert held_for(world, lambda: move_the_night(world), 12 * HOUR) > 3 * DAY


def test_an_outage_while_a_menu_opens_uses_up_no_night():
    world = World()
    world.set_preference(ANA, "hours=09-01")
    world.deal_hands(ATTACKER, BLUE)
    world.sends_at_once = False
    world.press(ANA, ANA, "More")
    world.start_outage(3 * DAY)
    world.downtime = Downtime(3 * DAY, world.now)
    world.polled_until = world.now
    world.send()
    assert world.table.clock.announced >= world.now + 3 * DAY - 60


def test_the_receipt_of_an_older_message_starts_no_clock():
    world = World().deal_hands(ATTACKER, BLUE)
    old = [spec.receipt for spec in world.specs if spec.chat_id == ANA and spec.receipt][-1]
    world.sends_at_once = False
    for command in ("/pause", "/resume"):
        world.say(ANA, CHAT, command)
    world.step(GROUP, replace(old, at=world.now))
    assert not isinstance(world.table.clock, Running)
