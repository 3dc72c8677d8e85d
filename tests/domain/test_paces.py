"""Brisk, slow, live and short games, and what a slow game offers its players."""

import re
from copy import deepcopy

import pytest
from msgspec.structs import replace

from engine import Card, Did, Variant
from tests.support.keyboards import buttons
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, DAY, HOUR, LUIS, NAMES, World
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.inputs import Offered, ProfileChanged, Seated
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import SLOW
from tgbot.domain.profile import Offer
from tgbot.domain.table.state import Place
from tgbot.store import codec

DULL = "yC yH pC pH yA pA"  # draws that help neither RED nor BLUE


def happened(world, did):
    return any(event.did is did for event in world.table.play.log)


def discard(world, user):
    world.tap(user, user, buttons(world.screen(user), CallbackKind.MOVE)[0])


def play_a_round(world):
    """Returns what Ana is offered after her turn."""
    discard(world, ANA)
    offer = world.view(ANA).offer
    discard(world, LUIS)
    return offer


def call_off(world):
    world.say(ANA, CHAT, "/end yes")


# Brisk


def test_brisk_plays_dull_turns_and_marks_them_for_their_owner_alone():
    world = World().deal_hands(RED, BLUE, pace="brisk", draws=DULL)
    assert world.table.game.turn == 3

    world.press(ANA, ANA, "History")

    marked = [line for line in world.text(ANA).splitlines() if "orders" in line]
    assert len(marked) == 1 and marked[0].startswith("You discarded")
    assert not any("orders" in m.screen.text for m in world.writes if m.spec.chat_id == CHAT)


def test_whoever_takes_a_seat_sees_none_of_its_earlier_orders():
    world = World().deal_hands(RED, BLUE, YELLOW, pace="brisk", draws="pR pT bR")
    assert happened(world, Did.BY_ORDER)
    world.say(ANA, CHAT, "/pause")
    world.leave(ANA, "Hand my seat on")
    world.say(5, 5, "/start")
    world.press(5, CHAT, "Take a seat")

    world.press(5, 5, "History")

    assert "Ana discarded" in world.text(5) and not re.search("orders|You", world.text(5))


def brisk_with_ana_by_hand(*hands):
    world = World()
    world.say(ANA, ANA, "/start")
    world.say(ANA, CHAT, "/new brisk")
    assert "I play your dull turns" in world.text(CHAT)
    world.press(ANA, CHAT, "Join")
    assert world.press_at_table(ANA, "myself").kind is NoticeKind.BY_HAND
    world.press(ANA, CHAT, "Back")
    return world.deal_hands(*hands, pace="brisk")


def test_opting_out_of_brisk_lasts_one_game_and_can_be_undone():
    world = brisk_with_ana_by_hand(RED, BLUE)
    assert world.table.game.turn == 1

    world.press(ANA, ANA, "More")
    world.press(ANA, ANA, "Play my dull turns")

    assert world.table.game.turn > 1


def test_an_order_of_ones_own_outranks_brisk():
    world = brisk_with_ana_by_hand(ATTACKER, DEFENDER)
    world.set_preference(LUIS, "hide=never")

    world.press(ANA, ANA, "TAKE")

    assert happened(world, Did.REVEALED)


# The short game


def test_a_short_game_shows_advises_and_ends_on_five_letters():
    world = World().deal_hands(
        "rC rH rE rE rR yT pT", "bC bH bE bA yR pR rR", draws="rA bT", variant=Variant.SHORT
    )
    assert "C H E A _  4/5" in world.text(ANA) and "Collect C H E A T in" in world.text(ANA)
    hint = world.press(ANA, ANA, "Hint")
    assert hint.action.card not in (Card.RED_C, Card.RED_H, Card.RED_A)

    world.press(ANA, ANA, "❤️R")

    assert "Luis spelt CHEAT!" in world.text(ANA)
    assert any("🟦C 🟦H 🟦E 🟦A 🟦T\n" in m.screen.text + "\n" for m in world.shown(CHAT))


# Offers


def with_zones():
    """Whoever has none is asked the time instead."""
    world = World()
    for user in (ANA, LUIS):
        world.set_preference(user, "zone=Europe/Madrid")
    return world


def test_quiet_hours_and_then_routine_are_offered_once_across_games():
    world = with_zones().deal_hands(RED, BLUE, draws=DULL)
    assert [play_a_round(world) for _ in range(3)] == ["quiet", "routine", None]
    call_off(world)

    world.deal_hands(RED, BLUE, draws=DULL)

    assert [play_a_round(world) for _ in range(3)] == [None] * 3


@pytest.mark.parametrize("other_rooms", [[], ["g-77"]])
def test_word_of_an_offer_goes_to_a_persons_games(other_rooms):
    world = with_zones().deal_hands(RED, BLUE)
    for room in other_rooms:
        world.step(f"u{ANA}", Seated(room, world.table.player(ANA).profile, True))

    step = world.step(f"u{ANA}", Offered(Offer.QUIET))

    told = [room for room, _ in step.envelopes]
    assert told == [f"g{CHAT}", *other_rooms]
    assert world.state(f"u{ANA}").profile.offered == {Offer.QUIET}


def test_an_offer_is_made_once_to_someone_at_two_tables_of_one_room():
    world = with_zones().deal_hands(RED, BLUE, draws=DULL)
    room = world.state()
    room.tables.append(replace(deepcopy(room.tables[0]), number=2, place=Place(7)))
    world.stored[room.address] = codec.encode(room)

    discard(world, ANA)

    offered = [table.player(ANA).profile.offered for table in world.state().tables]
    assert offered == [{Offer.QUIET}] * 2


def test_a_setting_that_crosses_an_offer_does_not_bring_it_back():
    world = with_zones().deal_hands(RED, BLUE, draws=DULL)
    older = world.table.player(ANA).profile
    assert play_a_round(world) == "quiet"

    world.step(f"g{CHAT}", ProfileChanged(ANA, older))

    assert Offer.QUIET in world.table.player(ANA).profile.offered


def test_an_offer_is_kept_for_a_moment_when_it_can_be_read():
    world = with_zones().deal_hands(RED, BLUE, draws=DULL)
    world.set_preference(LUIS, "autopilot=routine")
    discard(world, ANA)
    assert world.mover == ANA and "quiet" not in world.table.player(ANA).profile.offered


def test_no_offer_is_spent_on_someone_who_is_looking_at_the_group():
    world = with_zones().deal_hands(RED, BLUE, draws=DULL)
    for label in ("Play here", "⭐C"):
        world.press(ANA, CHAT, label)
    assert world.mover == LUIS and not world.table.player(ANA).profile.offered


def test_a_live_game_offers_nothing():
    world = World().deal_hands(RED, BLUE, pace="live", draws=DULL)
    assert [play_a_round(world) for _ in range(3)] == [None] * 3


def test_accepted_routine_plays_slow_turns_and_no_live_ones():
    world = World().deal_hands(RED, BLUE, draws=DULL)
    play_a_round(world)
    discard(world, ANA)
    world.press(ANA, ANA, "Play my dull turns")
    discard(world, LUIS)
    assert world.mover == LUIS
    call_off(world)

    world.deal_hands(RED, BLUE, pace="live", draws=DULL)

    assert world.table.game.turn == 1


def test_always_hide_is_offered_at_a_first_attack_and_answers_it_but_no_live_one():
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.press(ANA, ANA, "TAKE")
    world.press(LUIS, LUIS, "Always hide for me")
    assert happened(world, Did.HID)
    call_off(world)

    world.deal_hands(ATTACKER, DEFENDER, pace="live").press(ANA, ANA, "TAKE")

    assert "under attack" in world.text(LUIS)


def test_always_hide_is_not_offered_where_it_would_show_the_hand():
    world = World().deal_hands(ATTACKER, "bC bH bE bA yR pR WILD")
    world.press(ANA, ANA, "TAKE")
    assert not buttons(world.screen(LUIS), CallbackKind.ACCEPT)


def test_always_hide_is_offered_again_after_one_miss_and_survives_the_next_turn():
    world, offers = World(), []
    for _ in range(2):
        world.deal_hands(ATTACKER, DEFENDER, draws=DULL).press(ANA, ANA, "SHOW")
        offers.append(world.view(LUIS).offer)
        world.wait(16 * HOUR)
        discard(world, LUIS)
        offers.append("missed a chance to hide" in world.text(LUIS))
        call_off(world)

    assert offers == ["hide", True, None, False]


# Clocks


def test_a_live_game_goes_on_as_a_slow_one_with_the_orders_for_those():
    world = World()
    world.set_preference(LUIS, "autopilot=routine")
    world.deal_hands(RED, BLUE, pace="live", draws=DULL)
    play_a_round(world)

    world.press(ANA, CHAT, "Go slow")
    world.press(ANA, CHAT, "Go slow")

    assert (world.table.setup.pace, world.table.clock.announced - world.now) == (SLOW, DAY)
    discard(world, ANA)
    assert (world.mover, world.table.game.turn) == (ANA, 5)


@pytest.mark.parametrize(("pace", "missed"), [("", 2), ("turn=12h", 2), ("turn=11h", 3)])
def test_a_long_clock_starts_a_holiday_sooner(pace, missed):
    world = World().deal_hands(RED, BLUE, pace=pace, draws=DULL)
    while not world.table.player(ANA).absence.is_away:
        world.wait(world.table.clock.announced - world.now)
    assert world.table.player(ANA).absence.timeouts == missed


# Nudge


def test_a_nudge_mentions_the_awaited_player_once_for_each_clock():
    world = World().deal_hands(RED, BLUE, draws=DULL)
    old = world.button(CHAT, "Nudge")
    assert world.tap(ANA, CHAT, old).kind is NoticeKind.YOUR_OWN_MOVE

    world.tap(LUIS, CHAT, old)

    assert world.writes[-1].rang and f"tg://user?id={ANA}" in world.text(CHAT)
    assert world.tap(LUIS, CHAT, old).kind is NoticeKind.ALREADY_NUDGED
    discard(world, ANA)
    assert world.tap(ANA, CHAT, old).kind is NoticeKind.STALE
    assert world.press(ANA, CHAT, "Nudge").kind is NoticeKind.NUDGED


def test_a_nudge_waits_for_the_end_of_quiet_hours():
    world = World().deal_hands(RED, BLUE)
    world.set_preference(ANA, "hours=8-10")
    assert world.press(LUIS, CHAT, "Nudge").kind is NoticeKind.IS_RESTING
    world.wait(HOUR)
    assert world.press(LUIS, CHAT, "Nudge").kind is NoticeKind.NUDGED


def test_a_nudge_in_a_game_by_link_goes_to_the_awaited_player():
    world = World(NAMES[:2], by_link=True).deal_hands(RED, BLUE)
    world.press(LUIS, LUIS, "More")
    world.press(LUIS, LUIS, "Nudge")
    assert any(m.rang and "Luis is waiting" in m.screen.text for m in world.shown(ANA))
