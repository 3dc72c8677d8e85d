"""What Telegram itself shows of the bot: its commands and its descriptions."""

from tgbot.domain.commands import ROOM_COMMANDS, USER_COMMANDS
from tgbot.screens.locales import Locale


def commands(locale: Locale) -> list[tuple[str, str]]:
    routes = (ROOM_COMMANDS if locale.in_group else USER_COMMANDS).values()
    return [(route.name, locale.gettext(route.menu)) for route in routes if route.menu]


def command_menus(language: str) -> dict[str, list[tuple[str, str]]]:
    """By the Bot API's name for each scope."""
    return {
        "all_private_chats": commands(Locale(language, "", in_group=False)),
        "all_group_chats": commands(Locale(language, "", in_group=True)),
    }


def descriptions(language: str) -> tuple[str, str]:
    """For the empty private chat, and the short one for the bot's profile."""
    locale = Locale(language, "", in_group=False)
    return (
        locale.gettext(
            "Cheater is a card game for 2 to 8 players: be the first to spell CHEATER in one "
            "colour. Roll doubles and you may cheat.\n\n"
            "Add me to a group to play live or over days, or learn here against the computer. "
            "Your cards stay in this chat."
        ),
        locale.gettext("The card game Cheater, for 2 to 8 players. Play in a group or against me."),
    )
