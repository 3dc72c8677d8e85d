"""The one write that brings a message closer to its poster."""

import asyncio
from enum import Enum, auto
from typing import Any

import msgspec
from telegram import InputFile
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tgbot.screens.picture import Trophy, draw
from tgbot.store.messages import Poster, Shown
from tgbot.telegram.api import Api


class Write(Enum):
    SEND = auto()
    EDIT = auto()
    PIN = auto()
    UNPIN = auto()
    DELETE = auto()


def next_write(poster: Poster, shown: Shown) -> Write | None:
    if poster.delete:
        if shown.edition is None:
            return None
        if not shown.undeletable:
            return Write.DELETE
    elif (shown.chat_id, shown.edition) != (poster.chat_id, poster.edition):
        return Write.SEND
    if shown.checksum != poster.checksum:
        return Write.EDIT
    if poster.pin:
        return Write.PIN if shown.pinned is None else None
    return Write.UNPIN if shown.pinned or shown.maybe_pinned else None


async def perform(api: Api, write: Write, poster: Poster, shown: Shown) -> None:
    """Updates `shown`, also where a refusal just means that another write is needed."""
    if write is Write.SEND:
        await _send(api, poster, shown)
    elif write is Write.EDIT:
        await _edit(api, poster, shown)
    elif write is Write.DELETE:
        await _delete(api, poster, shown)
    else:
        await _pin(api, shown, write is Write.PIN)


async def _send(api: Api, poster: Poster, shown: Shown) -> None:
    where: dict[str, Any] = {
        "message_thread_id": poster.topic or None,
        "direct_messages_topic_id": poster.direct_topic or None,
        "disable_notification": poster.silent,
    }
    if poster.thread:
        reply = {"message_id": poster.thread, "allow_sending_without_reply": True}
        where["reply_parameters"] = reply
    if poster.trophy and not shown.no_photos:
        try:
            photo = await asyncio.to_thread(draw, msgspec.convert(poster.trophy, Trophy))
            sent = await api.call(
                "sendPhoto",
                photo=InputFile(photo, "cheater.jpg"),
                caption=poster.text,
                **_markup(poster),
                **where,
            )
        except (BadRequest, OSError, ValueError):  # the result matters more than its picture
            shown.no_photos = True
            return
    else:
        sent = await api.call("sendMessage", **_text(poster), **where)
    shown.chat_id, shown.message_id, shown.pinned = poster.chat_id, sent["message_id"], None
    shown.edition, shown.checksum, shown.maybe_pinned = poster.edition, poster.checksum, False


async def _edit(api: Api, poster: Poster, shown: Shown) -> None:
    shown.checksum = 0  # an edit that raises may have been applied all the same
    try:
        await api.call("editMessageText", message_id=shown.message_id, **_text(poster))
    except BadRequest as error:
        if "not modified" not in error.message.lower():
            shown.edition = None  # deleted, most likely; a send will tell
            return
    shown.checksum = poster.checksum


async def _delete(api: Api, poster: Poster, shown: Shown) -> None:
    try:
        await api.call("deleteMessage", **shown.message)
    except (BadRequest, ChatMigrated, Forbidden) as error:
        if poster.text and "not found" not in error.message.lower():
            shown.undeletable = True  # after 48 hours, or in a group that became a supergroup
            return
    shown.edition = None


async def _pin(api: Api, shown: Shown, pin: bool) -> None:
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


def _text(poster: Poster) -> dict[str, Any]:
    return {"text": poster.text, "link_preview_options": {"is_disabled": True}, **_markup(poster)}


def _markup(poster: Poster) -> dict[str, Any]:
    keyboard = {"inline_keyboard": poster.keyboard} if poster.keyboard else None
    return {"chat_id": poster.chat_id, "parse_mode": "HTML", "reply_markup": keyboard}
