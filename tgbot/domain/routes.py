"""The rows of the table of commands and of the table of callbacks."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from tgbot.domain.context import RoomContext, UserContext
from tgbot.domain.notices import Outcome, Response
from tgbot.domain.quota import FREE


class Scope(Enum):
    ROOM_CHAT = auto()  # the group itself or, in a room that has none, a player's private chat
    ANY_CHAT = auto()  # any private chat too, so `who` or the handler must know the sender


class Who(Enum):
    ANYONE = auto()
    ONLOOKER = auto()  # anyone, but about one game
    PLAYER = auto()
    HOST = auto()  # or an admin of the group
    HOST_OF_CHAT = auto()  # the same, but also when there is no game
    HOST_OR_RETURNING = auto()  # also a player on holiday, unless the host has paused the game


class RoomRoute(NamedTuple):
    """Handled by a room: a group, or the games of a private chat."""

    name: str
    handler: Callable[[RoomContext], Outcome]
    who: Who
    cost: int  # against the sender's quota, where it writes for everyone
    scope: Scope = Scope.ROOM_CHAT
    private_cost: int = FREE
    menu: str = ""  # a command's line in the menu and in /help
    # In place of `who` and `handler`, for a tournament or one of its tables.
    in_tournament: Callable[[RoomContext], Outcome] | None = None


class UserRoute(NamedTuple):
    """Handled by a person's own mailbox, in their private chat."""

    name: str
    handler: Callable[[UserContext], Response]
    cost: int
    menu: str = ""


Route = RoomRoute | UserRoute
