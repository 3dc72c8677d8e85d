"""One person, tapping to and fro for a minute, never takes a chat's whole write budget."""

import pytest

from tests.support.positions import BLUE, RED, YELLOW
from tests.support.town import ANA, CHAT, GROUP, LUIS, MINUTE, OMAR, Town
from tgbot.domain.addresses import group_address, person_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.inputs import WritingChanged
from tgbot.domain.notices import NoticeKind

BUDGET = 19


def flood(town, user, chat, *deeds):
    """The most writes to the chat that follow, with a table's pin and unpin."""
    town.wait(MINUTE)
    town.writes_per_minute, first = BUDGET, len(town.messages)
    for deed in deeds * 30:
        town.say(user, chat, deed) if deed.startswith("/") else town.press(user, chat, deed)
    known = {(spec.slot, spec.generation) for spec in town.messages[:first]}
    messages = [spec for spec in town.messages[first:] if spec.chat_id == chat]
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
    town = Town().game(RED, BLUE, YELLOW, cheater=0)
    assert flood(town, ANA, CHAT, *deeds) < BUDGET - 3


@pytest.mark.parametrize(
    "deeds", [("Rematch", "/end", "End the game"), ("Rematch", "Leave"), ("/new", "Join", "Leave")]
)
def test_between_games(deeds):
    town = Town().game(RED, BLUE)
    town.say(LUIS, CHAT, "/leave")
    assert flood(town, ANA, CHAT, *deeds) < BUDGET - 3


def test_at_a_table_that_cannot_be_written_to():
    town = Town().game(RED, BLUE)
    town.shut.add((CHAT, 0))
    town.step(GROUP, WritingChanged(allowed=False))
    town.paints_at_once = False

    assert flood(town, OMAR, CHAT, "My hand") <= 2 * 6


@pytest.mark.parametrize("label", ["Rules", "Play the computer"])
def test_in_private(label):
    town = Town()
    town.say(ANA, ANA, "/start")
    assert flood(town, ANA, ANA, label) < BUDGET - 3


@pytest.mark.parametrize(
    "to_and_fro",
    [("hours=23-8", "hours=off"), ("autopilot=everything", "autopilot=off"), (False, True)],
    ids=["quiet hours", "a pause", "a block"],
)
def test_by_private_settings_that_change_the_table(to_and_fro):
    town = Town().game(RED, BLUE)
    town.order(LUIS, "autopilot=everything")
    town.wait(MINUTE)
    town.writes_per_minute, first = BUDGET, len(town.messages)

    for change in to_and_fro * 30:
        if isinstance(change, str):
            town.order(ANA, change)
        else:
            town.step(person_address(ANA), WritingChanged(allowed=change))

    delays = [spec.delay for spec in town.messages[first:] if spec.chat_id == CHAT]
    assert delays.count(0) + MINUTE / min(filter(None, delays)) < BUDGET - 3


def test_from_the_list_of_games():
    town = Town().game(RED, BLUE)
    town.say(ANA, ANA, "/games")
    assert flood(town, ANA, ANA, "Club") < BUDGET - 3


def test_a_button_that_names_another_group_leaves_nothing_there():
    town, elsewhere = Town(), group_address(-1)

    step = town.step(*town.tap(ANA, CHAT, Callback(CallbackKind.JOIN, room=elsewhere, game=1)))

    assert step.answers[0].notice.kind is NoticeKind.STALE
    assert town.state(elsewhere) == Town().state(elsewhere)
