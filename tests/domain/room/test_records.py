"""Streaks, points, months and labels."""

import re
from dataclasses import replace

import msgspec
import pytest

from engine import Colour
from engine.titles import Title, extend
from tests.domain.room import seating
from tests.domain.room.seating import Seating
from tests.support.world import ANA, CHAT, DAY, GROUP, LUIS, MARTA, NAMES, OMAR
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.inputs import Forget, MemberLeft, Sender
from tgbot.store import codec, migrations
from tgbot.store.states import read_state


def stats(world, user=ANA):
    world.say(user, CHAT, "/stats")
    return world.view(CHAT)


def test_another_tables_result_does_not_end_a_streak():
    world = Seating(NAMES[:4])
    for winner, loser in ((ANA, LUIS), (MARTA, OMAR), (ANA, LUIS)):
        world.win(world.start(winner, loser), winner)
    assert (world.record(ANA).streak.wins, world.record(ANA).best) == (2, Title.ULTIMATE)
    world.win(world.start(ANA, LUIS), LUIS)
    assert (world.record(ANA).streak, world.record(ANA).best) == (None, Title.ULTIMATE)


@pytest.mark.parametrize(
    ("happen", "is_a_loss"),
    [
        (lambda world: world.tap_on(ANA, 2, Kind.QUIT, f"{ANA}.out"), True),
        (lambda world: world.tap_on(ANA, 2, Kind.QUIT, f"{ANA}.seat"), True),
        (lambda world: world.kick(ANA, "Ana"), True),
        (lambda world: world.step(GROUP, MemberLeft(ANA)), True),
        (lambda world: world.kick(OMAR, "Ana"), False),
        (lambda world: world.say(OMAR, CHAT, "/end yes"), False),
        (lambda world: world.tap_on(LUIS, 2, Kind.QUIT, f"{LUIS}.out"), False),
    ],
)
def test_leaving_is_a_loss_and_what_others_do_is_not(happen, is_a_loss):
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    world.start(ANA, LUIS)
    happen(world)
    world.finish(2)
    record = world.record(ANA)
    assert (record.score.games, record.streak is None) == (1 + is_a_loss, is_a_loss)


def test_a_short_game_counts_and_leaves_a_streak_alone():
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    world.finish(world.start(ANA, LUIS, arguments="short"))
    record = world.record(ANA)
    assert (record.score.games, record.streak.wins, world.record(LUIS).streak) == (2, 1, None)


def test_a_win_among_more_ranks_higher():
    world = Seating(NAMES[:4])
    for _ in range(2):
        world.win(world.start(LUIS, ANA), LUIS)
    world.win(world.start(ANA, LUIS, MARTA, OMAR), ANA)
    view = stats(world)
    assert [(row.name, row.score.points) for row in view.all_time[:2]] == [("Ana", 3), ("Luis", 2)]
    assert view.opponents[0] == ("Luis", 1, 2)
    assert "a point for each other person" in world.text(CHAT)


def test_opponents_that_the_host_removed_earn_no_points():
    world = Seating(lazy=True)
    world.start(ANA, LUIS, computers=6, arguments="short")
    for seat in range(3, 9):
        world.kick(ANA, seat)
    world.finish(1)
    assert world.record(ANA).score.points + world.record(LUIS).score.points == 1


def test_a_month_has_its_standings_and_then_its_champion():
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    assert (stats(world).in_month[0].name, stats(world).champions) == ("Ana", ())
    world.wait(30 * DAY)
    assert (stats(world).in_month, stats(world).champions[0].name) == ((), "Ana")
    world.win(world.start(MARTA, LUIS), LUIS)
    view = stats(world)
    assert [(row.name, row.score.games) for row in view.in_month] == [("Luis", 1), ("Marta", 1)]
    assert view.champions[0].name == "Ana"
    world.wait(60 * DAY)
    assert not stats(world).champions


def test_namesakes_keep_their_labels():
    world = Seating(("Ana", "Ana", "ANA"))
    world.win(world.start(1, 2), 1)
    world.start(3, 2, 1)
    assert [player.name for player in world.table.players] == ["ANA 3", "Ana 2", "Ana"]


def test_a_namesake_who_takes_a_removed_players_seat_has_another_label():
    world = Seating(("Ana", "Luis", "Luis"))
    world.start(1, 2)
    world.kick(ANA, "Luis", "Hand the seat on")
    world.press(3, CHAT, "Take a seat")
    assert world.table.players[1].name == "Luis 2"


def test_a_record_follows_a_name_that_changed_between_games():
    world = Seating()
    world.win(world.start(ANA, LUIS), LUIS)
    world.people[LUIS] = Sender(LUIS, "Lucho", "en")
    world.win(world.start(ANA, LUIS), LUIS)
    assert stats(world).all_time[0].name == "Lucho"


def released(size):
    """Luis holds the group's streak, and everyone after Marta is called Kai."""
    world = Seating()
    names = {ANA: "Ana", LUIS: "Luis", MARTA: "Marta"}
    records = {
        user: {
            "name": names.get(user, "Kai"),
            "games": 9,
            "wins": 5 if user == LUIS else 1,
            "best": 1,
        }
        for user in range(1, size + 1)
    }
    room = {"address": GROUP, "chat_id": CHAT, "records": records}
    room["streak"] = extend(None, LUIS, Colour.RED)
    world.stored[GROUP] = msgspec.json.encode({"format": 1, "data": room})
    documents, _ = migrations.documents_in(world.stored[GROUP], world.now)
    for name, document in documents.items():
        world.documents[GROUP, name] = codec.encode(document), float("inf")
    return world


def test_released_records_move_whole_and_the_streak_goes_on():
    world = released(5000)
    world.win(world.start(ANA, LUIS), LUIS)

    luis = world.record(LUIS)
    assert (luis.score.games, luis.score.wins, luis.streak.wins, luis.best) == (
        10,
        6,
        2,
        Title.ULTIMATE,
    )
    others = [world.record(user) for user in range(MARTA, 5001)]
    assert {(r.score.games, r.score.wins, r.best) for r in others} == {(9, 1, Title.EXCELLENT)}
    assert len({record.name for record in others}) == len(others)
    assert len(world.stored[GROUP]) < 1000


def test_a_released_room_can_forget_someone_in_its_first_step():
    world = released(4)
    world.step(GROUP, Forget(LUIS))
    assert not any(b"Luis" in stored for stored, _ in world.documents.values())
    assert [row.name for row in stats(world).all_time] == ["Ana", "Marta", "Kai"]


@pytest.mark.parametrize("kind", [Kind.PEEK, Kind.JOIN, Kind.DEAL, Kind.RETURN])
def test_a_tap_that_changes_nothing_leaves_the_state_as_it_was(kind):
    world = Seating()
    world.start(ANA, LUIS)
    world.wait(100)
    before = world.stored[GROUP]
    step = world.step(*world.tap_input(ANA, CHAT, Callback(kind, "", GROUP, 1)))
    assert (world.stored[GROUP], step.documents) == (before, {})


def test_equal_records_share_a_place_and_a_months_title():
    world = Seating()
    for winner in (ANA, LUIS):
        world.win(world.start(winner, MARTA), winner)
    assert re.findall(r"(\d)\. <b>(\w+)", world.say(ANA, CHAT, "/stats"))[:3] == [
        ("1", "Ana"),
        ("1", "Luis"),
        ("3", "Marta"),
    ]
    world.wait(30 * DAY)
    assert "champions: <b>Ana, Luis</b>" in world.say(ANA, CHAT, "/stats")


def test_beating_computers_is_a_win_with_no_points_and_no_title():
    world = Seating()
    world.win(world.start(ANA, computers=3), ANA)
    assert "0 points · 1 win in 1 game" in world.say(ANA, ANA, "/stats")
    world.wait(30 * DAY)
    assert not stats(world).champions


def test_points_go_by_who_was_dealt_in():
    world = Seating(NAMES[:4])
    world.start(ANA, LUIS, MARTA, computers=1)
    world.tap_on(LUIS, 1, Kind.QUIT, f"{LUIS}.seat")
    world.tap_on(OMAR, 1, Kind.TAKE_SEAT, 3)
    world.win(1, ANA)
    assert world.record(ANA).score.points == 2


def at_turn(world, turn):
    room = read_state(GROUP, world.stored[GROUP])
    play = room.tables[0].play
    play.game, play.waiting = replace(play.game, turn=turn), None
    world.stored[GROUP] = codec.encode(room)
    world.say(ANA, CHAT, "/pause")


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize(("last_turn", "games"), [(19, 0), (40, 1)])
def test_a_taken_seat_counts_only_from_the_first_half(leaves, last_turn, games, monkeypatch):
    world = Seating()
    world.start(ANA, LUIS, computers=1)
    at_turn(world, 15)
    world.tap_on(MARTA, 1, Kind.TAKE_SEAT, 2)
    if leaves:
        assert "loss" not in world.say(MARTA, CHAT, "/leave")
        world.press(MARTA, CHAT, "Hand my seat on")
    at_turn(world, last_turn)
    world.say(ANA, CHAT, "/resume")
    rig = seating.set_position

    def keeping_the_turn(table, *hands, **rest):
        rig(table, *hands, **rest)
        table.play.game = replace(table.play.game, turn=last_turn)

    monkeypatch.setattr(seating, "set_position", keeping_the_turn)
    world.win(1, ANA)

    games = 0 if leaves else games  # as she was told when she left
    assert (world.record(MARTA).score.games, MARTA in world.record(ANA).versus) == (games, games)
