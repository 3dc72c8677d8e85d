"""A game that goes back in time must not repeat what its players have seen."""

import pytest

from tests.domain.room.seating import Seating
from tests.support.keyboards import buttons
from tests.support.world import ANA, GROUP, LUIS
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.inputs import Restored
from tgbot.domain.table import log, move_list
from tgbot.domain.views.types import ReplayView


def play(world, moves):
    for _ in range(moves):
        world.wait(1)
        world.move(1)


@pytest.fixture
def restored():
    """The world, and its game as it was backed up."""
    world = Seating()
    world.start(ANA, LUIS)
    play(world, 6)
    backup, game = dict(world.stored), world.table.game
    play(world, 12)
    world.stored = backup
    world.wait(1)
    world.step(GROUP, Restored())
    return world, game


def test_it_has_other_cards_and_dice_to_come(restored):
    world, before = restored
    now = world.table.game
    assert (now.hands, now.discards, now.phase) == (before.hands, before.discards, before.phase)
    assert now.draw_pile != before.draw_pile and sorted(now.draw_pile) == sorted(before.draw_pile)
    assert now.chances > before.chances + 10**6


def test_its_history_and_replay_are_still_true(restored):
    world, _ = restored
    play(world, 10)
    table = world.table
    game = table.game
    assert [*move_list.replay(2, game.seed, game.variant, table.play.moves)][-1][0] == game
    assert log.all_events(table.play)[-len(table.play.log) :] == table.play.log

    world.tap_on(ANA, 1, Kind.END)
    world.tap_on(ANA, 1, Kind.REPLAY, 999, chat=ANA)
    assert (
        tuple(p.known for p in world.written(ANA, ReplayView)[-1].spec.view.players) == game.hands
    )


@pytest.mark.parametrize("from_the_lobby", [False, True])
def test_no_button_from_the_undone_future_makes_a_move(from_the_lobby):
    world = Seating()
    world.lobby(ANA, LUIS)
    backup = dict(world.stored)
    world.tap_on(ANA, 1, Kind.DEAL)
    backup = backup if from_the_lobby else dict(world.stored)
    play(world, 12)
    undone = [(m.spec.chat_id, b) for m in world.writes for b in buttons(m.screen, Kind.MOVE)]
    world.stored = backup
    world.wait(1)
    world.step(GROUP, Restored())
    world.tap_on(ANA, 1, Kind.DEAL)

    for _ in range(12):
        game = world.table.game
        for chat, button in undone:
            world.tap(world.mover, chat if chat < 0 else world.mover, button)
        assert world.table.game == game
        play(world, 1)
