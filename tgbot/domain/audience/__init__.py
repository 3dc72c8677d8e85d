"""Who may sit down at a room's tables, and which messages show them. One class for each venue."""

from tgbot.domain.addresses import Venue, venue_of
from tgbot.domain.audience.base import Audience
from tgbot.domain.audience.group import Group
from tgbot.domain.audience.private import Friends, Solo
from tgbot.domain.state import Room

__all__ = ["Audience", "audience_of"]

_AUDIENCES: dict[Venue, type[Audience]] = {
    Venue.GROUP: Group,
    Venue.LINK: Friends,
    Venue.SOLO: Solo,
}


def audience_of(room: Room) -> Audience:
    return _AUDIENCES[venue_of(room.address)](room)
