"""From a new table to the deal."""

import engine
from engine import MIN_PLAYERS
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Request, Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.parsing.durations import LIVE, SLOW, Pace
from tgbot.domain.profile import Profile
from tgbot.domain.room import pinning, seats, turns
from tgbot.domain.room.permissions import require_authority
from tgbot.domain.state import Level, Room, Table

TABLES_PER_GROUP = 20
PACES = {"live": LIVE, "slow": SLOW}
TAPS = {
    CallbackKind.JOIN,
    CallbackKind.LEAVE,
    CallbackKind.PACE,
    CallbackKind.ADD_COMPUTER,
    CallbackKind.REMOVE_COMPUTER,
    CallbackKind.LEVEL,
    CallbackKind.DEAL,
}
# The taps that can seat their sender, and so need that person's profile.
SEATING = {CallbackKind.JOIN, CallbackKind.NEW_GAME, CallbackKind.REMATCH}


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


def new_game(step: Step, room: Room, tap: Tap, topic: int) -> Notice:
    """New game, when there is a lobby already, joins it."""
    place = topic, tap.thread
    table = room.table_in(*place) or open_table(step, room, place, room.pace, None)
    if table.game:
        raise Refused(NoticeKind.GAME_RUNNING)
    return join(step, table, tap)


def rematch(step: Step, room: Room, tap: Tap, number: int) -> Notice | None:
    """Seats only those who tap it: the first opens the lobby, and the others join."""
    # Not the tap's topic, which is unknown if its message has become inaccessible.
    topic = next((at for at, last in room.last_games.items() if last.number == number), None)
    if topic is None:
        raise Refused(NoticeKind.GAME_OVER)
    if room.table_in(topic, tap.thread):
        return new_game(step, room, tap, topic)
    last = room.last_games[topic]
    table = open_table(step, room, (topic, tap.thread), last.pace, None)
    joined = join(step, table, tap)
    table.level = last.level
    for _ in range(last.computers):
        seats.seat_computer(table)
    if room.is_solo and last.computers:
        deal(step, room, table)
        return None
    return joined


def join(step: Step, table: Table, request: Request) -> Notice:
    player = table.player(request.sender.id)
    if player and not player.awaited:
        raise Refused(NoticeKind.ALREADY_SEATED)
    profile = request.profile or Profile(request.sender.language)
    player = player or seats.seat_person(table, request.sender, profile)
    table.touched = step.now
    return (
        Notice(NoticeKind.START_ME, start="join") if player.awaited else Notice(NoticeKind.JOINED)
    )


def on_tap(step: Step, room: Room, table: Table, tap: Tap, callback: Callback) -> Notice | None:
    player = table.player(tap.sender.id)
    if table.game:
        raise Refused(NoticeKind.ALREADY_DEALT if player else NoticeKind.TOO_LATE)
    if callback.kind is CallbackKind.JOIN:
        return join(step, table, tap)
    if callback.kind is CallbackKind.PACE:
        require_authority(room, table, tap)
        pace = chosen(PACES.get(callback.value), LIVE if table.pace.live else SLOW)
        table.pace = _switched(table.pace, pace)
        table.touched = step.now
        return None
    if player is None:
        raise Refused(
            NoticeKind.NOT_SEATED if callback.kind is CallbackKind.LEAVE else NoticeKind.JOIN_FIRST
        )
    computers = [other for other in table.players if other.is_computer]
    match callback.kind:
        case CallbackKind.LEAVE:
            seats.unseat(step, room, table, player)
            return Notice(NoticeKind.YOU_LEFT)
        case CallbackKind.ADD_COMPUTER:
            seats.seat_computer(table)
        case CallbackKind.REMOVE_COMPUTER if computers:
            table.players.remove(computers[-1])
        case CallbackKind.LEVEL if callback.value in tuple(Level):
            table.level = chosen(Level(callback.value), table.level)
        case CallbackKind.DEAL:
            deal(step, room, table)
        case _:
            raise Refused(NoticeKind.STALE)
    table.touched = step.now
    return None


def deal(step: Step, room: Room, table: Table) -> None:
    if len(table.players) < MIN_PLAYERS:
        raise Refused(NoticeKind.TOO_FEW)
    if awaited := [player for player in table.players if player.awaited]:
        raise Refused(NoticeKind.STILL_AWAITED, ", ".join(player.name for player in awaited[:3]))
    if table.host is None or not table.player(table.host):
        seats.pass_host(table, table.host)
    seed = f"{step.moment.seed}{table.number}"
    turns.take_in(table, *engine.new_game(len(table.players), seed))
    turns.advance(step, room, table)
