"""Every Redis key. All hold the bot's id, so that two bots can share a Redis."""

import zlib
from typing import NamedTuple

from tgbot.domain.addresses import Address

PARTITIONS = 16  # part of the stored format


class MailboxKeys(NamedTuple):
    box: str  # hash: the state, its revision, its outbox and its slots
    inbox: str  # list
    # Sorted sets that a whole partition shares:
    play: str  # when each mailbox next needs a step
    paint: str  # when each slot is due
    seen: str  # the ids of the latest inputs


class Keys:
    def __init__(self, bot_id: int) -> None:
        self._tags = [f"cheater:{{{bot_id}.{number}}}" for number in range(PARTITIONS)]
        self._shared = f"cheater:{{{bot_id}}}"
        self.schedules = [(f"{tag}:play", f"{tag}:paint") for tag in self._tags]
        self.format = f"{self._shared}:format"
        self.heartbeat = f"{self._shared}:pulse"
        self.set_aside = f"{self._shared}:set-aside"
        self.total_budget = f"{self._shared}:budget"

    def mailbox(self, address: Address) -> MailboxKeys:
        number = zlib.crc32(address.encode()) % PARTITIONS
        tag = self._tags[number]
        return MailboxKeys(
            f"{tag}:box:{address}", f"{tag}:inbox:{address}", *self.schedules[number], f"{tag}:seen"
        )

    def document(self, address: Address, name: str) -> str:
        """In its mailbox's partition, so that one commit writes both."""
        return f"{self._tags[zlib.crc32(address.encode()) % PARTITIONS]}:doc:{address}:{name}"

    def budget(self, chat_id: int) -> str:
        return f"{self._shared}:budget:{chat_id}"

    def alias(self, chat_id: int) -> str:
        return f"{self._shared}:alias:{chat_id}"
