"""Messages in a group that one person sees, as each generation of the server treats them."""

import time
from collections.abc import Callable

from tgbot.demo.fake_api import writes
from tgbot.demo.fake_api.access import check_can_send, reachable_chat
from tgbot.demo.fake_api.errors import bad_request
from tgbot.demo.fake_api.keyboards import parse_keyboard
from tgbot.demo.fake_api.model import Message
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.world import World

KEPT = 50  # in a chat


def write_for(
    world: World, method: str, params: Params
) -> Callable[[World, Params], Message] | None:
    """None if this server does not take the call for one about an ephemeral message."""
    if world.ephemeral_support == "none":
        return None
    if method == "sendMessage":
        return _send if _options(world, params).text("callback_query_id") else None
    return {"editEphemeralMessageText": _edit, "deleteEphemeralMessage": _delete}.get(method)


def _options(world: World, params: Params) -> Params:
    """10.2 reads them beside the text, and ignores the object that it does not know."""
    if world.ephemeral_support == "10.2":
        return params if params.text("receiver_user_id") else Params({})
    return Params(params.structure("ephemeral_message_parameters") or {})


def _send(world: World, params: Params) -> Message:
    options = _options(world, params)
    tap = world.recent_taps.get(options.text("callback_query_id"))
    if tap is None or time.monotonic() - tap.at > world.answer_within:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    tapped = tap.message
    if tapped.chat.kind == "private":
        raise bad_request("ephemeral messages can be sent only in groups")
    if tapped.receiver and options.flag("replace_callback_query_message"):
        raise bad_request("an ephemeral message can't be replaced")
    chat = reachable_chat(world, Params({"chat_id": tapped.chat.id}))
    check_can_send(chat, tapped.thread_id if chat.has_topics else None, photo=False)
    message = Message(
        0,
        chat,
        world.bot,
        world.clock(),
        params.text("text"),
        writes.parse_text(params),
        from_bot=True,
        keyboard=parse_keyboard(params.structure("reply_markup")),
        thread_id=tapped.thread_id,
        receiver=tap.user,
        ephemeral_id=next(world.ephemeral_ids),
        follows=chat.last_message_id,
    )
    writes.charge(world, chat)  # it is not known whether Telegram does, so assume the worst
    if not world.drops_ephemeral:
        chat.ephemeral[message.ephemeral_id] = message
    if len(chat.ephemeral) > KEPT:
        del chat.ephemeral[next(iter(chat.ephemeral))]
    return message


def _edit(world: World, params: Params) -> Message:
    message = _find(world, params)
    text = params.text("text"), writes.parse_text(params)
    return writes.edit(world, params, message, *text, unchanged="MESSAGE_NOT_MODIFIED")


def _delete(world: World, params: Params) -> Message:
    message = _find(world, params)
    del message.chat.ephemeral[message.ephemeral_id]
    return message


def _find(world: World, params: Params) -> Message:
    message = reachable_chat(world, params).ephemeral.get(
        params.integer("ephemeral_message_id") or 0
    )
    if message and message.receiver and message.receiver.id == params.integer("receiver_user_id"):
        return message
    raise bad_request("MESSAGE_ID_INVALID")  # the server passes on the raw error
