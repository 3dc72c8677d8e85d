"""Which of a room's messages a step has left out of date."""

import zlib
from collections.abc import Iterator

import msgspec

from engine.phases import Discarding
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Receipt
from tgbot.domain.state import NOBODY, Pause, Player, Room, Table
from tgbot.domain.views import builders
from tgbot.domain.views.types import DealtWithout, Highlight, Nudge

# The discard usually follows within seconds, and then a Cheater's whole turn costs one edit.
DISCARD_DELAY = 30.0
RECEIPT_WAIT = 60.0
_CLOSED = 0  # in place of a checksum


def update_messages(step: Step, room: Room) -> None:
    posted = {}
    for table in room.tables:
        for spec in _wanted(step, room, table):
            assert spec.slot
            shows = (spec.view, spec.chat_id, spec.language, spec.zone, spec.generation)
            checksum = _CLOSED if spec.last else zlib.crc32(msgspec.msgpack.encode(shows))
            if room.posted.get(spec.slot) != checksum or (table.number, spec.chat_id) in step.asked:
                step.messages.append(spec)
            if not table.ending:
                posted[spec.slot] = checksum
    step.messages.sort(key=lambda spec: isinstance(spec.view, Highlight))  # they can wait
    room.posted = posted
    room.tables = room.open_tables


def ring_the_table(step: Step, room: Room, table: Table, view: Nudge | DealtWithout) -> None:
    """A message of its own beside the table, since a mention in an edit tells nobody."""
    step.messages.append(
        MessageSpec(
            None, room.chat_id, view, room.language, table.topic, silent=False, thread=table.thread
        )
    )


def topic_of(room: Room, table: Table, player: Player) -> int:
    """In their private chat."""
    if player.topic is not None:
        return player.topic
    return table.topic if room.chat_id == player.id else 0


def hand_readers(room: Room) -> list[int]:
    """Everyone whose hand was still open after the last step."""
    slots = (slot for slot, checksum in room.posted.items() if checksum != _CLOSED)
    return [int(slot.rpartition(":")[2]) for slot in slots if slot.startswith("hand:")]


def _wanted(step: Step, room: Room, table: Table) -> Iterator[MessageSpec]:
    if room.policy.shared_table:
        yield _table(step, room, table)
    if table.game or not room.policy.shared_table:
        for player in table.players:
            # The last one is made even for one who blocks the bot, since it frees their slot.
            needed = table.waits_for(player) or player.left or table.ending
            if player.id > NOBODY and (needed or not player.blocked):
                yield _hand(step, room, table, player)
    for player in table.former:
        had_a_message = player.progress or not room.policy.shared_table
        if player.id > NOBODY and had_a_message:
            yield _hand(step, room, table, player)


def _slot(room: Room, table: Table, player: Player) -> str:
    is_alone = room.chat_id == player.id
    return f"table:{table.number}" if is_alone else f"hand:{table.number}:{player.id}"


def _delay(step: Step, table: Table) -> float:
    return DISCARD_DELAY if step.only_drew and _has_just_drawn(table) else step.table_delay


def _has_just_drawn(table: Table) -> bool:
    """By a tap: after a standing order's draw, the table has a new turn to show."""
    match table.game and table.game.phase:
        case Discarding(seat, victim=None) if table.unseen_draw is None:
            return table.players[seat].acted_in == table.dealt.turn
    return False


def _table(step: Step, room: Room, table: Table) -> MessageSpec:
    turn = table.game.turn if table.game else 0
    cut_off = Pause.CUT_OFF in table.pauses
    return MessageSpec(
        f"table:{table.number}",
        room.chat_id,
        builders.at_the_table(room, table),
        room.language,
        table.topic,
        generation=table.generation,
        thread=table.thread,
        pin=table.pinned is not False and not table.ending,
        last=table.ending is not None,
        lasting=True,
        urgent=not table.game or cut_off,
        delay=_delay(step, table),
        receipt=None if table.ending else Receipt(table.number, None, table.generation, turn),
        receipt_wait=0 if cut_off else RECEIPT_WAIT,
    )


def _hand(step: Step, room: Room, table: Table, player: Player) -> MessageSpec:
    clock = table.clock if table.waits_for(player) and not table.pauses else None
    receipt_wait = None
    if player.blocked:
        receipt_wait = 0.0
    elif clock and not clock.delivered and room.policy.timed:
        receipt_wait = min(RECEIPT_WAIT, clock.left / 2)
    shows_table = not room.policy.shared_table  # and so its lobby turns into the hand
    return MessageSpec(
        _slot(room, table, player),
        player.id,
        builders.in_private(room, table, player),
        player.profile.language,
        topic=topic_of(room, table, player),
        zone=player.profile.quiet.zone,
        generation=player.generation + (table.generation if shows_table else 0),
        silent=not clock or player.asked_for or table.quiet_hours(player).covers(step.now),
        last=player.left or table.ending is not None,
        lasting=True,
        urgent=clock is not None or not table.game,
        delay=_delay(step, table) if shows_table else 0,
        receipt=Receipt(table.number, player.id, player.generation, prompt=table.prompt),
        receipt_wait=receipt_wait,
    )
