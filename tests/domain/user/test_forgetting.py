"""After /forgetme, nothing that is stored names the person."""

import pytest

from tests.domain.room.seating import Seating
from tests.support.world import ANA, CHAT, DAY, LUIS, MARTA, MINUTE
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.inputs import Sender
from tgbot.domain.notices import NoticeKind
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


@pytest.mark.parametrize("how", ["Hand my seat on", "Leave for good", None])
def test_being_forgotten_gives_no_second_seat_in_a_game(how):
    marta = 7_654_321_098
    world = Seating()
    world.say(marta, marta, "/start")
    world.start(ANA, LUIS, marta, computers=1)
    if how:
        world.leave(marta, how)

    world.forget(marta)

    assert str(marta).encode() not in world.stored[world.address]
    assert world.tap_on(marta, 1, Kind.TAKE_SEAT, 3).kind is NoticeKind.HAD_A_SEAT
    assert world.tap_on(MARTA, 1, Kind.TAKE_SEAT, 3).kind is NoticeKind.SEAT_IS_YOURS


def test_nor_does_it_let_a_removed_player_back_into_a_lobby():
    world = Seating()
    world.lobby(ANA, MARTA)
    world.kick(ANA, "Marta")

    world.forget(MARTA)

    assert world.tap_on(MARTA, 1, Kind.JOIN).kind is NoticeKind.WAS_REMOVED
    world.say(ANA, CHAT, "/end yes")
    assert b"barred" not in world.stored[world.address]
    assert world.numbered(world.lobby(ANA, MARTA)).player(MARTA)


def test_nor_does_it_refill_a_quota():
    world = Seating(writes_per_minute=19)
    world.lobby(ANA, MARTA)
    for _ in range(10):
        world.say(MARTA, CHAT, "/help")
    world.forget(MARTA)
    assert world.tap_on(MARTA, 1, Kind.SEND, "help").kind is NoticeKind.TOO_FAST
