"""What the host and the admins do: end, kick, pause, resume, and the group's settings."""

from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Command, Request, Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.parsing.names import distinct
from tgbot.domain.profile import LANGUAGES
from tgbot.domain.room import pinning, seats, turns
from tgbot.domain.room.endings import end
from tgbot.domain.room.lobby import PACES
from tgbot.domain.room.moves import why_paused
from tgbot.domain.room.permissions import require_authority
from tgbot.domain.state import Ending, Pause, Player, Room, Table
from tgbot.domain.views.builders import game_ref
from tgbot.domain.views.types import EndQuestion, GroupSettings, KickQuestion

TAPS = {CallbackKind.END, CallbackKind.KICK, CallbackKind.KEEP, CallbackKind.RESUME}


def on_command(step: Step, room: Room, table: Table, command: Command) -> Notice | None:
    if command.name == "resume":
        return _resume(step, room, table, command)
    require_authority(room, table, command)
    if command.name == "pause":
        return _pause(step, table)
    # An anonymous admin's taps cannot be told from anyone's, so each question has a typed answer.
    players = [player for player in table.players if not player.left]
    if command.name == "end" and command.text.casefold().strip(".!") in ("yes", "si", "sí"):
        end(step, room, table, Ending.CANCELLED)
    elif command.name == "end":
        step.reply(command, EndQuestion(game_ref(room, table), command.is_anonymous), room.language)
    elif command.text:
        _kick(step, room, table, command, _named(table, command.text))
    else:
        listed = tuple((player.id, player.name, table.seat_of(player) + 1) for player in players)
        question = KickQuestion(game_ref(room, table), listed, command.is_anonymous)
        step.reply(command, question, room.language)
    return None


def _named(table: Table, text: str) -> Player:
    """By the number of their seat, or by their name."""
    for number, player in enumerate(table.players, start=1):
        is_meant = text == str(number) or distinct(text, [player.name]) != text
        if is_meant and not player.left:
            return player
    raise Refused(NoticeKind.UNKNOWN_PLAYER, text=text)


def _kick(step: Step, room: Room, table: Table, request: Request, player: Player) -> None:
    player.removed = True
    seats.unseat(step, room, table, player)
    step.rewrite(request, Notice(NoticeKind.WAS_KICKED, player.name), room.language)


def on_tap(step: Step, room: Room, table: Table, tap: Tap, callback: Callback) -> Notice | None:
    if callback.kind is CallbackKind.RESUME:
        return _resume(step, room, table, tap)
    require_authority(room, table, tap)
    if callback.kind is CallbackKind.END:
        end(step, room, table, Ending.CANCELLED, instead_of=tap)
    elif callback.kind is CallbackKind.KEEP:
        step.rewrite(tap, Notice(NoticeKind.KEPT), room.language)
    else:
        player = next(
            (p for p in table.players if str(p.id) == callback.value and not p.left), None
        )
        if player is None:
            raise Refused(NoticeKind.STALE)
        _kick(step, room, table, tap, player)
    return None


def _pause(step: Step, table: Table) -> Notice:
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    if Pause.ASKED in table.pauses:
        raise Refused(NoticeKind.IS_PAUSED)
    turns.set_pause(step, table, Pause.ASKED, True)
    return Notice(NoticeKind.PAUSED)


def _resume(step: Step, room: Room, table: Table, request: Request) -> Notice:
    player = table.player(request.sender.id)
    if Pause.ASKED in table.pauses:
        require_authority(room, table, request)
        turns.set_pause(step, table, Pause.ASKED, False)
    elif not (player and player.away):
        raise Refused(why_paused(table) or NoticeKind.NOT_PAUSED)
    if not (player and seats.welcome_back(step, room, table, player)):
        turns.advance(step, room, table)
    return Notice(why_paused(table) or NoticeKind.RESUMED)


def change_setting(step: Step, room: Room, request: Request, setting: str) -> None:
    """`setting` is `name=value`, from a button or as typed."""
    require_authority(room, room.table_for(request), request)
    name, _, value = "".join(setting.lower().split()).partition("=")
    if name == "language" and value in LANGUAGES:
        room.language = chosen(value, room.language)
    elif name == "pace" and value in PACES:
        room.pace = chosen(PACES[value], room.pace)
    elif name == "pin" and value in ("on", "off"):
        room.pinning = chosen(value == "on", room.pinning)
        pinning.follow_rights(step, room)
    elif isinstance(request, Tap):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    else:
        raise Refused(NoticeKind.UNKNOWN_SETTING, text=setting)
    step.rewrite(request, settings_of(room, request), room.language)


def settings_of(room: Room, request: Request) -> GroupSettings:
    is_anonymous = isinstance(request, Command) and request.is_anonymous
    return GroupSettings(room.pace, room.pinning, is_anonymous)
