"""How commands travel to one Redis, to the primary that Sentinel names, or to a Redis Cluster.

No command is ever sent twice: after an outage it may or may not have run, and the caller decides.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import Any

from redis import exceptions
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff

from tgbot.store.failover import follow_switches
from tgbot.store.urls import read_sentinel_url, uses_tls

REPLY_SECONDS = 10.0
_CONNECT_SECONDS = 5.0
_SENTINEL_SECONDS = 2.0  # then the next one is asked
_RECONNECT_EVERY_SECONDS = 1.0
_CONNECTIONS, _CLUSTER_CONNECTIONS = 12, 64  # small plans allow only 20 or 30


class UnavailableError(exceptions.ResponseError):
    """Redis is up but refuses for now, as with a full disk, a long script or too few replicas."""


class NoPrimaryError(exceptions.ConnectionError):
    """No Sentinel named a primary. If none answered, the cause is the first one's error."""

    def __init__(self, finding: str) -> None:
        super().__init__(f"Sentinel {finding}")
        self.finding = finding


def single_server_client(url: str) -> Redis:
    return _QueueingRedis.from_url(url, **_options(timeout=None))


def sentinel_client(url: str) -> Redis:
    """Each new connection asks the Sentinels where the primary is."""
    addresses, service, primary = read_sentinel_url(url)
    given: dict[str, Any] = dict(parse_url(primary))
    given.pop("connection_class", None)
    tls = {name: value for name, value in given.items() if name.startswith("ssl_")}
    if uses_tls(url):
        tls["ssl"] = True
    # A Sentinel that has no password accepts any for the user "default", but not a bare one.
    password = given.pop("sentinel_password", given.get("password"))
    username = given.pop("sentinel_username", "default" if password else None)
    login = {"username": username, "password": password}
    sentinels = _Sentinels(addresses, sentinel_kwargs=_options(_SENTINEL_SECONDS) | tls | login)
    options = _options(timeout=None) | given | tls
    client = sentinels.master_for(service, redis_class=_SentinelRedis, **options)
    assert isinstance(client, _SentinelRedis)
    client.sentinels = sentinels
    client.follower = asyncio.create_task(
        follow_switches(sentinels, service, client.connection_pool)
    )
    return client


def cluster_client(url: str) -> RedisCluster:
    return _QueueingCluster.from_url(url.replace("+cluster", "", 1), **_options(REPLY_SECONDS))


def _options(timeout: float | None) -> dict[str, Any]:
    return {
        "protocol": 2,  # RESP3 brings only maintenance notifications, checked on each command
        "driver_info": None,
        "max_connections": 2**31,  # a full pool would raise; the clients below set the limit
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": timeout,
        "socket_connect_timeout": min(timeout or _CONNECT_SECONDS, _CONNECT_SECONDS),
    }


@asynccontextmanager
async def _in_turn(turns: asyncio.Semaphore) -> AsyncIterator[None]:
    """redis-py raises some refusals as a plain ResponseError, just like a bug in a script."""
    try:
        with _keeping_cancellation():
            async with turns:
                yield
    except exceptions.ResponseError as error:
        if str(error).startswith(("MISCONF ", "BUSY ", "NOREPLICAS ")):
            raise UnavailableError(str(error).partition(" ")[2]) from None
        raise


class _QueueingRedis(Redis):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.connection_pool.make_connection()  # type: ignore[no-untyped-call]  # checks the options
        self._turns, self._may_reconnect_at = asyncio.Semaphore(_CONNECTIONS), 0.0

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        try:
            async with _in_turn(self._turns), asyncio.timeout(REPLY_SECONDS):
                return await super().execute_command(*args, **options)  # type: ignore[no-untyped-call]
        except TimeoutError:
            raise exceptions.TimeoutError(f"No reply in {REPLY_SECONDS:g} s") from None
        except exceptions.ResponseError as error:
            is_refusal = not isinstance(error, exceptions.NoScriptError)
            if is_refusal and time.monotonic() >= self._may_reconnect_at:
                # After a failover, the same address leads to a node that would accept the command.
                self._may_reconnect_at = time.monotonic() + _RECONNECT_EVERY_SECONDS
                await self.connection_pool.disconnect(inuse_connections=False)
            raise


class _SentinelRedis(_QueueingRedis):
    sentinels: Sentinel
    follower: asyncio.Task[None]

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        while not self.follower.done():  # redis-py's timeouts can swallow a cancellation
            self.follower.cancel()
            await asyncio.wait([self.follower], timeout=0.1)
        await super().aclose(close_connection_pool)
        await self.sentinels.aclose()


class _Sentinels(Sentinel):
    async def discover_master(self, service_name: str) -> Any:
        """redis-py's own error prints each client whole, and does not tell the causes apart."""
        with _keeping_cancellation():
            with suppress(exceptions.RedisError):
                return await super().discover_master(service_name)
            asked = (sentinel.sentinel_masters() for sentinel in self.sentinels)
            replies = await asyncio.gather(*asked, return_exceptions=True)
        errors = [reply for reply in replies if isinstance(reply, BaseException)]
        if len(errors) == len(replies):
            raise NoPrimaryError("does not answer") from errors[0]
        services = {name for reply in replies if isinstance(reply, dict) for name in reply}
        if service_name in services:
            raise NoPrimaryError(f"says that {service_name} has no working primary now")
        known = ", ".join(sorted(services)) or "nothing"
        raise NoPrimaryError(f"does not watch {service_name}. It watches {known}")


class _QueueingCluster(RedisCluster):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turns = asyncio.Semaphore(_CLUSTER_CONNECTIONS)

    async def execute_command(self, *args: Any, **kwargs: Any) -> Any:
        async with _in_turn(self._turns):
            return await super().execute_command(*args, **kwargs)


@contextmanager
def _keeping_cancellation() -> Iterator[None]:
    """socket_timeout uses asyncio.wait_for, which on Python 3.11 can swallow a cancellation."""
    task = asyncio.current_task()
    assert task
    before = task.cancelling()
    try:
        yield
    finally:
        if task.cancelling() > before:
            raise asyncio.CancelledError
