"""The tutorial: which situation a prompt is the first example of."""

from engine import View
from engine.actions import ATTACK_CARDS
from engine.phases import Busting, Defending, Discarding, Picking
from tgbot.domain.state import Room
from tgbot.domain.table.state import Tip


def first_time(room: Room, view: View) -> Tip | None:
    tip = next((tip for tip in _situations(view) if tip not in room.tips_given), None)
    if tip:
        room.tips_given.add(tip)
    return tip


def _situations(view: View) -> list[Tip]:
    match view.phase:
        case Discarding():
            return [Tip.DISCARD, Tip.DRAW]  # the draw may have been made for them
        case Defending():
            return [Tip.DEFEND]
        case Picking():
            return [Tip.PICK]
        case Busting():
            return [Tip.BUST]
    tips = [Tip.CHEATER if view.cheater == view.seat else Tip.DRAW]
    if any(action.verb in ATTACK_CARDS for action in view.actions):
        tips.append(Tip.ACTION_CARD)
    return tips
