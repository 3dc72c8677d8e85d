"""What a tick costs, and that it finds what others left, on each kind of Redis."""

import pytest

from tests.support.servers import SLOTS, RedisServer, free_port, wait_until
from tgbot.domain.addresses import group_address
from tgbot.runtime.scheduler import TICK_SECONDS
from tgbot.store.bans import Bans
from tgbot.store.clients import single_server_client
from tgbot.store.connection import connect
from tgbot.store.keys import PARTITIONS, Keys
from tgbot.store.mailboxes import Change, Mailboxes
from tgbot.store.schedule import PollStatus, Schedule
from tgbot.store.watchlist import ACTIVE_SECONDS, LOOK_AHEAD_SECONDS

KEYS = Keys(1)
ROOMS = {KEYS.mailbox(room).steps_due: room for room in map(group_address, range(-200, 0))}


class Process:
    """Ticks as the scheduler does, by a clock of its own."""

    def __init__(self, client):
        self.client, self.schedule = client, Schedule(client, KEYS)
        self.now, self.updates_at = 1_800_000_000.0, 0

    async def tick(self):
        self.now += TICK_SECONDS
        status = PollStatus(True, True, self.now)
        heartbeat, due = await self.schedule.tick(status, self.now, self.updates_at)
        return await self.schedule.due(heartbeat.polled_until, self.now) if due is None else due

    async def idle(self):
        for _ in range(int(ACTIVE_SECONDS / TICK_SECONDS) + 2):
            assert await self.tick() == ([], [])

    async def lateness(self, key, notice):
        """Of a deadline that someone else sets now."""
        deadline = self.now + notice
        await self.client.zadd(key, {ROOMS[key]: deadline})
        while not (await self.tick()).mailboxes:
            assert self.now < deadline + 60
        await self.client.delete(key)
        return self.now - deadline


@pytest.fixture
async def on_cluster(cluster):
    async with connect(cluster.url) as client:
        await client.delete(KEYS.heartbeat)
        yield Process(client)


def scripts_run(*nodes):
    stats = [node.call("INFO", "commandstats") for node in nodes]
    return sum(s.get("cmdstat_evalsha", {}).get("calls", 0) for s in stats)


async def test_a_single_server_runs_one_script_a_tick_and_misses_no_deadline(server):
    async with connect(server.url) as client:
        process = Process(client)
        await process.idle()
        before = scripts_run(server)
        await process.tick()
        assert scripts_run(server) - before == 1
        for key in ROOMS:
            assert 0 <= await process.lateness(key, notice=0.7) < TICK_SECONDS


async def test_an_idle_cluster_runs_one_script_a_tick_and_every_other_is_a_heartbeat(
    on_cluster, cluster
):
    await on_cluster.idle()
    for _ in range(2 * PARTITIONS):
        before = scripts_run(*cluster.nodes)
        await on_cluster.tick()
        assert scripts_run(*cluster.nodes) - before == 1
        heard = float(await on_cluster.client.hget(KEYS.heartbeat, "heard"))
        assert on_cluster.now - heard < 2 * TICK_SECONDS


async def test_on_a_cluster_a_coming_deadline_keeps_only_its_own_partition_watched(
    on_cluster, cluster
):
    key = min(ROOMS)
    await on_cluster.client.zadd(key, {ROOMS[key]: on_cluster.now + LOOK_AHEAD_SECONDS})
    await on_cluster.idle()
    before = scripts_run(*cluster.nodes)

    await on_cluster.tick()

    await on_cluster.client.delete(key)
    assert scripts_run(*cluster.nodes) - before in (2, 3)  # the heartbeat, it, the rotation


async def test_an_idle_cluster_finds_the_work_of_a_ban_within_two_ticks(on_cluster):
    client, mailboxes = on_cluster.client, Mailboxes(on_cluster.client, KEYS)
    for key, room in ROOMS.items():
        change = Change(b"state", 0, {}, [], False, None, None)
        await mailboxes.commit(await mailboxes.load(room), change)
        await on_cluster.idle()

        await Bans(client, KEYS).ban(int(room[1:]), on_cluster.now)

        assert room in (await on_cluster.tick()).mailboxes + (await on_cluster.tick()).mailboxes
        await client.delete(key, *KEYS.mailbox(room))
    await client.delete(*KEYS.bans)


async def test_an_idle_cluster_is_on_time_for_a_deadline_in_any_partition(on_cluster):
    assert len(ROOMS) == len(KEYS.schedules)
    for key in ROOMS:
        await on_cluster.idle()
        assert 0 <= await on_cluster.lateness(key, notice=LOOK_AHEAD_SECONDS) < TICK_SECONDS


async def test_an_idle_cluster_finds_a_deadline_that_the_clock_has_jumped_past(on_cluster):
    for key in ROOMS:
        await on_cluster.idle()
        await on_cluster.client.zadd(key, {ROOMS[key]: on_cluster.now + 60})
        on_cluster.now += 60

        assert (await on_cluster.tick()).mailboxes == [ROOMS[key]]
        await on_cluster.client.delete(key)


async def test_on_a_cluster_short_deadlines_that_follow_an_update_are_on_time(on_cluster):
    await on_cluster.idle()
    on_cluster.updates_at = on_cluster.now
    for key in reversed(ROOMS):  # each follows from the one before, as computers' moves do
        assert 0 <= await on_cluster.lateness(key, notice=1.2) < TICK_SECONDS


async def test_one_address_that_refuses_a_script_over_many_slots_is_read_as_a_cluster():
    options = ["--cluster-enabled", "yes", "--cluster-port", str(free_port())]
    with RedisServer(options=options) as node:
        node.call("CLUSTER", "ADDSLOTSRANGE", 0, SLOTS - 1)
        wait_until(lambda: b"cluster_state:ok" in node.call("CLUSTER", "INFO"), "it is up")
        async with single_server_client(node.url) as client:
            assert 0 <= await Process(client).lateness(min(ROOMS), notice=4.2) < TICK_SECONDS
