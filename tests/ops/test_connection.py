import asyncio
import logging
import signal

import pytest
from redis.exceptions import ResponseError

from tests.support.servers import RedisServer, free_port, wait_until
from tgbot.errors import StartupError
from tgbot.store import clients
from tgbot.store.connection import OUTAGES, connect

INCREMENT = "return redis.call('INCR', KEYS[1])"


async def refusal(url: str) -> str:
    with pytest.raises(StartupError) as raised:
        async with connect(url):
            pass
    assert "hunter2" not in str(raised.value)
    return str(raised.value)


@pytest.fixture(params=["server", "cluster"])
def url(request) -> str:
    return request.getfixturevalue(request.param).url


async def test_a_burst_of_commands_queues_for_a_few_connections(url):
    async with connect(url) as client:
        counts = await asyncio.gather(*(client.incr("burst") for _ in range(500)))
        assert sorted(counts) == list(range(1, 501))
        assert await client.get("burst") == b"500"
        assert (await client.info("clients"))["connected_clients"] < 100


async def test_each_command_of_a_burst_gets_its_own_reply_or_error(url):
    async with connect(url) as client:
        await client.set("own", "a")
        burst = client.incr("own"), client.get("own"), client.strlen("own")
        refused, value, length = await asyncio.gather(*burst, return_exceptions=True)
    assert isinstance(refused, ResponseError)
    assert (value, length) == (b"a", 1)


async def test_the_reply_to_a_cancelled_command_goes_to_nobody_else(server):
    async with connect(server.url) as client:
        abandoned = asyncio.create_task(client.blpop(["nothing"], 0.05))
        kept = asyncio.create_task(client.echo("mine"))
        await asyncio.sleep(0.01)
        abandoned.cancel()
        assert (await kept, await client.echo("next")) == (b"mine", b"next")


async def test_a_restart_between_two_commands_goes_unnoticed(server):
    async with connect(server.url) as client:
        server.kill()
        await asyncio.to_thread(server.start)
        assert await client.ping()


async def test_a_command_whose_reply_is_late_fails_and_ran_once(server, monkeypatch):
    monkeypatch.setattr(clients, "REPLY_SECONDS", 1)
    async with connect(server.url) as client:
        server.process.send_signal(signal.SIGSTOP)
        with pytest.raises(OUTAGES):
            await client.incr("moves")
        server.process.send_signal(signal.SIGCONT)

        wait_until(lambda: server.call("GET", "moves"), "the command has run")
        assert await client.get("moves") == b"1"


async def test_a_blocking_read_cannot_outlast_the_deadline(url, monkeypatch):
    monkeypatch.setattr(clients, "REPLY_SECONDS", 1)
    async with connect(url) as client:
        with pytest.raises(OUTAGES, match=r"No reply|Timeout"):
            await client.blpop(["nothing"], 30)
        assert await client.get("nothing") is None


async def test_a_cancellation_is_never_lost(url):
    async def keep_asking():
        while True:
            await client.get("nothing")

    async with connect(url) as client:
        for steps in range(30):
            task = asyncio.create_task(keep_asking())
            for _ in range(steps):
                await asyncio.sleep(0)
            task.cancel()
            await asyncio.wait([task], timeout=10)
            assert task.cancelled()


async def test_the_client_and_its_scripts_recover_after_a_restart(server):
    async with connect(server.url) as client:
        increment = client.register_script(INCREMENT)
        assert await increment(["moves"]) == 1
        server.kill()
        with pytest.raises(OUTAGES):
            await increment(["moves"])
        server.start()
        assert await increment(["moves"]) == 2


async def test_a_cluster_client_recovers_after_every_node_was_down(cluster):
    async with connect(cluster.url) as client, asyncio.timeout(20):
        increment = client.register_script(INCREMENT)
        assert await increment(["restarts"]) == 1
        for node in cluster.nodes:
            node.kill()
        try:
            for _ in range(3):
                with pytest.raises(OUTAGES):
                    await increment(["restarts"])
        finally:
            for node in cluster.nodes:
                node.start()
        count = None
        while count is None:
            try:
                count = await increment(["restarts"])
            except OUTAGES:
                await asyncio.sleep(0.05)
        assert count == 2
    cluster.wait_until_ready()


async def test_a_cluster_client_follows_a_slot_that_moves(cluster):
    async with connect(cluster.url) as client:
        slot = client.keyslot("wanderer")
        old_port = client.get_node_from_key("wanderer").port
        new_home = next(node for node in cluster.nodes if node.port != old_port)
        new_home.call("CLUSTER", "BUMPEPOCH")
        for node in sorted(cluster.nodes, key=lambda node: node is not new_home):
            node.call("CLUSTER", "SETSLOT", slot, "NODE", new_home.call("CLUSTER", "MYID"))
        await client.set("wanderer", "here")
    assert new_home.call("GET", "wanderer") == b"here"


@pytest.mark.parametrize("setting", [("maxmemory", 1), ("min-replicas-to-write", 1)])
async def test_a_redis_that_refuses_writes_is_an_outage(server, setting):
    async with connect(server.url) as client:
        server.call("CONFIG", "SET", *setting)
        with pytest.raises(OUTAGES):
            await client.eval(INCREMENT, 1, "moves")


async def test_a_failing_disk_is_an_outage(server):
    async with connect(server.url) as client:
        (server.folder / "dump.rdb").mkdir()
        server.call("CONFIG", "SET", "save", "3600 1")
        server.call("BGSAVE")
        wait_until(lambda: server.call("INFO")["rdb_last_bgsave_status"] == "err", "it fails")
        with pytest.raises(OUTAGES, match="persist to disk"):
            await client.eval(INCREMENT, 1, "moves")
    assert "cannot write now" in await refusal(server.url)


async def test_a_bug_in_a_script_is_not_an_outage(server):
    async with connect(server.url) as client:
        with pytest.raises(ResponseError) as raised:
            await client.eval("return nothing.here", 0)
    assert not isinstance(raised.value, OUTAGES)


async def test_a_redis_that_is_still_loading_is_waited_for(caplog):
    caplog.set_level(logging.INFO)
    slow = ["--key-load-delay", "5000", "--loading-process-events-interval-bytes", "1024"]
    with RedisServer(unix=True, options=[*slow, "--rdbcompression", "no"]) as server:
        server.call("EVAL", "for i = 1, 100 do redis.call('SET', i, ('x'):rep(1024)) end", 0)
        server.call("SAVE")
        server.kill()
        server.start(wait=False)
        wait_until(lambda: server.call("INFO"), "it listens")
        async with connect(server.url) as client:
            assert await client.dbsize() == 100
    assert "Waiting for Redis" in caplog.text


@pytest.mark.parametrize("scheme", ["redis", "rediss", "redis+cluster"])
async def test_an_unreachable_redis_is_named_without_its_password(scheme):
    port = free_port()
    message = await refusal(f"{scheme}://:hunter2@127.0.0.1:{port}")
    assert f"Redis at 127.0.0.1:{port}" in message
    assert "unset REDIS_URL" in message


@pytest.mark.parametrize("scheme", ["redis", "redis+cluster"])
@pytest.mark.parametrize("login", ["", ":hunter2@"])
async def test_a_refused_login_says_so(scheme, login):
    with RedisServer(options=["--requirepass", "right"]) as server:
        assert "refused the login" in await refusal(f"{scheme}://{login}127.0.0.1:{server.port}")


async def test_the_wrong_scheme_names_the_right_one(server, cluster):
    assert "with redis+cluster://" in await refusal(cluster.nodes[0].url)
    assert "with redis://" in await refusal(f"redis+cluster://127.0.0.1:{server.port}")


@pytest.mark.parametrize("scheme", ["redis", "redis+cluster"])
async def test_an_unknown_option_in_the_url_is_refused(server, scheme):
    assert "options" in await refusal(f"{scheme}://:hunter2@127.0.0.1:{server.port}?colour=red")
