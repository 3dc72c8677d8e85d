"""From a command or a tap to its row, through the row's checks, to its handler."""

from tgbot.domain.callbacks import ROOM_CALLBACKS, USER_CALLBACKS
from tgbot.domain.commands import ROOM_COMMANDS, USER_COMMANDS
from tgbot.domain.context import RoomContext, UserContext
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Command, Request, Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused, Response
from tgbot.domain.quota import FREE, MESSAGE, Quota
from tgbot.domain.routes import RoomRoute, Scope, Who
from tgbot.domain.state import Pause, Person, Room


def to_room(step: Step, room: Room, request: Request) -> Response:
    try:
        if isinstance(request, Command):
            return _room_command(step, room, request)
        return _room_tap(step, room, request)
    except Refused as refusal:
        return refusal.notice


def to_user(step: Step, person: Person, request: Request) -> Response:
    try:
        if isinstance(request, Command):
            return _user_command(step, person, request)
        return _user_tap(step, person, request)
    except Refused as refusal:
        return refusal.notice


def _room_command(step: Step, room: Room, command: Command) -> Response:
    route = ROOM_COMMANDS.get(command.name)
    cost = FREE if command.is_private else route.cost if route else MESSAGE
    if not step.spend(room.quota, command, cost):
        return _warn_once(room.quota, command)
    if command.direct_topic:
        raise Refused(NoticeKind.NO_DIRECT_MESSAGES)
    if route is None and command.name in USER_COMMANDS:
        raise Refused(NoticeKind.PRIVATE_ONLY, start=command.name)
    if route is None:
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    return _handle(route, RoomContext(step, room, command, command.text))


def _room_tap(step: Step, room: Room, tap: Tap) -> Response:
    if not (callback := tap.callback) or not (route := ROOM_CALLBACKS.get(callback.kind)):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if tap.chat_id != room.chat_id and not (tap.is_private and route.scope is Scope.ANY_CHAT):
        raise Refused(NoticeKind.STALE)  # forged, or in the chat that the group has moved from
    if not step.spend(room.quota, tap, route.private_cost if tap.is_private else route.cost):
        raise Refused(NoticeKind.TOO_FAST)
    context = RoomContext(step, room, tap, callback.value, callback.game, callback.prompt)
    return _handle(route, context)


def _handle(route: RoomRoute, context: RoomContext) -> Response:
    match route.who:
        case Who.PLAYER:
            _ = context.player  # refuses anyone else
        case Who.HOST if context.table:
            context.require_authority()
        case Who.HOST_OR_RETURNING if Pause.ASKED in context.table.pauses:
            context.require_authority()
        case Who.HOST_OF_CHAT:
            context.require_authority()
    return route.handler(context)


def _user_command(step: Step, person: Person, command: Command) -> Response:
    route = USER_COMMANDS.get(command.name)
    if not step.spend(person.quota, command, route.cost if route else MESSAGE):
        return _warn_once(person.quota, command)
    if route is None:
        in_groups = command.name in ROOM_COMMANDS
        raise Refused(NoticeKind.GROUPS_ONLY if in_groups else NoticeKind.UNKNOWN_COMMAND)
    return route.handler(UserContext(step, person, command, command.text))


def _user_tap(step: Step, person: Person, tap: Tap) -> Response:
    if not (callback := tap.callback) or not (route := USER_CALLBACKS.get(callback.kind)):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if not step.spend(person.quota, tap, route.cost):
        raise Refused(NoticeKind.TOO_FAST)
    return route.handler(UserContext(step, person, tap, callback.value))


def _warn_once(quota: Quota, command: Command) -> Notice | None:
    return Notice(NoticeKind.TOO_FAST) if quota.warn_once(command.sender.id) else None
