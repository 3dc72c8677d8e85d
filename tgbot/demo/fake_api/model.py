"""People, chats, messages and taps, as a test or the page sees them."""

from __future__ import annotations

import time
from collections.abc import Generator
from dataclasses import dataclass, field
from typing import Any, Literal

from tgbot.demo.fake_api.changes import Changes
from tgbot.demo.fake_api.keyboards import Button, Keyboard
from tgbot.demo.fake_api.markup import Formatted

ChatKind = Literal["private", "group", "supergroup"]
EphemeralSupport = Literal["10.4", "10.2", "none"]
BotStatus = Literal["left", "member", "administrator", "restricted", "kicked"]
TIMEOUT_SECONDS = 30.0  # seconds that a wait lasts unless it is told otherwise


@dataclass(eq=False, slots=True)
class User:
    id: int
    first_name: str
    language_code: str | None = None
    username: str | None = field(default=None, repr=False)
    last_name: str | None = field(default=None, repr=False)
    is_bot: bool = field(default=False, repr=False)
    known_to_bot: bool = field(default=False, repr=False)
    deactivated: bool = field(default=False, repr=False)
    has_cleared_chat: bool = field(default=False, repr=False)
    start_payload: str = field(default="", repr=False)  # of the link that led to the Start button
    chat: Chat = field(init=False, repr=False)

    def __post_init__(self) -> None:
        self.chat = Chat(self.id, "private", self.first_name, members={self.id: self})

    @property
    def sees_start_button(self) -> bool:
        return self.chat.bot_status != "member" or (self.has_cleared_chat and not self.chat.by_id)


@dataclass(eq=False, slots=True, repr=False)
class Chat:
    id: int
    kind: ChatKind
    title: str
    is_forum: bool = False
    is_direct_messages: bool = False  # where people write to a channel, each in a topic
    is_large: bool = False  # joining and leaving make no service message
    members: dict[int, User] = field(default_factory=dict)
    admins: list[User] = field(default_factory=list)  # the first is the owner
    anonymous_admins: list[User] = field(default_factory=list)  # admins whom no list shows
    bot_status: BotStatus = "left"  # in private: left before /start, kicked while blocked
    bot_can_pin: bool = True  # these two rights count while the bot is an admin
    bot_can_delete: bool = True
    photos_allowed: bool = True
    deleted: bool = False
    migrated_to: Chat | None = None
    topics: dict[int, str] = field(default_factory=dict)
    closed_topics: set[int | None] = field(default_factory=set)  # None is General
    by_id: dict[int, Message] = field(default_factory=dict)
    ephemeral: dict[int, Message] = field(default_factory=dict)  # by their own ids
    pin_notices: dict[int, float] = field(default_factory=dict)  # their dates, by message id
    last_message_id: int = 0
    changes: Changes = field(default_factory=Changes)

    def __repr__(self) -> str:
        return f"Chat({self.id}, {self.kind}, {self.title!r})"

    @property
    def has_topics(self) -> bool:
        """Elsewhere a thread is a chain of replies."""
        return self.is_forum or self.kind == "private"

    @property
    def messages(self) -> list[Message]:
        """What has not been deleted, oldest first, without service messages."""
        return list(self.by_id.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self.by_id.values() if message.from_bot]

    @property
    def last(self) -> Message | None:
        """The bot's newest message."""
        return next((m for m in reversed(self.by_id.values()) if m.from_bot), None)

    @property
    def pinned(self) -> Message | None:
        return next((m for m in reversed(self.by_id.values()) if m.pinned), None)

    def with_button(self, label: str) -> Message | None:
        """The newest message that has such a button."""
        return next((m for m in reversed(self.by_id.values()) if m.button(label)), None)

    def ephemeral_for(self, user: User) -> Message | None:
        """The newest message here that only this person sees."""
        return next((m for m in reversed(self.ephemeral.values()) if m.receiver is user), None)

    def thread_of(self, reply_to: Message | None, thread_id: int | None) -> int | None:
        """Where a new message lands. A reply follows the message that it answers."""
        if reply_to is None or self.kind == "group" or self.is_direct_messages:
            return thread_id
        return reply_to.thread_id or (None if self.has_topics else reply_to.id)

    def next_message_id(self) -> int:
        self.last_message_id += 1
        return self.last_message_id


@dataclass(frozen=True, slots=True)
class Photo:
    file_id: str
    data: bytes
    width: int
    height: int
    mime_type: str


@dataclass(eq=False, slots=True, repr=False)
class Message:
    """Edits change a message in place."""

    id: int
    chat: Chat
    sender: User
    date: float
    html: str  # the text or caption as it was sent
    content: Formatted
    from_bot: bool = False
    keyboard: Keyboard = ()
    thread_id: int | None = None
    direct_topic: int | None = None  # the id of the person who writes to the channel
    is_automatic_forward: bool = False
    reply_to: Message | None = None
    sender_chat: dict[str, Any] | None = None
    picture: Photo | None = None
    silent: bool = False
    pinned: bool = False
    pinned_silently: bool = False
    edit_date: float | None = None
    edits: int = 0
    receiver: User | None = None  # of an ephemeral message, whose `id` is 0
    ephemeral_id: int = 0
    inline_id: str = ""  # of one that a person has posted by way of the bot
    follows: int = 0  # the id of the message that an ephemeral one is shown after

    def __repr__(self) -> str:
        labels = [button.text for button in self.buttons]
        return f"Message({self.id} in {self.chat.id}, {self.text!r}, {labels})"

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def photo(self) -> bytes | None:
        return self.picture.data if self.picture else None

    @property
    def deleted(self) -> bool:
        if self.receiver:
            return self.ephemeral_id not in self.chat.ephemeral
        return self.id not in self.chat.by_id

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]

    @property
    def pings(self) -> list[str | int]:
        """Each detected @username, then the id of each user who is linked to."""
        linked = [entity.user_id for entity in self.content.entities if entity.user_id]
        return [*self.content.spans("mention"), *linked]

    @property
    def commands(self) -> list[str]:
        return self.content.spans("bot_command")

    @property
    def urls(self) -> list[str]:
        return self.content.spans("url")

    def button(self, label: str) -> Button | None:
        """The shortest label that contains `label`, so that "Draw" is not "Draw two"."""
        matches = [button for button in self.buttons if label in button.text]
        return min(matches, key=lambda button: len(button.text), default=None)


@dataclass(frozen=True, slots=True)
class Answer:
    text: str
    alert: bool
    url: str | None  # what the app opens: it ignores a url that comes with a text
    at: float  # time.monotonic()
    latency: float  # seconds since the tap


@dataclass(eq=False, slots=True)
class Tap:
    """Await it for the bot's answer."""

    id: str
    user: User
    data: str
    message: Message
    at: float = field(default_factory=time.monotonic)
    answer: Answer | None = None
    changes: Changes = field(default_factory=Changes, repr=False)

    async def answered(self, timeout: float | None = TIMEOUT_SECONDS) -> Answer:
        return await self.changes.until(lambda: self.answer, timeout)

    def __await__(self) -> Generator[Any, None, Answer]:
        return self.answered().__await__()


@dataclass(frozen=True, slots=True)
class Article:
    title: str
    description: str
    html: str
    content: Formatted
    keyboard: Keyboard


@dataclass(eq=False, slots=True)
class InlineQuery:
    user: User
    text: str
    results: list[Article] | None = None


@dataclass(frozen=True, slots=True)
class Call:
    method: str
    chat_id: int | None
    status: int  # 0 if the connection was dropped
    at: float  # time.monotonic()
    error: str | None = None
