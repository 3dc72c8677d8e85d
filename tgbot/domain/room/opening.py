"""Opening a table: /new, New game and Rematch."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace as replace_fields

from msgspec.structs import replace

from engine import Variant
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import CallbackKind, Posted
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.documents import FinishedGame, game_name
from tgbot.domain.effects import Step
from tgbot.domain.notices import Notice, NoticeKind, Refused, typed_setup
from tgbot.domain.pace import PACES, SLOW, Pace
from tgbot.domain.room import invitations, limits, lobby
from tgbot.domain.state import Room
from tgbot.domain.table import seats
from tgbot.domain.table.lobby import deal, open_table
from tgbot.domain.table.state import Casual, Lobby, Origin, Place, Player, Rematch, Setup, Table

TABLES_PER_GROUP = 20
TABLES_PER_TOPIC = 4
MOST_INVITATIONS = 5  # after one game, or calling rematches off would be a way to pester people


def add_table(
    step: Step, room: Room, place: Place, setup: Setup, players: Iterable[Player], origin: Origin
) -> Table:
    room.games += 1
    table = open_table(step, room.games, setup, players, origin)
    table.place = place
    room.tables.append(table)
    audience_of(room, table).on_opened(step, table)
    return table


def new(context: RoomContext) -> Notice | None:
    step, room, request, audience = context.step, context.room, context.request, context.audience
    place = Place(request.topic, request.thread)
    if table := audience.table_to_join(place):
        at_table = context.about(table.number)
        changes = bool(context.value and not table.game and at_table.has_authority())
        if changes:
            table.setup = replace(_typed(context, table.setup.pace), level=table.setup.level)
            table.touched = step.now
        audience.repost(step, table)
        if table.game:
            return Notice(NoticeKind.GAME_RUNNING)
        return Notice(NoticeKind.LOBBY_OPEN) if context.value and not changes else None
    table = _open(context, place, _typed(context, room.usual_pace), Casual())
    if isinstance(table.stage, Lobby) and not context.is_anonymous:
        table.host, table.stage.opener = request.sender.id, request.sender.name
    if not audience.has_board:  # so there is nowhere to tap Join
        lobby.sit(context, table)
    seats.add_computers(table, audience.computers)
    invitations.invite(step, room, table, request.sender)
    return None


def _typed(context: RoomContext, default: Pace) -> Setup:
    """A game with no clock takes only the word from what was typed, and refuses nothing."""
    if context.audience.is_timed:
        return typed_setup(context.value, default)
    variant = Variant.STANDARD
    with suppress(Refused):
        variant = typed_setup(context.value, SLOW).variant
    return Setup(SLOW, variant, is_timed=False)


def new_game(context: RoomContext) -> Notice:
    """Joins a lobby that has room, or else opens one. From a full lobby, it opens its twin."""
    room, request, audience = context.room, context.request, context.audience
    if not audience.has_board:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    full = room.table_numbered(context.game)
    if context.game and not (full and full.is_full and not full.game):
        raise Refused(NoticeKind.STALE)
    place = full.place if full else Place(request.topic, request.thread)
    lobbies = (t for t in audience.tables_in(*place) if t.player(request.sender.id) and not t.game)
    if table := next(lobbies, None) or audience.table_to_join(place):
        return lobby.sit(context, table)
    setup = Setup(full.setup.pace, full.setup.variant) if full else Setup(room.usual_pace)
    table = _open(context, place, setup, Casual())
    joined = lobby.sit(context, table)
    invitations.invite(context.step, room, table, request.sender)
    return joined


@carrying(Posted.decode)
def first_tap(context: RoomContext, posted: Posted) -> Notice | None:
    """On an inline message. Others may tap the same buttons before it has been edited."""
    step, room, sender = context.step, context.room, context.request.sender
    if not context.request.inline:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if not room.games:
        limits.require_free_seat(step, room, sender.id)
        table = add_table(
            step, room, Place(), Setup(PACES[posted.pace], posted.variant), (), Casual()
        )
        assert isinstance(table.stage, Lobby)
        [host] = step.facts.people([posted.host])
        known_as = host.record.name if host.record else ""  # a button has no room for a name
        table.host, room.language = posted.host, posted.language
        table.stage.opener = sender.name if sender.id == posted.host else known_as
    at_table = replace_fields(context, game=room.games, value="")
    return lobby.deal(at_table) if posted.kind is CallbackKind.DEAL else lobby.join(at_table)


def rematch(context: RoomContext) -> Notice | None:
    """Seats only those who tap it: the first opens the lobby, and the others are invited."""
    step, room, request, audience = context.step, context.room, context.request, context.audience
    number, last = _last_game(context)
    setup = next(
        (g.setup for g in room.last_games.values() if g.number == context.game), last.setup
    )
    invited = dict(last.players)
    if request.chat_id != room.chat_id:
        if request.sender.id not in invited:
            raise Refused(NoticeKind.NOT_YOUR_GAME)
        audience.admit(step, request.sender.id, is_invited=True)
    # Past rematches that were called off, so that all their buttons lead to one lobby.
    while (played := last.rematch and _finished(context, last.rematch)) and not played.was_won:
        number, last = last.rematch, played
        invited |= dict(last.players)
    found = audience.table_to_join(last.place)
    if audience.has_board:
        found = _rematch_lobby(context.about(number), last)
    if found and found.game:
        raise Refused(NoticeKind.GAME_RUNNING)
    if played and not found:
        raise Refused(NoticeKind.REMATCH_PLAYED)
    table = found or _open(context, last.place, setup, Rematch(number))
    joined = lobby.sit(context, table)
    seats.add_computers(table, 0 if found else sum(user < 0 for user, _ in last.players))
    is_new = last.rematch != table.number
    players = [user for user in invited if is_new and last.rematches < MOST_INVITATIONS]
    invitations.invite(step, room, table, request.sender, players)
    if last.expires and is_new:
        last.rematch, last.rematches = table.number, last.rematches + 1
        step.store(game_name(number), last, last.expires - step.now)
    if not (found or table.setup.is_timed) and len(table.players) > 1:  # nobody else is to come
        deal(step, table)
        return None
    return joined


def _rematch_lobby(context: RoomContext, last: FinishedGame) -> Table | None:
    """The one that this button has opened. Once that is dealt, the button opens no other."""
    room, user = context.room, context.request.sender.id
    tables = (
        t for t in room.open_tables if t.origin == Rematch(context.game) or t.number == last.rematch
    )
    if (table := next(tables, None)) and table.game:
        raise Refused(NoticeKind.ALREADY_DEALT if table.player(user) else NoticeKind.TOO_LATE)
    return table


def _finished(context: RoomContext, number: int) -> FinishedGame | None:
    return context.step.load(context.room.address, FinishedGame, [game_name(number)])[0]


def _last_game(context: RoomContext) -> tuple[int, FinishedGame]:
    """With its number. For a rematch that was never dealt, it is the game before that."""
    if finished := _finished(context, context.game):
        return context.game, finished
    # Not the tap's topic, which is unknown if its message has become inaccessible.
    for topic, last in context.room.last_games.items():
        if last.number == context.game:
            if isinstance(last.origin, Rematch) and (
                before := _finished(context, last.origin.game)
            ):
                return last.origin.game, before
            place = Place(topic, context.request.thread)
            return last.number, FinishedGame(place, last.setup, [(-1, "")] * last.computers, 0)
    raise Refused(NoticeKind.GAME_OVER)


def _open(context: RoomContext, place: Place, setup: Setup, origin: Origin) -> Table:
    step, room, audience = context.step, context.room, context.audience
    if len(audience.tables) >= TABLES_PER_GROUP:
        raise Refused(NoticeKind.TOO_MANY_TABLES)
    if len(audience.tables_in(*place)) >= TABLES_PER_TOPIC:
        raise Refused(NoticeKind.TOO_MANY_HERE)
    if not context.is_anonymous:
        limits.require_free_seat(step, room, context.request.sender.id)
        limits.require_may_host(step, room, context.request.sender.id)
    setup = Setup(setup.pace, setup.variant, setup.level, audience.is_timed)
    return add_table(step, room, place, setup, (), origin)
