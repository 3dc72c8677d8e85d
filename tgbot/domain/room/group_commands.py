"""Commands typed in a group, and those that a person's own game borrows."""

from tgbot.domain.callback_data import hand_link
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Command, Request
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.parsing.durations import Pace, PaceError, parse_pace
from tgbot.domain.room import host_controls, lobby, permissions, pinning, seats
from tgbot.domain.state import Player, Room, Table
from tgbot.domain.views.types import GroupStats, Page

RECORDS_SHOWN = 20
_PAGES = {Page.WELCOME, Page.HELP, Page.RULES, Page.SETTINGS, Page.STATS}


def on_command(step: Step, room: Room, command: Command) -> Notice | None:
    if command.direct_topic:
        raise Refused(NoticeKind.NO_DIRECT_MESSAGES)
    if command.name == Page.SETTINGS and command.text:
        host_controls.change_setting(step, room, command, command.text)
        return None
    if command.name in _PAGES:
        send_page(step, room, command, command.name)
        return None
    if command.name in (Page.GAMES, Page.FORGET):
        raise Refused(NoticeKind.PRIVATE_ONLY, start=command.name)
    if command.name == "new":
        return _new(step, room, room.table_in(command.topic, command.thread), command)
    table = room.table_for(command)
    if command.name not in {"table", "hand", "leave", *permissions.COMMANDS}:
        raise Refused(NoticeKind.UNKNOWN_COMMAND)
    if table is None:
        raise Refused(NoticeKind.NO_GAME)
    if command.name in permissions.COMMANDS:
        return host_controls.on_command(step, room, table, command)
    if command.name == "table":
        if room.rights and not room.rights.pin:
            room.rights = None  # the right may have been granted while the bot was down
        pinning.repost(step, room, table)
        return None
    player = _player(table, command)
    if command.name == "leave":
        seats.unseat(step, room, table, player)
        return None if table.ending else Notice(NoticeKind.HAS_LEFT, player.name)
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    was_blocked = player.blocked
    seats.welcome_back(step, room, table, player)
    seats.send_hand(step, room, table, player)
    return (
        Notice(NoticeKind.UNREACHABLE, player.name, start=hand_link(room.address, table.number))
        if was_blocked
        else None
    )


def send_page(step: Step, room: Room, request: Request, name: str) -> None:
    view: object
    if name == Page.SETTINGS:
        view = host_controls.settings_of(room, request)
    elif name == Page.STATS:
        ranked = sorted(room.records.values(), key=lambda record: (-record.wins, record.games))
        holder = room.records[room.streak.holder].name if room.streak else ""
        view = GroupStats(tuple(ranked[:RECORDS_SHOWN]), room.streak, holder)
    elif name in _PAGES:
        view = Page(name)
    else:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    step.reply(request, view, room.language)


def _player(table: Table, command: Command) -> Player:
    if command.is_anonymous:
        raise Refused(NoticeKind.ANONYMOUS)
    if (player := table.player(command.sender.id)) is None:
        raise Refused(NoticeKind.NOT_SEATED)
    return player


def _new(step: Step, room: Room, table: Table | None, command: Command) -> Notice | None:
    if table:
        if command.text and not table.game and permissions.has_authority(room, table, command):
            table.pace = _pace(command, table.pace)
            pinning.repost(step, room, table)
            return None
        pinning.repost(step, room, table)
        return Notice(NoticeKind.GAME_RUNNING) if table.game or command.text else None
    if room.is_solo:
        table = lobby.open_table(step, room, (command.topic, 0), room.pace, None)
        lobby.join(step, table, command)
        seats.seat_computer(table)
        return None
    host = None if command.is_anonymous else command.sender.id
    lobby.open_table(step, room, (command.topic, command.thread), _pace(command, room.pace), host)
    return None


def _pace(command: Command, default: Pace) -> Pace:
    try:
        return parse_pace(command.text, default)
    except PaceError as error:
        raise Refused(error.problem, text=error.text) from None
