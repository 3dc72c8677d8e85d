"""The record of games by link belongs to the person, whichever link they came by."""

from engine import Colour
from engine.titles import Streak, Title
from tests.domain.room.seating import Seating
from tests.support.club import ONE_SHORT
from tests.support.positions import BLUE, YELLOW
from tests.support.world import ANA, DAY, LUIS, MARTA
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.documents import Record, Score
from tgbot.domain.inputs import Forget
from tgbot.store import migrations


def play(world, winner, *others):
    world.deal(users=[winner, *others])
    world.win(1, winner)
    world.wait(100)


def test_a_streak_runs_across_links_and_a_loss_by_any_ends_it():
    world = Seating(by_link=True)
    play(world, ANA, LUIS)
    play(world, ANA, MARTA, LUIS)
    assert "2 wins in 2 games\n🔥 2 wins in a row" in world.say(ANA, ANA, "/stats")

    play(world, MARTA, ANA)

    record = world.state(f"u{ANA}").record
    assert (record.score, record.streak, record.best) == (Score(3, 2, 3), None, Title.ULTIMATE)
    assert record.versus == {LUIS: (2, 0), MARTA: (1, 1)}
    assert "in a row" not in world.say(ANA, ANA, "/stats")


def test_a_links_room_expires_and_the_person_does_not():
    world = Seating(by_link=True)
    play(world, ANA, LUIS)

    assert (world.keep_for[world.address], world.keep_for[f"u{ANA}"]) == (30 * DAY, None)
    assert world.state(f"u{ANA}").rooms == {}


def test_merging_keeps_the_best_title_and_follows_the_order_of_play():
    def by_link(at, wins, games, streak=0, best=Title.NONE):
        run = Streak(ANA, streak, Colour.RED, streak, best) if streak else None
        return Record("Ana", Score(wins, wins, games), best, run, replays={1: at})

    titled, lost = by_link(1, 3, 3, 3, Title.INFINITE), by_link(2, 0, 1)
    recovered, short = by_link(3, 2, 3, streak=1), by_link(4, 1, 1)

    total = migrations.merged(ANA, [short, lost, recovered, titled])
    assert (total.score, total.best, total.streak.wins) == (Score(6, 6, 8), Title.INFINITE, 1)
    assert migrations.merged(ANA, [lost, titled]).streak is None


def test_someone_who_is_forgotten_as_a_game_ends_is_in_nobodys_record():
    world = Seating(by_link=True).deal(users=[ANA, LUIS, MARTA])
    world.rig(1, BLUE, ONE_SHORT, YELLOW, first=1, draws="rR")
    draw = Callback(CallbackKind.MOVE, "draw", world.address, 1, world.table.play.prompt)

    world.step(*world.tap_input(LUIS, LUIS, draw), Forget(ANA))

    assert world.state(f"u{LUIS}").record.versus == {MARTA: (1, 0)}
    assert b"Ana" not in world.stored[world.address]


def test_a_result_that_comes_twice_counts_once():
    world = Seating(by_link=True)
    play(world, ANA, LUIS)

    for envelope in world.state().results:
        world.step(*envelope)

    assert world.state(f"u{ANA}").record.score == Score(1, 1, 1)
