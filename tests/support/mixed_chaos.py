"""Every feature at once, over HTTP, while the bot and Redis are killed and a backup is restored.

People tap whatever they can see. After each deed the stored rooms and every chat are checked, and
in the end each dealt game must be played to its result.
"""

import asyncio
import random
import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy

import redis

from tests.support.chaos import STALLED_AFTER, revive, troubled_bots
from tests.support.invariants import SeatLedger, check_can_go_on
from tests.support.players import addressed, choices, new_group, sensibly
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.state import Room
from tgbot.errors import StartupError
from tgbot.ops.backup import backup
from tgbot.ops.bans import ban, unban
from tgbot.ops.restore import restore
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.connection import OUTAGES
from tgbot.store.keys import Keys

IN_THE_GROUP = ("/new short", "/new short", "/new brisk short", "/leave", "/kick", "/table")
IN_PRIVATE = ("/start", "/start", "/invite short", "/hand", "/games", "/leave", "/forgetme")
# Rare by chance, so each is tapped wherever it is seen.
SOUGHT = (
    "Deal",
    "Join",
    "Add computer",
    "Play here",
    "Hand my seat on",
    "Take a seat",
    "Delete my",
)


async def run_mixed_chaos(*, deeds, wanted, seed=1):
    """Returns the tally, and how often each thing was done.

    What people meet depends on timing, so they go on for a while if anything `wanted` is missing.
    """
    async with troubled_bots(seed) as trouble:
        club = _Club(trouble, seed)
        await club.open_a_tournament()
        await club.wander(deeds // 3)
        await club.back_up()
        await club.wander(deeds // 6)
        await club.restore()
        storm = asyncio.create_task(trouble.make(bot_kills=2, redis_kills=1))
        while not storm.done() or club.done.total() < deeds:
            await club.wander(10)
        await storm
        while not wanted <= set(club.done) and club.done.total() < 4 * deeds:
            await club.wander(10)
        await club.finish_every_game()
    return trouble.tally, club.done


class _Club:
    def __init__(self, trouble, seed):
        self.trouble, self.telegram, self.dice = trouble, trouble.telegram, random.Random(seed)
        self.chat, self.people = new_group(self.telegram, 6)
        self.settings = Settings(self.telegram.token, trouble.server.url)
        self.file = str(trouble.server.folder / "backup")
        self.ledger, self.done, self.banned = SeatLedger(), Counter(), None
        self.seats = set()  # room, game and person, of all who were ever seen to sit
        self.hands = set()  # the same, of all who were shown a hand

    async def wander(self, deeds):
        for _ in range(deeds):
            revive(self.trouble.bots)
            person, chance = self.dice.choice(self.people), self.dice.random()
            if chance < 0.02:
                await self._ban_or_unban(person)
            elif chance < 0.25:
                self._type(person)
            else:
                self._tap(person)
            await asyncio.sleep(0.03)
            self._check()

    async def open_a_tournament(self):
        telegram, chat, host = self.telegram, self.chat, self.people[0]
        telegram.say(host, chat, addressed(telegram, "/tournament rounds=1"))
        card = await telegram.until(lambda: chat.with_button("Sign up"), STALLED_AFTER)
        for person in self.people:
            telegram.tap(person, card, "Sign up")
        await telegram.until(lambda: any(m.text.count("✅") == 6 for m in chat.messages), 60)
        telegram.tap(host, card, "Start now")
        await telegram.until(lambda: chat.with_button("👁"), STALLED_AFTER)

    async def back_up(self):
        await backup(self.settings, self.file)
        self.backed_up = deepcopy(self.ledger)

    async def restore(self):
        for bot in self.trouble.bots:
            bot.kill()
        await restore(self.settings, self.file, force=True)
        self.ledger = self.backed_up
        self.done["restore"] += 1

    async def finish_every_game(self):
        for person in self.people:
            await unban(self.settings, person.id)
            self.telegram.say(person, person.chat, "/start")
        async with asyncio.timeout(3 * STALLED_AFTER):
            while (rooms := self._check()) is None or any(t.game for r in rooms for t in r.tables):
                revive(self.trouble.bots)
                for person in self.people:
                    self._play(person)
                await asyncio.sleep(0.03)
        assert not any(room.tournaments for room in rooms)
        assert self.hands <= self.seats, f"shown a hand with no seat: {self.hands - self.seats}"

    def _type(self, person):
        texts = (message.text for other in self.people for message in other.chat.messages)
        links = re.findall(r"start=(in_[\w-]+)", " ".join(texts))
        if links and self.dice.random() < 0.3:
            self.telegram.say(person, person.chat, f"/start {self.dice.choice(links)}")
            self.done["link"] += 1
        elif self.dice.random() < 0.5:
            self.telegram.say(person, person.chat, self.dice.choice(IN_PRIVATE))
        else:
            command = addressed(self.telegram, self.dice.choice(IN_THE_GROUP))
            self.telegram.say(person, self.chat, command)
        self.done["command"] += 1

    def _tap(self, person):
        seen = [
            *self.chat.messages[-6:],
            *person.chat.messages[-4:],
            self.chat.ephemeral_for(person),
        ]
        keys = [(message, key) for message in filter(None, seen) for key in message.buttons]
        label = self.dice.choice((*SOUGHT, "", ""))
        if not (keys := [(m, key) for m, key in keys if key.data and label in key.text]):
            self._play(person)
            return
        message, key = self.dice.choice(keys)
        if Callback.decode(key.data).kind is not CallbackKind.SET:  # or the labels would change
            self.telegram.tap_data(person, message, key.data)
            self.done[label] += 1

    def _play(self, person):
        for message in person.chat.messages:
            if offered := choices(message):
                self.telegram.tap_data(person, message, sensibly(offered, self.dice).data)
            elif back := message.button("Back"):
                self.telegram.tap_data(person, message, back.data)

    async def _ban_or_unban(self, person):
        with suppress(StartupError, *OUTAGES):  # Redis may have been killed
            if self.banned:
                await unban(self.settings, self.banned.id)
            else:
                await ban(self.settings, person.id)
            self.banned = None if self.banned else person
            self.done["ban"] += 1

    def _check(self):
        """Returns the rooms, unless Redis is away."""
        for message in self.chat.messages:
            assert "Your hand" not in message.text, f"a hand in the group: {message!r}"
        for person in self.people:
            for message in filter(None, (*person.chat.messages, self.chat.ephemeral_for(person))):
                for choice in choices(message)[:1]:
                    self.hands.add((choice.button.room, choice.button.game, person.id))
        with suppress(redis.ConnectionError):
            call = self.trouble.server.call
            boxes = call("KEYS", Keys(self.telegram.bot.id).pattern(":box:[gins]*"))
            states = filter(None, (call("HGET", box, "state") for box in boxes))
            rooms = [codec.decode(state, Room) for state in states]
            for room in rooms:
                self._check_room(room)
            return rooms
        return None

    def _check_room(self, room):
        self.ledger.check(room)
        self.done["tables at once"] = max(self.done["tables at once"], len(room.tables))
        for table in room.tables:
            self.seats |= {(room.address, table.number, p.id) for p in table.players + table.former}
            if table.game:
                check_can_go_on(table)
