"""The few turns that the group hears of. They are judged by public knowledge alone."""

from msgspec.structs import replace

from engine import Cards, Did, Event
from engine.cards import letters_short, without
from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.pace import DAY
from tgbot.domain.state import Room
from tgbot.domain.table import log
from tgbot.domain.table.events import TurnEnded
from tgbot.domain.table.state import Playing, Table
from tgbot.domain.views.types import Highlight, HighlightKind

MOST_A_DAY = 4  # in a slow game
SLOW_GAP_SECONDS = 20 * 60
LIVE_GAP_SECONDS = 3 * 60
AFTER_THE_TABLE_SECONDS = 2.0
_CLOSE_WHEN_SHORT_BY = 2
_COMINGS = {Did.LEFT, Did.REMOVED, Did.HANDED_ON, Did.TOOK_SEAT}


def consider(step: Step, room: Room, ended: TurnEnded) -> None:
    table, audience, attack = ended.table, audience_of(room, ended.table), log.attack_in(ended.turn)
    if not (audience.has_board and room.highlights and _is_time(step, room, table)):
        return
    since = (
        event for turn in log.turns_from(table.play, ended.turn.number) for event in turn.events
    )
    if not isinstance(table.stage, Playing) or any(event.did in _COMINGS for event in since):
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
    """Nobody knows who leads, so each kind rests on cards that everyone has seen."""
    turn, variant = ended.turn, ended.game.variant
    assert attack.other is not None
    held = ended.table.play.game.known[attack.other]  # as it is now, after any turns since

    def cards(did: Did) -> Cards:
        return tuple(card for event in turn.events if event.did is did for card in event.cards)

    if busted := cards(Did.BUSTED):
        [roll] = (event.numbers[0] for event in turn.events if event.did is Did.ROLLED_FOR_BUST)
        return HighlightKind.FULL_BUST if 1 < len(busted) == roll else HighlightKind.BUST, busted
    is_one_short = letters_short(held, variant) == 1
    if cards(Did.HID) and is_one_short and attack.did is not Did.PLAYED_SHOW:
        return HighlightKind.ESCAPE, ()
    if cards(Did.HID):
        return (HighlightKind.LATE_BLOCK, ()) if ended.was_late else None
    shown, taken = cards(Did.REVEALED), cards(Did.TOOK)
    if is_one_short and letters_short(shown, variant) == 1:
        return HighlightKind.ONE_SHORT, held
    short = letters_short(shown, variant)
    if short <= _CLOSE_WHEN_SHORT_BY and letters_short(without(shown, taken), variant) > short:
        return HighlightKind.THEFT, taken
    return None
