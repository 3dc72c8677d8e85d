"""Being drawn for means holding no attack card, so nobody else may be able to tell."""

import pytest

from tests.support.keyboards import buttons
from tests.support.positions import BLUE, YELLOW
from tests.support.world import ANA, CHAT, DAY, GROUP, LUIS, MARTA, World
from tgbot.domain.callback_data import Callback, CallbackKind

DRAWN_FOR, ASKED = "rC rH rE rA yT pT HIDE", "rC rH rE rA yT pT TAKE"
FIRST = "pE pE pE pT pR bT bR"


def draw(world):
    if "🃏 Draw" in world.labels(LUIS):
        world.press(LUIS, LUIS, "Draw")


def discard(world):
    draw(world)
    world.press(LUIS, LUIS, "⭐T")


def slow_draw(world):
    world.sends_at_once = False
    draw(world)
    world.wait(8)
    world.sends_at_once = True
    world.send()


def history(world):
    world.press(MARTA, MARTA, "History")


def more(world):
    world.press(MARTA, MARTA, "More")


def leaver(world):
    world.leave(ANA)


def hand_on(world):
    world.leave(ANA, "Hand my seat on")


def time_out(world):
    world.wait(DAY)


def seen_by_others(hand, deeds, *, by_link=False, **position):
    """Every write that Luis's opponents get, from Ana's discard on, with its time and delay."""
    world = World(by_link=by_link)
    world.deal_hands(FIRST, hand, BLUE, **{"discards": "yE", **position})
    seen, first = [], len(world.writes)
    for deed in (lambda world: world.press(ANA, ANA, "🟦T"), *deeds):
        deed(world)
        seen += [
            (world.now, m.spec.chat_id, m.is_new, m.rang, m.spec.delay, m.spec.urgent, m.screen)
            for m in world.writes[first:]
            if m.spec.chat_id != LUIS
        ]
        first = len(world.writes)
    return seen


@pytest.mark.parametrize("by_link", [False, True], ids=["group", "link"])
@pytest.mark.parametrize(
    "deeds",
    [
        (discard,),
        (history, draw, discard),
        (draw, history),
        (more, draw),
        (slow_draw,),
        (hand_on, discard),
        (leaver, draw, history),
    ],
    ids=lambda deeds: " ".join(deed.__name__ for deed in deeds),
)
@pytest.mark.parametrize("to_draw", [None, 1], ids=["full pile", "reshuffle"])
def test_others_get_the_same_writes_either_way(deeds, to_draw, by_link):
    drawn_for, asked = (
        seen_by_others(hand, deeds, by_link=by_link, to_draw=to_draw, draws="yC")
        for hand in (DRAWN_FOR, ASKED)
    )
    # The next player's hand comes off a pile that holds Luis's other card.
    assert [write for write in drawn_for if not is_a_prompt(write)] == [
        write for write in asked if not is_a_prompt(write)
    ]
    assert [write[:-1] for write in drawn_for] == [write[:-1] for write in asked]


def is_a_prompt(write):
    return write[1] == MARTA and buttons(write[-1], CallbackKind.MOVE)


def test_a_timeout_is_told_before_the_reshuffle_either_way():
    for hand in (DRAWN_FOR, ASKED):
        *_, (*_, page) = seen_by_others(hand, (time_out, history), to_draw=1, draws="yC")
        assert page.text.index("Luis ran out of time") < page.text.index("reshuffled")


def test_a_made_up_button_cannot_count_the_draws():
    def answers(hand):
        world = World().deal_hands(FIRST, hand, YELLOW, discards="yE")
        world.press(ANA, ANA, "🟦T")
        now = 1000 * world.now
        probes = [Callback(CallbackKind.HINT, "", GROUP, 1, now + n) for n in range(12)]
        return [world.tap(ANA, ANA, probe) for probe in probes]

    assert answers(DRAWN_FOR) == answers(ASKED)


def test_the_turn_is_one_tap_and_my_hand_lists_eight_cards():
    world = World().deal_hands(DRAWN_FOR, BLUE, draws="yC")
    assert "You drew ⭐C" in world.text(ANA)
    assert len(world.press(ANA, CHAT, "My hand").cards) == 8

    world.press(ANA, ANA, "⭐C")

    assert world.mover == LUIS
