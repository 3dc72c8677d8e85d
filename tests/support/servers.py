"""Real Redis servers for tests, on loopback or a unix socket.

with RedisServer(durable=True) as server:
    ...  # use server.url
    server.kill()
    server.start()
"""

import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import redis

from tgbot.ops.embedded_redis import find_server

SLOTS = 16384
QUICK_FAILOVER = ("--cluster-node-timeout", "3000", "--repl-diskless-sync-delay", "0")


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def wait_until(condition: Callable[[], object], what: str, seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(redis.ConnectionError):
            if condition():
                return
        time.sleep(0.01)
    raise TimeoutError(f"Gave up waiting until {what}")


class RedisServer:
    """Keeps its address and its folder across restarts. `with` starts it and cleans up."""

    def __init__(
        self,
        *,
        durable: bool = False,
        unix: bool = False,
        options: Sequence[str] = (),
        config: str = "",
    ) -> None:
        # Not pytest's tmp_path, which can be too long for a socket.
        self.folder = Path(tempfile.mkdtemp(prefix="redis-", dir="/tmp"))
        self.port = 0 if unix else free_port()
        self.url = f"unix://{self.folder}/redis.sock" if unix else f"redis://127.0.0.1:{self.port}"
        self._options = ["--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self._options += ["--unixsocket", "redis.sock", "--logfile", "redis.log"]
        if durable:
            self._options += ["--appendonly", "yes", "--appendfsync", "always"]
        self._options += options
        if config:
            (self.folder / "redis.conf").write_text(config)
            self._options.insert(0, "redis.conf")
        self.password: str | None = None  # for call()
        self.process: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        try:
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def start(self, *, wait: bool = True) -> None:
        program = find_server()
        assert program, "These tests need redis-server: run them with `make test`"
        self.process = subprocess.Popen([program, *self._options], cwd=self.folder)
        if wait:
            wait_until(self._answers, "Redis answers")

    def kill(self) -> None:
        """kill -9."""
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self) -> None:
        if self.process:
            self.process.terminate()
            self.process.wait()

    def restart(self) -> None:
        """kill -9, then start on the same address and data."""
        self.kill()
        self.start()

    def call(self, *command: str | int) -> Any:
        """Run one command. It goes by the socket, so it cannot reach another test's server."""
        url = f"unix://{self.folder}/redis.sock"
        with redis.Redis.from_url(url, protocol=2, password=self.password) as client:
            return client.execute_command(*command)

    def _answers(self) -> bool:
        assert self.process
        assert self.process.poll() is None, (self.folder / "redis.log").read_text()
        with suppress(redis.AuthenticationError):  # a refusal is an answer
            self.call("PING")
        return True


@dataclass(frozen=True)
class Cluster:
    nodes: list[RedisServer]

    @property
    def url(self) -> str:
        return f"redis+cluster://127.0.0.1:{self.nodes[0].port}"

    def wait_until_ready(self) -> None:
        """A node that has just started refuses keys for two seconds."""
        wait_until(
            lambda: all(b"cluster_state:ok" in node.call("CLUSTER", "INFO") for node in self.nodes),
            "the cluster is up",
        )


@contextmanager
def redis_cluster(*, durable: bool = False, replicas: bool = False) -> Iterator[Cluster]:
    """Three primaries, each with a third of the slots, and then any replicas in their order."""
    with ExitStack() as stack:
        nodes: list[RedisServer] = []
        bus_ports: list[int] = []
        for index in range(3):
            bus_ports.append(free_port())
            options = ["--cluster-enabled", "yes", "--cluster-port", str(bus_ports[-1])]
            options += QUICK_FAILOVER if replicas else ()
            node = stack.enter_context(RedisServer(durable=durable, options=options))
            first, last = SLOTS * index // 3, SLOTS * (index + 1) // 3 - 1
            node.call("CLUSTER", "ADDSLOTSRANGE", first, last)
            node.call("CLUSTER", "SET-CONFIG-EPOCH", index + 1)
            for other, bus_port in zip(nodes, bus_ports, strict=False):
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, bus_port)
            nodes.append(node)
        for primary, bus_port in zip(nodes[:], bus_ports, strict=True) if replicas else ():
            options = [
                "--cluster-enabled",
                "yes",
                "--cluster-port",
                str(free_port()),
                *QUICK_FAILOVER,
            ]
            nodes.append(stack.enter_context(RedisServer(durable=durable, options=options)))
            _replicate(nodes[-1], primary, bus_port)
        cluster = Cluster(nodes)
        cluster.wait_until_ready()
        yield cluster


def _replicate(replica: RedisServer, primary: RedisServer, bus_port: int) -> None:
    name = primary.call("CLUSTER", "MYID")
    replica.call("CLUSTER", "MEET", "127.0.0.1", primary.port, bus_port)
    wait_until(lambda: name in replica.call("CLUSTER", "NODES"), "they have met")
    replica.call("CLUSTER", "REPLICATE", name)
    wait_until(lambda: replica.call("INFO")["master_link_status"] == "up", "it has a copy")


@dataclass(frozen=True)
class SentinelGroup:
    primary: RedisServer
    replica: RedisServer
    sentinels: list[RedisServer]

    @property
    def hosts(self) -> str:
        return ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in self.sentinels)

    @property
    def url(self) -> str:
        login = f":{self.primary.password}@" if self.primary.password else ""
        return f"redis+sentinel://{login}{self.hosts}/games"

    def wait_for_promotion(self) -> None:
        wait_until(lambda: self.replica.call("INFO")["role"] == "master", "it is promoted", 60)


@contextmanager
def redis_sentinel(*, password: str | None = None) -> Iterator[SentinelGroup]:
    """A primary, its replica and three Sentinels, which have no password of their own."""
    options = ["--repl-diskless-sync-delay", "0"]
    if password:
        options += ["--requirepass", password, "--masterauth", password]
    with ExitStack() as stack:
        primary, replica = (
            stack.enter_context(RedisServer(durable=True, options=options)) for _ in range(2)
        )
        primary.password = replica.password = password
        replica.call("REPLICAOF", "127.0.0.1", primary.port)
        wait_until(lambda: replica.call("INFO")["master_link_status"] == "up", "it has a copy")
        config = (
            f"sentinel monitor games 127.0.0.1 {primary.port} 2\n"
            "sentinel down-after-milliseconds games 2000\n"
            "sentinel failover-timeout games 5000\n"
        ) + (f"sentinel auth-pass games {password}\n" if password else "")
        sentinels = [
            stack.enter_context(RedisServer(config=config, options=["--sentinel"]))
            for _ in range(3)
        ]

        def knows_the_others(sentinel: RedisServer) -> bool:
            watched = sentinel.call("INFO")["master0"]
            return (watched["slaves"], watched["sentinels"]) == (1, 3)

        wait_until(lambda: all(map(knows_the_others, sentinels)), "the Sentinels have met")
        yield SentinelGroup(primary, replica, sentinels)
