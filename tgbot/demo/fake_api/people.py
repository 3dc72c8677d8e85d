"""What a person does in a chat: write, tap, follow a link."""

import secrets

from tgbot.demo.fake_api.groups import Groups
from tgbot.demo.fake_api.keyboards import bot_link_query
from tgbot.demo.fake_api.markup import parse_plain
from tgbot.demo.fake_api.model import Article, Chat, InlineQuery, Message, Tap, User
from tgbot.demo.fake_api.wire import chat_json, message_json, user_json

ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL_ACCOUNT = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
CHANNEL = {"id": -1_001_000_000_001, "type": "channel", "title": "A channel"}


class People(Groups):
    def say(
        self,
        user: User,
        chat: Chat,
        text: str,
        *,
        thread_id: int | None = None,
        reply_to: Message | None = None,
    ) -> Message:
        """Write as a person, as ANONYMOUS_ADMIN or as CHANNEL_ACCOUNT.

        `thread_id` is a topic, or the id of the channel's post to comment on.
        """
        if chat.kind == "private" and chat.bot_status == "kicked":
            self.unblock(user)
        elif chat.kind == "private":
            chat.bot_status = "member"
        if thread_id and not reply_to and not chat.has_topics:
            reply_to = chat.by_id.get(thread_id)
        message = Message(
            chat.next_message_id(),
            chat,
            user,
            self.clock(),
            text,
            parse_plain(text),
            thread_id=chat.thread_of(reply_to, thread_id),
            direct_topic=user.id if chat.is_direct_messages else None,
            reply_to=reply_to,
            sender_chat={ANONYMOUS_ADMIN: chat_json(chat), CHANNEL_ACCOUNT: CHANNEL}.get(user),
        )
        self.post(message)
        self._deliver("message", message)
        return message

    def open_link(self, user: User, url: str) -> Message | None:
        """Follow a link to the bot, and return the /start that it sends, if any.

        A newcomer is only shown the Start button: see `tap_start`.
        """
        query = bot_link_query(url, str(self.bot.username))
        if query is None:
            raise ValueError(f"not a valid link to this bot: {url}")
        if "start" not in query:
            return None
        user.start_payload = query["start"]
        return None if user.sees_start_button else self._send_start(user)

    def tap_start(self, user: User) -> Message:
        if not user.sees_start_button:
            raise LookupError(f"{user.first_name} has no Start button")
        return self._send_start(user)

    def tap(self, user: User, message: Message, label: str) -> Tap:
        button = message.button(label)
        if button is None or button.data is None:
            raise LookupError(f"no callback button {label!r} on {message!r}")
        return self.tap_data(user, message, button.data)

    def tap_data(self, user: User, message: Message, data: str, *, inline: bool = False) -> Tap:
        """Send any data, stale or forged. A deleted message arrives as an inaccessible one.

        A host can have every tap arrive as if `inline`: with an id in place of its message.
        """
        if message.receiver not in (None, user):
            raise LookupError(f"{user.first_name} cannot see {message!r}")
        tap = Tap(str(secrets.randbits(63)), user, data, message)
        self._forget_taps_before(tap.at - self.answer_within)
        self.open_taps[tap.id] = self.recent_taps[tap.id] = tap
        user.known_to_bot = True
        tapped = message_json(message)
        if message.receiver and not self.ephemeral_taps_have_chat:
            del tapped["chat"]
        elif message.deleted and not message.receiver:
            tapped = {"message_id": message.id, "chat": chat_json(message.chat), "date": 0}
        inline_id = message.inline_id or (secrets.token_urlsafe() if inline else "")
        query = {
            "id": tap.id,
            "from": user_json(user),
            **({"inline_message_id": inline_id} if inline_id else {"message": tapped}),
            "chat_instance": str(message.chat.id),
            "data": data,
        }
        self.emit("callback_query", query)
        self.changes.announce()
        return tap

    async def query(self, user: User, text: str) -> list[Article]:
        """Type after the bot's name, in any chat."""
        if not self.inline_mode:
            raise LookupError("the bot's host has not turned inline mode on")
        for reader in (user.id, None):
            until, results = self.cached_results.get((reader, text), (0, []))
            if self.clock() < until:
                return results
        query_id = str(secrets.randbits(63))
        self.open_queries[query_id] = query = InlineQuery(user, text)
        body = {"id": query_id, "from": user_json(user), "query": text, "offset": ""}
        self.emit("inline_query", body | {"chat_type": "private"})
        await self.until(lambda: query.results is not None, self.answer_within)
        return query.results or []

    def post_result(self, user: User, chat: Chat, result: Article) -> Message:
        """The bot is not told."""
        number, inline_id = chat.next_message_id(), secrets.token_urlsafe(20)
        message = Message(number, chat, user, self.clock(), result.html, result.content)
        message.keyboard, message.inline_id = result.keyboard, inline_id
        self.inline_messages[inline_id] = message
        self.post(message)
        self.changed(chat)
        return message

    def unblock(self, user: User) -> None:
        self._set_bot_status(user.chat, "member", user)

    def hears_bare_commands(self, chat: Chat) -> bool:
        """In privacy mode, a command that names no bot goes to the last bot that wrote."""
        last_bot = next((m for m in reversed(chat.by_id.values()) if m.sender.is_bot), None)
        return self._hears_everything(chat) or (last_bot is not None and last_bot.from_bot)

    def _hears_everything(self, chat: Chat) -> bool:
        is_direct = chat.kind == "private" or chat.is_direct_messages
        return is_direct or not self.privacy_mode or chat.bot_status == "administrator"

    def _send_start(self, user: User) -> Message:
        payload, user.start_payload = user.start_payload, ""
        return self.say(user, user.chat, f"/start {payload}".strip())

    def _forget_taps_before(self, moment: float) -> None:
        while (oldest := next(iter(self.recent_taps.values()), None)) and oldest.at < moment:
            del self.recent_taps[oldest.id]
            self.open_taps.pop(oldest.id, None)

    def _deliver(self, kind: str, message: Message) -> None:
        if self._bot_sees(message):
            message.sender.known_to_bot = True
            self.emit(kind, message_json(message))
        self.changed(message.chat)

    def _bot_sees(self, message: Message) -> bool:
        chat = message.chat
        if chat.bot_status in ("left", "kicked"):
            return False
        if self._hears_everything(chat) or (message.reply_to and message.reply_to.from_bot):
            return True
        if not message.commands or not message.text.startswith(message.commands[0]):
            return False
        if addressee := message.commands[0].partition("@")[2]:
            return addressee.lower() in map(
                str.lower, (str(self.bot.username), *self.other_usernames)
            )
        return self.hears_bare_commands(chat)
