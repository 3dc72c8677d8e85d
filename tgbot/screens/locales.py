"""Whom a screen speaks to, and in which language.

The catalogues hold each literal text that is passed to `gettext`, `plural` or `phrase`. A comment
above it that starts with "Translators:" goes with it.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from tgbot.languages.catalogues import texts
from tgbot.languages.grammar import is_right_to_left, plural_index

_LEFT_TO_RIGHT, _END_ISOLATE, _RIGHT_TO_LEFT_MARK = "\u2066", "\u2069", "\u200f"
# Other tags are matched so that nothing inside one is taken for a command.
_TO_TYPE = re.compile(r"(<code>[^<\n]*</code>|(?<![\w/])/[a-z]+(?:@\w+)?)|<[^<>]*>")
# A mark before a quotation's tag would make a line of its own.
_LINE_START = re.compile(r"^((?:<blockquote[^>]*>|</[^>]*>)*+)(?=.)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Locale:
    language: str  # English if empty
    bot: str  # its username, without the @
    in_group: bool
    zone: str = "UTC"
    ahead: int = 0  # seconds by which the bot's time leads the wall clock, after that stepped back
    has_inline_mode: bool = False

    def gettext(self, english: str, /, **values: object) -> str:
        text = texts(self.language).get(english, (english,))[0]
        return text.format_map(values) if values else text

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        if forms := texts(self.language).get(one):
            text = forms[min(plural_index(self.language, n), len(forms) - 1)]
        else:
            text = one if n == 1 else many
        return text.format(n=n, **values)

    def ltr(self, text: str) -> str:
        """Keeps a run of cards or letters in its order, whichever way the line runs."""
        if not text or not is_right_to_left(self.language):
            return text
        return "\n".join(line and _LEFT_TO_RIGHT + line + _END_ISOLATE for line in text.split("\n"))

    def in_a_row(self, parts: Iterable[str]) -> str:
        """Keeps neighbours that are written the other way from running together."""
        mark = _RIGHT_TO_LEFT_MARK if is_right_to_left(self.language) else ""
        return f"{mark} · ".join(parts)

    def directed(self, text: str) -> str:
        """Gives each line the language's direction, where Telegram would go by its first letter.

        Commands and examples keep their own, with the marks outside what a tap copies.
        """
        if not is_right_to_left(self.language):
            return text
        text = _TO_TYPE.sub(lambda found: self.ltr(found[0]) if found[1] else found[0], text)
        return _LINE_START.sub(rf"\1{_RIGHT_TO_LEFT_MARK}", text)

    def command(self, name: str) -> str:
        # In a group, Telegram may keep a bare command from the bot.
        return f"/{name}@{self.bot}" if self.in_group else f"/{name}"

    def link(self, start: str) -> str:
        """Opens the private chat, with `start` as the argument of /start."""
        return f"https://t.me/{self.bot}?start={start}"
