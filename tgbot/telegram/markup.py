"""The library's types for what goes with a text."""

from typing import Any

from telegram import (
    InlineKeyboardButton,
    InlineKeyboardMarkup,
    LinkPreviewOptions,
    SwitchInlineQueryChosenChat,
)

from tgbot.screens.screen import PICK_A_CHAT, Keyboard

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def inline_keyboard(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    fields: list[list[dict[str, Any]]] = keyboard
    rows = [[_button(button) for button in row] for row in fields]
    return InlineKeyboardMarkup(rows) if rows else None


def _button(fields: dict[str, Any]) -> InlineKeyboardButton:
    if PICK_A_CHAT in fields:
        picker = SwitchInlineQueryChosenChat(
            fields[PICK_A_CHAT], allow_user_chats=True, allow_group_chats=True
        )
        fields = fields | {PICK_A_CHAT: picker}
    return InlineKeyboardButton(**fields)
