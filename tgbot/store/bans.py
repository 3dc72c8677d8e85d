"""Bans. They are looked up as each update is stored, so every process obeys them at once."""

import asyncio
import secrets

from tgbot.domain.addresses import Address, group_address, person_address
from tgbot.domain.inputs import Input, MemberLeft, Restored, WritingChanged
from tgbot.domain.state import Person
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.mailboxes import Envelope, Mailboxes
from tgbot.store.schedule import announce_work
from tgbot.store.scripts import Script

_BAN = Script("mailbox", "ban")


class Bans:
    """An id is a person's, or below zero a chat's. Each method is safe to repeat."""

    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._keys = client, keys
        self._mailboxes = Mailboxes(client, keys)

    async def ban(self, chat_id: int, now: float) -> bool:
        """False if the ban was there already. A chat's games are paused."""
        address = await self._address(chat_id)
        added = [await self._client.sadd(copy, address) for copy in self._keys.bans]
        if chat_id < 0 and await _BAN(self._client, self._keys.mailbox(address), address, 1):
            await self._tell(address, now, WritingChanged(allowed=False))
        return any(added)

    async def is_banned(self, user: int) -> bool:
        return bool(await self._client.sismember(self._keys.bans[0], person_address(user)))

    async def unseat(self, user: int, now: float) -> set[Address]:
        """Take a person out of their games. Returns the rooms in which they had a seat."""
        person = await self._mailboxes.peek(person_address(user))
        if not isinstance(person, Person):
            return set()
        # Every room that knows them, since one can host a game, or wait for one, without a seat.
        await asyncio.gather(*(self._tell(room, now, MemberLeft(user)) for room in person.rooms))
        return set(person.playing_in)

    async def unban(self, chat_id: int, now: float) -> bool:
        """False if there was no such ban."""
        address = await self._address(chat_id)
        # A supergroup may have been banned before the bot knew which group it had been.
        addresses = {address, group_address(chat_id)} if chat_id < 0 else {address}
        mailbox = self._keys.mailbox(address)
        if await self._client.hexists(mailbox.box, "banned"):
            await _BAN(self._client, mailbox, address, 0)
            await self._tell(address, now, Restored(), WritingChanged(allowed=True))
        return any([await self._client.srem(copy, *addresses) for copy in self._keys.bans])

    async def _address(self, chat_id: int) -> Address:
        return person_address(chat_id) if chat_id > 0 else await self._mailboxes.room_of(chat_id)

    async def _tell(self, room: Address, now: float, *inputs: Input) -> None:
        envelopes = [Envelope(room, secrets.token_hex(8), item) for item in inputs]
        await self._mailboxes.push(envelopes, now, may_refuse=False)
        await announce_work(self._client, self._keys)
