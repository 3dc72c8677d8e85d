"""What people get who change nothing: a brisk game whose real choices are theirs, and a night."""

import pytest

from engine import Card, Did
from tests.domain.room.seating import Seating
from tests.support.keyboards import labels
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, MINUTE, NAMES, OMAR, World
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.inputs import WritingChanged
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import BRISK, LIVE, SLOW
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.table.state import PRESENT, Call
from tgbot.domain.views import types as views

ASLEEP = "time=UTC-07:00"  # the world starts at 02:00 there


def written(world, kind, chat=None):
    found = (m for m in world.writes if isinstance(m.spec.view, kind) and m.is_new)
    return [message for message in found if chat in (None, message.spec.chat_id)]


def happened(world):
    return [event.did for event in world.table.play.log]


@pytest.mark.parametrize("by_link", [False, True])
def test_brisk_is_the_default(by_link):
    assert World(by_link=by_link).deal("default").table.setup.pace == BRISK


def test_a_group_keeps_the_pace_that_it_chose():
    world = World()
    world.say(OMAR, CHAT, "/settings pace=slow")
    assert world.deal("default").table.setup.pace == SLOW


# Hiding


def attacked(hand=DEFENDER, attack="TAKE", settings=(), by_hand=False):
    world = World()
    for setting in settings:
        world.set_preference(LUIS, setting)
    world.deal_hands(ATTACKER, hand, pace="default")
    for user in (ANA, LUIS) if by_hand else (ANA,):
        world.tap(user, user, Callback(Kind.BY_HAND, "on", GROUP, 1))
    Seating.rig(world, 1, ATTACKER, hand)
    world.press(ANA, ANA, attack)
    return world


def test_the_target_is_asked_for_four_hours_and_then_the_bot_hides():
    world = attacked()
    assert "I play your HIDE" in world.text(LUIS) and "Always" not in str(world.labels(LUIS))
    world.wait(4 * HOUR - 1)
    assert Did.HID not in happened(world)

    world.wait(2)

    assert Did.HID in happened(world) and world.table.player(LUIS).absence == PRESENT


def test_those_hours_are_waking_ones():
    world = attacked(settings=[ASLEEP])
    assert world.table.clock.announced == world.now + (6 + 4) * HOUR


@pytest.mark.parametrize(("hand", "by_hand"), [("bC bH bE bA yR pR WILD", False), (DEFENDER, True)])
def test_the_bot_spends_no_wild_and_nothing_of_one_who_opted_out(hand, by_hand):
    world = attacked(hand, by_hand=by_hand)
    assert "I play your HIDE" not in world.text(LUIS) and "Hide" in str(world.labels(LUIS))

    world.wait(4 * HOUR + 1)

    assert Did.REVEALED in happened(world)
    assert {Card.HIDE, Card.WILD} & set(world.table.game.hands[1])


@pytest.mark.parametrize(
    ("attack", "settings", "did"),
    [
        ("SHOW", [], Did.REVEALED),
        ("TAKE", ["hide=never"], Did.REVEALED),
        ("SHOW", ["hide=always"], Did.HID),
    ],
)
def test_a_show_and_an_order_of_ones_own_need_no_answer(attack, settings, did):
    assert did in happened(attacked(attack=attack, settings=settings))


# Speed up


def test_the_host_speeds_a_slow_game_up_and_each_player_can_opt_out():
    world = World().deal_hands(RED, BLUE)
    assert world.press(LUIS, CHAT, "Speed up").kind is NoticeKind.HOST_ONLY_TAP
    for _ in range(2):
        world.press(ANA, CHAT, "Speed up")

    assert world.table.setup.pace == BRISK
    assert [m.spec.chat_id for m in written(world, views.SpedUp)] == [ANA, LUIS]
    assert world.press(LUIS, LUIS, "myself").kind is NoticeKind.BY_HAND


@pytest.mark.parametrize("by_link", [False, True])
def test_a_slow_game_that_drags_offers_its_host_that_once(by_link):
    world = World(by_link=by_link, seed=3).deal()
    for _ in world.play(24):
        world.wait(8 * HOUR)

    [offer] = written(world, views.PaceQuestion)
    assert offer.spec.chat_id == ANA and offer.spec.view.days in (4, 5)
    world.press(ANA, ANA, "Speed up")
    assert world.table.setup.pace == BRISK


# The night


def asking(**options):
    world = World(**options)
    world.deletes_time_question = False
    return world


def test_one_tap_sets_the_zone_and_the_night_however_late_it_comes():
    world = asking().deal("default")
    assert "What time is it for you?" in world.text(LUIS) and world.table.clock
    world.wait(5 * HOUR)

    world.press(LUIS, LUIS, "14:30")  # when it was asked

    assert world.table.player(LUIS).profile.quiet == QuietHours("UTC+05:30", 23 * 60, 8 * 60)
    [page] = [m.screen for m in world.shown(LUIS) if isinstance(m.spec.view, views.SettingsView)]
    assert "19:30" in page.text and "Time zone" in str(labels(page))


def test_the_time_is_asked_once_and_only_of_those_without_a_zone():
    world = asking()
    world.set_preference(LUIS, "zone=UTC")
    world.set_preference(MARTA, "zone=Asia/Tokyo")
    world.deal("live").say(ANA, CHAT, "/end yes")
    assert not written(world, views.TimeQuestion)

    for _ in range(2):
        world.deal("default").say(ANA, CHAT, "/end yes")

    assert [(m.spec.chat_id, m.rang) for m in written(world, views.TimeQuestion)] == [(ANA, False)]


def test_hours_that_were_chosen_stay():
    world = asking()
    world.set_preference(ANA, "hours=1-10")
    world.deal("default").press(ANA, ANA, "10:00")
    assert world.table.player(ANA).profile.quiet == QuietHours("UTC+01:00", 60, 600)


def test_a_message_that_waits_into_the_night_does_not_ring():
    world = World()
    for user in (ANA, LUIS):
        world.set_preference(user, "time=UTC+13:00")  # 22:00
    world.deal_hands(RED, BLUE, draws="yC")
    world.sends_at_once, before = False, len(world.writes)
    world.press(ANA, ANA, "⭐C")

    world.wait(2 * HOUR)
    world.send()

    assert [m.rang for m in world.writes[before:] if m.is_new] == [False]


def test_a_mention_waits_for_the_morning():
    world = Seating()
    world.set_preference(MARTA, ASLEEP)
    world.step(f"u{MARTA}", WritingChanged(allowed=False))
    world.lobby(ANA, LUIS, MARTA)

    world.press(ANA, CHAT, "Deal without")

    [mention] = written(world, views.DealtWithout)
    assert mention.spec.delay == pytest.approx(6 * HOUR, abs=2) and not mention.spec.urgent


# Lobbies and rematches


def test_a_links_host_hears_of_the_first_friend_and_of_a_full_table():
    world = Seating(NAMES)
    world.invite(*range(2, 9))

    calls = written(world, views.LobbyCall, ANA)
    assert [(m.spec.view.call, m.rang) for m in calls] == [
        (Call.FIRST_FRIEND, True),
        (Call.FULL, True),
    ]
    world.tap(ANA, ANA, world.button(ANA, "Deal"))
    assert world.table.game


def test_a_groups_host_hears_once_of_a_lobby_that_waits_but_not_at_night():
    world = Seating()
    world.set_preference(ANA, ASLEEP)
    world.lobby(ANA, LUIS)
    world.wait(5 * HOUR)
    assert not written(world, views.LobbyCall)

    world.wait(2 * DAY)

    assert [(m.spec.chat_id, m.rang) for m in written(world, views.LobbyCall)] == [(ANA, True)]
    world.press(ANA, ANA, "Deal")
    assert world.table.game


def test_a_host_who_cannot_be_reached_is_mentioned_and_a_lone_player_is_not():
    world = Seating()
    world.say(OMAR, CHAT, "/new live")
    world.press(ANA, CHAT, "Join")
    world.wait(10 * MINUTE)
    assert not written(world, views.LobbyCall)

    world.press(LUIS, CHAT, "Join")
    world.wait(10 * MINUTE)

    assert f"tg://user?id={OMAR}" in world.text(CHAT)


def test_a_rematch_is_like_the_last_game_whatever_else_is_open():
    world = Seating()
    world.win(world.start(ANA, LUIS, arguments="live"), ANA)
    world.lobby(MARTA, arguments="short")

    for user in (ANA, LUIS):
        world.press(user, CHAT, "Rematch")

    assert [p.id for p in world.numbered(2).players] == [MARTA]
    assert ([p.id for p in world.numbered(3).players], world.numbered(3).setup.pace) == (
        [ANA, LUIS],
        LIVE,
    )


@pytest.mark.parametrize("is_dealt", [False, True])
@pytest.mark.parametrize("tapped", [1, 2])
def test_after_a_rematch_is_called_off_the_next_invites_again(is_dealt, tapped):
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    world.tap_on(ANA, 1, Kind.REMATCH)
    if is_dealt:
        world.press(LUIS, LUIS, "Join")
        world.tap_on(ANA, 2, Kind.DEAL)
    world.say(ANA, CHAT, "/end yes")

    world.tap_on(ANA, tapped, Kind.REMATCH)

    assert [m.spec.view.ref.game for m in written(world, views.Invitation, LUIS)] == [2, 3]


def test_games_with_the_same_people_have_different_names():
    world = Seating(lazy=True)
    for number in range(24):
        host, guest = (ANA, LUIS) if number % 3 else (LUIS, ANA)
        world.invite(guest, host=host)
        world.tap_on(host, 1, Kind.DEAL)
    world.say(ANA, ANA, "/games")

    assert len({game.ref.title[0] for game in world.view(ANA).games}) == 24


def test_the_buttons_of_a_game_and_of_its_called_off_rematch_lead_to_one_lobby():
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    for user in (ANA, LUIS):
        world.tap_on(user, 1, Kind.REMATCH)
    world.tap_on(ANA, 2, Kind.DEAL)
    world.say(ANA, CHAT, "/end yes")

    world.tap_on(ANA, 2, Kind.REMATCH)
    world.tap_on(LUIS, 1, Kind.REMATCH)

    assert [[p.id for p in table.players] for table in world.state().tables] == [[ANA, LUIS]]


def test_speeding_up_does_not_answer_for_someone_who_is_being_asked():
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.press(ANA, ANA, "SHOW")
    world.tap(ANA, CHAT, Callback(Kind.SPEED_UP, "yes", GROUP, 1))

    assert world.table.setup.pace == BRISK
    assert world.mover == LUIS and Did.REVEALED not in happened(world)


def test_a_newcomer_who_takes_a_seat_is_asked_the_time_once_they_can_be():
    world = World(NAMES[:2]).deal("default", computers=1)
    world.deletes_time_question = False
    world.tap(MARTA, CHAT, Callback(Kind.TAKE_SEAT, "2", GROUP, 1))
    world.say(MARTA, MARTA, "/start")

    assert len(written(world, views.TimeQuestion, MARTA)) == 1


def test_a_live_lobby_calls_its_host_at_night_and_can_be_dealt_from_that_call():
    world = Seating()
    world.set_preference(ANA, ASLEEP)
    world.lobby(ANA, LUIS, arguments="live")
    world.tap_on(7, 1, Kind.JOIN)  # who has never written to the bot
    world.wait(4 * MINUTE)

    [call] = written(world, views.LobbyCall, ANA)
    assert call.rang and "Waiting for Sara" in call.screen.text
    world.press(ANA, ANA, "Deal")
    assert world.table.game
