"""The demo's fake Bot API, with the faults and the rarer events that only tests need.

The file names below are those in tgbot/demo/fake_api/.

    async with FakeTelegram(flood_limits=False) as telegram:
        ...  # start the bot with BOT_API_URL=telegram.url and BOT_TOKEN=telegram.token
        ana = telegram.user("Ana", "es", started=True)
        club = telegram.group("Friday club", [ana], kind="forum")
        telegram.add_bot(club)
        welcome = await telegram.until(lambda: club.with_button("New game"))
        answer = await telegram.tap(ana, welcome, "New game")  # .text .alert .url .latency
        telegram.say(ana, ana.chat, "/hand")

As on Telegram: privacy mode is on, only an admin with the right can pin, an answer with a text
opens no url, a link leaves a newcomer before the Start button, and a migration brings a join event.

Options (world.py): token, username, clock, flood_limits, privacy_mode, answer_within,
    keep_messages (per chat), keep_calls. `stop()` and `start()` keep the port and the state.
Groups (groups.py): user, group, add_bot, remove_bot, mute_bot, unmute_bot, join, leave, migrate,
    create_topic, close_topic, reopen_topic, delete_topic. Set `chat.photos_allowed`, `.deleted`,
    `.is_large`, `.anonymous_admins`, `user.deactivated`, `.language_code` or `webhook_url`.
Rights: `add_bot(chat, admin=True)`, `promote(chat, can_delete_messages=True)`, `demote(chat)`.
    my_chat_member and getChatMember report them. A pin sends the bot a service message, which
    stays in `chat.pin_notices` until it is deleted; that takes can_delete_messages.
    Nothing can be deleted in the old chat of a migrated group.
People (people.py): say, edit, delete, open_link, tap_start, tap, tap_data, block, unblock,
    rename, clear_history.
Threads: `post = channel_post(chat, text)`, then `say(..., thread_id=post.id)` comments on it, and
    the bot stays there only by replying. `create_topic(user.chat, name)` is a private topic.
    In `group(..., kind="direct")` every send needs direct_messages_topic_id, the writer's id.
Ephemeral messages (ephemeral.py): `chat.ephemeral_for(user)`, which only they can tap; `on_write`
    hears nothing of them. Set `ephemeral_support` to "10.2" or "none" for a server that ignores
    newer parameters, `drops_ephemeral`, or `ephemeral_taps_have_chat`.
Updates (updates.py): `updates.put(raw)`, `.twice = True`, `.pending`; `restart_ids()`.
Reading (model.py): `chat.messages`, `.bot_messages`, `.last`, `.pinned`, `.with_button(label)`;
    `message.text`, `.html`, `.buttons`, `.keyboard`, `.thread_id`, `.silent`, `.pinned`, `.photo`,
    `.pings`, `.commands`, `.urls`; the bot's `commands[scope, language]` and `descriptions`.
Watching: `await until(predicate, timeout, chat=...)`, `calls`, `count(method, status)`,
    `on_write.append(lambda method, message: ...)`.
Faults: `delay` in seconds, or a function of the method;
    `faults.append(Fault(method="sendMessage", times=2, retry_after=3))`.
    `Fault(status=404, html=True)` answers with a proxy's page.
The demo page (web.py): `add_page(telegram)` before starting serves it at `telegram.url`.
"""

import asyncio
from collections import deque
from dataclasses import replace
from typing import Literal

from tests.support.flood import FloodControl
from tgbot.demo.fake_api.changes import Changes
from tgbot.demo.fake_api.groups import FIRST_SUPERGROUP_ID
from tgbot.demo.fake_api.keyboards import bot_link_query
from tgbot.demo.fake_api.markup import parse_plain
from tgbot.demo.fake_api.methods import perform
from tgbot.demo.fake_api.model import Chat, Message, User
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.people import CHANNEL
from tgbot.demo.fake_api.server import Server
from tgbot.demo.fake_api.wire import member_json

_TELEGRAM = User(777000, "Telegram")

WRITES = ("sendMessage", "sendPhoto", "editMessageText", "editMessageCaption", "editMessageMedia")


class FakeTelegram(Server):
    def __init__(self, flood_limits=True, **options):
        super().__init__(**options)
        self.flood_limits, self.flood = flood_limits, FloodControl()
        self.delay, self.faults = 0.0, []

    def charge(self, chat):
        if self.flood_limits:
            self.flood.charge(chat)

    def count(self, method=None, status=None):
        return sum(
            calls
            for (its_method, its_status), calls in self.counts.items()
            if method in (None, its_method) and status in (None, its_status)
        )

    def demote(self, chat: Chat, by: User | None = None) -> None:
        self._set_bot_status(chat, "member", by)

    def remove_bot(self, chat: Chat, by: User | None = None) -> None:
        self._set_bot_status(chat, "kicked", by)

    def mute_bot(self, chat: Chat, by: User | None = None) -> None:
        self._set_bot_status(chat, "restricted", by)

    def unmute_bot(self, chat: Chat, by: User | None = None) -> None:
        self._set_bot_status(chat, "member", by)

    def migrate(
        self,
        chat: Chat,
        *,
        service_messages: bool = True,
        join_event: Literal["first", "last"] | None = "first",
    ) -> Chat:
        """Turn a group into a supergroup, which has a new id and none of the old messages.

        The bot is also told that it has joined the new chat, before or after the service messages.
        """
        new = replace(
            chat,
            id=self._free_id(FIRST_SUPERGROUP_ID),
            kind="supergroup",
            members=dict(chat.members),
            admins=list(chat.admins),
            by_id={},
            pin_notices={},
            last_message_id=0,
            changes=Changes(),
        )
        chat.migrated_to = self.chats[new.id] = new
        absent = member_json(self.bot, "left")
        if join_event == "first":
            self._tell_membership(new, absent, None)
        if service_messages:
            self._service(chat, None, migrate_to_chat_id=new.id)
            self._service(new, None, migrate_from_chat_id=chat.id)
        if join_event == "last":
            self._tell_membership(new, absent, None)
        self.changed(chat)
        return new

    def create_topic(self, chat: Chat, name: str) -> int:
        """In a forum or a private chat. Return the new topic's thread id."""
        chat.last_message_id = max(chat.last_message_id, 1)  # 1 belongs to General
        thread_id = chat.last_message_id + 1
        chat.topics[thread_id] = name
        topic = {"name": name, "icon_color": 0x6FB9F0}
        self._service(chat, None, thread_id, forum_topic_created=topic)
        return thread_id

    def close_topic(self, chat: Chat, thread_id: int | None) -> None:
        chat.closed_topics.add(thread_id)
        self._service(chat, None, thread_id, forum_topic_closed={})

    def reopen_topic(self, chat: Chat, thread_id: int | None) -> None:
        chat.closed_topics.discard(thread_id)
        self._service(chat, None, thread_id, forum_topic_reopened={})

    def delete_topic(self, chat: Chat, thread_id: int) -> None:
        """Telegram does not tell the bot."""
        del chat.topics[thread_id]
        chat.by_id = {m.id: m for m in chat.messages if m.thread_id != thread_id}
        self.changed(chat)

    def channel_post(self, chat: Chat, text: str) -> Message:
        """A channel's post, as it is forwarded to the group that holds its comments."""
        post = Message(
            chat.next_message_id(),
            chat,
            _TELEGRAM,
            self.clock(),
            text,
            parse_plain(text),
            is_automatic_forward=True,
            sender_chat=CHANNEL,
        )
        self.post(post)
        self._deliver("message", post)
        return post

    def edit(self, message: Message, text: str) -> None:
        message.html, message.content, message.edit_date = text, parse_plain(text), self.clock()
        message.edits += 1
        self._deliver("edited_message", message)

    def delete(self, message: Message) -> None:
        """Telegram does not tell the bot."""
        del message.chat.by_id[message.id]
        self.changed(message.chat)

    def clear_history(self, user: User) -> None:
        """Empty their private chat. Telegram does not tell the bot."""
        user.chat.by_id.clear()
        user.has_cleared_chat = True
        self.changed(user.chat)

    def rename(self, user: User, first_name: str) -> None:
        """The bot learns of it only from their next message or tap."""
        user.first_name = user.chat.title = first_name

    def groups_offered(self, user: User, url: str) -> list[Chat]:
        """By a link that adds the bot. One that asks for rights needs someone who can give them."""
        needs_admin = "admin" in (bot_link_query(url, str(self.bot.username)) or {})
        groups = (c for c in self.chats.values() if c.kind != "private" and user.id in c.members)
        return [chat for chat in groups if user in chat.admins or not needs_admin]

    def block(self, user: User) -> None:
        self._set_bot_status(user.chat, "kicked", user)

    async def _perform(self, method: str, params: Params, chat_id: int | None) -> object:
        if delay := self.delay(method) if callable(self.delay) else self.delay:
            await asyncio.sleep(delay)
        fault = next((rule for rule in self.faults if rule.strikes(method, chat_id)), None)
        if fault is None:
            return await perform(self, method, params)
        result = await perform(self, method, params) if fault.after_effect else None
        await asyncio.sleep(fault.slow)
        if error := fault.error():
            raise error
        return result if fault.after_effect else await perform(self, method, params)

    def restart_ids(self, first=1000):
        """Number updates from `first`, as after a quiet week: what was delivered is forgotten."""
        queue = self.updates
        queue._entries = deque(entry for entry in queue._entries if not entry.delivered)
        queue._repeats.clear()
        for number, entry in enumerate(queue._entries, first):
            entry.id = number
        queue._next_id = first + len(queue._entries)
