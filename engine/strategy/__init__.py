"""Ways to choose an action. Each works from one seat's view alone."""

from engine.strategy.autopilot import autopilot
from engine.strategy.hint import Advice, Reason, hint
from engine.strategy.routine import routine
from engine.strategy.sharp import sharp
from engine.strategy.steady import steady

__all__ = ["Advice", "Reason", "autopilot", "hint", "routine", "sharp", "steady"]
