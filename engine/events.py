"""What everyone at the table sees happen. No event holds a secret."""

from enum import StrEnum
from typing import NamedTuple

from engine.actions import Seat
from engine.cards import Cards


class Did(StrEnum):
    """What an event's `seat` did. The comments name the other fields in use."""

    ROLLED_TO_START = "opening"  # numbers: the dice
    ROLLED = "roll"  # numbers: the dice. Begins a turn
    BECAME_CHEATER = "cheater"  # other: who held the marker
    LOST_MARKER = "caught"
    DREW = "draw"  # numbers: how many cards
    TOOK_DISCARD = "top"  # cards
    DISCARDED = "discard"  # cards
    TRIED_STEAL = "steal"  # other: the target
    PLAYED_TAKE = "take"  # other: the target. cards: the card spent
    PLAYED_SHOW = "show"  # likewise
    PLAYED_BUST = "bust"  # likewise
    HID = "hide"  # other: the attacker. cards: the card spent
    REVEALED = "reveal"  # cards: the whole hand
    TOOK = "took"  # other: from whom. cards
    ROLLED_FOR_BUST = "die"  # numbers: the die
    BUSTED = "busted"  # other: whose card. cards
    RESHUFFLED = "shuffle"
    LEFT = "left"
    WON = "won"  # cards: the word

    # The engine never notes these. They are for whoever runs the table.
    RAN_OUT_OF_TIME = "late"
    REMOVED = "removed"  # in place of LEFT, for a player who was made to leave
    HANDED_ON = "handed-on"  # a computer plays the seat from here
    TOOK_SEAT = "took-seat"  # a person took over from a computer
    BY_ORDER = "order"  # the seat's next move was a standing order's


class Event(NamedTuple):
    did: Did
    seat: Seat
    other: Seat | None = None
    cards: Cards = ()
    numbers: tuple[int, ...] = ()
