"""What follows in a room from each thing that happens at one of its tables."""

from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Input
from tgbot.domain.profile import Offer
from tgbot.domain.room import calls, highlights, records, replays, results, suggestions
from tgbot.domain.state import Room
from tgbot.domain.table import events


def follow(step: Step, room: Room, event: events.TableEvent, cause: Input | None) -> None:
    match event:
        case events.SatDown(table, player):
            audience_of(room, table).on_sitting(step, table)
            calls.on_sitting(step, room, table, player)
            suggestions.ask_the_time(step, room, table)
        case events.LobbyWaits(table):
            calls.on_waiting(step, room, table)
        case events.Dealt(table):
            suggestions.ask_the_time(step, room, table)
        case events.TurnEnded(table, _, game):
            table.board.log_from = min(table.board.shown_turn, game.turn - 2)
            highlights.consider(step, room, event)
            suggestions.offer_speed(step, room, table)
        case events.Asked(table, player, is_new):
            audience_of(room, table).on_asked(step, event)
            if is_new:
                suggestions.with_question(step, room, table, player)
        case events.Discarded(table, player):
            suggestions.after_discard(step, room, table, player)
        case events.DefenceMissed(table, player, turn):
            suggestions.offer(step, room, table, player, Offer.HIDE_AFTER_MISS, turn)
        case events.Departed(table, player):
            records.count_departure(step, room, table, player)
        case events.GameEnded(table):
            highlights.withdraw(step, room, table)
            results.remember_for_rematch(room, table)
            streak = None
            if table.game:
                step.games_finished += 1
                streak = records.count_game(step, room, event)
                replays.keep(step, table)
            results.post(step, room, event, streak, cause)
