"""What a slot should show, and what it shows. A slot is one message and its successors."""

import zlib

import msgspec
from msgspec import Struct

from tgbot.domain.effects import Delivery
from tgbot.screens.screen import Keyboard, Photo

# How far a prompt jumps the queue. A limit, so that no other message can be starved.
HEAD_START = 20.0
TEXT, SOME_PICTURE = 0, -1  # in place of a picture's checksum


class DesiredMessage(Delivery):
    """A `MessageSpec`, put into words."""

    chat_id: int
    text: str
    keyboard: Keyboard
    made: float
    due: float  # also its rank: the earliest is sent first
    topic: int = 0
    photo: Photo | None = None
    delete: bool = False  # `message_id`; one that cannot be deleted is given `text`, if any
    replaced: str = ""  # the text for an earlier generation that cannot be deleted
    minor: bool = False  # waits for everything else in its chat


class SentMessage(Struct, omit_defaults=True):
    chat_id: int = 0
    message_id: int = 0
    generation: int | None = None  # None: there is no message that can be edited
    checksum: int = 0  # 0: what it shows is unknown
    pinned: bool | None = None  # None: not tried
    picture: int = TEXT  # the checksum of the one that it shows
    photos_from: float = 0  # one was refused, so messages that were made before then go as text
    moved_to: int = 0  # the chat's new id, which the desired message may not know
    failures: int = 0  # in a row
    maybe_pinned: bool = False  # a pin's outcome is unknown
    undeletable: bool = False
    is_gone: bool = False  # an inline message, which cannot be sent again
    recheck_at: float = 0  # until when a write under a lapsed lease may still land

    def doubt(self, until: float) -> None:
        """Any write may have been made without being recorded, or be on its way."""
        self.checksum, self.recheck_at = 0, until
        self.maybe_pinned = self.chat_id < 0 and self.pinned is None

    @property
    def message(self) -> tuple[int, int]:
        return self.chat_id, self.message_id


def checksum(*parts: object) -> int:
    return zlib.crc32(msgspec.msgpack.encode(parts))
