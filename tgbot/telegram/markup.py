"""The library's types for what goes with a text."""

from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, LinkPreviewOptions

from tgbot.screens.screen import Keyboard

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)


def inline_keyboard(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    fields: list[list[dict[str, Any]]] = keyboard
    rows = [[InlineKeyboardButton(**button) for button in row] for row in fields]
    return InlineKeyboardMarkup(rows) if rows else None
