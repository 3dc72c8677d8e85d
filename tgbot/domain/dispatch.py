"""From a command or a tap to its row, through the row's checks, to its handler."""

import re
from copy import deepcopy

from tgbot.domain.addresses import person_address
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.callbacks import ROOM_CALLBACKS, USER_CALLBACKS
from tgbot.domain.commands import ROOM_COMMANDS, USER_COMMANDS
from tgbot.domain.context import RoomContext, UserContext
from tgbot.domain.effects import Step
from tgbot.domain.inputs import EDIT_SECONDS, Command, CommandRefused, Request, Tap
from tgbot.domain.notices import Notice, NoticeKind, Outcome, Refused, Response
from tgbot.domain.quota import FREE, MESSAGE, Quota
from tgbot.domain.routes import RoomRoute, Scope, Who
from tgbot.domain.state import Person, Room, State
from tgbot.domain.table.state import Pause, Table
from tgbot.domain.tournament import card
from tgbot.domain.tournament.state import Tournament
from tgbot.domain.views.types import GameChoice, WhichGame


def dispatch(step: Step, state: State, request: Request) -> Outcome:
    try:
        match state, request:
            case Room() as room, Command() as command:
                return _room_command(step, room, command)
            case Room() as room, Tap() as tap:
                return _room_tap(step, room, tap)
            case Person() as person, Command() as command:
                return _user_command(step, person, command)
            case Person() as person, Tap() as tap:
                return _user_tap(step, person, tap)
    except Refused as refusal:
        if isinstance(state, Room) and isinstance(request, Command) and request.is_private:
            refused = CommandRefused(request.message_id)
            step.envelopes.append((person_address(request.sender.id), refused))
        return refusal.notice
    return None


def _room_command(step: Step, room: Room, command: Command) -> Outcome:
    if _is_needless_edit(step, room, command):
        return None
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
    outcome = _run_command(step, room, command, route)
    if not command.is_private:  # or else the person's mailbox has noted it
        _note_as_run(room, command)
    return outcome


def _is_needless_edit(step: Step, state: State, command: Command) -> bool:
    """Telegram can report an edit again long after it was made, as when it gets a reaction."""
    is_old = step.now > command.sent_at + EDIT_SECONDS
    return command.is_edit and (is_old or command.message_id in state.acted_on)


def _note_as_run(state: State, command: Command) -> None:
    oldest = command.sent_at - 2 * EDIT_SECONDS  # the time to edit it, and for that to arrive
    state.acted_on = {message: at for message, at in state.acted_on.items() if at >= oldest}
    state.acted_on[command.message_id] = command.sent_at


def _run_command(step: Step, room: Room, command: Command, route: RoomRoute) -> Outcome:
    if route.who is Who.ANYONE:
        return _handle(route, RoomContext(step, room, command, command.text))
    text, number = _without_game_number(command.text)
    audience = audience_of(room)
    tables = audience.tables_for(command)
    if route.who is Who.PLAYER:
        tables = [table for table in tables if table.player(command.sender.id)] or tables[:1]
    choices = [audience.choice(table) for table in tables]
    if route.in_tournament and (tournament := room.tournament_in(command.topic)):
        choices = _with_tournament(room, tournament, tables, command.sender.id, route.who)
    context = RoomContext(
        step, room, command, text, number or (choices[0].ref.game if choices else 0)
    )
    if number or len(choices) < 2:
        return _handle(route, context)
    context.reply(WhichGame(route.name, tuple(choices), command.is_anonymous))
    return None


def _with_tournament(
    room: Room, tournament: Tournament, tables: list[Table], user: int, who: Who
) -> list[GameChoice]:
    """A player means those that they have a part in. An admin may mean any."""
    casual = [table for table in tables if not room.tournament_of(table.number)]
    has_table = any(table.player(user) or table.host == user for table in casual)
    is_in = tournament.entrant(user) or tournament.host == user
    may_mean_a_table = has_table or not is_in or who is not Who.PLAYER
    games = [audience_of(room).choice(table) for table in casual if may_mean_a_table]
    whole = GameChoice(card.ref(room, tournament), (), is_tournament=True)
    return [*games, whole] if is_in or not has_table else games


def _without_game_number(text: str) -> tuple[str, int]:
    """`/end #3` names a game, for an anonymous admin who cannot answer by a button."""
    found = re.search(r"#([0-9]{1,9})\b", text)
    return (text.replace(found[0], "").strip(), int(found[1])) if found else (text, 0)


def _room_tap(step: Step, room: Room, tap: Tap) -> Outcome:
    if not (callback := tap.callback):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if callback.kind is CallbackKind.COMMAND:
        route, callback = ROOM_COMMANDS.get(callback.value), callback._replace(value="")
        route = route if route and route.who is not Who.ANYONE else None
    else:
        route = ROOM_CALLBACKS.get(callback.kind)
    if route is None:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    audience = audience_of(room, room.table_numbered(callback.game))
    anywhere = tap.is_private and route.scope is Scope.ANY_CHAT
    if not (anywhere or audience.is_at_table(tap, callback.game)):
        raise Refused(NoticeKind.STALE)  # forged, or in the chat that the group has moved from
    context = RoomContext(step, room, tap, callback.value, callback.game, callback.prompt)
    cost = route.private_cost if anywhere or tap.sender.id == room.chat_id else route.cost
    unspent = deepcopy(room.quota) if cost else room.quota
    try:
        if not step.spend(room.quota, tap, cost):
            raise Refused(NoticeKind.TOO_FAST)
        return _handle(route, context)
    except Refused as refusal:
        # A toast writes nothing in the chat, so only a refusal that took a call to Telegram costs.
        if refusal.notice.kind is not NoticeKind.JOIN_IN_GROUP:
            room.quota = unspent
        raise


def _handle(route: RoomRoute, context: RoomContext) -> Outcome:
    if route.in_tournament and context.room.tournament_of(context.game):
        return route.in_tournament(context)
    if not context.game and route.who not in (Who.ANYONE, Who.HOST_OF_CHAT):
        # Or the host of one table would pass for the host of another.
        context = context.about(context.table.number)
    match route.who:
        case Who.PLAYER:
            _ = context.player  # refuses anyone else
        case Who.HOST if context.table:  # a game that is over is refused first
            context.require_authority()
        case Who.HOST_OR_RETURNING if Pause.ASKED in context.table.pauses:
            context.require_authority()
        case Who.HOST_OF_CHAT:
            context.require_authority()
    return route.handler(context)


def _user_command(step: Step, person: Person, command: Command) -> Response:
    if _is_needless_edit(step, person, command):
        return None
    route = USER_COMMANDS.get(command.name)
    if not step.spend(person.quota, command, route.cost if route else MESSAGE):
        return _warn_once(person.quota, command)
    if route is None:
        in_groups = command.name in ROOM_COMMANDS
        raise Refused(NoticeKind.GROUPS_ONLY if in_groups else NoticeKind.UNKNOWN_COMMAND)
    before = person.profile
    if command.name:
        person.asked_by = ""  # the talk has moved on
    response = route.handler(UserContext(step, person, command, command.text))
    if person.profile != before or not person.asked_by:  # an edit may answer a mere question
        _note_as_run(person, command)
    return response


def _user_tap(step: Step, person: Person, tap: Tap) -> Response:
    if not (callback := tap.callback) or not (route := USER_CALLBACKS.get(callback.kind)):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if not step.spend(person.quota, tap, route.cost):
        raise Refused(NoticeKind.TOO_FAST)
    person.asked_by = ""
    return route.handler(UserContext(step, person, tap, callback.value))


def _warn_once(quota: Quota, command: Command) -> Notice | None:
    return Notice(NoticeKind.TOO_FAST) if quota.warn_once(command.sender.id) else None
