"""The picture that comes with a result."""

from tgbot.screens.picture.poster import draw
from tgbot.screens.picture.trophy import Trophy

__all__ = ["Trophy", "draw"]
