"""The demo's group and people, and what the page is shown of them."""

from collections.abc import Sequence

from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.markup import Entity
from tgbot.demo.fake_api.model import Chat, Message, User
from tgbot.demo.fake_api.people import People
from tgbot.demo.fake_api.wire import present

GROUP_TITLES = {"en": "Friday club", "es": "Club de los viernes"}
NAMES = (
    "Ana",
    "Luis",
    "Marta",
    "Omar",
    "Sofía",
    "Kai",
    "Nora",
    "Pablo",
    "Irene",
    "Tariq",
    "Yuki",
    "Zoe",
)
FEWEST_PEOPLE = 2
MESSAGES_SHOWN = 80


class Scene:
    """A group that has just added the bot, as no admin. Only its owner has started the bot."""

    def __init__(self, telegram: People, language: str, languages: Sequence[str]) -> None:
        self.telegram = telegram
        self.languages = list(languages)  # that a person's app can be set to
        self.language = language
        self._cast: list[User] = []
        founders = [self._introduce() for _ in range(FEWEST_PEOPLE)]
        telegram.tap_start(founders[0])
        self.group = telegram.group(GROUP_TITLES[language], founders)
        telegram.add_bot(self.group)
        self.friends: Chat | None = None  # until someone picks it

    @property
    def people(self) -> dict[str, User]:
        return {user.first_name: user for user in self.group.members.values()}

    @property
    def chats(self) -> dict[str, Chat]:
        shared = {"group": self.group} | ({"friends": self.friends} if self.friends else {})
        return shared | {name: user.chat for name, user in self.people.items()}

    def open_friends(self) -> None:
        """The first two people's own chat, which the bot is not in."""
        if not self.friends:
            two = self._cast[:FEWEST_PEOPLE]
            self.friends = self.telegram.group(" & ".join(each.first_name for each in two), two)
            self.telegram.changed(self.friends)

    def resize(self, count: int) -> None:
        if not FEWEST_PEOPLE <= count <= len(NAMES):
            raise ValueError(f"the demo has {FEWEST_PEOPLE} to {len(NAMES)} people")
        while len(self._cast) < count:
            self._introduce()
        for place, user in enumerate(self._cast):
            if place < count and user.id not in self.group.members:
                self.telegram.join(user, self.group)
            elif place >= count and user.id in self.group.members:
                self.telegram.leave(user, self.group)

    def find_message(self, key: str, number: int) -> Message | None:
        """By the number that the page knows it by."""
        chat = self.chats[key]
        return chat.by_id.get(number) or chat.ephemeral.get(-number)

    def to_json(self) -> Json:
        return {
            "bot": self.telegram.bot.username,
            "people": list(self.people),
            "languages": self.languages,
            "server": self.telegram.ephemeral_support,
            "chats": [self._chat_json(key, chat) for key, chat in self.chats.items()],
        }

    def _introduce(self) -> User:
        user = self.telegram.user(NAMES[len(self._cast)], self.language)
        self._cast.append(user)
        return user

    def _chat_json(self, key: str, chat: Chat) -> Json:
        pinned = chat.pinned
        recent = chat.messages[-MESSAGES_SHOWN:]
        shown = recent if pinned is None or pinned in recent else [pinned, *recent]
        shown = sorted([*shown, *chat.ephemeral.values()], key=lambda m: m.id or m.follows)
        owner = chat.members.get(chat.id)
        language = (owner.language_code or "") if owner else self.language
        return {
            "key": key,
            "language": language,
            "title": chat.title,
            "pinned": pinned and {"id": pinned.id, "text": pinned.text.partition("\n")[0]},
            "start": chat.kind == "private" and chat.members[chat.id].sees_start_button,
            "commands": self._menu(chat, language),
            "messages": [_message_json(message) for message in shown],
        }

    def _menu(self, chat: Chat, own_language: str) -> dict[str, str]:
        own_scope = "all_private_chats" if chat.kind == "private" else "all_group_chats"
        for scope in (own_scope, "default"):
            for language in (own_language, ""):
                if menu := self.telegram.commands.get((scope, language)):
                    return menu
        return {}


def _message_json(message: Message) -> Json:
    picture = message.picture
    return {
        "id": message.id or -message.ephemeral_id,
        "receiver": message.receiver and message.receiver.first_name,
        "sender": message.sender.first_name,
        "fromBot": message.from_bot or bool(message.inline_id),
        "date": int(message.date),
        "edits": message.edits,
        "nodes": text_nodes(message.text, list(message.content.entities), 0, len(message.text)),
        "keyboard": [[button.to_json() for button in row] for row in message.keyboard],
        "photo": picture and {"id": picture.file_id, "size": [picture.width, picture.height]},
    }


def text_nodes(text: str, entities: list[Entity], start: int, end: int) -> list[str | Json]:
    """Consume sorted entities into a tree, so that the page never has to parse HTML."""
    nodes: list[str | Json] = []
    while entities and entities[0].start < end:
        entity = entities.pop(0)
        # A detected link may straddle a tag, so keep each span inside its parent.
        first, last = max(entity.start, start), max(min(entity.end, end), start)
        details = present(url=entity.url, unix=entity.unix_time, format=entity.time_format)
        children = text_nodes(text, entities, first, last)
        nodes += [text[start:first], {"kind": entity.kind, "nodes": children} | details]
        start = last
    return [node for node in (*nodes, text[start:end]) if node]
