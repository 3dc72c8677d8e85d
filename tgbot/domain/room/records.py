"""Games, wins, points, streaks and titles: in the room's documents, or with each person."""

from collections.abc import Mapping
from copy import deepcopy

from engine import Variant
from engine.titles import Streak
from tgbot.domain.addresses import person_address
from tgbot.domain.audience import audience_of
from tgbot.domain.documents import (
    REPLAY_KEPT_SECONDS,
    STANDINGS,
    LabelHolder,
    Record,
    Result,
    Score,
    Standings,
    record_name,
)
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Forget, Played, Sender
from tgbot.domain.room import labels, replays, standings
from tgbot.domain.state import Room
from tgbot.domain.table.events import GameEnded
from tgbot.domain.table.state import NOBODY, Exit, Player, Table

_LOSS = Score(games=1)


def count_game(step: Step, room: Room, ended: GameEnded) -> Streak | None:
    """Returns the winner's streak, if this game extended one."""
    table, over, winner = ended.table, ended.win, ended.winner
    took_part = [p for p in (*table.players, *table.replaced) if p.id > NOBODY]
    results = {player.id: Result(Record(player.name)) for player in took_part}
    counted = [p for p in took_part if (not p.sat_in if p.exit else table.counts_for(p))]
    results |= {p.id: _played(step, table, p) for p in counted if winner and not p.exit}
    if winner and winner in counted:
        # Not those who were removed, or a host could fill the seats and empty them again.
        beaten = set(table.play.dealt_to_people) - {table.seat_of(winner)}
        points = sum(table.players[seat].exit is not Exit.REMOVED for seat in beaten)
        results[winner.id] = won = _played(step, table, winner, Score(points, 1, 1))
        won.won_in, won.ends_streak = over.colour if over and won.ends_streak else None, False
        for loser in counted:
            if loser is not winner and loser.exit is not Exit.REMOVED:
                won.gain.versus[loser.id] = 1, 0
                results[loser.id].gain.versus[winner.id] = 0, 1
    records = _add(step, room, results, table.number)
    return next((records[user].streak for user in results if results[user].won_in), None)


def count_departure(step: Step, room: Room, table: Table, player: Player) -> None:
    if table.counts_for(player):
        player.sat_in = 0
        _add(step, room, {player.id: _played(step, table, player)})


def count_tournament(step: Step, room: Room, user: int, name: str) -> None:
    _add(step, room, {user: Result(Record(name, tournaments=1))})


def _played(step: Step, table: Table, player: Player, score: Score = _LOSS) -> Result:
    month = standings.month_of(step.now)
    gain = Record(player.name, score, month=month, in_month=score)
    return Result(gain, ends_streak=table.setup.variant is Variant.STANDARD)


def _add(step: Step, room: Room, results: Mapping[int, Result], game: int = 0) -> dict[int, Record]:
    """Returns the records as that leaves them. `game` is one whose replay names them all."""
    is_kept_here = audience_of(room).keeps_records
    if is_kept_here:
        found = step.load(room.address, Record, [record_name(user) for user in results])
    else:
        found = [deepcopy(person.record) for person in step.facts.people(results)]
    records = {}
    for (user, result), record in zip(results.items(), found, strict=True):
        records[user] = record = record or Record(result.gain.name)
        record.add(user, result)
        if game:
            record.replays = {number: at for number, at in record.replays.items() if at > step.now}
            record.replays[game] = step.now + REPLAY_KEPT_SECONDS
    if is_kept_here:
        # A backup can hold documents that are newer than the room's count of them.
        room.recorded = max(room.recorded + found.count(None), len(found))
        _save(step, room, records)
    else:
        at = max([step.now, *(played.at + 0.001 for _, played in room.results)])
        news = [(person_address(user), Played(room.address, results[user], at)) for user in results]
        room.results += news
        step.envelopes += news
    return records


def _save(step: Step, room: Room, records: Mapping[int, Record]) -> None:
    [stored] = step.load(room.address, Standings, [STANDINGS])
    for name, document in documents(records, stored or Standings(), step.now).items():
        step.store(name, document)


def documents(records: Mapping[int, Record], ranked: Standings, now: float) -> dict[str, object]:
    """All that changes with these records, by name."""
    changed: dict[str, object] = {STANDINGS: standings.updated(ranked, records, now)}
    for user, record in records.items():
        changed |= {record_name(user): record, labels.document_name(record.name): LabelHolder(user)}
    return changed


def follow_name(step: Step, room: Room, sender: Sender) -> None:
    """Only a player's changed first name makes this read a document."""
    seated = (player for table in room.open_tables if (player := table.player(sender.id)))
    if not all(labels.is_called(player.name, sender.name or labels.NAMELESS) for player in seated):
        relabel(step, room, sender)


def relabel(step: Step, room: Room, sender: Sender) -> str:
    """Their label for the name that they have now, which their seats and their record take."""
    label = labels.label_for(step, room, sender)
    for table in room.open_tables:
        if player := table.player(sender.id):
            player.name = label
    for tournament in room.tournaments:
        if entrant := tournament.entrant(sender.id):
            entrant.name = label
    [record] = step.load(room.address, Record, [record_name(sender.id)])
    if record and record.name != label:
        step.store(labels.document_name(record.name), None)
        record.name = label
        _save(step, room, {sender.id: record})
    return label


def forget(step: Step, room: Room, user: int) -> None:
    if not audience_of(room).keeps_records:
        # The person's own word to their opponents misses a game that has only just ended.
        opponents = replays.forget(step, room, user, range(1, room.games + 1))
        step.envelopes += [(person_address(other), Forget(user)) for other in sorted(opponents)]
        room.results = []
    [record] = step.load(room.address, Record, [record_name(user)])
    if not record:
        return
    met = step.load(room.address, Record, [record_name(other) for other in record.versus])
    for other, theirs in zip(record.versus, met, strict=True):
        if theirs:
            theirs.versus.pop(user, None)
            step.store(record_name(other), theirs)
    replays.forget(step, room, user, record.replays)
    [stored] = step.load(room.address, Standings, [STANDINGS])
    room.recorded -= 1
    step.store(STANDINGS, standings.without(stored, user) if stored and room.recorded else None)
    step.store(labels.document_name(record.name), None)
    step.store(record_name(user), None)
