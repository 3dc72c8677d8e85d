"""What a table tells of itself. Records, highlights, replays and results follow from these."""

from typing import NamedTuple

from engine import Game
from engine.phases import Over
from tgbot.domain.table.state import Ending, Player, Table, Turn


class SatDown(NamedTuple):
    table: Table
    player: Player


class LobbyWaits(NamedTuple):
    """It could be dealt, and nothing has happened in it for a while."""

    table: Table


class Dealt(NamedTuple):
    table: Table


class TurnEnded(NamedTuple):
    table: Table
    turn: Turn
    game: Game  # as the turn left it
    was_late: bool  # it ended on a defence whose clock had nearly run out


class Asked(NamedTuple):
    table: Table
    player: Player
    is_new: bool  # or else it is a further decision of the same turn


class Discarded(NamedTuple):
    """By a tap, after which the player looks at their own message."""

    table: Table
    player: Player


class DefenceMissed(NamedTuple):
    table: Table
    player: Player
    turn: int


class Departed(NamedTuple):
    """From a game that was dealt, and of their own will."""

    table: Table
    player: Player


class GameEnded(NamedTuple):
    """Also a lobby that is closed."""

    table: Table

    @property
    def win(self) -> Over | None:
        """Who spelt the word, if anyone did."""
        phase = self.table.game and self.table.game.phase
        return phase if isinstance(phase, Over) and phase.colour else None

    @property
    def winner(self) -> Player | None:
        if over := self.win:
            return self.table.players[over.seat]
        return self.table.people[0] if self.table.ending is Ending.WALKOVER else None


TableEvent = (
    SatDown
    | LobbyWaits
    | Dealt
    | TurnEnded
    | Asked
    | Discarded
    | DefenceMissed
    | Departed
    | GameEnded
)
