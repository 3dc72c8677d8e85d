"""When a slow game offers a standing order or quiet hours: once each, at the moment they help."""

from msgspec.structs import replace

from engine import View
from engine.strategy import routine
from tgbot.domain.addresses import person_address
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Offered
from tgbot.domain.profile import Offer
from tgbot.domain.state import Player, Room, Table

DULL_TURNS_BEFORE_OFFER = 2


def count_if_dull(table: Table, player: Player, view: View) -> None:
    """The player is about to end a turn that Routine would have played for them."""
    counts = table.unseen_draw is not None and player.dull_turns < DULL_TURNS_BEFORE_OFFER
    if counts and routine(view, player.profile.colour):
        player.dull_turns += 1


def after_discard(step: Step, room: Room, table: Table, player: Player) -> None:
    """An offer is made only where it will be read: alone, on a hand that waits for someone else."""
    if table.ending or not table.clock or table.waits_for(player):
        return
    if not player.offer and player.dull_turns >= DULL_TURNS_BEFORE_OFFER:
        offer(step, room, table, player, Offer.ROUTINE)
    if not player.offer:
        offer(step, room, table, player, Offer.QUIET)


def offer(step: Step, room: Room, table: Table, player: Player, kind: Offer) -> None:
    if room.policy.timed and kind not in player.profile.offered and table.would_help(player, kind):
        # One for a hand that waits goes with the next prompt. The others last until a move.
        is_about_hiding = kind in (Offer.HIDE, Offer.HIDE_AFTER_MISS)
        player.offer = kind
        player.offered_in = table.dealt.turn if is_about_hiding else player.acted_in
        for seat in filter(None, (each.player(player.id) for each in room.open_tables)):
            seat.profile = replace(seat.profile, offered=seat.profile.offered | {kind})
        step.envelopes.append((person_address(player.id), Offered(kind)))


def withdraw_if_seen(player: Player) -> None:
    if player.acted_in >= player.offered_in:
        player.offer, player.offered_in = None, 0
