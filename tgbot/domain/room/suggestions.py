"""When a game offers an order, a night or a faster pace: once each, at the moment they help."""

from msgspec.structs import replace

from engine import Card, View
from engine.phases import Defending
from engine.strategy import routine
from tgbot.domain.addresses import person_address
from tgbot.domain.audience import audience_of
from tgbot.domain.audience.base import Reader
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Offered
from tgbot.domain.pace import BRISK, DAY
from tgbot.domain.profile import Offer
from tgbot.domain.state import Room
from tgbot.domain.table.state import Player, Playing, Suggestion, Table
from tgbot.domain.views.types import PaceQuestion

DULL_TURNS_BEFORE_OFFER = 2
DRAGS_AFTER_SECONDS = 4 * DAY


def count_if_dull(table: Table, player: Player, view: View) -> None:
    """The player is about to end a turn that Routine would have played for them."""
    counts = table.play.unseen_draw is not None and player.dull_turns < DULL_TURNS_BEFORE_OFFER
    if counts and routine(view, player.profile.colour):
        player.dull_turns += 1


def after_discard(step: Step, room: Room, table: Table, player: Player) -> None:
    """An offer is made only where it will be read: alone, on a hand that waits for someone else."""
    if not table.clock or table.waits_for(player) or table.winner:
        return
    if not player.suggestion and player.dull_turns >= DULL_TURNS_BEFORE_OFFER:
        offer(step, room, table, player, Offer.ROUTINE, player.acted_in)
    if not player.suggestion:
        offer(step, room, table, player, Offer.QUIET, player.acted_in)


def with_question(step: Step, room: Room, table: Table, player: Player) -> None:
    game = table.play.game
    if player.suggestion and player.acted_in >= player.suggestion.turn:
        player.suggestion = None
    # The order spends no WILD.
    if isinstance(game.phase, Defending) and Card.HIDE in game.hands[game.phase.seat]:
        offer(step, room, table, player, Offer.HIDE, game.turn)


def offer(step: Step, room: Room, table: Table, player: Player, kind: Offer, turn: int) -> None:
    if kind not in player.profile.offered and table.would_help(player, kind):
        player.suggestion = Suggestion(kind, turn)
        _note(step, room, player, kind)


def ask_the_time(step: Step, room: Room, table: Table) -> None:
    """Their own mailbox puts the question, since it knows whether UTC was their choice."""
    if isinstance(table.stage, Playing) and table.setup.is_timed and not table.setup.pace.live:
        for person in table.people:
            profile = person.profile
            if (
                profile.reachable
                and profile.quiet.zone == "UTC"
                and Offer.TIME not in profile.offered
            ):
                _note(step, room, person, Offer.TIME)


def offer_speed(step: Step, room: Room, table: Table) -> None:
    play, setup, host = table.stage, table.setup, table.player(table.host or 0)
    if not (isinstance(play, Playing) and setup.pace.slow and setup.is_timed and host):
        return
    if step.now >= play.dealt_at + DRAGS_AFTER_SECONDS and not play.offered_speed:
        play.offered_speed, days = True, int((step.now - play.dealt_at) // DAY)
        view = PaceQuestion(audience_of(room, table).ref(table), setup.pace.switched(BRISK), days)
        step.messages.append(Reader.of(table, host).message(view, rings=False, lasting=True))


def _note(step: Step, room: Room, player: Player, kind: Offer) -> None:
    for seat in filter(None, (each.player(player.id) for each in room.open_tables)):
        seat.profile = replace(seat.profile, offered=seat.profile.offered | {kind})
    step.envelopes.append((person_address(player.id), Offered(kind)))
