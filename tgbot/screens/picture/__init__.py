"""The pictures: of a table, and of a result."""

from tgbot.screens.picture import poster, table
from tgbot.screens.picture.tabletop import Tabletop
from tgbot.screens.picture.trophy import Trophy

__all__ = ["Picture", "Tabletop", "Trophy", "draw"]

Picture = Tabletop | Trophy


def draw(picture: Picture) -> bytes:
    """A JPEG. Safe to call from several threads at once."""
    return table.draw(picture) if isinstance(picture, Tabletop) else poster.draw(picture)
