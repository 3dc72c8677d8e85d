"""The end of a game: the result, and what a rematch repeats."""

from msgspec.structs import replace

from engine.cards import best_progress
from engine.titles import Streak, Title
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Request
from tgbot.domain.room import records
from tgbot.domain.room.game_end import GameEnded
from tgbot.domain.state import Ending, LastGame, Room, Table
from tgbot.domain.views.builders import game_ref, names
from tgbot.domain.views.types import ResultView, Win

REMATCHES_KEPT = 20


def end(
    step: Step, room: Room, table: Table, ending: Ending, instead_of: Request | None = None
) -> None:
    """Close the table and post the result, in place of a tapped question if there is one."""
    table.ending, table.clock = ending, None
    ended = GameEnded(table, ending)
    step.games_finished += table.game is not None
    _remember_for_rematch(room, table)
    result = _result(room, ended, records.record(room, ended))
    if instead_of:
        step.rewrite(instead_of, result, room.language)
    else:
        spec = MessageSpec(None, room.chat_id, result, room.language, table.topic, lasting=True)
        rings = room.policy.timed and result.win is not None
        step.messages.append(replace(spec, silent=not rings, thread=table.thread))


def _remember_for_rematch(room: Room, table: Table) -> None:
    computers = sum(player.is_computer for player in table.players)
    room.last_games.pop(table.topic, None)
    room.last_games[table.topic] = LastGame(table.number, table.pace, computers, table.level)
    if len(room.last_games) > REMATCHES_KEPT:
        del room.last_games[next(iter(room.last_games))]


def _result(room: Room, ended: GameEnded, streak: Streak | None) -> ResultView:
    table, win = ended.table, None
    if (over := ended.win) and over.colour:
        game = table.dealt
        for seat in game.seats:
            table.players[seat].progress += str(best_progress(game.hands[seat]))
        win = Win(
            over.seat,
            over.colour,
            game.turn,
            streak.wins if streak else 1,
            streak.title if streak else Title.NONE,
            tuple(player.progress for player in table.players),
        )
    return ResultView(game_ref(room, table), ended.ending, names(table), win)
