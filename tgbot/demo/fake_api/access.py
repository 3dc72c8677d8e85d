"""Where the bot may read and write."""

from tgbot.demo.fake_api.errors import bad_request, forbidden
from tgbot.demo.fake_api.model import Chat
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.world import World


def reachable_chat(world: World, params: Params, *, even_migrated: bool = False) -> Chat:
    if not params.text("chat_id"):
        raise bad_request("chat_id is empty")
    chat = world.chats.get(params.integer("chat_id") or 0)
    if chat is None:
        raise bad_request("chat not found")
    if chat.kind == "private":
        _check_private(world, chat)
    elif chat.deleted:
        raise forbidden("the group chat was deleted")
    elif chat.migrated_to and not even_migrated:
        raise bad_request(
            "group chat was upgraded to a supergroup chat", migrate_to_chat_id=chat.migrated_to.id
        )
    elif chat.bot_status == "kicked":
        raise forbidden(f"bot was kicked from the {chat.kind} chat")
    elif chat.bot_status == "left":
        raise forbidden(f"bot is not a member of the {chat.kind} chat")
    return chat


def _check_private(world: World, chat: Chat) -> None:
    user = world.users[chat.id]
    if not user.known_to_bot:
        raise bad_request("chat not found")
    if user.deactivated:
        raise forbidden("user is deactivated")
    if chat.bot_status == "kicked":
        raise forbidden("bot was blocked by the user")
    if chat.bot_status == "left":
        raise forbidden("bot can't initiate conversation with a user")


def check_rights(chat: Chat, *, photo: bool) -> None:
    if chat.bot_status == "restricted" or (photo and not chat.photos_allowed):
        what = "photos" if photo else "text messages"
        raise bad_request(f"not enough rights to send {what} to the chat")


def check_can_send(chat: Chat, thread_id: int | None, *, photo: bool) -> None:
    check_rights(chat, photo=photo)
    if thread_id is not None and thread_id not in chat.topics:
        raise bad_request("message thread not found")
    if thread_id in chat.closed_topics:
        raise bad_request("TOPIC_CLOSED")


def direct_topic(chat: Chat, params: Params) -> int | None:
    if not chat.is_direct_messages:
        return None
    topic = params.integer("direct_messages_topic_id")
    if not topic:
        raise bad_request("channel direct messages topic must be specified")
    if topic not in chat.members:
        raise bad_request("topic not found")
    return topic


def can_delete_any(chat: Chat) -> bool:
    """Without this a bot deletes only what it wrote, which leaves out the notices of its pins."""
    return chat.kind == "private" or (chat.bot_status == "administrator" and chat.bot_can_delete)


def check_can_pin(chat: Chat) -> None:
    if chat.kind != "private" and not (chat.bot_status == "administrator" and chat.bot_can_pin):
        raise bad_request("not enough rights to manage pinned messages in the chat")
