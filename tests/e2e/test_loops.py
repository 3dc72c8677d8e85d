"""The processor and the sender with no scheduler, which would hide what they leave undone."""

import asyncio
from contextlib import asynccontextmanager, suppress

import pytest

from engine import Colour
from tgbot.domain.inputs import Command, Sender
from tgbot.runtime import processor, sender
from tgbot.runtime.context import Context
from tgbot.runtime.send_queue import SendQueue
from tgbot.runtime.steady_clock import SteadyClock
from tgbot.screens.picture import Trophy
from tgbot.screens.screen import Photo
from tgbot.store import open_store
from tgbot.store.bans import Bans
from tgbot.store.mailboxes import Change, Envelope
from tgbot.store.message_slots import LATE_WRITE_SECONDS, LEASE_SECONDS, MessageSlot
from tgbot.store.messages import DesiredMessage
from tgbot.telegram.api import open_api

SLOT = MessageSlot("g-1", "hand")
TROPHY = Trophy(Colour.RED, 0, ("Ana", "Luis"), ("37", "24"), "wins", "", "Letters", "Turn", 2)


class Loops:
    def __init__(self, context, person):
        self.context, self.store, self.person = context, context.store, person
        self.queue = SendQueue(context.clock)
        self.processor = processor.ProcessorLoop(context, self.queue)
        self.sender = sender.SenderLoop(context, self.queue, self.processor.request)

    @asynccontextmanager
    async def sending(self):
        task = asyncio.create_task(self.sender.run())
        await asyncio.sleep(0)
        yield
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task

    async def commit(self, text, **fields):
        now, mailboxes = self.context.clock(), self.store.mailboxes
        desired = DesiredMessage(self.person.id, text, [], now - 60, now - 60, last=False, **fields)
        change = Change(b"state", 0, {SLOT.name: desired}, [], False, None, None)
        await mailboxes.commit(await mailboxes.load(SLOT.address), change)
        self.queue.request(SLOT, desired.due)

    async def push_a_command(self, user, number):
        command = Command(Sender(user, "Ana", "en"), user, 0, "", name="rules", text="")
        envelope = Envelope(f"u{user}", f"command {number}", command)
        return await self.store.mailboxes.push([envelope], 0, may_refuse=False)


@pytest.fixture
async def loops(club):
    ana = await club.person("Ana")
    await club.stop()
    async with open_api(club.settings) as api:
        store = await open_store(club.redis, club.settings)
        context = Context(club.settings, api, store, "cheater_bot", SteadyClock(club.clock))
        yield Loops(context, ana)
        await context.background.finish(5)


@pytest.fixture
def written(telegram, loops):
    texts = []
    telegram.on_write.append(lambda _, message: texts.append(message.text))
    return texts


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


async def test_a_request_that_comes_behind_an_empty_snapshot_is_not_lost(loops):
    address = f"u{loops.person.id}"
    mailboxes, load = loops.store.mailboxes, loops.store.mailboxes.load

    async def load_and_then_push(*arguments):
        mailboxes.load, empty = load, await load(*arguments)
        await loops.push_a_command(loops.person.id, 1)
        loops.processor.request(address)
        return empty

    mailboxes.load = load_and_then_push
    loops.processor.request(address)
    await loops.context.background.finish(20)

    assert (await loops.store.mailboxes.load(address)).inputs == []


async def test_a_message_is_not_removed_if_a_ban_took_the_lease_on_its_successor(
    loops, telegram, club, written
):
    book = loops.store.rate_limits.book

    async def ban_and_book(*arguments):
        await Bans(club.redis, club.keys).ban(-1, loops.context.clock())
        return await book(*arguments)

    async with loops.sending():
        await loops.commit("old")
        await until(lambda: "old" in written)
        await loops.context.background.finish(20)

        loops.store.rate_limits.book = ban_and_book
        await loops.commit("new", generation=1)
        await until(lambda: "new" in written)
        await loops.context.background.finish(20)

    assert not (await loops.store.schedule.due(0, loops.context.clock() + 60)).slots
    assert telegram.count("deleteMessage") == 0


async def test_a_picture_is_sent_once_though_an_earlier_lease_on_it_lapsed(loops, club, telegram):
    lapsed_at = loops.context.clock() - LEASE_SECONDS
    await loops.commit("won", photo=Photo(TROPHY, "won"), lasting=True)
    assert await loops.store.slots.claim(SLOT, lapsed_at)

    await club.start()
    await club.wait(LATE_WRITE_SECONDS + 1)

    assert (telegram.count("sendPhoto"), telegram.count("editMessageText")) == (1, 0)
