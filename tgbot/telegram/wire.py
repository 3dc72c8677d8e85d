"""The parts of Telegram's updates that the bot reads. Any other field is ignored."""

from typing import Annotated

from msgspec import Meta, Struct, field

UserId = Annotated[int, Meta(gt=0, lt=2**62)]


class User(Struct):
    id: UserId
    is_bot: bool = False
    first_name: str = ""
    last_name: str = ""
    username: str = ""
    language_code: str | None = None


class Chat(Struct, frozen=True):
    id: Annotated[int, Meta(gt=-(2**62), lt=2**62)]
    type: str
    title: str = ""
    is_direct_messages: bool = False


class Quoted(Struct):
    message_id: int = 0
    is_automatic_forward: bool = False  # a channel's post, in its discussion group


class DirectTopic(Struct):
    topic_id: Annotated[int, Meta(ge=0, lt=2**62)]


class Message(Struct):
    message_id: Annotated[int, Meta(ge=0, lt=2**62)]
    chat: Chat = Chat(0, "")  # a tapped ephemeral message may have none
    ephemeral_message_id: Annotated[int, Meta(ge=0, lt=2**62)] = 0
    sender: User | None = field(name="from", default=None)
    sender_chat: Chat | None = None
    message_thread_id: Annotated[int, Meta(ge=0, lt=2**62)] = 0
    is_topic_message: bool = False
    direct_messages_topic: DirectTopic | None = None
    reply_to_message: Quoted | None = None
    forward_origin: object = None
    date: Annotated[int, Meta(ge=0, lt=2**40)] = 0
    edit_date: Annotated[int, Meta(ge=0, lt=2**40)] = 0
    new_chat_members: list[User] = []
    pinned_message: object = None
    text: str = ""
    left_chat_member: User | None = None
    new_chat_title: str | None = None
    migrate_to_chat_id: Annotated[int, Meta(gt=-(2**62), le=0)] = 0
    migrate_from_chat_id: Annotated[int, Meta(gt=-(2**62), le=0)] = 0
    forum_topic_closed: object = None
    forum_topic_reopened: object = None

    @property
    def topic(self) -> int:
        """A chain of replies has a thread id too, without being a topic."""
        return self.message_thread_id if self.is_topic_message else 0

    @property
    def thread(self) -> int:
        """The post that this may be a comment on. Only a reply to the first message tells."""
        quoted = self.reply_to_message
        if self.is_topic_message or not quoted:
            return 0
        is_plain_reply = quoted.message_id == self.message_thread_id
        return 0 if is_plain_reply and not quoted.is_automatic_forward else self.message_thread_id


class CallbackQuery(Struct):
    id: Annotated[str, Meta(pattern=r"^[!-~]{1,128}$")]
    sender: User = field(name="from")
    message: Message | None = None
    inline_message_id: Annotated[str, Meta(pattern=r"^[!-~]{0,256}$")] = ""
    chat_instance: str = ""
    data: str = ""


class InlineQuery(Struct):
    id: Annotated[str, Meta(pattern=r"^[!-~]{1,128}$")]
    sender: User = field(name="from")
    query: str = ""


class Member(Struct):
    user: User
    status: str
    is_member: bool = True
    can_send_messages: bool = True
    can_pin_messages: bool = False
    can_delete_messages: bool = False

    @property
    def is_in(self) -> bool:
        return self.is_member and self.status not in ("left", "kicked")


class MemberChange(Struct):
    chat: Chat
    sender: User = field(name="from")
    old_chat_member: Member
    new_chat_member: Member
    date: int = 0


class Update(Struct):
    update_id: int
    message: Message | None = None
    edited_message: Message | None = None
    callback_query: CallbackQuery | None = None
    inline_query: InlineQuery | None = None
    my_chat_member: MemberChange | None = None
    chat_member: MemberChange | None = None


KINDS = [name for name in Update.__struct_fields__ if name != "update_id"]
