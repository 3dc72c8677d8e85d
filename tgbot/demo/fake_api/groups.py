"""Making users and groups, and what a group's members and admins do to it."""

from collections.abc import Iterable
from itertools import count
from typing import Literal

from tgbot.demo.fake_api import wire
from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.model import BotStatus, Chat, User
from tgbot.demo.fake_api.world import World

_FIRST_USER_ID = 5_000_000_001  # real ids no longer fit 32 bits
_FIRST_GROUP_ID = -4_000_000_001
FIRST_SUPERGROUP_ID = -1_002_000_000_001


class Groups(World):
    def user(
        self,
        first_name: str,
        language_code: str | None = "en",
        *,
        id: int | None = None,
        username: str | None = None,
        last_name: str | None = None,
        started: bool = False,
    ) -> User:
        """A new person. `started` opens their private chat without sending the bot anything."""
        user_id = id or self._free_id(_FIRST_USER_ID)
        user = User(user_id, first_name, language_code, username, last_name)
        self.users[user.id], self.chats[user.id] = user, user.chat
        if started:
            user.known_to_bot, user.chat.bot_status = True, "member"
        return user

    def group(
        self,
        title: str,
        members: Iterable[User],
        *,
        admins: Iterable[User] | None = None,
        kind: Literal["group", "supergroup", "forum", "direct"] = "supergroup",
        with_bot: bool = False,
    ) -> Chat:
        """A new group, owned by its first member unless `admins` says otherwise.

        `with_bot` makes the bot a member without telling it; `add_bot` tells it.
        The kind "direct" is a channel's direct-messages chat.
        """
        if kind == "group":
            chat = Chat(self._free_id(_FIRST_GROUP_ID), "group", title)
        else:
            chat = Chat(self._free_id(FIRST_SUPERGROUP_ID), "supergroup", title, kind == "forum")
        chat.is_direct_messages = kind == "direct"
        people = list(members)
        chat.admins = people[:1] if admins is None else list(admins)
        chat.members = {user.id: user for user in people + chat.admins}
        chat.bot_status = "member" if with_bot else "left"
        self.chats[chat.id] = chat
        return chat

    def add_bot(
        self, chat: Chat, by: User | None = None, *, admin: bool = False, **rights: bool
    ) -> None:
        """An admin gets the `rights` that `promote` takes."""
        was_absent = chat.bot_status in ("left", "kicked")
        if admin:
            self.promote(chat, by, **rights)
        else:
            self._set_bot_status(chat, "member", by)
        if was_absent and not chat.is_large:
            self._service(chat, by, new_chat_members=[wire.user_json(self.bot)])

    def promote(
        self,
        chat: Chat,
        by: User | None = None,
        *,
        can_pin_messages: bool = True,
        can_delete_messages: bool = False,
    ) -> None:
        """Make the bot an admin, or change its rights. A basic group's admins have them all."""
        before = wire.bot_member_json(self.bot, chat)
        chat.bot_status = "administrator"
        chat.bot_can_pin = can_pin_messages or chat.kind == "group"
        chat.bot_can_delete = can_delete_messages or chat.kind == "group"
        self._tell_membership(chat, before, by)

    def join(self, user: User, chat: Chat) -> None:
        chat.members[user.id] = user
        if not chat.is_large:
            self._service(chat, user, new_chat_members=[wire.user_json(user)])
        self.changed(chat)

    def leave(self, user: User, chat: Chat, *, by: User | None = None) -> None:
        del chat.members[user.id]
        chat.admins = [admin for admin in chat.admins if admin is not user]
        if not chat.is_large:
            self._service(chat, by or user, left_chat_member=wire.user_json(user))
        if chat.bot_status == "administrator":
            after = wire.member_json(user, "kicked" if by else "left")
            change = self._change(chat, wire.member_json(user, "member"), after, by or user)
            self.emit("chat_member", change)
        self.changed(chat)

    def _free_id(self, first: int) -> int:
        step = 1 if first > 0 else -1
        return next(n for n in count(first + step * len(self.chats), step) if n not in self.chats)

    def _actor(self, chat: Chat, user: User | None) -> User:
        actor = user or next(iter(chat.admins or chat.members.values()))
        actor.known_to_bot = True
        return actor

    def _set_bot_status(self, chat: Chat, status: BotStatus, by: User | None) -> None:
        before = wire.bot_member_json(self.bot, chat)
        chat.bot_status = status
        self._tell_membership(chat, before, by)

    def _tell_membership(self, chat: Chat, before: Json, by: User | None) -> None:
        after = wire.bot_member_json(self.bot, chat)
        self.emit("my_chat_member", self._change(chat, before, after, by))
        self.changed(chat)

    def _change(self, chat: Chat, before: Json, after: Json, by: User | None) -> Json:
        return {
            "chat": wire.chat_json(chat),
            "from": wire.user_json(self._actor(chat, by)),
            "date": int(self.clock()),
            "old_chat_member": before,
            "new_chat_member": after,
        }

    def _service(
        self, chat: Chat, by: User | None, thread_id: int | None = None, **event: object
    ) -> None:
        message_id = chat.next_message_id()
        if chat.bot_status not in ("left", "kicked"):
            notice = wire.envelope_json(
                message_id, chat, self._actor(chat, by), self.clock(), thread_id
            )
            self.emit("message", notice | event)
        self.changed(chat)
