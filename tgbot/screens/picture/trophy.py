"""What the picture of a result shows."""

import msgspec

from engine.cards import Colour, Variant


class Trophy(msgspec.Struct, frozen=True, tag=True):
    """A won game, with its texts already translated.

    `winner` indexes `names`. Each of `progress` is a player's letters of the word as digits,
    sampled evenly from the deal to the end; it stops early for a player who left.
    """

    colour: Colour
    winner: int
    names: tuple[str, ...]
    progress: tuple[str, ...]
    headline: str
    title: str
    chart_label: str
    turn_label: str
    turns: int
    variant: Variant = Variant.STANDARD
    bot: str = ""  # its username, with or without the @
