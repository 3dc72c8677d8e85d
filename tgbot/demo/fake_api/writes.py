"""The Bot API methods that change a chat. Each returns the message that it touched."""

import hashlib
import io

from PIL import Image

from tgbot.demo.fake_api import access
from tgbot.demo.fake_api.errors import bad_request
from tgbot.demo.fake_api.keyboards import parse_keyboard
from tgbot.demo.fake_api.markup import Formatted, parse_html, parse_plain, utf16_length
from tgbot.demo.fake_api.model import Chat, Message, Photo
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.wire import envelope_json, message_json
from tgbot.demo.fake_api.world import World

MAX_TEXT = 4096
MAX_CAPTION = 1024
DELETABLE_FOR = 48 * 3600
PHOTOS_KEPT = 256
NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the "
    "same as a current content and reply markup of the message"
)


def send_message(world: World, params: Params) -> Message:
    return _send(world, params, params.text("text"), parse_text(params), None)


def send_photo(world: World, params: Params) -> Message:
    caption, photo = _parse_caption(params), _photo(world, params, params.values.get("photo"))
    return _send(world, params, params.text("caption"), caption, photo)


def edit_message_caption(world: World, params: Params) -> Message:
    message = _editable(world, params)
    if not message.picture:
        raise bad_request("there is no caption in the message to edit")
    return edit(world, params, message, params.text("caption"), _parse_caption(params))


def edit_message_media(world: World, params: Params) -> Message:
    """A text becomes a photo too. The caption is the new media's, and is lost if that has none."""
    message, media = _editable(world, params), Params(params.structure("media") or {})
    if media.text("type") != "photo":
        raise bad_request("can't parse InputMedia: type is unsupported")
    caption, photo = _parse_caption(media), _photo(world, params, media.values.get("media"))
    access.check_rights(message.chat, photo=True)
    return edit(world, params, message, media.text("caption"), caption, picture=photo)


def edit_message_text(world: World, params: Params) -> Message:
    message = _editable(world, params)
    if message.picture:
        raise bad_request("there is no text in the message to edit")
    return edit(world, params, message, params.text("text"), parse_text(params))


def edit_message_reply_markup(world: World, params: Params) -> Message:
    message = _editable(world, params)
    return edit(world, params, message, message.html, message.content)


def delete_message(world: World, params: Params) -> Message:
    chat = access.reachable_chat(world, params, even_migrated=True)
    message = _pin_notice(world, chat, params) or _find(chat, params, "delete")
    allowed = (message.from_bot or access.can_delete_any(chat)) and not chat.migrated_to
    if not allowed or world.clock() - message.date > DELETABLE_FOR:
        raise bad_request("message can't be deleted")
    chat.by_id.pop(message.id, None)
    chat.pin_notices.pop(message.id, None)
    return message


def pin_chat_message(world: World, params: Params) -> Message:
    chat = access.reachable_chat(world, params)
    access.check_can_pin(chat)
    message = _find(chat, params, "pin")
    charge(world, chat)
    message.pinned, message.pinned_silently = True, params.flag("disable_notification")
    # A bot is told of its own pins.
    notice = envelope_json(
        chat.next_message_id(), chat, world.bot, world.clock(), message.thread_id
    )
    chat.pin_notices[notice["message_id"]] = world.clock()
    if len(chat.pin_notices) > world.keep_messages:
        del chat.pin_notices[next(iter(chat.pin_notices))]
    world.emit("message", notice | {"pinned_message": message_json(message, with_reply=False)})
    return message


def unpin_chat_message(world: World, params: Params) -> Message:
    chat = access.reachable_chat(world, params)
    access.check_can_pin(chat)
    newest = None if params.integer("message_id") else chat.pinned
    message = newest or _find(chat, params, "unpin")
    charge(world, chat)
    message.pinned = False
    return message


def _send(
    world: World, params: Params, html: str, content: Formatted, picture: Photo | None
) -> Message:
    chat = access.reachable_chat(world, params)
    reply_to = _reply_target(chat, params)
    thread_id = params.integer("message_thread_id") or None
    if chat.has_topics:
        thread_id = chat.thread_of(reply_to, thread_id)
    access.check_can_send(chat, thread_id, photo=picture is not None)
    topic = access.direct_topic(chat, params)
    keyboard = parse_keyboard(params.structure("reply_markup"))
    charge(world, chat)
    message = Message(
        chat.next_message_id(),
        chat,
        world.bot,
        world.clock(),
        html,
        content,
        from_bot=True,
        keyboard=keyboard,
        thread_id=chat.thread_of(reply_to, thread_id),
        direct_topic=topic,
        reply_to=reply_to,
        picture=picture,
        silent=params.flag("disable_notification"),
    )
    world.post(message)
    return message


def edit(
    world: World,
    params: Params,
    message: Message,
    html: str,
    content: Formatted,
    unchanged: str = NOT_MODIFIED,
    picture: Photo | None = None,
) -> Message:
    keyboard = parse_keyboard(params.structure("reply_markup"))
    charge(world, message.chat)  # an edit that changes nothing is assumed to count too
    picture = picture or message.picture
    if (content, keyboard, picture) == (message.content, message.keyboard, message.picture):
        raise bad_request(unchanged)
    message.html, message.content, message.keyboard = html, content, keyboard
    message.picture, message.edit_date = picture, world.clock()
    message.edits += 1
    return message


def _editable(world: World, params: Params) -> Message:
    chat = access.reachable_chat(world, params, even_migrated=True)
    message = _find(chat, params, "edit")
    if not message.from_bot:
        raise bad_request("message can't be edited")
    if chat.bot_status == "restricted":
        raise bad_request("CHAT_WRITE_FORBIDDEN")
    return message


def _find(chat: Chat, params: Params, verb: str) -> Message:
    if message := chat.by_id.get(params.integer("message_id") or 0):
        return message
    raise bad_request(f"message to {verb} not found")


def _pin_notice(world: World, chat: Chat, params: Params) -> Message | None:
    message_id = params.integer("message_id") or 0
    if message_id not in chat.pin_notices:
        return None
    return Message(message_id, chat, world.bot, chat.pin_notices[message_id], "", parse_plain(""))


def _reply_target(chat: Chat, params: Params) -> Message | None:
    reply = Params(params.structure("reply_parameters") or {})
    message_id = reply.integer("message_id") or params.integer("reply_to_message_id")
    if not message_id:
        return None
    optional = any(source.flag("allow_sending_without_reply") for source in (reply, params))
    if message_id not in chat.by_id and not optional:
        raise bad_request("message to be replied not found")
    return chat.by_id.get(message_id)


def charge(world: World, chat: Chat) -> None:
    world.charge(chat)


def parse_text(params: Params) -> Formatted:
    content = _parse(params, "text")
    if not content.text:
        raise bad_request("message text is empty")
    if utf16_length(content.text) > MAX_TEXT:
        raise bad_request("message is too long")
    return content


def _parse(params: Params, name: str) -> Formatted:
    match params.text("parse_mode").lower():
        case "":
            return parse_plain(params.text(name))
        case "html":
            return parse_html(params.text(name))
    raise bad_request("unsupported parse_mode")


def _parse_caption(params: Params) -> Formatted:
    caption = _parse(params, "caption")
    if utf16_length(caption.text) > MAX_CAPTION:
        raise bad_request("message caption is too long")
    return caption


def _photo(world: World, params: Params, source: object) -> Photo:
    if isinstance(source, str) and source.startswith("attach://"):
        source = params.values.get(source.removeprefix("attach://"))
    if not source:
        raise bad_request("there is no photo in the request")
    if not isinstance(source, bytes | bytearray):
        if known := world.photos.get(str(source)):
            return known
        raise bad_request("wrong file identifier/HTTP URL specified")
    try:
        image = Image.open(io.BytesIO(source), formats=("PNG", "JPEG", "WEBP", "GIF"))
    except OSError:
        raise bad_request("IMAGE_PROCESS_FAILED") from None
    if sum(image.size) > 10_000 or max(image.size) > 20 * min(image.size):
        raise bad_request("PHOTO_INVALID_DIMENSIONS")
    file_id = hashlib.sha256(source).hexdigest()[:32]
    photo = Photo(file_id, bytes(source), *image.size, f"image/{image.format}".lower())
    world.photos.pop(file_id, None)
    world.photos[file_id] = photo
    if len(world.photos) > PHOTOS_KEPT:
        del world.photos[next(iter(world.photos))]
    return photo
