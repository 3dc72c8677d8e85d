"""The one write that brings a sent message closer to the desired one."""

import asyncio
import logging
import re
from concurrent.futures import ThreadPoolExecutor
from enum import Enum, auto
from typing import Any

from telegram import InputFile, InputMediaPhoto, ReplyParameters
from telegram.constants import ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.screens.picture import draw
from tgbot.screens.screen import Photo
from tgbot.store.messages import SOME_PICTURE, TEXT, DesiredMessage, SentMessage, checksum
from tgbot.telegram.api import Api
from tgbot.telegram.markup import NO_PREVIEW, inline_keyboard
from tgbot.telegram.transport import message_written

log = logging.getLogger(__name__)

PHOTOS_AGAIN_AFTER_SECONDS = 3600  # Telegram does not tell when a group allows them again
# One at a time, since each thread that has drawn a picture keeps megabytes.
_PICTURES = ThreadPoolExecutor(1)


class _NoPhotoError(Exception):
    """It could not be drawn, or was refused."""


class Write(Enum):
    SEND = auto()
    EDIT = auto()
    PIN = auto()
    UNPIN = auto()
    DELETE = auto()


def next_write(desired: DesiredMessage, sent: SentMessage) -> Write | None:
    if desired.inline:
        is_shown = (sent.generation, sent.checksum) == (
            desired.generation,
            _checksum(desired, sent),
        )
        return None if is_shown or sent.is_gone else Write.EDIT
    if desired.delete:
        if sent.generation is None:
            return None
        if not sent.undeletable:
            return Write.DELETE
    elif (sent.chat_id, sent.generation) != (desired.chat_id, desired.generation):
        return Write.SEND
    elif sent.picture != TEXT and not _photo(desired, sent):
        return Write.SEND  # no edit turns a photo into text
    if sent.checksum != _checksum(desired, sent):
        return Write.EDIT
    if desired.pin:
        return Write.PIN if sent.pinned is None else None
    return Write.UNPIN if sent.pinned or sent.maybe_pinned else None


async def perform(api: Api, write: Write, desired: DesiredMessage, sent: SentMessage) -> None:
    """Updates `sent`, also where a refusal just means that another write is needed."""
    try:
        if desired.inline:
            await _edit_inline(api, desired, sent)
        elif write is Write.SEND:
            await _send(api, desired, sent)
        elif write is Write.EDIT:
            await _edit(api, desired, sent)
        elif write is Write.DELETE:
            await _delete(api, desired, sent)
        else:
            await _pin(api, sent, write is Write.PIN)
    except _NoPhotoError:
        sent.photos_from = desired.made + PHOTOS_AGAIN_AFTER_SECONDS


def _photo(desired: DesiredMessage, sent: SentMessage) -> Photo | None:
    return desired.photo if desired.made >= sent.photos_from else None


def _checksum(desired: DesiredMessage, sent: SentMessage) -> int:
    return checksum(_photo(desired, sent) or desired.text, desired.keyboard)


async def drawn(photo: Photo) -> InputFile:
    try:
        jpeg = await asyncio.get_running_loop().run_in_executor(_PICTURES, draw, photo.picture)
    except Exception as error:  # the game matters more than its picture
        log.warning("A picture could not be drawn, so text is sent: %s", type(error).__name__)
        raise _NoPhotoError from error
    return InputFile(jpeg, "cheater.jpg", attach=True)


async def _send(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    thread, photo = desired.thread, _photo(desired, sent)
    reply = ReplyParameters(thread, allow_sending_without_reply=True) if thread else None
    options: dict[str, Any] = {
        "parse_mode": ParseMode.HTML,
        "reply_markup": inline_keyboard(desired.keyboard),
        "reply_parameters": reply,
        "message_thread_id": desired.topic or None,
        "direct_messages_topic_id": desired.direct_topic or None,
        "disable_notification": desired.silent,
    }
    if photo:
        call = api.send_photo(desired.chat_id, await drawn(photo), photo.caption, **options)
    else:
        call = api.send_message(
            desired.chat_id, desired.text, link_preview_options=NO_PREVIEW, **options
        )
    try:
        sent.message_id = await message_written(call)
    except BadRequest as error:
        if photo:
            raise _NoPhotoError from error
        sent.photos_from = 0  # text is refused too, so it was not for being a photo
        raise
    sent.chat_id, sent.pinned = desired.chat_id, None
    sent.generation, sent.checksum = desired.generation, _checksum(desired, sent)
    sent.picture = checksum(photo.picture) if photo else TEXT
    sent.maybe_pinned, sent.recheck_at = False, 0  # no late write can land on a new message


async def _edit(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    photo, markup = _photo(desired, sent), inline_keyboard(desired.keyboard)
    picture = checksum(photo.picture) if photo else sent.picture
    uploads = photo and (picture != sent.picture or not sent.checksum)
    if photo and uploads:
        media = InputMediaPhoto(await drawn(photo), photo.caption, ParseMode.HTML)
        call = api.edit_message_media(media, *sent.message, reply_markup=markup)
    elif picture != TEXT:
        caption = photo.caption if photo else desired.text
        call = api.edit_message_caption(
            *sent.message, caption=caption, parse_mode=ParseMode.HTML, reply_markup=markup
        )
    else:
        call = api.edit_message_text(
            desired.text,
            *sent.message,
            parse_mode=ParseMode.HTML,
            reply_markup=markup,
            link_preview_options=NO_PREVIEW,
        )
    sent.checksum = 0  # an edit that raises may have been applied all the same
    try:
        await message_written(call)
    except BadRequest as error:
        reason = error.message.lower()
        if "no text in the message" in reason:
            sent.picture = SOME_PICTURE
            return
        if uploads and "not modified" not in reason and "not found" not in reason:
            raise _NoPhotoError from error
        if "not modified" not in reason:
            sent.generation = None  # deleted, most likely; a send will tell
            return
    sent.checksum, sent.picture = _checksum(desired, sent), picture


async def _edit_inline(api: Api, desired: DesiredMessage, sent: SentMessage) -> None:
    sent.checksum = 0
    try:
        await api.edit_message_text(
            desired.text,
            inline_message_id=desired.inline,
            parse_mode=ParseMode.HTML,
            reply_markup=inline_keyboard(desired.keyboard),
            link_preview_options=NO_PREVIEW,
        )
    except BadRequest as error:
        if not re.search("not modified|not found|message_id_invalid", error.message.lower()):
            raise
        sent.is_gone = "not modified" not in error.message.lower()
    sent.generation, sent.checksum = desired.generation, _checksum(desired, sent)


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
