"""A person's language, standing orders and quiet hours. Each of their seats holds a copy."""

from enum import StrEnum

from msgspec import Struct

from engine import Colour
from engine.orders import HideOrder
from tgbot.domain.parsing.quiet_hours import QuietHours


class Autopilot(StrEnum):
    OFF = "off"
    ROUTINE = "routine"
    EVERYTHING = "everything"


class Profile(Struct, frozen=True, omit_defaults=True):
    language: str = "en"
    reachable: bool = False  # a bot cannot write first, nor once it is blocked
    hide: HideOrder = HideOrder.ASK
    spend_wild: bool = False
    allow_show: bool = False  # SHOW takes no card, so HIDE may be worth keeping for a thief
    autopilot: Autopilot = Autopilot.OFF
    colour: Colour | None = None
    quiet: QuietHours = QuietHours()
