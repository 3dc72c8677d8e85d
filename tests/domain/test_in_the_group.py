"""A whole turn without leaving the group, and what the group has to talk about."""

import pytest

from tests.domain.room.seating import Seating
from tests.support.keyboards import buttons
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, NAMES, World
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.room.highlights import MOST_A_DAY
from tgbot.domain.views.types import Highlight, HighlightKind

ONE_SHORT = "bC bH bE bA bT bE yR"


def ephemerals(world, user):
    return [message for message in world.shown(CHAT, user) if message.only_for]


def highlights(world):
    return [spec.view for spec in world.specs if isinstance(spec.view, Highlight)]


def test_play_here_shows_a_hand_to_its_player_alone_until_the_turn_is_made():
    world = World().deal_hands(RED, BLUE, draws="yC")
    assert world.press(MARTA, CHAT, "Play here").kind is NoticeKind.NOT_SEATED

    world.press(ANA, CHAT, "Play here")
    [hand] = ephemerals(world, ANA)
    assert "You drew ⭐C" in hand.screen.text and not ephemerals(world, LUIS)

    world.press(ANA, CHAT, "⭐C")
    assert world.mover == LUIS and not ephemerals(world, ANA)


def test_aiming_a_card_from_the_group_shows_nothing_at_the_table():
    world = World().deal_hands(ATTACKER, BLUE, YELLOW)
    table = world.screen(CHAT)

    for label in ("Play here", "TAKE", "Back", "BUST"):
        assert world.press(ANA, CHAT, label) is None

    assert "Against whom" in ephemerals(world, ANA)[0].screen.text
    assert world.screen(CHAT) == table


@pytest.mark.parametrize(("players", "seed"), [(2, 3), (4, 2)])
def test_a_live_game_never_needs_the_private_chat(players, seed):
    world = World(NAMES[:players], seed=seed, lazy=True).deal("live")
    for _ in range(200):
        while world.state().tables and not world.table.clock:
            world.wait(1)
        if not world.state().tables:
            break
        user, prompt = world.mover, world.table.play.prompt
        offered = [
            (button, message)
            for message in world.shown(CHAT, user)
            for button in buttons(message.screen, CallbackKind.MOVE, CallbackKind.AIM)
            if button.prompt == prompt
        ]
        if offered:
            button, message = world.chance.choice(offered)
            assert world.tap(user, CHAT, button, message=message) is None
        else:
            assert world.table.player(user).acted_in < world.table.game.turn  # once a turn at most
            world.press(user, CHAT, "Play here")
            assert ephemerals(world, user)[0].spec.view.decision
    assert any("showed" in m.screen.text for m in world.writes if m.spec.chat_id == CHAT)


def test_the_table_shows_only_the_progress_that_it_has_seen():
    world = World().deal_hands(ATTACKER, BLUE, draws="yC bT")
    assert "seen" not in world.text(CHAT)

    world.press(ANA, ANA, "SHOW")

    assert "5/7" in world.text(LUIS) and "seen 🟦4/7" in world.game_screen(CHAT).text


@pytest.mark.parametrize(
    ("target", "taps", "kind"),
    [
        (BLUE, ["BUST", "🟦C", "Done"], HighlightKind.BUST),
        (ONE_SHORT, ["SHOW"], HighlightKind.ONE_SHORT),
        (ONE_SHORT, ["TAKE", "🟦C"], HighlightKind.THEFT),
        (BLUE, ["SHOW"], None),
    ],
)
def test_a_highlight_is_silent_and_follows_the_table(target, taps, kind):
    world = World().deal_hands(ATTACKER, target, draws="yC yH yA yT")
    for label in taps:
        if world.mover == ANA:
            world.press(ANA, ANA, label)

    assert [view.kind for view in highlights(world)] == [kind] * bool(kind)
    if kind:
        last = world.specs[-1]
        assert isinstance(last.view, Highlight) and last.silent and last.delay and not last.urgent


@pytest.mark.parametrize(
    ("hours", "shown", "told"),
    [
        (1, (), []),
        (15, (), []),
        (15.95, (), [HighlightKind.LATE_BLOCK]),
        (1, (1,), [HighlightKind.ESCAPE]),
    ],
)
def test_a_block_is_told_if_it_came_late_or_saved_a_word_that_all_had_seen(hours, shown, told):
    world = World().deal_hands(ATTACKER, "bC bH bE bA bT bE HIDE", shown=shown, draws="yC yH yA")
    world.press(ANA, ANA, "TAKE")
    world.wait(hours * HOUR)

    world.press(LUIS, CHAT, "Hide")

    assert [view.kind for view in highlights(world)] == told


def show_a_hand_one_short(world):
    world.deal_hands(ATTACKER, ONE_SHORT, draws="yC yH").press(ANA, ANA, "SHOW")
    world.say(ANA, CHAT, "/end yes")


def test_a_slow_group_hears_a_few_a_day_in_varied_words():
    world = World()
    for _ in range(MOST_A_DAY + 2):
        show_a_hand_one_short(world)
        world.wait(HOUR)
    posts = [m.screen.text for m in world.writes if isinstance(m.spec.view, Highlight)]
    assert len(posts) == MOST_A_DAY == 4 and len(set(posts)) == 3

    world.wait(DAY)
    show_a_hand_one_short(world)
    assert len(highlights(world)) == MOST_A_DAY + 1


def test_a_group_can_turn_highlights_off():
    world = World().deal_hands(RED, DEFENDER)
    world.say(ANA, CHAT, "/settings")
    world.press(ANA, CHAT, "Result only")
    world.say(ANA, CHAT, "/end yes")

    show_a_hand_one_short(world)

    assert not highlights(world)


@pytest.mark.parametrize(("ended", "told"), [(1, 0), (2, 1)])
def test_a_game_that_ends_withdraws_only_its_own_highlight(ended, told):
    world = Seating()
    for _ in range(2):
        world.start(ANA, LUIS)
    world.rig(1, ATTACKER, ONE_SHORT, draws="yC yH")
    show = world.button(ANA, "SHOW")
    leave = Callback(CallbackKind.QUIT, f"{LUIS}.out", GROUP, ended)

    world.step(GROUP, world.tap_input(ANA, ANA, show)[1], world.tap_input(LUIS, CHAT, leave)[1])

    assert len(highlights(world)) == len(world.state().highlighted_at) == told
