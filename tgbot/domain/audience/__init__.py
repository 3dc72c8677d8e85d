"""Who may sit down at a room's tables, and which messages show them. One class for each venue."""

from tgbot.domain.addresses import Venue, venue_of
from tgbot.domain.audience.base import Audience, is_played_in_private
from tgbot.domain.audience.group import Group
from tgbot.domain.audience.inline import Inline
from tgbot.domain.audience.private import Entrants, Friends, Solo
from tgbot.domain.state import Room
from tgbot.domain.table.state import Table

__all__ = ["Audience", "audience_of"]

_AUDIENCES: dict[Venue, type[Audience]] = {
    Venue.GROUP: Group,
    Venue.LINK: Friends,
    Venue.INLINE: Inline,
    Venue.SOLO: Solo,
}


def audience_of(room: Room, table: Table | None = None) -> Audience:
    """The room's own, unless that table has another."""
    if table and is_played_in_private(table):
        return Entrants(room)
    return _AUDIENCES[venue_of(room.address)](room)
