"""What is kept of a finished game, and what its result says of it."""

import sys
from collections import Counter

import pytest

from engine import Did
from engine.cards import letters_short
from tests.domain.room.seating import Seating
from tests.support.world import ANA, CHAT, DAY, LUIS, MARTA, NAMES, OMAR
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.table import move_list, play
from tgbot.domain.views.types import FeatKind, ResultView

PIA = 5


@pytest.fixture
def played(monkeypatch):
    """By move: the turn that it was made in, its events, and the names and game that it left."""
    moves, make = {}, play.make

    def watched(step, table, made):
        turn, (_, events) = table.game.turn, move_list.carry_out(table.game, made)
        make(step, table, made)
        names = tuple(player.name for player in table.players)
        moves[len(table.play.moves or "")] = turn, events, names, table.game  # may be retaken

    for module in list(sys.modules.values()):
        if module.__name__.startswith("tgbot.domain") and getattr(module, "make", None) is make:
            monkeypatch.setattr(module, "make", watched)
    return moves.values()


def eventful_game(seed):
    """With a timeout, a seat that is handed on and taken, and a leaver."""
    world = Seating(NAMES[:5], seed=seed, lazy=True)
    world.start(ANA, LUIS, MARTA, OMAR)
    for happen in (
        lambda: world.wait(DAY + 100),
        lambda: world.tap_on(LUIS, 1, Kind.QUIT, f"{LUIS}.seat"),
        lambda: world.tap_on(PIA, 1, Kind.TAKE_SEAT, 1),
        lambda: world.tap_on(MARTA, 1, Kind.QUIT, f"{MARTA}.out"),
    ):
        for _ in range(7):
            world.move(1)
        happen()
    world.finish(1)
    return world


def seats_in(frame):
    return tuple(p.name for p in frame.players), tuple(p.known for p in frame.players)


def frames(world, user):
    world.press(user, user, "Replay")
    yield world.view(user)
    for _ in range(world.view(user).last):
        world.press(user, user, "▶️")
        yield world.view(user)


@pytest.mark.parametrize("seed", range(3))
def test_a_replay_equals_the_game_that_was_played(played, seed):
    world = eventful_game(seed)
    _, *shown = frames(world, PIA)

    left_by = {turn: (names, game.hands) for turn, _, names, game in played}
    assert {f.turn.number: seats_in(f) for f in shown if f.turn.number in left_by} == left_by
    happened = [e for _, events, _, _ in played for e in events if e.did is not Did.BY_ORDER]
    told = [(e.did, f.holders[e.seat], e.cards) for f in shown for e in f.turn.events]
    made = [(e.did, names[e.seat], e.cards) for _, events, names, _ in played for e in events]
    assert told[-len(happened) :] == [each for each in made if each[0] is not Did.BY_ORDER]
    assert {Did.RAN_OUT_OF_TIME, Did.LEFT, *move_list.SEAT_CHANGES} <= {e.did for e in happened}
    assert (shown[0].players[1].name, shown[-1].players[1].name) == ("Luis", "Pia")


def test_key_moments_lead_from_the_deal_to_the_end_in_one_message():
    world = eventful_game(0)
    world.press(ANA, ANA, "Replay")
    messages, stops = len(world.chats[ANA]), [0]
    while stops[-1] < world.view(ANA).last:
        world.press(ANA, ANA, "Key moment ⏩")
        stops.append(world.view(ANA).turn.number)
    assert 2 < len(stops) < stops[-1]
    world.press(ANA, ANA, "⏪ Key moment")
    assert (world.view(ANA).turn.number, len(world.chats[ANA])) == (stops[-2], messages)


@pytest.mark.parametrize("seed", range(5))
def test_the_feats_really_happened(played, seed):
    world = eventful_game(seed)
    [result] = (message.spec.view for message in world.written(CHAT, ResultView))
    done = [(e.did, names[e.seat]) for _, events, names, _ in played for e in events]
    *_, (_, _, _, end) = played
    counted = {FeatKind.TOOK: Did.TOOK, FeatKind.BLOCKED: Did.HID, FeatKind.BUSTED: Did.BUSTED}

    assert len(result.win.feats) in (2, 3)
    for kind, seat, number in result.win.feats:
        name = result.names[seat]
        if kind in counted:
            counts = Counter(who for did, who in done if did is counted[kind])
            assert counts.most_common(1) == [(name, number)]
        elif kind is FeatKind.WAITED:
            at_start = [g.hands[seat] for turn, _, _, g in played for _ in range(turn, g.turn)]
            short = "".join(str(letters_short(hand, end.variant)) for hand in at_start)
            assert "1" * number in short
        elif kind is FeatKind.CLOSEST:
            assert letters_short(end.hands[seat], end.variant) == number
        else:
            gains = {Did.DREW: "DREW", Did.TOOK: "TOOK", Did.TOOK_DISCARD: "PICKED_UP"}
            last = [did for did, who in done if who == name and did in gains][-1]
            assert kind.name == f"{gains[last]}_LAST"


def test_a_replay_is_for_the_players_in_private_once_it_is_over_and_for_thirty_days():
    world = Seating()
    world.start(ANA, LUIS)
    replay = Callback(Kind.REPLAY, "", world.address, 1)
    assert world.refuses(ANA, ANA, replay) is NoticeKind.REPLAY_NOT_YET
    world.say(ANA, CHAT, "/end yes")
    assert world.refuses(MARTA, MARTA, replay) is NoticeKind.NOT_YOUR_GAME
    assert world.refuses(ANA, CHAT, replay) is NoticeKind.UNKNOWN_BUTTON
    assert world.refuses(ANA, ANA, replay._replace(value="-1")) is NoticeKind.UNKNOWN_BUTTON
    world.wait(30 * DAY - 1)
    assert world.tap(ANA, ANA, replay._replace(value="99999")) is None
    world.wait(2)
    assert world.refuses(ANA, ANA, replay) is NoticeKind.REPLAY_GONE


def test_a_game_without_its_moves_says_that_it_has_no_replay():
    world = Seating()
    world.win(world.start(ANA, LUIS), ANA)
    assert world.press(ANA, ANA, "Replay").kind is NoticeKind.REPLAY_NOT_KEPT


def test_a_game_beyond_the_bound_is_finished_and_keeps_no_moves(monkeypatch):
    monkeypatch.setattr(move_list, "LONGEST", 20)
    world = Seating(lazy=True)
    world.finish(world.start(ANA, LUIS))
    assert world.press(ANA, ANA, "Replay").kind is NoticeKind.REPLAY_NOT_KEPT
