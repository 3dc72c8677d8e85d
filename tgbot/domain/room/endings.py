"""The end of a game: the group's records, the result, and what a rematch repeats."""

from engine import Colour, Seat
from engine.cards import best_progress
from engine.phases import Over
from engine.titles import Title, extend
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Tap
from tgbot.domain.state import Ending, LastGame, Record, Room, Table
from tgbot.domain.views.builders import game_ref, names
from tgbot.domain.views.types import ResultView, Win

REMATCHES_KEPT = 20


def end(
    step: Step, room: Room, table: Table, ending: Ending, instead_of: Tap | None = None
) -> None:
    """Close the table and post the result, in place of a tapped question if there is one."""
    table.ending, table.clock = ending, None
    win = None
    if table.game and isinstance(over := table.game.phase, Over) and over.colour:
        win = _record_win(room, table, over.seat, over.colour)
    computers = sum(player.is_computer for player in table.players)
    room.last_games.pop(table.topic, None)
    room.last_games[table.topic] = LastGame(table.number, table.pace, computers, table.level)
    if len(room.last_games) > REMATCHES_KEPT:
        del room.last_games[next(iter(room.last_games))]
    result = ResultView(game_ref(room, table), ending, names(table), win)
    if instead_of:
        step.rewrite(instead_of, result, room.language)
    else:
        spec = MessageSpec(None, room.chat_id, result, room.language, table.topic, lasting=True)
        step.messages.append(spec._replace(silent=room.is_solo or not win, thread=table.thread))


def _record_win(room: Room, table: Table, seat: Seat, colour: Colour) -> Win:
    game, winner = table.dealt, table.players[seat]
    for person in table.people:
        record = room.records.setdefault(person.id, Record(person.name))
        record.name = person.name
        record.games += 1
    streak = room.streak = None if winner.is_computer else extend(room.streak, winner.id, colour)
    if streak:
        record = room.records[winner.id]
        record.wins += 1
        record.best = max(record.best, streak.title)
    for still_in in game.seats:
        table.players[still_in].progress += str(best_progress(game.hands[still_in]))
    return Win(
        seat,
        colour,
        game.turn,
        streak.wins if streak else 1,
        streak.title if streak else Title.NONE,
        tuple(player.progress for player in table.players),
    )
