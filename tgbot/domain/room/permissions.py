"""What only a game's host and the group's admins may do."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.inputs import Command, Request, Tap
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.state import Room, Table

COMMANDS = {"end", "kick", "pause", "resume"}
_TAPS = {
    CallbackKind.END,
    CallbackKind.KICK,
    CallbackKind.KEEP,
    CallbackKind.RESUME,
    CallbackKind.PACE,
    CallbackKind.SET,
}


def needs_admin_check(room: Room, request: Request) -> bool:
    """Whether Telegram must be asked, now, if the sender is an admin."""
    if request.chat_id != room.chat_id:
        return False  # another chat's admins count for nothing here
    match request:
        case Tap(callback=callback) if callback and callback.kind in _TAPS:
            table = room.table_numbered(callback.game) or room.table_for(request)
        case Command(name=name, text=text, is_anonymous=False) if name in COMMANDS or (
            text and name in ("new", "settings")
        ):
            table = room.table_for(request)
        case _:
            return False
    return not _is_host(room, table, request)


def require_authority(room: Room, table: Table | None, request: Request) -> None:
    if has_authority(room, table, request):
        return
    if request.is_admin is None:
        raise Refused(NoticeKind.ADMINS_UNKNOWN)
    raise Refused(NoticeKind.HOST_ONLY_TAP if isinstance(request, Tap) else NoticeKind.HOST_ONLY)


def has_authority(room: Room, table: Table | None, request: Request) -> bool:
    return _is_host(room, table, request) or bool(request.is_admin)


def _is_host(room: Room, table: Table | None, request: Request) -> bool:
    return room.is_solo or (table is not None and table.host == request.sender.id)
