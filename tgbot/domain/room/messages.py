"""Which of a room's messages a step has left out of date."""

import zlib

import msgspec

from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.state import Room
from tgbot.domain.views.types import Highlight

_CLOSED = 0  # in place of a checksum


def update_messages(step: Step, room: Room) -> None:
    posted = {}
    for table in room.tables:
        for spec in audience_of(room, table).messages(step, table):
            assert spec.slot
            shows = (
                spec.view,
                spec.chat_id,
                spec.language,
                spec.zone,
                spec.generation,
                spec.with_photo,
            )
            checksum = _CLOSED if spec.last else zlib.crc32(msgspec.msgpack.encode(shows))
            if room.posted.get(spec.slot) != checksum or (table.number, spec.chat_id) in step.asked:
                step.messages.append(spec)
            if not table.ending:
                posted[spec.slot] = checksum
    step.messages.sort(key=lambda spec: isinstance(spec.view, Highlight))  # they can wait
    room.posted, room.tables = posted, room.open_tables


def hand_readers(room: Room) -> list[int]:
    """Everyone whose hand was still open after the last step."""
    slots = (slot for slot, checksum in room.posted.items() if checksum != _CLOSED)
    return [int(slot.rpartition(":")[2]) for slot in slots if slot.startswith("hand:")]
