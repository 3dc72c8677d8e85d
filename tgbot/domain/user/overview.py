"""One person's games and records, gathered from their rooms."""

from collections.abc import Sequence

from tgbot.domain.documents import Record, Standing, record_name
from tgbot.domain.facts import Facts
from tgbot.domain.room.standings import opponents
from tgbot.domain.state import Room
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.types import GameRef, GameSummary, GamesView, PersonStats

_WITH_OPPONENTS = 3  # rooms


def games_of(user: int, rooms: Sequence[Room]) -> GamesView:
    games = []
    for room in rooms:
        for table in room.open_tables:
            if player := table.player(user):
                waiting = table.waits_for(player) and not table.pauses
                timed = table.clock if waiting and room.policy.timed else None
                games.append(
                    GameSummary(
                        game_ref(room, table),
                        table.game.turn if table.game else 0,
                        waiting,
                        timed.announced if timed else None,
                        bool(table.pauses),
                        bool(table.clock and table.clock.defending),
                    )
                )
    games.sort(key=lambda game: (not game.waiting, not game.deadline, game.deadline, not game.turn))
    return GamesView(tuple(games))


def stats_of(user: int, rooms: Sequence[Room], facts: Facts) -> PersonStats:
    stored = facts.documents(Record, [(room.address, record_name(user)) for room in rooms])
    rows = []
    for room, document in zip(rooms, stored, strict=True):
        record = document or room.records.get(user)  # a room that has slept since format 1
        if record and record.games:
            streak = room.streak if room.streak and room.streak.holder == user else record.streak
            standing = Standing(user, record.name, record.score, record.best, streak)
            rows.append((GameRef(room.address, 0, room.title), standing, record))
    rows.sort(key=lambda row: -row[2].games)
    return PersonStats(
        tuple(
            (ref, standing, opponents(facts, ref.room, record) if place < _WITH_OPPONENTS else ())
            for place, (ref, standing, record) in enumerate(rows)
        )
    )
