"""How fast a game goes: its two clocks, and whether standing orders are the default."""

from msgspec import Struct

HOUR, DAY = 3600, 86400


class Pace(Struct, frozen=True, omit_defaults=True):
    live: bool
    turn: int  # seconds
    hide: int  # seconds to answer an attack
    brisk: bool = False

    @property
    def name(self) -> str:
        return "live" if self.live else "brisk" if self.brisk else "slow"

    @property
    def slow(self) -> bool:
        return not (self.live or self.brisk)

    @property
    def usual(self) -> "Pace":
        """The same pace, with no clock chosen by hand."""
        return PACES[self.name]

    def switched(self, to: "Pace") -> "Pace":
        """Another pace, keeping any clock that was chosen by hand."""
        turn = to.turn if self.turn == self.usual.turn else self.turn
        hide = min(to.hide, turn) if self.hide == min(self.usual.hide, self.turn) else self.hide
        return Pace(to.live, turn, hide, to.brisk)


LIVE = Pace(live=True, turn=90, hide=20)
# 16 hours to hide outlast a night, and do not lengthen the game.
SLOW = Pace(live=False, turn=DAY, hide=16 * HOUR)
# Waking hours, in which most people look once. Then the bot hides for them.
BRISK = Pace(live=False, turn=DAY, hide=4 * HOUR, brisk=True)
DEFAULT_PACE = BRISK
PACES = {pace.name: pace for pace in (LIVE, BRISK, SLOW)}
