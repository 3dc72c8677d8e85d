"""Bringing people to a lobby: by a link, after their last game, or because they asked."""

from collections.abc import Iterable

from tgbot.domain.audience import audience_of
from tgbot.domain.audience.base import Reader
from tgbot.domain.context import RoomContext
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import OpenedLink, Sender
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.room import lobby, seating
from tgbot.domain.state import Room
from tgbot.domain.table import seats
from tgbot.domain.table.state import NOBODY, Place, Table
from tgbot.domain.views.types import Invitation

MOST_WAITING = 50


def invite(step: Step, room: Room, table: Table, by: Sender, players: Iterable[int] = ()) -> None:
    """Write, once, to the last game's players and to those who asked to hear of the next."""
    waiting = [user for user, topic in room.waiting.items() if topic == table.place.topic]
    players = [user for user in players if user > NOBODY]
    users = [user for user in dict.fromkeys((*players, *waiting)) if not table.player(user)]
    caller = table.player(by.id)
    name = caller.name if caller else table.host_name or by.name
    for person in step.facts.people(users):
        user, profile = person.id, person.profile
        if profile and profile.reachable and user != by.id:
            view = Invitation(
                audience_of(room).ref(table), name, table.token, is_rematch=user in players
            )
            reader = Reader(user, profile.language, Place(), profile.quiet)
            step.messages.append(reader.message(view, rings=True, lasting=True))
    for user in waiting:
        del room.waiting[user]


def ask_for_next(context: RoomContext) -> Notice:
    room, table, user = context.room, context.table, context.request.sender.id
    if table.player(user):
        raise Refused(NoticeKind.ALREADY_DEALT if table.game else NoticeKind.ALREADY_SEATED)
    if any(not (t.game or t.is_full) for t in context.audience.tables_in(table.place.topic)):
        raise Refused(NoticeKind.LOBBY_OPEN)
    if user not in room.waiting and len(room.waiting) >= MOST_WAITING:
        raise Refused(NoticeKind.TOO_MANY_WAITING)
    room.waiting[user] = table.place.topic
    return Notice(NoticeKind.WILL_TELL, start="" if context.profile.reachable else "next")


def on_link(step: Step, room: Room, link: OpenedLink) -> None:
    """Opening the link is all that it takes to sit down."""
    table, sender = room.table_numbered(link.game), link.sender
    try:
        if table and (player := table.player(sender.id)):
            seats.send_hand(player, link.topic)
            return
        if not table or not lobby.admits(table, link.token):
            raise Refused(NoticeKind.OLD_LINK)
        seating.seat(step, room, table, sender, link.profile, link.topic)
    except Refused as refusal:
        step.messages.append(
            MessageSpec(None, sender.id, refusal.notice, link.profile.language, link.topic)
        )
