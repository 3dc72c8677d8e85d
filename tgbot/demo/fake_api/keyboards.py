"""Inline keyboards and deep links, and their limits."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qs, urlsplit

from tgbot.demo.fake_api.errors import Json, bad_request

MAX_DATA_BYTES = 64
MAX_BUTTONS_IN_ROW = 8
MAX_BUTTONS = 100
_PICKER = "switch_inline_query_chosen_chat"
_PAYLOAD = re.compile(r"[A-Za-z0-9_-]{0,64}")


@dataclass(frozen=True, slots=True)
class Button:
    text: str
    data: str | None = None
    url: str | None = None
    style: str | None = None
    picks_a_chat: bool = False

    def to_json(self) -> Json:
        fields = {"callback_data": self.data, "url": self.url, "style": self.style}
        picker = {_PICKER: {"allow_user_chats": True}} if self.picks_a_chat else {}
        return {"text": self.text, **picker} | {
            name: value for name, value in fields.items() if value
        }


Keyboard = tuple[tuple[Button, ...], ...]


def parse_keyboard(markup: Any) -> Keyboard:
    if markup is None:
        return ()
    rows = markup.get("inline_keyboard", []) if isinstance(markup, dict) else None
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise bad_request("can't parse reply keyboard markup JSON object")
    if sum(map(len, rows)) > MAX_BUTTONS or any(len(row) > MAX_BUTTONS_IN_ROW for row in rows):
        raise bad_request("reply markup is too long")
    return tuple(tuple(map(_parse_button, row)) for row in rows if row)


def _parse_button(fields: Any) -> Button:
    if not isinstance(fields, dict) or not fields.get("text"):
        raise bad_request("can't parse inline keyboard button: Can't find field \"text\"")
    data, url, style = fields.get("callback_data"), fields.get("url"), fields.get("style")
    if not data and not url and _PICKER not in fields:
        raise bad_request(
            "can't parse inline keyboard button: Text buttons are unallowed in the inline keyboard"
        )
    if style not in (None, "primary", "success", "danger"):
        raise bad_request("can't parse inline keyboard button: Invalid button style specified")
    if data and (url or not isinstance(data, str) or len(data.encode()) > MAX_DATA_BYTES):
        raise bad_request("BUTTON_DATA_INVALID")
    if url and str(url).startswith("tg://user"):
        # It depends on that person's privacy settings, so assume the worst.
        raise bad_request("BUTTON_USER_PRIVACY_RESTRICTED")
    if url and not is_valid_link(str(url)):
        raise bad_request("BUTTON_URL_INVALID")
    return Button(str(fields["text"]), data, url, style, _PICKER in fields)


def is_valid_link(url: str) -> bool:
    if not re.match(r"(https?|tg)://[^\s\[\]]+$|t\.me/", url):
        return False
    query = parse_qs(urlsplit(url).query)
    payloads = query.get("start", []) + query.get("startgroup", [])
    return "t.me/" not in url or all(_PAYLOAD.fullmatch(payload) for payload in payloads)


def bot_link_query(url: str, username: str) -> dict[str, str] | None:
    """The query of a link to this bot, or None if the link leads elsewhere."""
    link = re.fullmatch(rf"(?:https?://)?t\.me/{username}/?(?:\?(.*))?", url, re.IGNORECASE)
    if not link or not is_valid_link(url):
        return None
    query = parse_qs(link[1] or "", keep_blank_values=True)
    return {name: values[0] for name, values in query.items()}
