"""The one write that brings a message closer to its poster."""

import asyncio
from enum import Enum, auto
from typing import TypedDict

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    InputFile,
    LinkPreviewOptions,
    ReplyParameters,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.screens.picture import draw
from tgbot.screens.screen import Button, Keyboard
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.telegram.api import Api

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


class _SendOptions(TypedDict):
    """What a text and a photo have in common."""

    parse_mode: ParseMode
    reply_markup: InlineKeyboardMarkup | None
    reply_parameters: ReplyParameters | None
    message_thread_id: int | None
    direct_messages_topic_id: int | None
    disable_notification: bool


class Write(Enum):
    SEND = auto()
    EDIT = auto()
    PIN = auto()
    UNPIN = auto()
    DELETE = auto()


def next_write(desired: DesiredMessage, shown: SentMessage) -> Write | None:
    if desired.delete:
        if shown.generation is None:
            return None
        if not shown.undeletable:
            return Write.DELETE
    elif (shown.chat_id, shown.generation) != (desired.chat_id, desired.generation):
        return Write.SEND
    if shown.checksum != desired.checksum:
        return Write.EDIT
    if desired.pin:
        return Write.PIN if shown.pinned is None else None
    return Write.UNPIN if shown.pinned or shown.maybe_pinned else None


async def perform(api: Api, write: Write, desired: DesiredMessage, shown: SentMessage) -> None:
    """Updates `shown`, also where a refusal just means that another write is needed."""
    if write is Write.SEND:
        await _send(api, desired, shown)
    elif write is Write.EDIT:
        await _edit(api, desired, shown)
    elif write is Write.DELETE:
        await _delete(api, desired, shown)
    else:
        await _pin(api, shown, write is Write.PIN)


async def _send(api: Api, desired: DesiredMessage, shown: SentMessage) -> None:
    reply = ReplyParameters(desired.thread, allow_sending_without_reply=True)
    options = _SendOptions(
        parse_mode=ParseMode.HTML,
        reply_markup=inline_keyboard(desired.keyboard),
        reply_parameters=reply if desired.thread else None,
        message_thread_id=desired.topic or None,
        direct_messages_topic_id=desired.direct_topic or None,
        disable_notification=desired.silent,
    )
    if desired.trophy and not shown.no_photos:
        try:
            photo = InputFile(await asyncio.to_thread(draw, desired.trophy), "cheater.jpg")
            message = await api.send_photo(desired.chat_id, photo, desired.text, **options)
        except (BadRequest, OSError, ValueError):  # the result matters more than its picture
            shown.no_photos = True
            return
    else:
        message = await api.send_message(
            desired.chat_id, desired.text, link_preview_options=NO_PREVIEW, **options
        )
    shown.chat_id, shown.message_id, shown.pinned = desired.chat_id, message.message_id, None
    shown.generation, shown.checksum, shown.maybe_pinned = (
        desired.generation,
        desired.checksum,
        False,
    )


async def _edit(api: Api, desired: DesiredMessage, shown: SentMessage) -> None:
    shown.checksum = 0  # an edit that raises may have been applied all the same
    try:
        await api.edit_message_text(
            desired.text,
            desired.chat_id,
            shown.message_id,
            parse_mode=ParseMode.HTML,
            reply_markup=inline_keyboard(desired.keyboard),
            link_preview_options=NO_PREVIEW,
        )
    except BadRequest as error:
        if "not modified" not in error.message.lower():
            shown.generation = None  # deleted, most likely; a send will tell
            return
    shown.checksum = desired.checksum


async def _delete(api: Api, desired: DesiredMessage, shown: SentMessage) -> None:
    try:
        await api.delete_message(*shown.message)
    except (BadRequest, ChatMigrated, Forbidden) as error:
        if desired.text and "not found" not in error.message.lower():
            shown.undeletable = True  # after 48 hours, or in a group that became a supergroup
            return
    shown.generation = None


async def _pin(api: Api, shown: SentMessage, pin: bool) -> None:
    shown.pinned, shown.maybe_pinned = None, True  # until Telegram has answered
    try:
        if pin:
            await api.pin_chat_message(*shown.message, disable_notification=True)
        else:
            await api.unpin_chat_message(*shown.message)
        shown.pinned = pin
    except BadRequest:
        shown.pinned = False
    shown.maybe_pinned = False


def inline_keyboard(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    rows = [[_button(button) for button in row] for row in keyboard]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(button: Button) -> InlineKeyboardButton:
    return InlineKeyboardButton(
        button["text"],
        url=button.get("url"),
        callback_data=button.get("callback_data"),
        style=button.get("style"),
    )
