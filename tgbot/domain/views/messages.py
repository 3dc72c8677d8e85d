"""Which of a room's messages a step has left out of date."""

import zlib
from collections.abc import Iterator

import msgspec

from engine.phases import Discarding
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Receipt
from tgbot.domain.state import NOBODY, Pause, Player, Room, Table
from tgbot.domain.views import builders

# The discard usually follows within seconds, and then the whole turn costs the group one edit.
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
    room.posted = posted
    room.tables = room.open_tables


def _wanted(step: Step, room: Room, table: Table) -> Iterator[MessageSpec]:
    if room.policy.shared_table or not table.game:
        yield _table(step, room, table)
    if table.game:
        for player in table.players:
            # The last post is made even to one who blocks the bot, since it frees their slot.
            needed = table.waits_for(player) or player.left or table.ending
            if player.id > NOBODY and (needed or not player.blocked):
                yield _hand(step, room, table, player)


def _has_just_drawn(table: Table) -> bool:
    """By a tap: after a standing order's draw, the table has a new turn to show."""
    match table.game and table.game.phase:
        case Discarding(seat, victim=None):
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
        pin=table.pinned is not False and room.policy.shared_table and not table.ending,
        last=table.ending is not None,
        lasting=True,
        urgent=not table.game or cut_off,
        delay=DISCARD_DELAY if step.only_drew and _has_just_drawn(table) else step.table_delay,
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
    return MessageSpec(
        # Alone with the computer, the lobby turns into the hand.
        f"table:{table.number}"
        if not room.policy.shared_table
        else f"hand:{table.number}:{player.id}",
        player.id,
        builders.in_private(room, table, player),
        player.profile.language,
        topic=table.topic if not room.policy.shared_table else 0,
        zone=player.profile.quiet.zone,
        generation=player.generation + (table.generation if not room.policy.shared_table else 0),
        silent=not clock or player.asked_for or table.quiet_hours(player).covers(step.now),
        last=player.left or table.ending is not None,
        lasting=True,
        urgent=clock is not None,
        receipt=Receipt(table.number, player.id, player.generation, prompt=table.prompt),
        receipt_wait=receipt_wait,
    )
