"""The table of Bot API methods, and those that write to no chat."""

import re
import time
from collections.abc import Callable

from tgbot.demo.fake_api import ephemeral, inline, writes
from tgbot.demo.fake_api.access import reachable_chat
from tgbot.demo.fake_api.errors import ApiError, Json, bad_request
from tgbot.demo.fake_api.keyboards import bot_link_query
from tgbot.demo.fake_api.markup import utf16_length
from tgbot.demo.fake_api.model import Answer, Chat, Message, User
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.wire import bot_member_json, member_json, message_json, user_json
from tgbot.demo.fake_api.world import World

MAX_ANSWER = 200


async def perform(world: World, method: str, params: Params) -> object:
    if method == "getUpdates":
        return await get_updates(world, params)
    if method in _OTHERS:
        return _OTHERS[method](world, params)
    if write := ephemeral.write_for(world, method, params):
        message = write(world, params)
        world.changed(message.chat)
        return message_json(message) if method == "sendMessage" else True
    if method not in _WRITES:
        raise ApiError(404, "Not Found")
    is_inline = method.startswith("edit") and params.text("inline_message_id")
    message = inline.edit(world, method, params) if is_inline else _WRITES[method](world, params)
    world.changed(message.chat)
    for hook in world.on_write:
        hook(method, message)
    return message_json(message) if method.startswith(("send", "edit")) and not is_inline else True


async def get_updates(world: World, params: Params) -> list[Json]:
    if world.webhook_url:
        raise ApiError(
            409,
            "Conflict: can't use getUpdates method while webhook is active; "
            "use deleteWebhook to delete the webhook first",
        )
    if (allowed := params.structure("allowed_updates")) is not None:
        world.updates.allowed = allowed
    offset = params.integer("offset") or 0
    world.updates.confirm(offset)
    world.changes.announce()
    limit = min(max(params.integer("limit") or 100, 1), 100)
    timeout = params.integer("timeout") or 0
    # The server slows down a bot that keeps asking for the same updates.
    (last_offset, last_at), world.last_poll = world.last_poll, (offset, world.clock())
    if offset == last_offset and world.clock() < last_at + 3:
        timeout = max(timeout, 3)
    if offset == last_offset and world.clock() < last_at + 0.5:
        limit = 1
    return await world.updates.poll(limit, timeout)


def get_me(world: World, params: Params) -> Json:
    return user_json(world.bot) | {
        "can_join_groups": True,
        "can_read_all_group_messages": not world.privacy_mode,
        "supports_inline_queries": world.inline_mode,
        "active_usernames": [world.bot.username, *world.other_usernames],
    }


def delete_webhook(world: World, params: Params) -> bool:
    world.webhook_url = ""
    if params.flag("drop_pending_updates"):
        world.updates.clear()
    return True


def get_webhook_info(world: World, params: Params) -> Json:
    return {
        "url": world.webhook_url,
        "has_custom_certificate": False,
        "pending_update_count": world.updates.pending,
    }


def answer_callback_query(world: World, params: Params) -> bool:
    tap, now = world.open_taps.get(params.text("callback_query_id")), time.monotonic()
    if tap is None or now - tap.at > world.answer_within:
        raise bad_request("query is too old and response timeout expired or query ID is invalid")
    text, url = params.text("text"), params.text("url")
    if utf16_length(text) > MAX_ANSWER:
        raise bad_request("MESSAGE_TOO_LONG")
    if url and "start" not in (bot_link_query(url, str(world.bot.username)) or {}):
        raise bad_request("URL_INVALID")
    del world.open_taps[tap.id]
    opened = url if url and not text else None
    tap.answer = Answer(text, params.flag("show_alert"), opened, now, now - tap.at)
    tap.changes.announce()
    return True


def get_chat_administrators(world: World, params: Params) -> list[Json]:
    chat = reachable_chat(world, params)
    if chat.kind == "private":
        raise bad_request("there are no administrators in the private chat")
    admins = [_member(chat, admin) for admin in chat.admins if admin not in chat.anonymous_admins]
    if chat.bot_status == "administrator":
        admins.append(bot_member_json(world.bot, chat))
    return admins


def get_chat_member(world: World, params: Params) -> Json:
    chat = reachable_chat(world, params)
    user_id = params.integer("user_id")
    if user_id == world.bot.id:
        return bot_member_json(world.bot, chat)
    if user_id not in world.users:
        raise bad_request("user not found")
    return _member(chat, world.users[user_id])


def _member(chat: Chat, user: User) -> Json:
    # Reports differ on what is said of an anonymous admin, so assume the least helpful.
    if user in chat.anonymous_admins:
        return member_json(user, "left")
    if user in chat.admins:
        return member_json(user, "creator" if user is chat.admins[0] else "administrator")
    return member_json(user, "member" if user.id in chat.members else "left")


def set_my_commands(world: World, params: Params) -> bool:
    commands = {
        entry.get("command", ""): entry.get("description", "")
        for entry in params.structure("commands") or []
    }
    if len(commands) > 100:
        raise bad_request("BOT_COMMANDS_TOO_MUCH")
    if not all(re.fullmatch(r"[a-z0-9_]{1,32}", command) for command in commands):
        raise bad_request("BOT_COMMAND_INVALID")
    if not all(1 <= len(description) <= 256 for description in commands.values()):
        raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
    world.commands[_scope(params), _language(params)] = commands
    return True


def get_my_commands(world: World, params: Params) -> list[Json]:
    commands = world.commands.get((_scope(params), _language(params)), {})
    return [{"command": name, "description": text} for name, text in commands.items()]


def _scope(params: Params) -> str:
    scope = params.structure("scope") or {"type": "default"}
    return ":".join(str(scope[part]) for part in ("type", "chat_id", "user_id") if part in scope)


def get_my_description(world: World, params: Params) -> Json:
    return {"description": world.descriptions.get(_language(params), "")}


def get_my_short_description(world: World, params: Params) -> Json:
    return {"short_description": world.short_descriptions.get(_language(params), "")}


def set_my_description(world: World, params: Params) -> bool:
    if len(description := params.text("description")) > 512:
        raise bad_request("BOT_DESC_INVALID")
    world.descriptions[_language(params)] = description
    return True


def set_my_short_description(world: World, params: Params) -> bool:
    if len(description := params.text("short_description")) > 120:
        raise bad_request("BOT_SHARETEXT_INVALID")
    world.short_descriptions[_language(params)] = description
    return True


def _language(params: Params) -> str:
    if not re.fullmatch(r"([a-z]{2})?", code := params.text("language_code")):
        raise bad_request("invalid language code specified")
    return code


_WRITES: dict[str, Callable[[World, Params], Message]] = {
    "sendMessage": writes.send_message,
    "sendPhoto": writes.send_photo,
    "editMessageText": writes.edit_message_text,
    "editMessageCaption": writes.edit_message_caption,
    "editMessageMedia": writes.edit_message_media,
    "editMessageReplyMarkup": writes.edit_message_reply_markup,
    "deleteMessage": writes.delete_message,
    "pinChatMessage": writes.pin_chat_message,
    "unpinChatMessage": writes.unpin_chat_message,
}
_OTHERS: dict[str, Callable[[World, Params], object]] = {
    "getMe": get_me,
    "deleteWebhook": delete_webhook,
    "getWebhookInfo": get_webhook_info,
    "answerCallbackQuery": answer_callback_query,
    "answerInlineQuery": inline.answer_inline_query,
    "getChatAdministrators": get_chat_administrators,
    "getChatMember": get_chat_member,
    "getMyCommands": get_my_commands,
    "getMyDescription": get_my_description,
    "getMyShortDescription": get_my_short_description,
    "setMyCommands": set_my_commands,
    "setMyDescription": set_my_description,
    "setMyShortDescription": set_my_short_description,
}
