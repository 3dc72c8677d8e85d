"""One person's games and records, gathered from their rooms."""

from collections.abc import Sequence

from engine.phases import Defending
from tgbot.domain.addresses import invite_address
from tgbot.domain.audience import audience_of
from tgbot.domain.documents import Record, record_name
from tgbot.domain.facts import Facts
from tgbot.domain.room.standings import opponents
from tgbot.domain.state import Person, Room
from tgbot.domain.views.types import GameRef, GameSummary, GamesView, PersonStats

_WITH_OPPONENTS = 3  # rooms
_WITH_FRIENDS = GameRef(invite_address(0), 0, "")


def games_of(user: int, rooms: Sequence[Room]) -> GamesView:
    games = []
    for room in rooms:
        for table in room.open_tables:
            if player := table.player(user):
                waiting = table.waits_for(player) and not table.pauses
                games.append(
                    GameSummary(
                        audience_of(room, table).ref(table),
                        table.game.turn if table.game else 0,
                        waiting,
                        table.clock.announced if waiting and table.clock else None,
                        bool(table.pauses),
                        waiting and isinstance(table.play.game.phase, Defending),
                        table.winner.name if table.winner else "",
                    )
                )
    games.sort(key=lambda game: (not game.waiting, not game.deadline, game.deadline, not game.turn))
    return GamesView(tuple(games))


def stats_of(person: Person, rooms: Sequence[Room], facts: Facts) -> PersonStats:
    refs = [GameRef(room.address, 0, room.title) for room in rooms]
    stored = facts.documents(Record, [(ref.room, record_name(person.id)) for ref in refs])
    found = [*zip(refs, stored, strict=True), (_WITH_FRIENDS, person.record)]
    records = [(ref, record) for ref, record in found if record and record.score.games]
    records.sort(key=lambda row: -row[1].score.games)
    rows = []
    for place, (ref, record) in enumerate(records):
        room = None if ref is _WITH_FRIENDS else ref.room
        met = opponents(facts, record, room) if place < _WITH_OPPONENTS else ()
        rows.append((ref, record.standing(person.id, record.score), met))
    return PersonStats(tuple(rows))
