"""The model, written as the Bot API's JSON objects."""

from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.markup import Entity, utf16_length
from tgbot.demo.fake_api.model import Chat, Message, User

_ADMIN_RIGHTS = (
    "can_manage_chat",
    "can_delete_messages",
    "can_manage_video_chats",
    "can_restrict_members",
    "can_promote_members",
    "can_change_info",
    "can_invite_users",
    "can_post_stories",
    "can_edit_stories",
    "can_delete_stories",
    "can_pin_messages",
)
_MEMBER_RIGHTS = (
    "can_send_messages",
    "can_send_audios",
    "can_send_documents",
    "can_send_photos",
    "can_send_videos",
    "can_send_video_notes",
    "can_send_voice_notes",
    "can_send_polls",
    "can_send_other_messages",
    "can_add_web_page_previews",
    "can_react_to_messages",
    "can_edit_tag",
    "can_change_info",
    "can_invite_users",
    "can_pin_messages",
    "can_manage_topics",
)


def present(**fields: object) -> Json:
    """Telegram leaves out what is absent or false."""
    return {name: value for name, value in fields.items() if value}


def user_json(user: User) -> Json:
    return {"id": user.id, "is_bot": user.is_bot, "first_name": user.first_name} | present(
        last_name=user.last_name, username=user.username, language_code=user.language_code
    )


def chat_json(chat: Chat) -> Json:
    name = "first_name" if chat.kind == "private" else "title"
    return {"id": chat.id, "type": chat.kind, name: chat.title} | present(
        is_forum=chat.is_forum, is_direct_messages=chat.is_direct_messages
    )


def member_json(user: User, status: str) -> Json:
    member = {"status": status, "user": user_json(user)}
    match status:
        case "creator":
            return member | {"is_anonymous": False}
        case "administrator":
            rights = dict.fromkeys(_ADMIN_RIGHTS, True)
            return member | rights | {"can_be_edited": False, "is_anonymous": False}
        case "restricted":
            rights = dict.fromkeys(_MEMBER_RIGHTS, False)
            return member | rights | {"is_member": True, "until_date": 0}
        case "kicked":
            return member | {"until_date": 0}
    return member


def bot_member_json(bot: User, chat: Chat) -> Json:
    member = member_json(bot, chat.bot_status)
    if chat.bot_status != "administrator":
        return member
    granted = {
        "can_manage_chat": True,
        "can_pin_messages": chat.bot_can_pin,
        "can_delete_messages": chat.bot_can_delete,
    }
    return member | dict.fromkeys(_ADMIN_RIGHTS, False) | granted


def envelope_json(
    message_id: int, chat: Chat, sender: User, date: float, thread_id: int | None = None
) -> Json:
    """What every message has, service messages included."""
    return {
        "message_id": message_id,
        "from": user_json(sender),
        "chat": chat_json(chat),
        "date": int(date),
    } | present(message_thread_id=thread_id, is_topic_message=bool(thread_id and chat.has_topics))


def message_json(message: Message, *, with_reply: bool = True) -> Json:
    body = envelope_json(message.id, message.chat, message.sender, message.date, message.thread_id)
    entities = [_entity_json(entity, message) for entity in message.content.entities]
    if picture := message.picture:
        size = {"width": picture.width, "height": picture.height, "file_size": len(picture.data)}
        body["photo"] = [{"file_id": picture.file_id, "file_unique_id": picture.file_id} | size]
        body |= present(caption=message.text, caption_entities=entities)
    else:
        body |= present(text=message.text, entities=entities)
    if message.keyboard:
        rows = [[button.to_json() for button in row] for row in message.keyboard]
        body["reply_markup"] = {"inline_keyboard": rows}
    if message.reply_to and with_reply:
        body["reply_to_message"] = message_json(message.reply_to, with_reply=False)
    if message.receiver:
        body["ephemeral_message_id"] = message.ephemeral_id
        body["receiver_user"] = user_json(message.receiver)
    if message.direct_topic:
        writer = user_json(message.chat.members[message.direct_topic])
        body["direct_messages_topic"] = {"topic_id": message.direct_topic, "user": writer}
    if message.is_automatic_forward:
        origin = {"chat": message.sender_chat, "message_id": message.id, "date": body["date"]}
        body |= {"is_automatic_forward": True, "forward_origin": {"type": "channel"} | origin}
    return body | present(sender_chat=message.sender_chat, edit_date=int(message.edit_date or 0))


def _entity_json(entity: Entity, message: Message) -> Json:
    body = {
        "type": entity.kind,
        "offset": utf16_length(message.text[: entity.start]),
        "length": utf16_length(message.text[entity.start : entity.end]),
    }
    if user := message.chat.members.get(entity.user_id or 0):
        return body | {"type": "text_mention", "user": user_json(user)}
    return body | present(
        url=entity.url, unix_time=entity.unix_time, date_time_format=entity.time_format
    )
