"""The one write that brings a sent message closer to the desired one."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Any

from telegram import InputFile, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.screens.picture import draw
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.telegram.api import Api
from tgbot.telegram.markup import NO_PREVIEW, inline_keyboard
from tgbot.telegram.transport import message_written

# One at a time, since each thread that has drawn a picture keeps megabytes.
_PICTURES = ThreadPoolExecutor(1)


class Write(Enum):
    SEND = auto()
    EDIT = auto()
    PIN = auto()
    UNPIN = auto()
    DELETE = auto()


def next_write(desired: DesiredMessage, sent: SentMessage) -> Write | None:
    if desired.delete:
        if sent.generation is None:
            return None
        if not sent.undeletable:
            return Write.DELETE
    elif (sent.chat_id, sent.generation) != (desired.chat_id, desired.generation):
        return Write.SEND
    if sent.checksum != desired.checksum:
        return Write.EDIT
    if desired.pin:
        return Write.PIN if sent.pinned is None else None
    return Write.UNPIN if sent.pinned or sent.maybe_pinned else None


async def perform(api: Api, write: Write, desired: DesiredMessage, sent: SentMessage) -> None:
    """Updates `sent`, also where a refusal just means that another write is needed."""
    if write is Write.SEND:
        await _send(api, desired, sent)
    elif write is Write.EDIT:
        await _edit(api, desired, sent)
    elif write is Write.DELETE:
        await _delete(api, desired, sent)
    else:
        await _pin(api, sent, write is Write.PIN)


async def _send(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    thread = desired.thread
    reply = ReplyParameters(thread, allow_sending_without_reply=True) if thread else None
    options: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "reply_markup": inline_keyboard(desired.keyboard),
        "reply_parameters": reply,
        "message_thread_id": desired.topic or None,
        "direct_messages_topic_id": desired.direct_topic or None,
        "disable_notification": desired.silent,
    }
    if desired.trophy and not sent.no_photos:
        try:
            jpeg = await asyncio.get_running_loop().run_in_executor(_PICTURES, draw, desired.trophy)
            photo = InputFile(jpeg, "cheater.jpg")
            call = api.send_photo(desired.chat_id, photo, desired.text, **options)
            message_id = await message_written(call)
        except (BadRequest, OSError, ValueError):  # the result matters more than its picture
            sent.no_photos = True
            return
    else:
        call = api.send_message(
            desired.chat_id, desired.text, link_preview_options=NO_PREVIEW, **options
        )
        message_id = await message_written(call)
    sent.chat_id, sent.message_id, sent.pinned = desired.chat_id, message_id, None
    sent.generation, sent.checksum = desired.generation, desired.checksum
    sent.maybe_pinned, sent.recheck_at = False, 0  # no late write can land on a new message


async def _edit(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    sent.checksum = 0  # an edit that raises may have been applied all the same
    try:
        call = api.edit_message_text(
            desired.text,
            desired.chat_id,
            sent.message_id,
            parse_mode=ParseMode.HTML,
            reply_markup=inline_keyboard(desired.keyboard),
            link_preview_options=NO_PREVIEW,
        )
        await message_written(call)
    except BadRequest as error:
        if "not modified" not in error.message.lower():
            sent.generation = None  # deleted, most likely; a send will tell
            return
    sent.checksum = desired.checksum


async def _delete(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    try:
        await api.delete_message(*sent.message)
    except (BadRequest, ChatMigrated, Forbidden) as error:
        if desired.text and "not found" not in error.message.lower():
            sent.undeletable = True  # after 48 hours, or in a group that became a supergroup
            return
    sent.generation = None


async def _pin(api: Api, sent: SentMessage, pin: bool) -> None:
    sent.pinned, sent.maybe_pinned = None, True  # until Telegram has answered
    try:
        if pin:
            await api.pin_chat_message(*sent.message, disable_notification=True)
        else:
            await api.unpin_chat_message(*sent.message)
        sent.pinned = pin
    except BadRequest:
        sent.pinned = False
    sent.maybe_pinned = False
