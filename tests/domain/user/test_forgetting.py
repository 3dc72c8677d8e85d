"""After /forgetme, nothing that is stored names the person."""

import pytest

from tests.domain.room.seating import Seating
from tests.support.world import ANA, CHAT, DAY, LUIS, MINUTE
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.inputs import Sender
from tgbot.domain.room.labels import document_name

ZOE = 987654321


def champion(world):
    world.win(world.start(ZOE, ANA), ZOE)
    world.wait(28 * DAY)
    world.win(world.start(ZOE, ANA), ZOE)


def playing(world):
    world.start(ZOE, ANA, LUIS)


def last_rival(world):
    world.start(ZOE, ANA)


def left(world):
    world.tap_on(ZOE, world.start(ZOE, ANA, LUIS), Kind.QUIT, f"{ZOE}.out")


def handed_on(world):
    world.tap_on(ZOE, world.start(ZOE, ANA, LUIS), Kind.QUIT, f"{ZOE}.seat")


def took_a_seat(world):
    world.tap_on(ZOE, world.start(ANA, LUIS, computers=1), Kind.TAKE_SEAT, 2)


def kicked_from_a_lobby(world):
    world.tap_on(ANA, world.lobby(ANA, ZOE, LUIS), Kind.KICK, ZOE)


def kicked_from_a_game(world):
    world.tap_on(ANA, world.start(ANA, ZOE, LUIS), Kind.KICK, f"{ZOE}.seat")


def host_without_a_seat(world):
    world.say(ZOE, CHAT, "/new")


def waiting(world):
    world.tap_on(ZOE, world.start(ANA, LUIS), Kind.NEXT_GAME)


def left_a_link(world):
    world.invite(ANA, LUIS, host=ZOE)
    world.press(ZOE, ZOE, "Leave")


def played_by_link(world):
    world.invite(ANA, LUIS, host=ZOE)
    world.press(ZOE, ZOE, "Deal")


def renamed(world):
    champion(world)
    world.people[ZOE] = Sender(ZOE, "Zoey", "en")
    world.lobby(ZOE)


@pytest.mark.parametrize("after_the_end", [False, True])
@pytest.mark.parametrize(
    "past",
    [
        champion,
        playing,
        last_rival,
        left,
        handed_on,
        took_a_seat,
        kicked_from_a_lobby,
        kicked_from_a_game,
        host_without_a_seat,
        waiting,
        left_a_link,
        played_by_link,
        renamed,
    ],
)
def test_no_state_or_document_names_them(past, after_the_end):
    world = Seating()
    world.people[ZOE] = Sender(ZOE, "Zoe", "en")
    world.say(ZOE, ZOE, "/start")
    past(world)

    def end_all():
        for table in world.state().tables:
            world.tap_on(table.host or 4, table.number, Kind.END)

    def traces():
        stored = {a: state for a, state in world.stored.items() if a[1:] != str(ZOE)}
        stored |= {place: document for place, (document, _) in world.documents.items()}
        marks = (b"Zoe", str(ZOE).encode(), document_name("Zoe").encode())
        return [k for k, kept in stored.items() if any(m in str(k).encode() + kept for m in marks)]

    assert traces()
    if after_the_end:
        end_all()
    world.forget(ZOE)
    world.wait(MINUTE)  # for which a room counts the taps of someone who has no other tie to it
    assert traces() == []
    end_all()
    assert traces() == []
    for replay in world.offered(ANA, Kind.REPLAY):
        if world.tap(ANA, ANA, replay) is None:
            assert "Zoe" not in world.text(ANA)
