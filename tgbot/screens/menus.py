"""What Telegram itself shows of the bot: its commands and its descriptions."""

from tgbot.screens.locales import Locale, phrase

_GROUP_COMMANDS = {
    "new": phrase("Start a game"),
    "table": phrase("Show the table again"),
    "hand": phrase("Get your hand in private"),
    "leave": phrase("Leave the game"),
    "pause": phrase("Pause the game"),
    "resume": phrase("Resume the game"),
    "kick": phrase("Remove a player"),
    "end": phrase("End the game"),
    "settings": phrase("Language and pace"),
    "stats": phrase("Wins and titles"),
    "rules": phrase("How to play"),
    "help": phrase("List the commands"),
}
_PRIVATE_COMMANDS = {
    "games": phrase("List your games"),
    "hand": phrase("Show your hand again"),
    "new": phrase("Play the computer"),
    "settings": phrase("Language, orders, quiet hours"),
    "stats": phrase("Wins and titles"),
    "rules": phrase("How to play"),
    "help": phrase("List the commands"),
    "start": phrase("Show the welcome"),
    "forgetme": phrase("Delete your data"),
}


def commands(locale: Locale) -> list[tuple[str, str]]:
    offered = _GROUP_COMMANDS if locale.in_group else _PRIVATE_COMMANDS
    return [(name, locale.gettext(purpose)) for name, purpose in offered.items()]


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
