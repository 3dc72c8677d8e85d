"""Moves that need nobody's tap: a computer's, a standing order's or the autopilot's."""

from engine import Action, Card, Verb, View
from engine.orders import HideOrder, defend
from engine.phases import Defending
from engine.strategy import autopilot, routine, sharp, steady
from tgbot.domain.profile import Autopilot, Profile
from tgbot.domain.table.state import Level, Player, Table


def automatic_move(table: Table, player: Player, view: View) -> Action | None:
    """The move made for the player whom the game waits for, or None if they must be asked."""
    if player.is_computer:
        return sharp(view) if table.setup.level is Level.SHARP else steady(view)
    orders = table.orders(player)
    if table.play.is_played_out:
        return steady(view, orders.colour)
    defending = isinstance(view.phase, Defending)
    if defending and (answer := _defence(view, orders)):
        return answer
    if view.phase == Defending(view.phase.seat, Verb.SHOW) and table.plays_for(player):
        return Action(Verb.ALLOW)  # it takes no card, so it is no real choice
    if orders.autopilot is Autopilot.EVERYTHING:
        return steady(view, orders.colour)
    # Whoever merely ran out of time has not agreed to their action cards being played.
    if player.absence.is_away or (table.play.overdue_turn == view.turn and not defending):
        return autopilot(view, orders.colour)
    if orders.autopilot is Autopilot.ROUTINE and not defending and player.acted_in != view.turn:
        return routine(view, orders.colour)
    return None


def _defence(view: View, orders: Profile) -> Action | None:
    hide = orders.hide
    if hide is HideOrder.ASK and orders.autopilot is Autopilot.EVERYTHING:
        hide = HideOrder.ALWAYS  # there is nobody to ask
    return defend(view, hide, spend_wild=orders.spend_wild, allow_show=orders.allow_show)


def late_defence(table: Table, player: Player) -> Action:
    """For a player who has not answered an attack in time."""
    has_hide = Card.HIDE in table.play.game.hands[table.seat_of(player)]
    hides = has_hide and table.plays_for(player)
    return Action(Verb.HIDE, Card.HIDE) if hides else Action(Verb.ALLOW)
