"""Messages in a group that one person sees. They are newer than the library, so the calls are raw.

These hold a player's cards. An older server ignores parameters that it does not know, and would
post such a message to everyone in any chat that the call named. So `send` names no chat: the tap
alone says where it goes, and an older server refuses it.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from telegram.constants import ParseMode
from telegram.error import BadRequest

from tgbot.screens import Screen
from tgbot.telegram.api import Api
from tgbot.telegram.markup import NO_PREVIEW, inline_keyboard


class EphemeralId(NamedTuple):
    """As the Bot API names its parts."""

    chat_id: int
    receiver_user_id: int
    ephemeral_message_id: int


async def send(api: Api, query: str, screen: Screen) -> None:
    where = {"ephemeral_message_parameters": {"callback_query_id": query}}
    await api.do_api_request("sendMessage", where | _content(screen))


async def edit(api: Api, message: EphemeralId, screen: Screen) -> bool:
    """False if it is gone. Telegram passes on raw errors here, such as MESSAGE_ID_INVALID."""
    try:
        await api.do_api_request("editEphemeralMessageText", message._asdict() | _content(screen))
    except BadRequest as error:
        return "not modified" in error.message.lower().replace("_", " ")
    return True


async def delete(api: Api, message: EphemeralId) -> None:
    with suppress(BadRequest):  # it is gone already
        await api.do_api_request("deleteEphemeralMessage", message._asdict())


def _content(screen: Screen) -> dict[str, Any]:
    return {
        "text": screen.text,
        "parse_mode": ParseMode.HTML,
        "reply_markup": inline_keyboard(screen.keyboard),
        "link_preview_options": NO_PREVIEW,
    }
