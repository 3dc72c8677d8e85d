"""Games that have no group, whose commands are typed in private and passed to their room."""

import re

from msgspec.structs import replace

from tgbot.domain.addresses import (
    WITH_FRIENDS,
    Address,
    Venue,
    invite_address,
    solo_address,
    venue_of,
)
from tgbot.domain.audience import audience_of
from tgbot.domain.context import UserContext
from tgbot.domain.inputs import Command, Tap
from tgbot.domain.notices import NoticeKind, Refused, typed_setup
from tgbot.domain.pace import DEFAULT_PACE
from tgbot.domain.room.limits import MOST_OPEN_GAMES, count_seats
from tgbot.domain.views.types import WhichGame

OPEN_INVITES = 5
_OPENING_SECONDS = 60  # within which a new room may not have taken its first step
_MENTION = re.compile(r"@\w+,?")


def new(context: UserContext) -> None:
    if _MENTION.search(context.value):
        invite(context)  # they mean to play a person
    else:
        _open(context, solo_address(context.person.id), context.value)


def invite(context: UserContext) -> None:
    step, person = context.step, context.person
    arguments = _MENTION.sub("", context.value).strip()
    typed_setup(arguments, DEFAULT_PACE)  # refused here, before it counts as a lobby
    rooms = {room.address: room for room in step.facts.rooms(person.invites)}

    def is_open(address: Address, opened: float) -> bool:
        room = rooms.get(address)
        if room and room.games:
            return any(table.player(person.id) and not table.game for table in room.open_tables)
        return step.now < opened + _OPENING_SECONDS

    invites = {room: at for room, at in person.invites.items() if is_open(room, at)}
    if len(invites) >= OPEN_INVITES:
        raise Refused(NoticeKind.TOO_MANY_INVITES)
    on_their_way = sum(address not in person.playing_in for address in invites)
    seats = count_seats(person.id, step.facts.rooms(person.playing_in))
    if seats + on_their_way >= MOST_OPEN_GAMES:
        raise Refused(NoticeKind.TOO_MANY_GAMES)
    just_opened = any(step.now < at + _OPENING_SECONDS for at in invites.values())
    if just_opened and isinstance(context.request, Tap):
        raise Refused(NoticeKind.JUST_INVITED)
    address = invite_address(1 + int(step.secret(f"room {person.id} {len(invites)}")[:15], 16))
    person.invites = invites | {address: step.now}
    _open(context, address, arguments)


def forward(context: UserContext) -> None:
    _forward(context, NoticeKind.NO_PRIVATE_GAME, *WITH_FRIENDS, Venue.SOLO)


def forward_leave(context: UserContext) -> None:
    _forward(context, NoticeKind.NO_PRIVATE_GAME, *Venue)


def forward_to_friends(context: UserContext) -> None:
    _forward(context, NoticeKind.GROUPS_ONLY, *WITH_FRIENDS)


def _forward(context: UserContext, if_none: NoticeKind, *venues: Venue) -> None:
    person, command = context.person, context.request
    assert isinstance(command, Command)
    rooms = context.step.facts.rooms(a for a in person.playing_in if venue_of(a) in venues)
    tables = ((audience_of(r, t), t) for r in rooms for t in r.open_tables if t.player(person.id))
    games = [audience.choice(table) for audience, table in tables if not audience.has_board]
    if not games:
        raise Refused(if_none)
    if len(games) > 1:
        context.reply(WhichGame(command.name, tuple(games)))
    else:
        ref = games[0].ref
        text = command.text if ref.round is None else f"#{ref.game}"  # its group has other games
        passed_on = replace(command, profile=context.profile, text=text)
        context.step.envelopes.append((ref.room, passed_on))


def _open(context: UserContext, room: Address, arguments: str) -> None:
    request = context.request
    command = Command(
        request.sender,
        request.chat_id,
        request.topic,
        "",
        profile=context.profile,
        name="new",
        text=arguments,
        message_id=request.message_id if isinstance(request, Command) else 0,
    )
    context.step.envelopes.append((room, command))
