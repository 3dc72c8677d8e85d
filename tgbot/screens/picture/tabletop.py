"""What the picture of a table shows, with its texts already translated."""

from typing import NamedTuple

import msgspec

from engine import Card, Cards, Colour, Seat


class SeatRow(NamedTuple):
    name: str
    face_up: Cards
    face_down: int
    progress: str  # such as 4/7, or nothing
    colour: Colour | None


class Attack(NamedTuple):
    attacker: Seat
    target: Seat
    name: str
    is_over: bool
    is_blocked: bool = False


class Tabletop(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    rows: tuple[SeatRow, ...]  # by seat. One who has left holds no card
    current: Seat | None
    cheater: Seat | None
    cheater_name: str
    to_draw: int
    top_discard: Card | None
    dice: tuple[int, ...]
    card_names: dict[Card, str]  # of the action cards on show
    attack: Attack | None = None
