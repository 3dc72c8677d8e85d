"""Inline keyboard buttons. Their labels are plain text, so names go in unescaped."""

from tgbot.domain.callback_data import Button, Do
from tgbot.domain.views.types import Label, Page
from tgbot.screens.locales import Voice
from tgbot.screens.screen import Key, Keyboard


def game_key(text: str, label: Label, do: Do, value: str = "", prompt: int = 0) -> Key:
    button = Button(do, value, label.room, label.game, prompt)
    return {"text": text, "callback_data": button.encode()}


def chat_key(text: str, do: Do, value: str = "") -> Key:
    """For the chat that it is tapped in."""
    return {"text": text, "callback_data": Button(do, value).encode()}


def link_key(text: str, url: str) -> Key:
    return {"text": text, "url": url}


def primary(key: Key) -> Key:
    return key | {"style": "primary"}


def dangerous(key: Key) -> Key:
    return key | {"style": "danger"}


def rows(keys: list[Key], most: int) -> Keyboard:
    """As few rows as will do, evenly filled."""
    if not keys:
        return []
    needed = -(-len(keys) // most)
    width = -(-len(keys) // needed)
    return [keys[start : start + width] for start in range(0, len(keys), width)]


def ways_to_start(voice: Voice) -> Keyboard:
    if voice.in_group:
        return [[primary(chat_key(voice.say("🃏 New game"), Do.NEW_GAME))]]
    return [
        [primary(chat_key(voice.say("🤖 Play the computer"), Do.NEW_GAME))],
        [link_key(voice.say("👥 Add me to a group"), add_to_group_link(voice.bot))],
    ]


def add_to_group_link(bot: str) -> str:
    return f"https://t.me/{bot}?startgroup&admin=pin_messages"


def rules_key(voice: Voice) -> Key:
    return chat_key(voice.say("📖 Rules"), Do.SEND, Page.RULES)


def settings_key(voice: Voice) -> Key:
    return chat_key(voice.say("⚙️ Settings"), Do.SEND, Page.SETTINGS)


def help_key(voice: Voice) -> Key:
    return chat_key(voice.say("❓ Help"), Do.SEND, Page.HELP)


def private_chat_key(start: str, voice: Voice) -> Key:
    return link_key(voice.say("💬 Open private chat"), voice.link(start))


def back_key(label: Label, voice: Voice, prompt: int = 0) -> Key:
    return game_key(voice.say("↩️ Back"), label, Do.BACK, prompt=prompt)


def return_key(label: Label, voice: Voice) -> Key:
    return game_key(voice.say("👋 I’m here again"), label, Do.RETURN)
