"""The end of a game: the result, and what a rematch repeats."""

from engine.cards import best_progress
from engine.titles import Streak, Title
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Input, Tap
from tgbot.domain.room.feats import feats
from tgbot.domain.state import LastGame, Room
from tgbot.domain.table.events import GameEnded
from tgbot.domain.table.state import Table
from tgbot.domain.views.builders import names
from tgbot.domain.views.types import ResultView, Win

REMATCHES_KEPT = 20


def post(
    step: Step, room: Room, ended: GameEnded, streak: Streak | None, cause: Input | None
) -> None:
    """Where someone has just confirmed the end, the result takes the place of that question."""
    table, audience = ended.table, audience_of(room, ended.table)
    assert table.ending
    win = _win(ended, streak)
    winner = ended.winner.name if ended.winner else ""
    result = ResultView(
        audience.ref(table), table.ending, names(table), win, bool(table.game), winner
    )
    is_asked = isinstance(cause, Tap) and cause.callback and cause.callback.game == table.number
    answer = (
        cause if is_asked and isinstance(cause, Tap) and cause.kind is CallbackKind.END else None
    )
    audience.on_result(step, result)
    for reader in audience.readers(step, table):
        if answer and answer.chat_id == reader.chat_id:
            step.rewrite(answer, result, reader.language)
        else:
            rings = table.setup.is_timed and ended.winner is not None
            step.messages.append(reader.message(result, rings=rings, lasting=True))


def remember_for_rematch(room: Room, table: Table) -> None:
    if table.setup.must_finish:
        return
    computers = sum(player.is_computer for player in table.players)
    room.last_games.pop(table.place.topic, None)
    room.last_games[table.place.topic] = LastGame(
        table.number, table.setup, computers, table.origin
    )
    if len(room.last_games) > REMATCHES_KEPT:
        del room.last_games[next(iter(room.last_games))]


def _win(ended: GameEnded, streak: Streak | None) -> Win | None:
    table, over = ended.table, ended.win
    if not (over and over.colour):
        return None
    game = table.play.game
    for seat in game.seats:
        table.players[seat].progress += str(best_progress(game.hands[seat], game.variant))
    return Win(
        over.seat,
        over.colour,
        game.turn,
        streak.wins if streak else 1,
        streak.title if streak else Title.NONE,
        tuple(player.progress for player in table.players),
        game.variant,
        feats(table, over.seat),
    )
