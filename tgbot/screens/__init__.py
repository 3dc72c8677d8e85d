"""What people see: a view and a language go in, text and buttons come out."""

from tgbot.languages import LANGUAGES
from tgbot.screens.headings import replaced
from tgbot.screens.locales import Locale
from tgbot.screens.menus import command_menus, descriptions
from tgbot.screens.notices import toast
from tgbot.screens.rendering import render
from tgbot.screens.screen import Screen, Toast

__all__ = [
    "LANGUAGES",
    "Locale",
    "Screen",
    "Toast",
    "command_menus",
    "descriptions",
    "render",
    "replaced",
    "toast",
]
