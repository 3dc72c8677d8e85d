"""When a slow game offers a standing order or quiet hours: once each, at the moment they help."""

from msgspec.structs import replace

from engine import View
from engine.phases import Discarding
from engine.strategy import routine
from tgbot.domain.addresses import person_address
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Offered
from tgbot.domain.profile import Offer
from tgbot.domain.state import Player, Room, Table

DULL_TURNS_BEFORE_OFFER = 2


def on_move(step: Step, room: Room, table: Table, player: Player, view: View) -> None:
    """The player is about to tap a move."""
    if not isinstance(view.phase, Discarding):
        return
    if table.unseen_draw is not None and routine(view, player.profile.colour):
        player.dull_turns = min(player.dull_turns + 1, DULL_TURNS_BEFORE_OFFER)
    if player.dull_turns >= DULL_TURNS_BEFORE_OFFER:
        offer(step, room, table, player, Offer.ROUTINE)
    if not player.offer:
        offer(step, room, table, player, Offer.QUIET)


def offer(step: Step, room: Room, table: Table, player: Player, kind: Offer) -> None:
    if room.policy.timed and kind not in player.profile.offered and table.would_help(player, kind):
        player.offer, player.offered_in = kind, table.dealt.turn
        player.profile = replace(player.profile, offered=player.profile.offered | {kind})
        step.envelopes.append((person_address(player.id), Offered(kind)))


def withdraw_if_seen(player: Player) -> None:
    if player.acted_in >= player.offered_in:
        player.offer, player.offered_in = None, 0
