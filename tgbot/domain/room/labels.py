"""What people are called in a room. A namesake gets a number, and keeps it with their record."""

import hashlib
import unicodedata
from itertools import count

from tgbot.domain.documents import LabelHolder, Record, record_name
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Sender
from tgbot.domain.parsing.names import distinct
from tgbot.domain.state import Room

NAMELESS = "👤"  # for an invisible name or a forgotten person, in any language
_ASKED_AT_ONCE = 8


def label_for(step: Step, room: Room, sender: Sender) -> str:
    name = sender.name or NAMELESS
    [record] = step.load(room.address, Record, [record_name(sender.id)])
    if record and is_called(record.name, name):
        return record.name
    seated = [(p.id, p.name) for table in room.tables for p in (*table.players, *table.former)]
    seated += [(e.id, e.name) for tournament in room.tournaments for e in tournament.entrants]
    if same := [label for user, label in seated if user == sender.id and is_called(label, name)]:
        return same[0]
    taken = [label for user, label in seated if user != sender.id]
    for first in count(1, _ASKED_AT_ONCE):
        tried = [f"{name} {n}" if n > 1 else name for n in range(first, first + _ASKED_AT_ONCE)]
        holders = step.load(room.address, LabelHolder, [document_name(each) for each in tried])
        for label, holder in zip(tried, holders, strict=True):
            if (not holder or holder.user == sender.id) and distinct(label, taken) == label:
                return label
    raise AssertionError("the numbers never run out")


def is_called(label: str, name: str) -> bool:
    base, _, number = label.rpartition(" ")
    return label == name or (base == name and number.isdecimal())


def document_name(label: str) -> str:
    """Hashed, so that no key holds a name."""
    alike = unicodedata.normalize("NFKC", label).casefold()
    return f"label:{hashlib.blake2b(alike.encode(), digest_size=8).hexdigest()}"
