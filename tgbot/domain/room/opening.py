"""Opening a table: /new, New game and Rematch."""

from dataclasses import replace as replace_fields

from engine import Variant
from tgbot.domain.context import RoomContext
from tgbot.domain.documents import FinishedGame, game_name
from tgbot.domain.notices import Notice, NoticeKind, Refused, typed_setup
from tgbot.domain.pace import FORMAT_1_SLOW, SLOW, Pace
from tgbot.domain.room import invitations, limits, lobby, pinning, seats
from tgbot.domain.state import Room, Table

TABLES_PER_GROUP = 20
TABLES_PER_TOPIC = 4

Place = tuple[int, int]  # a topic and a thread


def new(context: RoomContext) -> Notice | None:
    step, room, request = context.step, context.room, context.request
    place = request.topic, request.thread
    if table := _to_lead_to(room, place):
        at_table = replace_fields(context, game=table.number)
        changes = bool(context.value and not table.game and at_table.has_authority())
        if changes:
            table.pace, table.variant = _typed(context, table.pace)
            table.touched = step.now
        pinning.repost(step, room, table)
        if table.game:
            return Notice(NoticeKind.GAME_RUNNING)
        return Notice(NoticeKind.LOBBY_OPEN) if context.value and not changes else None
    table = _open(context, place, *_typed(context, room.pace.usual))
    if not context.is_anonymous:
        table.host, table.opener = request.sender.id, request.sender.name
    if not room.policy.shared_table:
        lobby.sit(context, table)
    if room.policy.teaches:
        seats.seat_computer(table)
    invitations.invite(step, room, table, request.sender)
    return None


def _typed(context: RoomContext, default: Pace) -> tuple[Pace, Variant]:
    """A game with no clock takes only the word from what was typed, and refuses nothing."""
    if context.room.policy.timed:
        return typed_setup(context.value, default)
    try:
        return SLOW, typed_setup(context.value, SLOW)[1]
    except Refused:
        return SLOW, Variant.STANDARD


def new_game(context: RoomContext) -> Notice:
    """Joins a lobby that has room, or else opens one. From a full lobby, it opens its twin."""
    room, request = context.room, context.request
    if not room.policy.shared_table:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    full = room.table_numbered(context.game)
    if context.game and not (full and full.is_full and not full.game):
        raise Refused(NoticeKind.STALE)
    place = (full.topic, full.thread) if full else (request.topic, request.thread)
    lobbies = (t for t in room.tables_in(*place) if t.player(request.sender.id) and not t.game)
    if table := next(lobbies, None) or _to_lead_to(room, place):
        return lobby.sit(context, table)
    setup = (full.pace, full.variant) if full else (room.pace.usual, Variant.STANDARD)
    table = _open(context, place, *setup)
    joined = lobby.sit(context, table)
    invitations.invite(context.step, room, table, request.sender)
    return joined


def rematch(context: RoomContext) -> Notice | None:
    """Seats only those who tap it: the first opens the lobby, and the others are invited."""
    step, room, request = context.step, context.room, context.request
    last = _last_game(context)
    if request.chat_id != room.chat_id:
        if request.sender.id not in dict(last.players):
            raise Refused(NoticeKind.NOT_YOUR_GAME)
        lobby.require_membership(context)
    place = last.topic, last.thread
    table = _rematch_lobby(context, last) or _to_lead_to(room, place)
    is_new = table is None
    if table:
        if table.game:
            raise Refused(NoticeKind.GAME_RUNNING)
        joined = lobby.sit(context, table)
    else:
        table = _open(context, place, last.pace, last.variant)
        joined, table.level = lobby.sit(context, table), last.level
        for _ in range(sum(user < 0 for user, _ in last.players)):
            if not table.is_full:
                seats.seat_computer(table)
    players = [] if last.rematch else [user for user, _ in last.players]
    invitations.invite(step, room, table, request.sender, players)
    if last.expires and last.rematch != table.number:
        last.rematch = table.number
        step.store(game_name(context.game), last, last.expires - step.now)
    if room.policy.teaches and is_new and len(table.players) > 1:
        lobby.start(step, room, table)
        return None
    return joined


def _rematch_lobby(context: RoomContext, last: FinishedGame) -> Table | None:
    """The one that this button has opened. Once that is dealt, the button opens no other."""
    room, user = context.room, context.request.sender.id
    table = room.table_numbered(last.rematch)
    if not last.expires:  # there is no document to say which table it was
        newer = (t for t in room.tables_in(last.topic) if t.number > context.game)
        table = next((t for t in newer if t.player(user)), None)
    if table and table.game:
        if not room.policy.shared_table:
            raise Refused(NoticeKind.GAME_RUNNING)
        raise Refused(NoticeKind.ALREADY_DEALT if table.player(user) else NoticeKind.TOO_LATE)
    if last.rematch and not table and _finished(context, last.rematch):
        raise Refused(NoticeKind.REMATCH_PLAYED)
    return table


def _finished(context: RoomContext, number: int) -> FinishedGame | None:
    return context.step.load(context.room.address, FinishedGame, [game_name(number)])[0]


def _last_game(context: RoomContext) -> FinishedGame:
    room, number = context.room, context.game
    if finished := _finished(context, number):
        return finished
    # Not the tap's topic, which is unknown if its message has become inaccessible.
    for topic, last in room.last_games.items():
        if last.number == number:
            is_old_default = last.variant is None and last.pace == FORMAT_1_SLOW
            pace = SLOW if is_old_default else last.pace
            variant, computers = last.variant or Variant.STANDARD, [(-1, "")] * last.computers
            return FinishedGame(
                topic, context.request.thread, pace, variant, last.level, computers, 0
            )
    raise Refused(NoticeKind.GAME_OVER)


def _to_lead_to(room: Room, place: Place) -> Table | None:
    """A lobby with room in it. Without a group, there is only ever one table."""
    tables = room.tables_in(*place)
    if room.policy.shared_table:
        tables = [table for table in tables if not (table.game or table.is_full)]
    return next(iter(tables), None)


def _open(context: RoomContext, place: Place, pace: Pace, variant: Variant) -> Table:
    step, room, (topic, thread) = context.step, context.room, place
    if len(room.open_tables) >= TABLES_PER_GROUP:
        raise Refused(NoticeKind.TOO_MANY_TABLES)
    if len(room.tables_in(topic, thread)) >= TABLES_PER_TOPIC:
        raise Refused(NoticeKind.TOO_MANY_HERE)
    if not context.is_anonymous:
        limits.require_free_seat(step, room, context.request.sender.id)
        limits.require_may_host(step, room, context.request.sender.id)
    room.games += 1
    pace = pace if room.policy.timed else SLOW
    table = Table(room.games, topic, pace, None, step.now, variant=variant, thread=thread)
    table.posted_at, table.pinned = step.now, None if pinning.may_pin(step, room, table) else False
    if room.policy.by_link:
        table.token = step.secret(f"token {room.address} {table.number}")[:20]
    room.tables.append(table)
    return table
