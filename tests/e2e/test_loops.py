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
from tgbot.store import clients, open_store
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

    async def commit(self, text, claim_at=None, **fields):
        """Returns the lease, if it takes one."""
        now, mailboxes = self.context.clock(), self.store.mailboxes
        desired = DesiredMessage(self.person.id, text, [], now - 60, now - 60, last=False, **fields)
        change = Change(b"state", 0, {SLOT.name: desired}, [], False, None, None)
        committed = await mailboxes.commit(await mailboxes.load(SLOT.address), change, claim_at)
        return next(iter(committed.leases), None)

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
    empty = await loops.store.mailboxes.load(address)
    full = await loops.push_a_command(loops.person.id, 1)

    loops.processor.request(address, empty)
    loops.processor.request(address, full)
    await loops.context.background.finish(20)

    assert (await loops.store.mailboxes.load(address)).inputs == []


@pytest.mark.parametrize(
    ("steps", "is_served", "backlog", "claims"),
    [
        (1, True, False, True),
        (1, False, False, False),
        (1, True, True, False),
        (processor.MOST_STEPS_THAT_CLAIM + 1, True, False, False),
    ],
)
async def test_a_commit_claims_only_what_can_be_written_at_once(
    loops, steps, is_served, backlog, claims
):
    loops.queue.is_served = is_served
    if backlog:
        loops.queue.request(SLOT, 0)

    for snapshot in [await loops.push_a_command(user, 1) for user in range(1, steps + 1)]:
        loops.processor.request(snapshot.address, snapshot)
    await loops.context.background.finish(20)

    assert bool(loops.queue.claimed) == claims


async def test_a_slot_that_was_claimed_and_then_waited_shows_its_latest_message(loops, written):
    lease = await loops.commit("stale", claim_at=loops.context.clock() - 2 * sender.FRESH_SECONDS)
    await loops.commit("latest")

    loops.queue.hand_over(lease)
    async with loops.sending():
        await until(lambda: "latest" in written)

    assert written == ["latest"]


async def test_a_stop_leaves_an_unused_slot_free_and_beyond_doubt(loops):
    loops.queue.hand_over(await loops.commit("waiting", claim_at=loops.context.clock()))

    await loops.sender.release_unused()

    lease = await loops.store.slots.claim(SLOT, loops.context.clock())
    assert (lease.desired.text, lease.sent.recheck_at) == ("waiting", 0)


async def test_a_send_is_recorded_at_once_and_an_edit_may_wait(
    loops, written, monkeypatch, redis_server, club
):
    def is_leased():
        return redis_server.call("HEXISTS", club.keys.mailbox(SLOT.address).box, "lease:hand")

    monkeypatch.setattr(clients, "LINGER_SECONDS", 3600)
    async with loops.sending():
        loops.queue.hand_over(await loops.commit("sent", claim_at=loops.context.clock()))
        await until(lambda: not is_leased())
        loops.queue.hand_over(await loops.commit("edited", claim_at=loops.context.clock()))
        await until(lambda: "edited" in written)
        await asyncio.sleep(0.1)
        assert is_leased()

        await club.redis.ping()
        await until(lambda: not is_leased())


async def test_a_message_is_not_removed_if_a_ban_took_the_lease_on_its_successor(
    loops, telegram, club, written
):
    async with loops.sending():
        loops.queue.hand_over(await loops.commit("old", claim_at=loops.context.clock()))
        await until(lambda: "old" in written)
        await loops.context.background.finish(20)
        lease = await loops.commit("new", claim_at=loops.context.clock(), generation=1)
        await Bans(club.redis, club.keys).ban(-1, loops.context.clock())

        loops.queue.hand_over(lease._replace(claimed_at=loops.context.clock() + 60))
        await until(lambda: "new" in written)
        await loops.context.background.finish(20)

    assert not loops.queue.claimed
    assert telegram.count("deleteMessage") == 0


async def test_a_picture_is_sent_once_though_an_earlier_lease_on_it_lapsed(loops, club, telegram):
    lapsed_at = loops.context.clock() - LEASE_SECONDS
    assert await loops.commit("won", claim_at=lapsed_at, trophy=TROPHY, lasting=True)

    await club.start()
    await club.wait(LATE_WRITE_SECONDS + 1)

    assert (telegram.count("sendPhoto"), telegram.count("editMessageText")) == (1, 0)
