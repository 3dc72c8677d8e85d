"""Moving a game on. The step settles each table after each input, so no handler has to."""

import engine
from engine import Action, Did, Event, Verb, View
from engine.phases import Choosing, Defending
from tgbot.domain.effects import Step
from tgbot.domain.table import questions
from tgbot.domain.table.events import TableEvent
from tgbot.domain.table.orders import automatic_move
from tgbot.domain.table.play import end, make
from tgbot.domain.table.state import Breather, Ending, Pause, Player, Playing, Table, Won

BREATHER_SECONDS = 3.0
PLAYED_OUT_AT_ONCE = 40  # turns, which nobody is there to read
_ONLY_DRAW = (Action(Verb.DRAW),)


def settle(step: Step, table: Table) -> list[TableEvent]:
    """Returns all that has happened at the table since it was last settled."""
    questions.give_back(table, step.moment.downtime)
    if isinstance(table.stage, Playing):
        _play_on(step, table, table.stage)
    if (winner := table.winner) and (winner.is_computer or table.on_holiday(winner)):
        end(step, table, Ending.WON)
    events = [event for event in step.events if event.table is table]
    step.events = [event for event in step.events if event.table is not table]
    return events


def _play_on(step: Step, table: Table, play: Playing) -> None:
    """Make every move that needs no tap, up to a person's decision, a pause or the end."""
    first_turn = play.game.turn
    while not (game := play.game).is_over and table.people:
        if table.setup.must_finish:
            play.is_played_out |= table.is_unattended and not table.pauses
        elif play.overdue_turn != game.turn:  # a turn that has run out is finished first
            questions.set_pause(step, table, Pause.UNATTENDED, table.is_unattended)
        if table.pauses and not play.is_played_out:
            play.waiting = play.waiting if questions.is_open(table) else None
            return
        if isinstance(play.waiting, Breather):
            return
        # Before any look at the hand, or the wait would tell whether it holds a real choice.
        at_once = PLAYED_OUT_AT_ONCE if play.is_played_out else len(game.seats)
        if game.turn >= first_turn + at_once and isinstance(game.phase, Choosing):
            play.waiting = Breather(step.now + BREATHER_SECONDS)
            return
        player, view = table.players[game.phase.seat], engine.view(game, game.phase.seat)
        action = automatic_move(table, player, view)
        if action is None and view.actions == _ONLY_DRAW and not questions.is_open(table):
            make(step, table, view.actions[0])  # there is nothing to ask yet
            continue
        if action is None:
            questions.ask(step, table)
            return
        # An attacker's clock, and their message, outlast an answer that took no time.
        if not isinstance(game.phase, Defending) or table.waits_for(player):
            play.waiting = None
        if _is_by_order(play, player, view) and action.verb is not Verb.DONE:  # Done is not told
            make(step, table, Event(Did.BY_ORDER, game.phase.seat))
        make(step, table, action)
    if any(event.did is Did.WON for event in play.log[-1:]):
        table.stage = Won(play)
        questions.ask_to_shout(step, table)
    else:
        is_walkover = table.setup.must_finish and table.people
        end(step, table, Ending.WALKOVER if is_walkover else Ending.DESERTED)


def _is_by_order(play: Playing, player: Player, view: View) -> bool:
    is_overdue = play.overdue_turn == view.turn and not isinstance(view.phase, Defending)
    return not (
        player.is_computer or is_overdue or play.is_played_out or view.actions == _ONLY_DRAW
    )
