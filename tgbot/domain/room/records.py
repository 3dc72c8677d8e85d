"""A room's records: games, wins, streaks and titles."""

from engine.titles import Streak, extend
from tgbot.domain.room.game_end import GameEnded
from tgbot.domain.state import Record, Room
from tgbot.domain.views.types import GroupStats

RECORDS_SHOWN = 20


def record(room: Room, ended: GameEnded) -> Streak | None:
    """Returns the winner's streak, if a person won."""
    if not (over := ended.win) or not over.colour:
        return None
    winner = ended.table.players[over.seat]
    for person in ended.table.people:
        record = room.records.setdefault(person.id, Record(person.name))
        record.name = person.name
        record.games += 1
    room.streak = None if winner.is_computer else extend(room.streak, winner.id, over.colour)
    if room.streak:
        record = room.records[winner.id]
        record.wins += 1
        record.best = max(record.best, room.streak.title)
    return room.streak


def standings(room: Room) -> GroupStats:
    ranked = sorted(room.records.values(), key=lambda record: (-record.wins, record.games))
    holder = room.records[room.streak.holder].name if room.streak else ""
    return GroupStats(tuple(ranked[:RECORDS_SHOWN]), room.streak, holder)
