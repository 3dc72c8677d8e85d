"""What a tick costs, and that it finds what others left, on each kind of Redis."""

import pytest

from tests.support.servers import SLOTS, RedisServer, free_port, wait_until
from tgbot.domain.addresses import group_address
from tgbot.runtime.scheduler import TICK_SECONDS
from tgbot.store.clients import single_server_client
from tgbot.store.connection import connect
from tgbot.store.keys import Keys
from tgbot.store.schedule import LOOK_AHEAD_SECONDS, PollStatus, Schedule

KEYS = Keys(1)
ROOMS = {KEYS.mailbox(room).steps_due: room for room in map(group_address, range(-200, 0))}


class Process:
    """Ticks as the scheduler does, by a clock of its own."""

    def __init__(self, client):
        self.client, self.schedule = client, Schedule(client, KEYS)
        self.now, self.updates_at = 1_800_000_000.0, 0

    async def tick(self):
        self.now += TICK_SECONDS
        heartbeat, due = await self.schedule.tick(PollStatus(True, True, self.now), self.now)
        return due or await self.schedule.due(heartbeat.polled_until, self.now, self.updates_at)

    async def idle(self):
        for _ in range(int(LOOK_AHEAD_SECONDS / TICK_SECONDS) + 2):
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


async def test_an_idle_cluster_runs_three_scripts_a_tick(on_cluster, cluster):
    await on_cluster.idle()
    before = scripts_run(*cluster.nodes)
    await on_cluster.tick()
    assert scripts_run(*cluster.nodes) - before == 3


async def test_an_idle_cluster_is_on_time_for_a_deadline_in_any_partition(on_cluster):
    assert len(ROOMS) == len(KEYS.schedules)
    for key in ROOMS:
        await on_cluster.idle()
        assert 0 <= await on_cluster.lateness(key, notice=4.2) < TICK_SECONDS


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
