"""Errors meant for the person who runs the bot."""


class StartupError(Exception):
    """The bot cannot start. The message gives the remedy and is printed without a traceback."""


TOKEN_REJECTED = (
    "Telegram rejected BOT_TOKEN (401). Copy it again from @BotFather (/mybots, API Token)."
)
