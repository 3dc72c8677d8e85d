"""What the host and the admins do: end, kick, pause, resume, and the group's settings."""

from tgbot.table import seats, turns
from tgbot.table.buttons import Button, Do
from tgbot.table.endings import end
from tgbot.table.inputs import Command, Request, Tap
from tgbot.table.lobby import PACES
from tgbot.table.looks import label
from tgbot.table.model import Ending, Pause, Room, Table
from tgbot.table.moves import why_paused
from tgbot.table.permissions import require_authority
from tgbot.table.profile import LANGUAGES
from tgbot.table.remarks import Refused, Remark, Say, chosen
from tgbot.table.step import Step
from tgbot.table.views import EndQuestion, GroupSettings, KickQuestion

TAPS = {Do.END, Do.KICK, Do.KEEP, Do.RESUME}


def on_command(step: Step, room: Room, table: Table, command: Command) -> Remark | None:
    if command.name == "resume":
        return _resume(step, room, table, command)
    require_authority(room, table, command)
    if command.name == "pause":
        return _pause(step, table)
    if command.name == "end":
        step.reply(command, EndQuestion(label(room, table)), room.language)
    else:
        players = tuple((player.id, player.name) for player in table.players if not player.left)
        step.reply(command, KickQuestion(label(room, table), players), room.language)
    return None


def on_tap(step: Step, room: Room, table: Table, tap: Tap, button: Button) -> Remark | None:
    if button.do is Do.RESUME:
        return _resume(step, room, table, tap)
    require_authority(room, table, tap)
    if button.do is Do.END:
        end(step, room, table, Ending.CANCELLED, instead_of=tap)
    elif button.do is Do.KEEP:
        step.rewrite(tap, Remark(Say.KEPT), room.language)
    else:
        player = next((p for p in table.players if str(p.id) == button.value and not p.left), None)
        if player is None:
            raise Refused(Say.STALE)
        seats.unseat(step, room, table, player)
        step.rewrite(tap, Remark(Say.WAS_KICKED, player.name), room.language)
    return None


def _pause(step: Step, table: Table) -> Remark:
    if table.game is None:
        raise Refused(Say.NOT_DEALT)
    if Pause.ASKED in table.pauses:
        raise Refused(Say.IS_PAUSED)
    turns.set_pause(step, table, Pause.ASKED, True)
    return Remark(Say.PAUSED)


def _resume(step: Step, room: Room, table: Table, request: Request) -> Remark:
    player = table.player(request.sender.id)
    if Pause.ASKED in table.pauses:
        require_authority(room, table, request)
        turns.set_pause(step, table, Pause.ASKED, False)
    elif not (player and player.away):
        raise Refused(why_paused(table) or Say.NOT_PAUSED)
    if not (player and seats.welcome_back(step, room, table, player)):
        turns.advance(step, room, table)
    return Remark(why_paused(table) or Say.RESUMED)


def change_setting(step: Step, room: Room, tap: Tap, button: Button) -> Remark:
    require_authority(room, room.table_in(tap.topic), tap)
    name, _, value = button.value.partition("=")
    if name == "language":
        room.language = chosen(value if value in LANGUAGES else None, room.language)
    else:
        room.pace = chosen(PACES.get(value), room.pace)
    step.rewrite(tap, GroupSettings(room.pace), room.language)
    return Remark(Say.SAVED)
