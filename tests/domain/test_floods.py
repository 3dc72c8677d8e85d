"""One person, tapping to and fro for a minute, never takes a chat's whole write budget."""

import pytest

from tests.support.positions import BLUE, RED, YELLOW
from tests.support.world import ANA, CHAT, GROUP, LUIS, MINUTE, OMAR, World
from tgbot.domain.addresses import group_address, person_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.inputs import WritingChanged
from tgbot.domain.notices import NoticeKind

BUDGET = 19


def flood(world, user, chat, *deeds):
    """The most writes to the chat that follow, with a table's pin and unpin."""
    world.wait(MINUTE)
    world.writes_per_minute, first = BUDGET, len(world.specs)
    for deed in deeds * 30:
        world.say(user, chat, deed) if deed.startswith("/") else world.press(
            user, chat, deed, stale=True
        )
    known = {(spec.slot, spec.generation) for spec in world.specs[:first]}
    messages = [spec for spec in world.specs[first:] if spec.chat_id == chat]
    pins = {(spec.slot, spec.generation) for spec in messages if spec.pin} - known
    return (
        len(messages)
        + len(pins)
        + sum(spec.last and "table" in str(spec.slot) for spec in messages)
    )


@pytest.mark.parametrize(
    "deeds", [("Steal", "Back"), ("/table",), ("/pause", "Resume"), ("/kick", "Nobody", "Nobody")]
)
def test_in_a_game(deeds):
    world = World().deal_hands(RED, BLUE, YELLOW, cheater=0)
    assert flood(world, ANA, CHAT, *deeds) < BUDGET - 3


@pytest.mark.parametrize(
    "deeds", [("Rematch", "/end", "End the game"), ("Rematch", "Leave"), ("/new", "Join", "Leave")]
)
def test_between_games(deeds):
    world = World().deal_hands(RED, BLUE)
    world.leave(LUIS)
    assert flood(world, ANA, CHAT, *deeds) < BUDGET - 3


def test_at_a_table_that_cannot_be_written_to():
    world = World().deal_hands(RED, BLUE)
    world.unwritable.add((CHAT, 0))
    world.step(GROUP, WritingChanged(allowed=False))
    world.sends_at_once = False

    assert flood(world, OMAR, CHAT, "My hand") <= 2 * 6


@pytest.mark.parametrize("label", ["Rules", "Play the computer"])
def test_in_private(label):
    world = World()
    world.say(ANA, ANA, "/start")
    assert flood(world, ANA, ANA, label) < BUDGET - 3


@pytest.mark.parametrize(
    "to_and_fro",
    [("hours=23-8", "hours=off"), ("autopilot=everything", "autopilot=off"), (False, True)],
    ids=["quiet hours", "a pause", "a block"],
)
def test_by_private_settings_that_change_the_table(to_and_fro):
    world = World().deal_hands(RED, BLUE)
    world.set_preference(LUIS, "autopilot=everything")
    world.wait(MINUTE)
    world.writes_per_minute, first = BUDGET, len(world.specs)

    for change in to_and_fro * 30:
        if isinstance(change, str):
            world.set_preference(ANA, change)
        else:
            world.step(person_address(ANA), WritingChanged(allowed=change))

    delays = [spec.delay for spec in world.specs[first:] if spec.chat_id == CHAT]
    assert delays.count(0) + MINUTE / min(filter(None, delays)) < BUDGET - 3


def test_from_the_list_of_games():
    world = World().deal_hands(RED, BLUE)
    world.say(ANA, ANA, "/games")
    assert flood(world, ANA, ANA, "Friday club") < BUDGET - 3


def test_a_button_that_names_another_group_leaves_nothing_there():
    world, elsewhere = World(), group_address(-1)

    step = world.step(
        *world.tap_input(ANA, CHAT, Callback(CallbackKind.JOIN, room=elsewhere, game=1))
    )

    assert step.answers[0].notice.kind is NoticeKind.STALE
    assert world.state(elsewhere) == World().state(elsewhere)
