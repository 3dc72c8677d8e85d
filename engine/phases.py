"""What a game waits for. A phase is public, and its `seat` is the one who must answer."""

from dataclasses import dataclass

from engine.actions import Seat, Verb
from engine.cards import Colour


class Phase:
    seat: Seat
    kind: str  # tells the phases apart once they are stored


@dataclass(frozen=True)
class Choosing(Phase):
    """The dice are rolled: draw, use a power or play an action card."""

    seat: Seat
    kind: str = "choosing"


@dataclass(frozen=True)
class Discarding(Phase):
    """Discard down to seven. After a steal, the victim then draws."""

    seat: Seat
    victim: Seat | None = None
    kind: str = "discarding"


@dataclass(frozen=True)
class Defending(Phase):
    """The target holds HIDE or WILD, and may spend it."""

    seat: Seat
    attack: Verb
    kind: str = "defending"


@dataclass(frozen=True)
class Picking(Phase):
    """Take one card of the target's shown hand, by TAKE or by a steal."""

    seat: Seat
    attack: Verb
    target: Seat
    kind: str = "picking"


@dataclass(frozen=True)
class Busting(Phase):
    """Move from one card up to the die's roll from the target's shown hand to the discards."""

    seat: Seat
    target: Seat
    roll: int
    removed: int = 0
    kind: str = "busting"


@dataclass(frozen=True)
class Over(Phase):
    """`seat` spelt the word in `colour` or, with no colour, is the only player left."""

    seat: Seat
    colour: Colour | None
    kind: str = "over"


PHASES: dict[str, type[Phase]] = {
    phase.kind: phase for phase in (Choosing, Discarding, Defending, Picking, Busting, Over)
}
