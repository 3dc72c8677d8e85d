"""One person's games and records, gathered from their rooms."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from tgbot.domain.addresses import Address
from tgbot.domain.documents import Record, Score, Standing, record_name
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
    """Each link opens a room of its own, so all of those share one row."""
    stored = facts.documents(Record, [(room.address, record_name(user)) for room in rooms])
    rows: dict[GameRef, dict[Address, Record]] = defaultdict(dict)
    first_link = next((room for room in rooms if room.policy.by_link), None)
    for room, document in zip(rooms, stored, strict=True):
        record = document or room.records.get(user)  # a room that has slept since format 1
        if record and record.games:
            if room.streak and room.streak.holder == user:
                record = replace(record, streak=room.streak)
            shown = first_link if first_link and room.policy.by_link else room
            rows[GameRef(shown.address, 0, shown.title)][room.address] = record
    totals = {ref: _total(user, list(records.values())) for ref, records in rows.items()}
    return PersonStats(
        tuple(
            (ref, totals[ref], opponents(facts, rows[ref]) if place < _WITH_OPPONENTS else ())
            for place, ref in enumerate(sorted(rows, key=lambda ref: -totals[ref].score.games))
        )
    )


def _total(user: int, records: Sequence[Record]) -> Standing:
    scores = [record.score for record in records]
    streaks = [record.streak for record in records if record.streak]
    return Standing(
        user,
        records[-1].name,
        Score(
            sum(s.points for s in scores), sum(s.wins for s in scores), sum(s.games for s in scores)
        ),
        max(record.best for record in records),
        max(streaks, key=lambda streak: streak.wins, default=None),
    )
