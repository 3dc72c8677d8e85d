"""Mailbox addresses. A group keeps the address of its first chat id, since chat ids change."""

import re
from enum import Enum
from hashlib import sha256

Address = str

_ADDRESS = re.compile(r"g-[1-9]\d{0,18}|[suin][1-9]\d{0,18}", re.ASCII)


class Venue(Enum):
    """The kinds of room, by the letter that their addresses start with."""

    GROUP = "g"
    LINK = "i"
    INLINE = "n"
    SOLO = "s"


WITH_FRIENDS = (Venue.LINK, Venue.INLINE)


def group_address(first_chat_id: int) -> Address:
    return f"g{first_chat_id}"


def solo_address(user: int) -> Address:
    """The room in which a person plays the computer."""
    return f"s{user}"


def invite_address(number: int) -> Address:
    """A room of friends who came by a link, and have no group."""
    return f"i{number}"


def inline_address(inline_message_id: str) -> Address:
    """A room of friends around one message, in a chat that the bot is not in."""
    return f"n{1 + _digest(inline_message_id)}"


def inline_chat_id(chat_instance: str) -> int:
    """Stands for such a chat, which has a group's rate limit. No real id is as low."""
    return -(2**60) - _digest(chat_instance)


def _digest(text: str) -> int:
    return int(sha256(text.encode()).hexdigest()[:15], 16)


def person_address(user: int) -> Address:
    return f"u{user}"


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def is_person(address: Address) -> bool:
    return address[0] == "u"


def first_chat_id(address: Address) -> int:
    """0 for a room that has no chat of its own."""
    return 0 if address[0] in "in" else int(address[1:])


def venue_of(room: Address) -> Venue:
    return Venue(room[0])
