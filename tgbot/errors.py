"""Errors meant for the person who runs the bot."""


class StartupError(Exception):
    """The bot cannot start. The message gives the remedy and is printed without a traceback."""
