"""How many games one person can have. Each check comes before anything has changed."""

from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.state import Room
from tgbot.domain.table.state import Table

MOST_OPEN_GAMES = 30
MOST_HOSTED = 2  # in one group, by someone who is no admin


def count_seats(user: int, rooms: list[Room]) -> int:
    return sum(bool(table.player(user)) for room in rooms for table in room.open_tables)


def require_free_seat(step: Step, room: Room, user: int, besides: Table | None = None) -> None:
    [person] = step.facts.people([user])
    elsewhere = [other for other in person.playing_in if other != room.address]
    if count_seats(user, [room, *step.facts.rooms(elsewhere)]) - bool(besides) >= MOST_OPEN_GAMES:
        raise Refused(NoticeKind.TOO_MANY_GAMES)


def may_host(step: Step, room: Room, user: int, besides: Table | None = None) -> bool:
    hosted = sum(table.host == user for table in room.open_tables if table is not besides)
    return hosted < MOST_HOSTED or bool(audience_of(room).is_admin(step, user))


def require_may_host(step: Step, room: Room, user: int) -> None:
    if not may_host(step, room, user):
        raise Refused(NoticeKind.TOO_MANY_HOSTED)
