"""The one write that brings a message closer to its poster."""

import asyncio
from enum import Enum, auto
from typing import Any

import msgspec
from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.screens.picture import Trophy, draw
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.telegram.api import Api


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
    where: dict[str, Any] = {
        "message_thread_id": desired.topic or None,
        "direct_messages_topic_id": desired.direct_topic or None,
        "disable_notification": desired.silent,
    }
    if desired.thread:
        reply = {"message_id": desired.thread, "allow_sending_without_reply": True}
        where["reply_parameters"] = reply
    if desired.trophy and not shown.no_photos:
        try:
            photo = await asyncio.to_thread(draw, msgspec.convert(desired.trophy, Trophy))
            sent = await api.call(
                "sendPhoto",
                photo=InputFile(photo, "cheater.jpg"),
                caption=desired.text,
                **_markup(desired),
                **where,
            )
        except (BadRequest, OSError, ValueError):  # the result matters more than its picture
            shown.no_photos = True
            return
    else:
        sent = await api.call("sendMessage", **_text(desired), **where)
    shown.chat_id, shown.message_id, shown.pinned = desired.chat_id, sent["message_id"], None
    shown.generation, shown.checksum, shown.maybe_pinned = (
        desired.generation,
        desired.checksum,
        False,
    )


async def _edit(api: Api, desired: DesiredMessage, shown: SentMessage) -> None:
    shown.checksum = 0  # an edit that raises may have been applied all the same
    try:
        await api.call("editMessageText", message_id=shown.message_id, **_text(desired))
    except BadRequest as error:
        if "not modified" not in error.message.lower():
            shown.generation = None  # deleted, most likely; a send will tell
            return
    shown.checksum = desired.checksum


async def _delete(api: Api, desired: DesiredMessage, shown: SentMessage) -> None:
    try:
        await api.call("deleteMessage", **shown.message)
    except (BadRequest, ChatMigrated, Forbidden) as error:
        if desired.text and "not found" not in error.message.lower():
            shown.undeletable = True  # after 48 hours, or in a group that became a supergroup
            return
    shown.generation = None


async def _pin(api: Api, shown: SentMessage, pin: bool) -> None:
    shown.pinned, shown.maybe_pinned = None, True  # until Telegram has answered
    try:
        if pin:
            await api.call("pinChatMessage", disable_notification=True, **shown.message)
        else:
            await api.call("unpinChatMessage", **shown.message)
        shown.pinned = pin
    except BadRequest:
        shown.pinned = False
    shown.maybe_pinned = False


def _text(desired: DesiredMessage) -> dict[str, Any]:
    return {"text": desired.text, "link_preview_options": {"is_disabled": True}, **_markup(desired)}


def _markup(desired: DesiredMessage) -> dict[str, Any]:
    keyboard = {"inline_keyboard": desired.keyboard} if desired.keyboard else None
    return {"chat_id": desired.chat_id, "parse_mode": "HTML", "reply_markup": keyboard}
