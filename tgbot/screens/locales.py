"""Whom a screen speaks to, and the catalogues that translate it.

The catalogues hold what is passed to `gettext`, `plural` and `phrase`. Babel cannot see into an
f-string, so those calls stay outside them.
"""

from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from importlib.resources import files
from io import BytesIO

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from tgbot.languages import LANGUAGES


def _load(language: str) -> NullTranslations:
    """Compiled in memory, so that there is no .mo file to go stale."""
    compiled = BytesIO()
    with files(__package__).joinpath("locale", f"{language}.po").open("rb") as source:
        write_mo(compiled, read_po(source, abort_invalid=True))
    compiled.seek(0)
    return GNUTranslations(compiled)


_ENGLISH = NullTranslations()
_CATALOGUES = {language: _load(language) for language in LANGUAGES if language != "en"}


@dataclass(frozen=True, slots=True)
class Locale:
    language: str
    bot: str  # its username, without the @
    in_group: bool
    zone: str = "UTC"
    ahead: int = 0  # seconds by which the bot's time leads the wall clock, after that stepped back

    def gettext(self, english: str, /, **values: object) -> str:
        text = _CATALOGUES.get(self.language, _ENGLISH).gettext(english)
        return text.format_map(values) if values else text

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return _CATALOGUES.get(self.language, _ENGLISH).ngettext(one, many, n).format(n=n, **values)

    def command(self, name: str) -> str:
        # In a group, Telegram may keep a bare command from the bot.
        return f"/{name}@{self.bot}" if self.in_group else f"/{name}"

    def link(self, start: str) -> str:
        """Opens the private chat, with `start` as the argument of /start."""
        return f"https://t.me/{self.bot}?start={start}"
