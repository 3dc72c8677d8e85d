"""A group's pages: the welcome, help, rules, records and settings."""

from collections.abc import Callable

from tgbot.domain.callback_data import Setting
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.pace import PACES
from tgbot.domain.room import records, standings
from tgbot.domain.views.types import GroupSettings, Page, PublicView
from tgbot.languages import LANGUAGES

_PLAIN_PAGES = {Page.WELCOME, Page.HELP, Page.RULES}


def page(name: Page) -> Callable[[RoomContext], None]:
    return lambda context: context.reply(_view(context, name))


@carrying(Page)
def send(context: RoomContext, name: Page) -> None:
    context.reply(_view(context, name))


def settings(context: RoomContext) -> None:
    """With `name=value` it changes one, which is how an anonymous admin does."""
    if "=" in context.value:
        context.require_authority()
        _change(context, *"".join(context.value.lower().split()).split("=", 1))
    else:
        context.reply(_view(context, Page.SETTINGS))


@carrying(Setting.decode)
def change_setting(context: RoomContext, setting: Setting) -> Notice:
    _change(context, *setting)
    return Notice(NoticeKind.SAVED)


def _change(context: RoomContext, name: str, value: str) -> None:
    room = context.room
    if name == "language" and value in LANGUAGES:
        room.language = chosen(value, room.language)
    elif name == "pace" and value in PACES:
        room.pace = chosen(value, room.usual_pace.name)
    elif name == "pin" and value in ("on", "off"):
        room.pinning = chosen(value == "on", room.pinning)
        context.audience.follow_rights(context.step)
    elif name == "posts" and value in ("on", "off"):
        room.highlights = chosen(value == "on", room.highlights)
    elif name == "table" and value in ("picture", "text"):
        room.pictures = chosen(value == "picture", room.pictures)
    elif isinstance(context.request, Tap):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    else:
        raise Refused(NoticeKind.UNKNOWN_SETTING, text=context.value)
    context.rewrite(_view(context, Page.SETTINGS))


def _view(context: RoomContext, name: Page) -> PublicView:
    room = context.room
    if name == Page.SETTINGS:
        return GroupSettings(
            room.usual_pace, room.pinning, room.highlights, context.is_anonymous, room.pictures
        )
    if name == Page.STATS:
        records.relabel(context.step, room, context.request.sender)
        return standings.view(context.step, room, context.request.sender.id)
    if name in _PLAIN_PAGES:
        return name
    raise Refused(NoticeKind.UNKNOWN_BUTTON)
