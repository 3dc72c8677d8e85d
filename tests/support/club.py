"""The real bot in this process, over HTTP to the fake API, on a clock that a test can move."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from tests.support.players import NAMES, addressed, choices, prompt_in, with_a_pace
from tests.support.processes import NO_LIMITS
from tests.support.rigging import set_position
from tgbot.app import run_bot
from tgbot.domain.documents import Record, record_name
from tgbot.domain.state import Room
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.keys import Keys
from tgbot.store.message_slots import LEASE_SECONDS

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
ONE_SHORT = "rC rH rE rA rT rE SHOW"  # of the red R. With SHOW, its holder is asked to draw.
_WORK_LEFT = """
local left = 0
for i = 1, #KEYS, 2 do
  left = left + redis.call('ZCOUNT', KEYS[i], '-inf', ARGV[1])
  left = left + redis.call('ZCOUNT', KEYS[i + 1], '-inf', ARGV[2])
end
return left
"""


def hand_of(person):
    return person.chat.with_button("History")


def deadline_in(message):
    [at] = [entity.unix_time for entity in message.content.entities if entity.unix_time]
    return at


class Clock:
    """Runs like the real one, from a fixed start: 09:00 UTC on Monday 4 January 2027."""

    def __init__(self):
        self.offset = 1_799_053_200 - time.time()

    def __call__(self):
        return time.time() + self.offset


class Club:
    """Each action returns once the bot has done all that follows from it."""

    def __init__(self, telegram, clock, redis, redis_url):
        self.telegram, self.clock, self.redis = telegram, clock, redis
        self.keys = Keys(telegram.bot.id)
        self.settings = Settings(
            bot_token=telegram.token,
            bot_api_url=telegram.url,
            redis_url=redis_url,
            **{name.lower(): value for name, value in NO_LIMITS.items()},
        )
        self._bot = None

    # The bot

    async def start(self, **settings):
        self.settings = replace(self.settings, **settings)
        self._bot = asyncio.create_task(run_bot(self.settings, self.clock))
        await self._hear()
        await self.settle()

    async def stop(self):
        if bot := self._bot:
            self._bot = None
            bot.cancel()
            with suppress(asyncio.CancelledError):
                await bot

    async def restart(self, after=0, **settings):
        await self.stop()
        self.clock.offset += after
        await self.start(**settings)

    async def wait(self, seconds):
        """Let time pass while the bot is listening."""
        self.clock.offset += seconds
        await self._hear()
        await self.settle()

    async def settle(self):
        keys = [key for pair in self.keys.schedules for key in pair]
        quiet = 0
        async with asyncio.timeout(60):
            while quiet < 2:
                await asyncio.sleep(0.002)
                self._raise_if_stopped()
                now = self.clock()
                busy = self.telegram.updates.pending or await self.redis.eval(
                    _WORK_LEFT, len(keys), *keys, now, now + LEASE_SECONDS + 0.1
                )
                quiet = 0 if busy else quiet + 1

    async def _hear(self):
        now = self.clock()
        async with asyncio.timeout(60):
            while float(await self.redis.hget(self.keys.heartbeat, "heard") or 0) < now:
                self._raise_if_stopped()
                await asyncio.sleep(0.005)
        await asyncio.sleep(0.005)  # for the bot to read the reply to that heartbeat

    def _raise_if_stopped(self):
        if self._bot and self._bot.done():
            self._bot.result()

    # People

    async def person(self, name, language="en"):
        user = self.telegram.user(name, language)
        await self.say(user, user.chat, "/start")
        return user

    async def group(
        self, size=2, *, names=NAMES, language="en", title="Friday club", admin=True, **options
    ):
        """As an admin the bot pins the table, which then stays one message for a test to watch."""
        people = [await self.person(name, language) for name in names[:size]]
        chat = self.telegram.group(title, people, **options)
        self.telegram.add_bot(chat, admin=admin, can_delete_messages=True)
        await self.settle()
        return chat, people

    async def say(self, user, chat, text, **options):
        """Returns the bot's newest message there. A command names the bot where it has to."""
        if user.is_bot or not self.telegram.hears_bare_commands(chat):
            text = addressed(self.telegram, text)
        self.telegram.say(user, chat, text, **options)
        await self.settle()
        return chat.last

    async def tap(self, user, message, label):
        return await self._answer(self.telegram.tap(user, message, label))

    async def tap_data(self, user, message, data):
        return await self._answer(self.telegram.tap_data(user, message, data))

    async def follow(self, user, url):
        """Open a link to the bot, and tap Start if it is shown. Returns the newest message."""
        if not self.telegram.open_link(user, url):
            self.telegram.tap_start(user)
        await self.settle()
        return user.chat.last

    async def _answer(self, tap):
        answer = await tap
        await self.settle()
        return answer

    # Games

    async def lobby(self, chat, people, pace="", topic=None):
        lobby = await self.say(people[0], chat, f"/new {with_a_pace(pace)}", thread_id=topic)
        for person in people:
            await self.tap_data(person, lobby, lobby.buttons[0].data)
        return lobby

    async def deal(self, chat, people, pace="", topic=None):
        """Returns the table."""
        table = await self.lobby(chat, people, pace, topic)
        await self.tap_data(people[0], table, table.buttons[-1].data)
        for person in people:
            if question := person.chat.with_button(":"):  # what time it is, which can be ignored
                self.telegram.delete(question)
        return table

    def on_turn(self, people):
        [person] = [person for person in people if prompt_in(person.chat)]
        return person

    async def move(self, person):
        """Tap the first button of their prompt, and shout if that has won."""
        prompt = prompt_in(person.chat)
        answer = await self.tap_data(person, prompt, choices(prompt)[0].data)
        if word := person.chat.with_button("CHEATER!"):
            await self.tap(person, word, "CHEATER!")
        return answer

    async def finish_turn(self, person):
        prompt = prompt_in(person.chat)
        while prompt_in(person.chat) is prompt:
            await self.move(person)

    async def leave(self, person, chat, how="Leave for good"):
        """Returns the bot's newest message there."""
        await self.tap(person, await self.say(person, chat, "/leave"), how)
        return chat.last

    async def kick(self, person, chat, name, how="Remove for good"):
        question = await self.say(person, chat, "/kick")
        for label in (name, how):
            await self.tap(person, question, label)

    # Behind the scenes, to set a scene or to see what no screen shows

    async def rig(self, chat, *hands, **rest):
        """Put a position on the table, with the first seat to move."""
        room = await self.room(chat)
        table = room.tables[0]
        set_position(table, *hands, **rest)
        table.play.prompt += 1
        for player in table.players:
            player.acted_in = 0
        await self.store(chat, room)
        await self.redis.zadd(self.keys.mailbox(room.address).steps_due, {room.address: 0})
        await self.settle()

    async def game(self, *hands, pace="", group=None, **rest):
        """A new group with a rigged game: its chat, its table and its players."""
        chat, people = await self.group(len(hands), **(group or {}))
        table = await self.deal(chat, people, pace)
        await self.rig(chat, *hands, **rest)
        return chat, table, people

    async def order(self, person, page, *labels):
        """Change a setting by its buttons."""
        settings = await self.say(person, person.chat, "/settings")
        for label in (page, *labels):
            await self.tap(person, settings, label)
        return settings

    async def room(self, chat):
        return codec.decode(await self.redis.hget(self.box(chat), "state"), Room)

    async def table(self, chat):
        return (await self.room(chat)).tables[0]

    async def record(self, chat, person):
        stored = await self.redis.get(self.keys.document(f"g{chat.id}", record_name(person.id)))
        return codec.decode(stored, Record)

    async def store(self, chat, state):
        stored = state if isinstance(state, bytes) else codec.encode(state)
        await self.redis.hset(self.box(chat), "state", stored)

    def box(self, chat):
        return self.keys.mailbox(f"{'g' if chat.id < 0 else 's'}{chat.id}").box
