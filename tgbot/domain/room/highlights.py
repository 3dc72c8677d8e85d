"""The few turns that the group hears of. They are judged by public knowledge alone."""

from msgspec.structs import replace

from engine import Cards, Did, Event
from engine.cards import best_progress, letters_short, without
from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.pace import DAY
from tgbot.domain.state import Room
from tgbot.domain.table import log
from tgbot.domain.table.events import TurnEnded
from tgbot.domain.table.state import Table
from tgbot.domain.views.types import Highlight, HighlightKind

MOST_A_DAY = 4  # in a slow game
SLOW_GAP_SECONDS = 20 * 60
LIVE_GAP_SECONDS = 3 * 60
AFTER_THE_TABLE_SECONDS = 2.0
_CLOSE_WHEN_SHORT_BY = 2


def consider(step: Step, room: Room, ended: TurnEnded) -> None:
    table, audience, attack = ended.table, audience_of(room), log.attack_in(ended.turn)
    if not (audience.has_board and room.highlights and _is_time(step, room, table)):
        return
    if not attack or attack.other is None or not (found := _judge(ended, attack)):
        return
    attacker, target = (table.players[seat].name for seat in (attack.seat, attack.other))
    wording = table.number + ended.turn.number
    view = Highlight(*found, attacker, target, table.setup.variant, wording, table.number)
    room.highlighted_at = [*room.highlighted_at[1 - MOST_A_DAY :], step.now]
    for reader in audience.readers(step, table):
        spec = reader.message(view, rings=False)
        step.messages.append(replace(spec, urgent=False, delay=AFTER_THE_TABLE_SECONDS))


def withdraw(step: Step, room: Room, table: Table) -> None:
    """The game has ended within the step, so its highlight would come after its result."""
    for spec in step.messages[:]:
        if isinstance(spec.view, Highlight) and spec.view.game == table.number:
            step.messages.remove(spec)
            room.highlighted_at.pop()


def _is_time(step: Step, room: Room, table: Table) -> bool:
    recent = [at for at in room.highlighted_at if step.now - at < DAY]
    gap = LIVE_GAP_SECONDS if table.setup.pace.live else SLOW_GAP_SECONDS
    is_too_soon = bool(recent) and step.now - recent[-1] < gap
    return not is_too_soon and (table.setup.pace.live or len(recent) < MOST_A_DAY)


def _judge(ended: TurnEnded, attack: Event) -> tuple[HighlightKind, Cards] | None:
    turn, game, variant = ended.turn, ended.game, ended.game.variant
    assert attack.other is not None
    held = game.known[attack.other]

    def cards(did: Did) -> Cards:
        return tuple(card for event in turn.events if event.did is did for card in event.cards)

    if busted := cards(Did.BUSTED):
        return HighlightKind.BUST, busted
    if cards(Did.HID):
        saved_a_word = attack.did is not Did.PLAYED_SHOW and letters_short(held, variant) <= 1
        return (HighlightKind.BLOCK, ()) if saved_a_word or ended.was_late else None
    shown = cards(Did.REVEALED)
    if shown and letters_short(held, variant) == 1:
        return HighlightKind.ONE_SHORT, held
    if (taken := cards(Did.TOOK)) and letters_short(shown, variant) <= _CLOSE_WHEN_SHORT_BY:
        rivals = (
            without(game.known[seat], taken if seat == attack.seat else ())
            for seat in game.seats
            if seat != attack.other
        )
        led = all(best_progress(shown, variant) >= best_progress(hand, variant) for hand in rivals)
        if led and best_progress(held, variant) < best_progress(shown, variant):
            return HighlightKind.THEFT, taken
    return None
