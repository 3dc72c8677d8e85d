"""A person's language, standing orders and quiet hours. Each of their seats holds a copy."""

from enum import StrEnum

from msgspec import Struct

from engine import Colour
from engine.orders import HideOrder
from tgbot.domain.quiet_hours import QuietHours
from tgbot.languages import phrase


class Autopilot(StrEnum):
    OFF = "off"
    ROUTINE = "routine"
    EVERYTHING = "everything"


# On their buttons, and so also what people type.
HIDE_LABELS = {
    HideOrder.ASK: phrase("Ask me"),
    HideOrder.ALWAYS: phrase("Always"),
    HideOrder.WHEN_CLOSE: phrase("With 5+ letters"),
    HideOrder.NEVER: phrase("Never"),
}
AUTOPILOT_LABELS = {
    Autopilot.OFF: phrase("Off"),
    Autopilot.ROUTINE: phrase("Routine turns"),
    Autopilot.EVERYTHING: phrase("Everything"),
}


class Offer(StrEnum):
    """The things that are suggested, once each, at the moment when they would help."""

    QUIET = "quiet"
    TIME = "time"  # the question that sets a zone and a night
    ROUTINE = "routine"
    HIDE = "hide"
    HIDE_AFTER_MISS = "missed"
    LANGUAGE = "language"  # Telegram's, to someone who has another that they never picked here


class Profile(Struct, frozen=True, omit_defaults=True):
    language: str = "en"
    reachable: bool = False  # a bot cannot write first, nor once it is blocked
    hide: HideOrder = HideOrder.ASK
    spend_wild: bool = False
    allow_show: bool = False  # SHOW takes no card, so HIDE may be worth keeping for a thief
    autopilot: Autopilot = Autopilot.OFF
    colour: Colour | None = None
    quiet: QuietHours = QuietHours()
    language_chosen: bool = False  # or else it follows Telegram
    offered: frozenset[Offer] = frozenset()
    slow_only: frozenset[Offer] = frozenset()  # orders that were accepted for slow games


def first_profile(language: str) -> Profile:
    return Profile(language or "en")
