"""Everything that the server remembers."""

import time
from collections import Counter, deque
from collections.abc import Callable
from itertools import count
from typing import TypeVar

from tgbot.demo.fake_api.changes import Changes
from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.model import (
    TIMEOUT_SECONDS,
    Article,
    Call,
    Chat,
    EphemeralSupport,
    InlineQuery,
    Message,
    Photo,
    Tap,
    User,
)
from tgbot.demo.fake_api.updates import UpdateQueue

T = TypeVar("T")
TOKEN = "4242424242:playground-token-that-opens-nothing"


class World:
    def __init__(
        self,
        *,
        token: str = TOKEN,
        username: str = "cheater_bot",
        clock: Callable[[], float] = time.time,
        privacy_mode: bool = True,
        answer_within: float = 15.0,
        keep_messages: int = 1000,
        keep_calls: int = 10_000,
    ) -> None:
        self.token = token
        self.bot = User(int(token.partition(":")[0]), "Cheater", username=username, is_bot=True)
        self.clock = clock
        self.privacy_mode = privacy_mode
        self.answer_within = answer_within
        self.keep_messages = keep_messages

        self.users: dict[int, User] = {}
        self.chats: dict[int, Chat] = {}
        self.photos: dict[str, Photo] = {}
        self.open_taps: dict[str, Tap] = {}
        self.recent_taps: dict[str, Tap] = {}  # answered or not
        self.updates = UpdateQueue(lambda: self.clock())
        self.last_poll = -1, 0.0  # its offset, and when it began
        self.other_usernames: list[str] = []
        self.webhook_url = ""
        self.commands: dict[tuple[str, str], dict[str, str]] = {}  # by scope and language
        self.descriptions: dict[str, str] = {}  # by language; "" is the default
        self.short_descriptions: dict[str, str] = {}

        self.ephemeral_support: EphemeralSupport = "10.4"
        self.drops_ephemeral = False  # they are accepted, and never shown
        self.ephemeral_taps_have_chat = True
        self.ephemeral_ids = count(1)

        self.inline_mode = True
        self.open_queries: dict[str, InlineQuery] = {}
        # By the query's text and, if they are personal, its user: until when, and which.
        self.cached_results: dict[tuple[int | None, str], tuple[float, list[Article]]] = {}
        self.inline_messages: dict[str, Message] = {}

        self.on_write: list[Callable[[str, Message], object]] = []
        self.calls: deque[Call] = deque(maxlen=keep_calls)
        self.counts: Counter[tuple[str, int]] = Counter()  # by method and status
        self.changes = Changes()

    async def until(
        self,
        predicate: Callable[[], T | None],
        timeout: float | None = TIMEOUT_SECONDS,
        *,
        chat: Chat | None = None,
    ) -> T:
        """The predicate's first true value. Naming a chat wakes it for that chat alone."""
        return await (chat.changes if chat else self.changes).until(predicate, timeout)

    def charge(self, chat: Chat) -> None:
        """Before each write. The demo has no limit on them."""

    def changed(self, chat: Chat) -> None:
        chat.changes.announce()
        self.changes.announce()

    def post(self, message: Message) -> None:
        live = message.chat.by_id
        live[message.id] = message
        if len(live) > self.keep_messages:
            del live[next((old.id for old in live.values() if not old.pinned), message.id)]

    def emit(self, kind: str, body: Json) -> None:
        allowed = self.updates.allowed
        if kind in allowed or (not allowed and kind != "chat_member"):  # that one is opt-in
            self.updates.put({kind: body})
