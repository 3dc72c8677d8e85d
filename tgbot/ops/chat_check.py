"""`cheater-bot doctor --chat ID`: try a sample of each kind of message on Telegram itself."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from telegram import InputMediaPhoto, Message
from telegram.constants import ParseMode
from telegram.error import ChatMigrated, Forbidden, RetryAfter, TelegramError

from tgbot.ops.findings import Finding
from tgbot.ops.samples import Sample, samples
from tgbot.screens import Screen
from tgbot.settings import Settings
from tgbot.telegram.api import Api, seconds_to_wait
from tgbot.telegram.markup import NO_PREVIEW, inline_keyboard
from tgbot.telegram.writes import drawn

T = TypeVar("T")

_ATTEMPTS = 3  # of a write that meets a 429
_SHUT_OUT = ("chat not found", "not enough rights to send text", "chat_write_forbidden")


class _ShutOutError(Exception):
    """No sample would get through. The text has the remedy."""


async def check_chat(
    api: Api, settings: Settings, username: str, chat_id: int
) -> AsyncIterator[Finding]:
    found = samples(username, time.time())
    chat = _Chat(api, settings, chat_id)
    minutes = max(1, round(2 * len(found) * chat.gap / 60))
    yield Finding("ok", "Samples", f"{len(found)} to try in chat {chat_id}, in about {minutes} min")
    try:
        for sample in found:
            yield await chat.check(sample)
    except _ShutOutError as error:
        yield Finding("FAIL", "Chat", str(error))
    if chat.pauses:
        yield Finding(
            "warn",
            "Rate limit",
            f"pauses that Telegram asked for: {chat.pauses}. Unless the bot was busy in this chat, "
            "lower GROUP_WRITES_PER_MINUTE or PRIVATE_WRITES_PER_MINUTE.",
        )


class _Chat:
    """Paces itself, since the rate limits that the bot's processes share are stored in Redis."""

    def __init__(self, api: Api, settings: Settings, chat_id: int) -> None:
        self._api, self._id = api, chat_id
        group, private = settings.group_writes_per_minute, settings.private_writes_per_minute
        self.gap = max(
            60 / (private if chat_id > 0 else group), 1 / settings.total_writes_per_second
        )
        self._free_at = 0.0
        self.pauses = 0

    async def check(self, sample: Sample) -> Finding:
        try:
            message = await self._send(sample.screen)
        except TelegramError as error:
            self._stop_if_shut_out(error)
            return Finding("FAIL", sample.name, f"cannot be sent: {error}")
        problems = []
        try:
            await self._edit(message, sample.screen)
        except TelegramError as error:
            problems.append(f"cannot be edited: {error}")
        finally:  # also on Ctrl-C
            try:
                await self._retrying(partial(self._api.delete_message, self._id, message.id))
            except TelegramError as error:
                problems.append(f"cannot be deleted: {error}")
        if problems:
            return Finding("FAIL", sample.name, "; ".join(problems))
        return Finding("ok", sample.name, "sent, edited and deleted")

    async def _send(self, screen: Screen) -> Message:
        send: Callable[..., Awaitable[Message]]
        if photo := screen.photo:
            send = partial(self._api.send_photo, self._id, await drawn(photo), photo.caption)
        else:
            send = partial(
                self._api.send_message, self._id, screen.text, link_preview_options=NO_PREVIEW
            )
        return await self._paced(partial(send, disable_notification=True, **_options(screen)))

    async def _edit(self, message: Message, screen: Screen) -> None:
        """Each changes a tick, since an edit that changes nothing is refused."""
        api, options = self._api, _options(screen)
        options |= {"chat_id": self._id, "message_id": message.id}
        if not (photo := screen.photo):
            options["link_preview_options"] = NO_PREVIEW
            await self._paced(partial(api.edit_message_text, f"{screen.text}\n✓", **options))
            return
        await self._paced(partial(api.edit_message_caption, caption="✓", **options))
        media = InputMediaPhoto(await drawn(photo), photo.caption, options.pop("parse_mode"))
        await self._paced(partial(api.edit_message_media, media, **options))

    async def _paced(self, write: Callable[[], Awaitable[T]]) -> T:
        await asyncio.sleep(self._free_at - time.monotonic())
        try:
            return await self._retrying(write)
        finally:
            self._free_at = time.monotonic() + self.gap

    async def _retrying(self, write: Callable[[], Awaitable[T]]) -> T:
        for _ in range(_ATTEMPTS - 1):
            try:
                return await write()
            except RetryAfter as error:
                self.pauses += 1
                await asyncio.sleep(seconds_to_wait(error))
        return await write()

    def _stop_if_shut_out(self, error: TelegramError) -> None:
        if isinstance(error, ChatMigrated):
            raise _ShutOutError(f"it has become a supergroup. Use --chat {error.new_chat_id}.")
        if isinstance(error, Forbidden) or any(s in error.message.lower() for s in _SHUT_OUT):
            remedy = (
                "Open the bot in Telegram and tap Start, and check that this is your own id."
                if self._id > 0
                else "Add the bot to that group, let it write there, and check the id."
            )
            raise _ShutOutError(f"cannot write to {self._id} ({error}). {remedy}")


def _options(screen: Screen) -> dict[str, Any]:
    return {"parse_mode": ParseMode.HTML, "reply_markup": inline_keyboard(screen.keyboard)}
