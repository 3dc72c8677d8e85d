"""From one of Telegram's updates to an input, and the chat or the room that it is for."""

from typing import NamedTuple

import msgspec

from tgbot.domain import inputs
from tgbot.domain.addresses import Address, first_chat_id, inline_address, inline_chat_id, is_person
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.commands import is_offered
from tgbot.domain.parsing.command_line import LONGEST_ARGUMENT, read_typed
from tgbot.domain.parsing.names import tidy
from tgbot.languages import guess_language
from tgbot.telegram import wire

TITLE_WIDTH = 24


class IncomingUpdate(NamedTuple):
    id: str  # more than the update's, since those may start again from a lower number
    item: inputs.Input
    chat_id: int  # 0 for a tap that comes from no chat of ours, and only needs an answer
    room: Address = ""  # named by a button; otherwise the chat decides


class Query(NamedTuple):
    """Inline. It is answered at once, and reaches no mailbox."""

    id: str
    sender: inputs.Sender
    text: str


def read_update(raw: object, *usernames: str) -> IncomingUpdate | Query | None:
    """None for an update that is not for us. Raises ValidationError for a malformed one."""
    update = msgspec.convert(raw, wire.Update)
    number = update.update_id
    if typed := update.inline_query:
        return Query(typed.id, _sender(typed.sender), typed.query[:LONGEST_ARGUMENT])
    if (query := update.callback_query) and query.inline_message_id:
        return _inline_tap(f"{number}.{query.id}", query)
    if query:
        tap = _tap(query, _tapped(query) or wire.Message(0))
        return IncomingUpdate(f"{number}.{query.id}", tap, tap.chat_id, _room_named(tap))
    if (message := update.message or _fresh(update.edited_message)) and _is_served(message.chat):
        chat_id = message.migrate_from_chat_id or message.chat.id
        bot = {name.lower() for name in usernames}
        item = _service(message, bot) or _command(message, bot, is_edit=not update.message)
        key = f"{number}.{chat_id}.{message.message_id}"
        return IncomingUpdate(key, item, chat_id) if item else None
    if (change := update.my_chat_member or update.chat_member) and _is_served(change.chat):
        if change.chat.is_direct_messages:
            return None
        item = _own_status(change) if update.my_chat_member else _member_status(change)
        chat_id = change.chat.id
        return IncomingUpdate(f"{number}.{chat_id}.{change.date}", item, chat_id) if item else None
    return None


def _fresh(edited: wire.Message | None) -> wire.Message | None:
    is_fresh = edited and edited.text and 0 < edited.edit_date <= edited.date + inputs.EDIT_SECONDS
    return edited if is_fresh else None


def _is_served(chat: wire.Chat) -> bool:
    return chat.id > 0 if chat.type == "private" else chat.id < 0 and chat.type != "channel"


def _sender(user: wire.User) -> inputs.Sender:
    name = tidy(user.first_name) or tidy(user.last_name) or tidy(user.username)
    return inputs.Sender(
        user.id, name, guess_language(user.language_code) if user.language_code else ""
    )


def _title(chat: wire.Chat) -> str:
    return tidy(chat.title, width=TITLE_WIDTH)


def _tapped(query: wire.CallbackQuery) -> wire.Message | None:
    message = query.message
    if message and not message.message_id:
        # An ephemeral one. Only its tapper sees it, so no reply to the tap may go to the group.
        return wire.Message(0, wire.Chat(query.sender.id, "private"), message.ephemeral_message_id)
    return message if message and _is_served(message.chat) else None


def _tap(query: wire.CallbackQuery, message: wire.Message) -> inputs.Tap:
    is_sane = query.data.isascii() and len(query.data) <= 64
    return inputs.Tap(
        _sender(query.sender),
        message.chat.id,
        message.topic,
        _title(message.chat),
        thread=message.thread,
        ephemeral_id=message.ephemeral_message_id,
        query=query.id,
        message_id=message.message_id,
        callback=Callback.decode(query.data) if is_sane else None,
    )


def _inline_tap(key: str, query: wire.CallbackQuery) -> IncomingUpdate:
    """The message decides the room, so a forged button reaches no other game."""
    tap, room = _tap(query, wire.Message(0)), inline_address(query.inline_message_id)
    if tap.callback and (tap.callback.room == room or tap.kind is CallbackKind.POSTED):
        tap.chat_id, tap.inline = inline_chat_id(query.chat_instance), query.inline_message_id
    return IncomingUpdate(key, tap, tap.chat_id, room)


def _room_named(tap: inputs.Tap) -> Address:
    """A forged button must not reach what belongs to another person."""
    room = tap.callback.room if tap.callback else ""
    if room and (is_person(room) or 0 < first_chat_id(room) != tap.sender.id):
        tap.callback = None
        return ""
    return room


def _service(message: wire.Message, bot: set[str]) -> inputs.Input | None:
    if message.chat.is_direct_messages:
        return None
    sender = message.sender or wire.User(0)
    if any(member.username.lower() in bot for member in message.new_chat_members):
        return inputs.BotAdded(_title(message.chat), guess_language(sender.language_code))
    if message.pinned_message and sender.username.lower() in bot:
        return inputs.PinNotice(message.message_id)
    if message.migrate_to_chat_id:
        return inputs.Migrated(message.migrate_to_chat_id)
    if message.migrate_from_chat_id:
        return inputs.Migrated(message.chat.id)
    if message.left_chat_member:
        return inputs.MemberLeft(message.left_chat_member.id)
    if message.new_chat_title is not None:
        return inputs.Retitled(tidy(message.new_chat_title, width=TITLE_WIDTH))
    if message.forum_topic_closed is not None:
        return inputs.WritingChanged(allowed=False, topic=message.topic)
    if message.forum_topic_reopened is not None:
        return inputs.WritingChanged(allowed=True, topic=message.topic)
    return None


def _command(message: wire.Message, bot: set[str], is_edit: bool) -> inputs.Command | None:
    user, chat, speaks_as = message.sender, message.chat, message.sender_chat
    if not (user and message.text) or message.forward_origin or (user.is_bot and not speaks_as):
        return None
    typed = read_typed(message.text)
    if typed.addressee and typed.addressee not in bot:
        return None
    if chat.id < 0:
        if not typed.addressee and (typed.is_foreign or not is_offered(typed.name)):
            return None  # talk, or a command for another bot
        if typed.name == "start" and typed.text:
            return None  # sent by an "add to group" link, and the welcome is on its way
    return inputs.Command(
        _sender(user),
        chat.id,
        message.topic,
        _title(chat),
        is_admin=speaks_as.id == chat.id if speaks_as else None,  # only admins speak as the group
        thread=message.thread,
        direct_topic=direct.topic_id if (direct := message.direct_messages_topic) else 0,
        sent_at=message.edit_date if is_edit else message.date,
        message_id=message.message_id,
        is_edit=is_edit,
        name=typed.name,
        text=typed.text,
        is_anonymous=speaks_as is not None,
    )


def _own_status(change: wire.MemberChange) -> inputs.Input:
    now = change.new_chat_member
    can_write = now.is_in and now.can_send_messages
    if change.chat.id > 0:
        return inputs.WritingChanged(can_write)
    is_admin = now.status == "administrator"
    rights = inputs.Rights(is_admin and now.can_pin_messages, is_admin and now.can_delete_messages)
    if can_write and not change.old_chat_member.is_in:
        language = guess_language(change.sender.language_code)
        return inputs.BotAdded(
            _title(change.chat), language, rights, change.chat.type == "supergroup"
        )
    return inputs.WritingChanged(can_write, rights=rights)


def _member_status(change: wire.MemberChange) -> inputs.Input | None:
    """Large groups have no message for leaving, but tell a bot that is an admin."""
    member = change.new_chat_member
    return None if member.is_in else inputs.MemberLeft(member.user.id)
