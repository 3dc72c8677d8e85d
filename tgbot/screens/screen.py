"""A message and a toast, as the Bot API takes them."""

import html
from typing import NamedTuple

from tgbot.screens.picture import Picture

ROOM_IN_A_CAPTION = 950  # of 1,024: a right-to-left language adds its marks

PICK_A_CHAT = "switch_inline_query_chosen_chat"  # a button's key, whose value is the query

Button = dict[str, str]
Keyboard = list[list[Button]]


class Photo(NamedTuple):
    picture: Picture  # what to draw. It is drawn when it is sent, and never stored
    caption: str


class Screen(NamedTuple):
    text: str  # Telegram's HTML
    keyboard: Keyboard
    photo: Photo | None = None  # in place of the text, wherever it can be sent


class Toast(NamedTuple):
    text: str  # plain
    alert: bool
    url: str | None


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def bold(markup: str) -> str:
    return f"<b>{markup}</b>"


def quoted(markup: str) -> str:
    return f"<blockquote>{markup}</blockquote>" if markup else ""


def folded(markup: str) -> str:
    """Telegram shows the first three lines, and the rest after a tap."""
    if markup.count("\n") < 3:
        return quoted(markup)
    return f"<blockquote expandable>{markup}</blockquote>"


def mention(user: int, name: str) -> str:
    return f'<a href="tg://user?id={user}">{escape(name)}</a>'


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def caption(first: str, middle: str, last: str) -> str:
    """Only the longest of names ever cost it lines, from the top of its middle."""
    kept = middle.splitlines()
    while kept and length(lines(first, *kept, last)) > ROOM_IN_A_CAPTION:
        del kept[0]
    return lines(first, *kept, last)


def length(text: str) -> int:
    """As Telegram counts it, in UTF-16 units."""
    return len(text.encode("utf-16-le")) // 2
