"""Mailbox addresses. A group keeps the address of its first chat id, since chat ids change."""

import re
from enum import Enum

Address = str

_ADDRESS = re.compile(r"g-[1-9]\d{0,18}|[sui][1-9]\d{0,18}", re.ASCII)


class Venue(Enum):
    """The kinds of room, by the letter that their addresses start with."""

    GROUP = "g"
    LINK = "i"
    SOLO = "s"


def group_address(first_chat_id: int) -> Address:
    return f"g{first_chat_id}"


def solo_address(user: int) -> Address:
    """The room in which a person plays the computer."""
    return f"s{user}"


def invite_address(number: int) -> Address:
    """A room of friends who came by a link, and have no group."""
    return f"i{number}"


def person_address(user: int) -> Address:
    return f"u{user}"


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def is_person(address: Address) -> bool:
    return address[0] == "u"


def first_chat_id(address: Address) -> int:
    """0 for a room that has no chat of its own."""
    return 0 if address[0] == "i" else int(address[1:])


def venue_of(room: Address) -> Venue:
    return Venue(room[0])
