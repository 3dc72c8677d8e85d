"""The win is fixed when the word is complete, and the result waits for the winner's shout."""

import pytest

from tests.domain.room.seating import ONE_SHORT, Seating
from tests.support.keyboards import labels
from tests.support.limits import A_CARD
from tests.support.positions import BLUE, YELLOW
from tests.support.world import ANA, CHAT, GROUP, LUIS, MARTA, MINUTE
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.inputs import Forget, MemberLeft, Restored
from tgbot.domain.notices import NoticeKind
from tgbot.domain.views.types import ResultView

SHOUT = "📣 CHEATER!"


def about_to_win(pace="slow", hand=ONE_SHORT, **options):
    world = Seating(**options)
    world.shouts_at_once = False
    return world.deal_hands(hand, BLUE, YELLOW, pace=pace, draws="rR")


def won(pace="slow", **options):
    world = about_to_win(pace, **options)
    world.press(ANA, ANA, "Draw")
    return world


def winners(world):
    results = (m.spec.view for m in world.writes if isinstance(m.spec.view, ResultView))
    return list({result.names[result.win.seat] for result in results})


@pytest.mark.parametrize("by_link", [False, True])
def test_the_winner_has_one_button_and_nobody_sees_a_card_until_they_tap_it(by_link):
    world = about_to_win(by_link=by_link)
    before = len(world.writes)
    world.press(ANA, ANA, "Draw")
    for kind in (CallbackKind.HISTORY, CallbackKind.KNOWN, CallbackKind.SEND_HAND):
        world.tap(LUIS, LUIS, Callback(kind, "", world.address, 1))

    others = [m.screen.text for m in world.writes[before:] if m.spec.chat_id != ANA]
    assert others and not any(A_CARD.search(text) or "SHOW" in text for text in others)
    assert labels(world.screen(ANA)) == [SHOUT] and not winners(world)
    assert world.tap(LUIS, LUIS, world.button(ANA, SHOUT)).kind is NoticeKind.DECIDED

    world.press(ANA, ANA, SHOUT)

    assert winners(world) == ["Ana"]


def test_it_can_be_shouted_without_leaving_the_group():
    world = about_to_win()
    for label in ("Play here", "Draw", SHOUT):
        world.press(ANA, CHAT, label)
    assert winners(world) == ["Ana"] and not any(m.only_for for m in world.shown(CHAT, ANA))


def test_a_win_by_an_order_rings_its_winner():
    world = about_to_win(hand="rC rH rE rA rT rE yT")
    [call] = [m for m in world.writes if SHOUT in labels(m.screen)]
    assert call.rang and not A_CARD.search("".join(call.screen.text.splitlines()[:2]))


@pytest.mark.parametrize(("pace", "seconds"), [("live", 15), ("slow", 30 * MINUTE)])
def test_the_result_comes_without_it_in_the_end_even_at_night(pace, seconds):
    world = about_to_win(pace)
    world.set_preference(ANA, "time=UTC-07:00")
    world.press(ANA, ANA, "Draw")
    world.wait(seconds - 1)
    assert not winners(world)
    world.wait(2)
    assert winners(world) == ["Ana"]


def test_its_time_starts_when_the_button_arrives():
    world = about_to_win("live")
    world.sends_at_once = False
    world.press(ANA, ANA, "Draw")
    world.wait(60)
    world.send()
    world.wait(14)
    assert not winners(world)


def test_a_player_on_holiday_shouts_at_once():
    world = about_to_win()
    world.set_preference(ANA, "autopilot=everything")
    world.wait(10)
    assert winners(world) == ["Ana"]


@pytest.mark.parametrize(
    "happen",
    [
        lambda world: world.say(ANA, CHAT, "/end yes"),
        lambda world: world.leave(ANA),
        lambda world: world.leave(LUIS),
        lambda world: world.tap_on(ANA, 1, CallbackKind.QUIT, f"{ANA}.seat"),
        lambda world: world.kick(4, "Ana"),
        lambda world: world.step(GROUP, MemberLeft(ANA)),
        lambda world: world.step(GROUP, Forget(MARTA)),
        lambda world: (world.step(GROUP, Restored()), world.press(ANA, ANA, SHOUT)),
        lambda world: (world.say(4, CHAT, "/pause"), world.press(ANA, ANA, SHOUT)),
        lambda world: (world.say(4, CHAT, "/pause"), world.wait(31 * MINUTE)),
    ],
)
def test_nothing_undoes_the_win(happen):
    world = won()
    happen(world)
    assert winners(world) == ["Ana"]
    assert (world.record(ANA).score.wins, world.record(ANA).score.games) == (1, 1)
    assert world.record(LUIS).score.games == 1


def test_no_other_page_says_that_the_game_goes_on_or_that_nobody_wins():
    world = won()
    assert "You have the word" in world.say(ANA, ANA, "/games")
    assert "has something to say" in world.say(LUIS, LUIS, "/games")
    assert "Nobody wins" not in world.say(ANA, CHAT, "/end")
