"""Putting a chosen position on a dealt table."""

from dataclasses import replace

from msgspec import structs

from engine import Did, Event
from tests.support.positions import position

NO_DOUBLES = "calm-36"  # a seed whose first twenty rolls make nobody the Cheater
ATTACKER = "rC rH rE rA TAKE SHOW BUST"
DEFENDER = "bC bH bE bA yR pR HIDE"


def set_position(table, *hands, **rest):
    """The first seat is to move, and has not been asked yet."""
    play = table.play
    play.game, play.waiting = replace(position(*hands, **rest), seed=NO_DOUBLES), None
    play.log = [Event(Did.ROLLED, 0, numbers=play.game.dice)]
    play.moves = play.unseen_draw = None  # no moves lead here
    table.setup = structs.replace(table.setup, variant=play.game.variant)
