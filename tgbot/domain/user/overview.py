"""One person's games and records, gathered from their rooms."""

from collections.abc import Sequence

from tgbot.domain.state import Room
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.types import GameRef, GameSummary, GamesView, PersonStats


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


def stats_of(user: int, rooms: Sequence[Room]) -> PersonStats:
    rows = [
        (
            GameRef(room.address, 0, room.title),
            room.records[user],
            room.streak.wins if room.streak and room.streak.holder == user else 0,
        )
        for room in rooms
        if user in room.records
    ]
    return PersonStats(tuple(sorted(rows, key=lambda row: -row[1].games)))
