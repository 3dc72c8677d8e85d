"""What people see: a view and a language go in, text and buttons come out."""

from tgbot.screens.headings import replaced
from tgbot.screens.menus import command_menus, descriptions
from tgbot.screens.remarks import toast
from tgbot.screens.rendering import render
from tgbot.screens.screen import Screen, Toast
from tgbot.screens.voice import Voice
from tgbot.table.profile import LANGUAGES

__all__ = [
    "LANGUAGES",
    "Screen",
    "Toast",
    "Voice",
    "command_menus",
    "descriptions",
    "render",
    "replaced",
    "toast",
]
