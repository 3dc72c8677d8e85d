"""From a new table to the deal."""

import engine
from engine import MIN_PLAYERS
from tgbot.domain.context import RoomContext
from tgbot.domain.effects import Step
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.pace import LIVE, PACES, SLOW, Pace
from tgbot.domain.parsing.durations import PaceError, parse_pace
from tgbot.domain.room import pinning, seats, turns
from tgbot.domain.state import Level, Room, Table

TABLES_PER_GROUP = 20


def open_table(
    step: Step, room: Room, place: tuple[int, int], pace: Pace, host: int | None
) -> Table:
    """`place` is a topic and a thread."""
    if len(room.open_tables) >= TABLES_PER_GROUP:
        raise Refused(NoticeKind.TOO_MANY_TABLES)
    room.games += 1
    table = Table(room.games, place[0], pace, host, step.now, thread=place[1], posted_at=step.now)
    table.pinned = None if pinning.may_pin(step, room, table) else False
    room.tables.append(table)
    return table


def _switched(pace: Pace, to: Pace) -> Pace:
    """The other pace, with any clock that was chosen by hand."""
    usual = LIVE if pace.live else SLOW
    turn = to.turn if pace.turn == usual.turn else pace.turn
    hide = min(to.hide, turn) if pace.hide == min(usual.hide, pace.turn) else pace.hide
    return Pace(to.live, turn, hide)


def new_game(context: RoomContext) -> Notice:
    """New game, when there is a lobby already, joins it."""
    return _join_or_open(context, (context.request.topic, context.request.thread))


def _join_or_open(context: RoomContext, place: tuple[int, int]) -> Notice:
    step, room = context.step, context.room
    table = room.table_in(*place) or open_table(step, room, place, room.pace, None)
    if table.game:
        raise Refused(NoticeKind.GAME_RUNNING)
    return _sit(context, table)


def new(context: RoomContext) -> Notice | None:
    step, room, request = context.step, context.room, context.request
    place = request.topic, request.thread
    if table := room.table_in(*place):
        changes_pace = context.value and not table.game and context.has_authority()
        if changes_pace:
            table.pace = _typed_pace(context.value, table.pace)
        pinning.repost(step, room, table)
        leads_to_it = changes_pace or not (table.game or context.value)
        return None if leads_to_it else Notice(NoticeKind.GAME_RUNNING)
    host = None if context.is_anonymous else request.sender.id
    table = open_table(step, room, place, _typed_pace(context.value, room.pace), host)
    if room.policy.teaches:
        _sit(context, table)
        seats.seat_computer(table)
    return None


def _typed_pace(text: str, default: Pace) -> Pace:
    try:
        return parse_pace(text, default)
    except PaceError as error:
        raise Refused(error.problem, text=error.text) from None


def rematch(context: RoomContext) -> Notice | None:
    """Seats only those who tap it: the first opens the lobby, and the others join."""
    step, room = context.step, context.room
    # Not the tap's topic, which is unknown if its message has become inaccessible.
    topic = next((at for at, last in room.last_games.items() if last.number == context.game), None)
    if topic is None:
        raise Refused(NoticeKind.GAME_OVER)
    place = topic, context.request.thread
    if room.table_in(*place):
        return _join_or_open(context, place)
    last = room.last_games[topic]
    table = open_table(step, room, place, last.pace, None)
    joined = _sit(context, table)
    table.level = last.level
    for _ in range(last.computers):
        seats.seat_computer(table)
    if room.policy.teaches and last.computers:
        _deal(step, room, table)
        return None
    return joined


def join(context: RoomContext) -> Notice:
    return _sit(context, _lobby(context))


def leave(context: RoomContext) -> Notice:
    seats.unseat(context.step, context.room, _lobby(context), context.player)
    return Notice(NoticeKind.YOU_LEFT)


def set_pace(context: RoomContext) -> None:
    table = _lobby(context)
    pace = chosen(PACES.get(context.value), LIVE if table.pace.live else SLOW)
    table.pace, table.touched = _switched(table.pace, pace), context.step.now


def add_computer(context: RoomContext) -> None:
    seats.seat_computer(_own_lobby(context))


def remove_computer(context: RoomContext) -> None:
    table = _own_lobby(context)
    if not (computers := [player for player in table.players if player.is_computer]):
        raise Refused(NoticeKind.STALE)
    table.players.remove(computers[-1])


def set_level(context: RoomContext) -> None:
    table = _own_lobby(context)
    level = Level(context.value) if context.value in tuple(Level) else None
    table.level = chosen(level, table.level)


def deal(context: RoomContext) -> None:
    _deal(context.step, context.room, _own_lobby(context))


def _lobby(context: RoomContext) -> Table:
    table = context.table
    if table.game:
        is_seated = table.player(context.request.sender.id)
        raise Refused(NoticeKind.ALREADY_DEALT if is_seated else NoticeKind.TOO_LATE)
    return table


def _own_lobby(context: RoomContext) -> Table:
    table = _lobby(context)
    if not table.player(context.request.sender.id):
        raise Refused(NoticeKind.JOIN_FIRST)
    table.touched = context.step.now
    return table


def _sit(context: RoomContext, table: Table) -> Notice:
    sender = context.request.sender
    player = table.player(sender.id)
    if player and not player.awaited:
        raise Refused(NoticeKind.ALREADY_SEATED)
    player = player or seats.seat_person(table, sender, context.profile)
    table.touched = context.step.now
    return (
        Notice(NoticeKind.START_ME, start="join") if player.awaited else Notice(NoticeKind.JOINED)
    )


def _deal(step: Step, room: Room, table: Table) -> None:
    if len(table.players) < MIN_PLAYERS:
        raise Refused(NoticeKind.TOO_FEW)
    if awaited := [player for player in table.players if player.awaited]:
        raise Refused(NoticeKind.STILL_AWAITED, ", ".join(player.name for player in awaited[:3]))
    if table.host is None or not table.player(table.host):
        seats.pass_host(table, table.host)
    seed = f"{step.moment.seed}{table.number}"
    turns.take_in(table, *engine.new_game(len(table.players), seed))
    turns.advance(step, room, table)
