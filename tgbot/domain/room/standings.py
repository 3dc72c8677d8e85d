"""A room's rankings: all time, this month, and last month's champion. Months go by UTC."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime, timedelta

from msgspec.structs import replace

from tgbot.domain.addresses import Address
from tgbot.domain.documents import STANDINGS, Record, Score, Standing, Standings, record_name
from tgbot.domain.effects import Step
from tgbot.domain.facts import Facts
from tgbot.domain.state import Room
from tgbot.domain.views.types import GroupStats, Versus

KEPT = 50  # more than are shown, so that the list outlasts people being forgotten
SHOWN = 10
OPPONENTS_SHOWN = 8


def month_of(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m}"


def updated(standings: Standings, records: Mapping[int, Record], now: float) -> Standings:
    standings = _as_of(standings, now)

    def merged(ranking: list[Standing], score_of: Callable[[Record], Score]) -> list[Standing]:
        rows = [row for row in ranking if row.user not in records]
        rows += [record.standing(user, score_of(record)) for user, record in records.items()]
        rows.sort(key=lambda row: (-row.score.points, -row.score.wins, row.score.games, row.user))
        return [row for row in rows if row.score.games][:KEPT]

    month = standings.month
    names = {user: record.name for user, record in records.items()}
    champions = [replace(row, name=names.get(row.user, row.name)) for row in standings.champions]
    return Standings(
        merged(standings.all_time, lambda record: record.score),
        month,
        merged(standings.in_month, lambda r: r.in_month if r.month == month else Score()),
        champions,
    )


def without(standings: Standings, user: int) -> Standings:
    return Standings(
        [row for row in standings.all_time if row.user != user],
        standings.month,
        [row for row in standings.in_month if row.user != user],
        [row for row in standings.champions if row.user != user],
    )


def view(step: Step, room: Room, reader: int) -> GroupStats:
    [stored] = step.load(room.address, Standings, [STANDINGS])
    [own] = step.load(room.address, Record, [record_name(reader)])
    standings = _as_of(stored or Standings(), step.now)
    return GroupStats(
        tuple(standings.all_time[:SHOWN]),
        tuple(standings.in_month[:SHOWN]),
        tuple(standings.champions[:SHOWN]),
        own.name if own else "",
        opponents(step.facts, own, room.address) if own else (),
    )


def opponents(facts: Facts, record: Record, room: Address | None) -> tuple[Versus, ...]:
    """Those whom one person has met most: in a room, or else in games with no group."""
    met = sorted(record.versus, key=lambda user: -sum(record.versus[user]))[:OPPONENTS_SHOWN]
    if room:
        theirs = facts.documents(Record, [(room, record_name(user)) for user in met])
    else:
        theirs = [person.record for person in facts.people(met)]
    return tuple(Versus(r.name, *record.versus[u]) for u, r in zip(met, theirs, strict=True) if r)


def _as_of(standings: Standings, now: float) -> Standings:
    if standings.month >= month_of(now):
        return standings
    last_month = datetime.fromtimestamp(now, UTC).replace(day=1) - timedelta(days=1)
    leaders = standings.in_month if standings.month == month_of(last_month.timestamp()) else []
    champions = [row for row in leaders if row.score.points and row.score == leaders[0].score]
    return Standings(standings.all_time, month_of(now), [], champions)
