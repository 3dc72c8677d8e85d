"""A room's records: games, wins, points, streaks and titles, each person's in a document."""

from collections import Counter
from collections.abc import Iterable, Mapping

from engine import Colour, Variant
from engine.titles import Streak, Title, extend
from tgbot.domain.documents import STANDINGS, LabelHolder, Record, Score, Standings, record_name
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Sender
from tgbot.domain.room import labels, replays, standings
from tgbot.domain.room.game_end import REPLAY_KEPT_SECONDS, GameEnded
from tgbot.domain.state import NOBODY, Player, Room, Table


def load(step: Step, room: Room, people: Iterable[Player]) -> dict[int, Record]:
    """Their records, which are blank for those who have none."""
    names = {person.id: person.name for person in people}
    found = step.load(room.address, Record, [record_name(user) for user in names])
    # In a backup of format 2, a room's documents can be newer than its count of them.
    room.recorded = max(room.recorded + sum(record is None for record in found), len(names))
    return {user: record or Record(names[user]) for user, record in zip(names, found, strict=True)}


def save(step: Step, room: Room, records: Mapping[int, Record]) -> None:
    for user, record in records.items():
        step.store(record_name(user), record)
        step.store(labels.document_name(record.name), LabelHolder(user))
    [stored] = step.load(room.address, Standings, [STANDINGS])
    step.store(STANDINGS, standings.updated(stored or Standings(), records, step.now))


def count_game(step: Step, room: Room, ended: GameEnded) -> Streak | None:
    """Returns the winner's streak, if this game extended one."""
    table = ended.table
    took_part = [p for p in (*table.players, *table.replaced) if p.id > NOBODY]
    records = load(step, room, took_part)
    for record in records.values():
        record.replays = {game: at for game, at in record.replays.items() if at > step.now}
        record.replays[table.number] = step.now + REPLAY_KEPT_SECONDS
    streak = None
    if (over := ended.win) and over.colour:
        winner = table.players[over.seat]
        _count_win(step, table, records, winner, over.colour)
        beaten = [p.id for p in took_part if p is not winner and not p.removed]
        if not winner.is_computer:
            _count_versus(records, winner.id, beaten)
            streak = records[winner.id].streak if table.variant is Variant.STANDARD else None
    save(step, room, records)
    return streak


def count_departure(step: Step, room: Room, player: Player, variant: Variant) -> None:
    """Leaving is a loss. Being removed is not, or a host could end a rival's streak at will."""
    if not (player.is_computer or player.removed):
        records = load(step, room, [player])
        _count(step, records[player.id], 0)
        if variant is Variant.STANDARD:
            records[player.id].streak = None
        save(step, room, records)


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
    [record] = step.load(room.address, Record, [record_name(sender.id)])
    if record and record.name != label:
        step.store(labels.document_name(record.name), None)
        record.name = label
        save(step, room, {sender.id: record})
    return label


def forget(step: Step, room: Room, user: int) -> None:
    [record] = step.load(room.address, Record, [record_name(user)])
    if not record:
        return
    opponents = step.load(room.address, Record, [record_name(other) for other in record.versus])
    for other, theirs in zip(record.versus, opponents, strict=True):
        if theirs:
            theirs.versus.pop(user, None)
            step.store(record_name(other), theirs)
    replays.forget(step, room, user, record.replays)
    [stored] = step.load(room.address, Standings, [STANDINGS])
    room.recorded -= 1
    step.store(STANDINGS, standings.without(stored, user) if stored and room.recorded else None)
    step.store(labels.document_name(record.name), None)
    step.store(record_name(user), None)


def move_into_documents(step: Step, room: Room) -> None:
    """Format 1 kept them in the room's state, with one streak for the whole group."""
    step.load(room.address, Standings, [STANDINGS])  # first, since fetching restarts the step
    records, taken, numbers = room.records, set[str](), Counter[str]()
    if room.streak and room.streak.holder in records:
        records[room.streak.holder].streak = room.streak
    for record in records.values():
        name = record.name
        while labels.document_name(record.name) in taken:
            numbers[name] += 1
            record.name = f"{name} {numbers[name] + 1}"
        taken.add(labels.document_name(record.name))
    save(step, room, records)
    room.records, room.streak, room.recorded = {}, None, room.recorded + len(records)


def _count_win(
    step: Step, table: Table, records: Mapping[int, Record], winner: Player, colour: Colour
) -> None:
    # Or a host could fill the seats, empty them again, and win against one.
    points = max(1, sum(not player.removed for player in table.players) - 1)
    for person in table.people:
        record = records[person.id]
        _count(step, record, points if person is winner else 0)
        if table.variant is Variant.STANDARD:
            record.streak = extend(record.streak, person.id, colour) if person is winner else None
            record.best = max(record.best, record.streak.title if record.streak else Title.NONE)


def _count(step: Step, record: Record, points: int) -> None:
    month = standings.month_of(step.now)
    record.in_month = (record.in_month if record.month == month else Score()).plus(points)
    record.month = month
    record.games += 1
    record.wins += bool(points)
    record.bonus += max(0, points - 1)


def _count_versus(records: Mapping[int, Record], winner: int, beaten: Iterable[int]) -> None:
    for loser in beaten:
        won, lost = records[winner].versus.get(loser, (0, 0))
        records[winner].versus[loser], records[loser].versus[winner] = (
            (won + 1, lost),
            (lost, won + 1),
        )
