"""The end of a game: the result, and what a rematch repeats."""

from engine.cards import best_progress
from engine.titles import Streak, Title
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Request
from tgbot.domain.room import highlights, records, replays
from tgbot.domain.room.feats import feats
from tgbot.domain.room.game_end import GameEnded
from tgbot.domain.state import Ending, LastGame, Room, Table
from tgbot.domain.views.builders import game_ref, names
from tgbot.domain.views.messages import topic_of
from tgbot.domain.views.types import ResultView, Win

REMATCHES_KEPT = 20


def end(
    step: Step, room: Room, table: Table, ending: Ending, instead_of: Request | None = None
) -> None:
    """Close the table and post the result, in place of a tapped question if there is one."""
    table.ending, table.clock = ending, None
    ended, streak = GameEnded(table, ending), None
    highlights.withdraw(step, room, table)
    _remember_for_rematch(room, table)
    if table.game:
        step.games_finished += 1
        streak = records.count_game(step, room, ended)
        replays.keep(step, ended)
    result = _result(room, ended, streak)
    if room.policy.shared_table:
        readers = [(room.chat_id, room.language, table.topic, False)]
    else:
        readers = [
            (
                p.id,
                p.profile.language,
                topic_of(room, table, p),
                table.quiet_hours(p).covers(step.now),
            )
            for p in table.people
        ]
    for chat, language, topic, is_resting in readers:
        if instead_of and instead_of.chat_id == chat:
            step.rewrite(instead_of, result, language)
        else:
            silent = is_resting or not (room.policy.timed and result.win)
            step.messages.append(
                MessageSpec(
                    None,
                    chat,
                    result,
                    language,
                    topic,
                    silent=silent,
                    lasting=True,
                    thread=table.thread,
                )
            )


def _remember_for_rematch(room: Room, table: Table) -> None:
    computers = sum(player.is_computer for player in table.players)
    room.last_games.pop(table.topic, None)
    room.last_games[table.topic] = LastGame(
        table.number, table.pace, computers, table.level, table.variant
    )
    if len(room.last_games) > REMATCHES_KEPT:
        del room.last_games[next(iter(room.last_games))]


def _result(room: Room, ended: GameEnded, streak: Streak | None) -> ResultView:
    table, win = ended.table, None
    if (over := ended.win) and over.colour:
        game = table.dealt
        for seat in game.seats:
            table.players[seat].progress += str(best_progress(game.hands[seat], game.variant))
        win = Win(
            over.seat,
            over.colour,
            game.turn,
            streak.wins if streak else 1,
            streak.title if streak else Title.NONE,
            tuple(player.progress for player in table.players),
            game.variant,
            feats(table, over.seat),
        )
    return ResultView(
        game_ref(room, table), ended.ending, names(table), win, table.game is not None
    )
