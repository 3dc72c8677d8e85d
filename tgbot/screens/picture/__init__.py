"""The pictures: of a table, of a result and of a podium."""

from tgbot.screens.picture import podium, poster, table
from tgbot.screens.picture.podium import Podium
from tgbot.screens.picture.tabletop import Tabletop
from tgbot.screens.picture.trophy import Trophy

__all__ = ["Picture", "Podium", "Tabletop", "Trophy", "draw"]

Picture = Tabletop | Trophy | Podium


def draw(picture: Picture) -> bytes:
    """A JPEG. Safe to call from several threads at once."""
    if isinstance(picture, Podium):
        return podium.draw(picture)
    return table.draw(picture) if isinstance(picture, Tabletop) else poster.draw(picture)
