"""The library's types for what goes with a text.

Its own `to_dict` looks through every attribute of every button, so these two say what they hold.
"""

from typing import Any

from telegram import InlineKeyboardMarkup, LinkPreviewOptions

from tgbot.screens.screen import Keyboard


class _NoPreview(LinkPreviewOptions):
    __slots__ = ()

    def to_dict(self, recursive: bool = True) -> dict[str, Any]:
        return {"is_disabled": True}


class _Keyboard(InlineKeyboardMarkup):
    __slots__ = ("_rows",)

    def __init__(self, rows: Keyboard) -> None:
        super().__init__(())
        self._rows = rows

    def to_dict(self, recursive: bool = True) -> dict[str, Any]:
        return {"inline_keyboard": self._rows}


NO_PREVIEW: LinkPreviewOptions = _NoPreview(is_disabled=True)


def inline_keyboard(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    return _Keyboard(keyboard) if keyboard else None
