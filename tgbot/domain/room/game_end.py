"""The one event that a game's records, its replay and its result follow from."""

from typing import NamedTuple

from engine.phases import Over
from tgbot.domain.state import Ending, Table

REPLAY_KEPT_SECONDS = 30 * 24 * 3600


class GameEnded(NamedTuple):
    table: Table
    ending: Ending

    @property
    def win(self) -> Over | None:
        """Who spelt the word, if anyone did."""
        phase = self.table.game and self.table.game.phase
        return phase if isinstance(phase, Over) and phase.colour else None
