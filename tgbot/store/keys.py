"""Every Redis key. All hold the bot's id, so that two bots can share a Redis."""

import zlib
from typing import NamedTuple

from tgbot.domain.addresses import Address

PARTITIONS = 16  # part of the stored format


def partition(address: Address) -> int:
    return zlib.crc32(address.encode()) % PARTITIONS


def split_key(key: str) -> tuple[str, str]:
    """A key's kind, such as `box`, and what follows it, such as an address."""
    kind, _, rest = key.partition("}:")[2].partition(":")
    return kind, rest


class MailboxKeys(NamedTuple):
    box: str  # hash: the state, its revision, its outbox and its slots
    inbox: str  # list
    # Sorted sets that a whole partition shares:
    steps_due: str  # when each mailbox next needs a step
    slots_due: str  # when each slot is due
    seen: str  # the ids of the latest inputs


class StatsKeys(NamedTuple):
    """One partition's share of the operator's figures."""

    groups: str  # sorted set: when each expires
    people: str  # the same
    games: str  # sorted set: the hour in which each open game was last played
    finished: str  # hash: how many games have ended, in all and in each recent hour


class Keys:
    def __init__(self, bot_id: int) -> None:
        self._tags = [f"cheater:{{{bot_id}.{number}}}" for number in range(PARTITIONS)]
        self._shared = f"cheater:{{{bot_id}}}"
        self.schedules = [(f"{tag}:play", f"{tag}:paint") for tag in self._tags]
        self.format = f"{self._shared}:format"
        self.heartbeat = f"{self._shared}:pulse"
        self.descriptions = f"{self._shared}:descriptions"
        self.set_aside = f"{self._shared}:set-aside"
        self.total_budget = f"{self._shared}:budget"
        self.stats = [StatsKeys(*(f"{tag}:{n}" for n in StatsKeys._fields)) for tag in self._tags]
        self.upgraded = f"{self._shared}:upgraded"  # upgrade.py has run to its end
        self.bans = [f"{tag}:bans" for tag in self._tags]  # copies, so that a push can look
        self.restoring = f"{self._shared}:restoring"
        self.restored_at = [f"{tag}:restored" for tag in self._tags]  # until the bot next starts
        self._prefix = f"cheater:{{{bot_id}"

    def pattern(self, rest: str = "*") -> str:
        """For SCAN: this bot's keys in any partition or none. It can match more than `rest`."""
        return f"{self._prefix}[.}}]*{rest}"

    def mailbox(self, address: Address) -> MailboxKeys:
        number = partition(address)
        tag = self._tags[number]
        return MailboxKeys(
            f"{tag}:box:{address}", f"{tag}:inbox:{address}", *self.schedules[number], f"{tag}:seen"
        )

    def document(self, address: Address, name: str) -> str:
        """In its mailbox's partition, so that one commit writes both."""
        return f"{self._tags[partition(address)]}:doc:{address}:{name}"

    def written_documents(self, address: Address) -> str:
        """A sorted set: the keys of those that a backup's scan may have missed, by their time."""
        return f"{self._tags[partition(address)]}:written:{address}"

    def budget(self, chat_id: int) -> str:
        return f"{self._shared}:budget:{chat_id}"

    def alias(self, chat_id: int) -> str:
        return f"{self._shared}:alias:{chat_id}"
