"""Reads a screen as Telegram would, and fails where Telegram would refuse it."""

import re

from tgbot.demo.fake_api.keyboards import parse_keyboard
from tgbot.demo.fake_api.markup import parse_html, utf16_length

MOST_ENTITIES = 100  # Telegram drops the formatting of any more
A_CARD = re.compile("❤️|⭐|🟣|🟦|TAKE|SHOW|BUST|HIDE|WILD")


def checked(screen):
    """The parsed text of a screen that is fit to send, with its photo or without."""
    assert len(parse_keyboard({"inline_keyboard": screen.keyboard})) == len(screen.keyboard)
    if screen.photo:
        _parsed(screen.photo.caption, 1024)
    return _parsed(screen.text, 4096)


def _parsed(html, longest):
    parsed = parse_html(html)
    assert 0 < utf16_length(parsed.text) <= longest
    assert len(parsed.entities) <= MOST_ENTITIES
    assert not parsed.spans("mention")
    assert all(re.fullmatch(r"https://t\.me/\w+\?start=in_[\w-]+", u) for u in parsed.spans("url"))
    assert "{" not in parsed.text
    return parsed
