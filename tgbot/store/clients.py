"""How commands travel to one Redis, to the primary that Sentinel names, or to a Redis Cluster.

No command is ever sent twice: after an outage it may or may not have run, and the caller decides.
A reply must come within REPLY_SECONDS, and commands wait for each other, so none should block.
"""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

import hiredis
from redis import exceptions
from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection, parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff

from tgbot.store.failover import follow_switches
from tgbot.store.urls import read_sentinel_url, uses_tls

REPLY_SECONDS = 10.0
LINGER_SECONDS = 0.05
_CONNECT_SECONDS = 5.0
_SENTINEL_SECONDS = 2.0  # then the next one is asked
_RECONNECT_EVERY_SECONDS = 1.0
_CLUSTER_COMMANDS_IN_FLIGHT = 64


class UnavailableError(exceptions.ResponseError):
    """Redis is up but refuses for now, as with a full disk, a long script or too few replicas."""


class NoPrimaryError(exceptions.ConnectionError):
    """No Sentinel named a primary. If none answered, the cause is the first one's error."""

    def __init__(self, finding: str) -> None:
        super().__init__(f"Sentinel {finding}")
        self.finding = finding


def single_server_client(url: str) -> Redis:
    # _BatchingRedis has one timeout for a whole batch, which costs less than one for each reply.
    return _BatchingRedis.from_pool(ConnectionPool.from_url(url, **_options(timeout=None)))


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


def _classified(error: Exception) -> Exception:
    """redis-py raises some refusals as a plain ResponseError, just like a bug in a script."""
    if isinstance(error, TimeoutError):
        return exceptions.TimeoutError(f"No reply in {REPLY_SECONDS:g} s")
    if str(error).startswith(("MISCONF ", "BUSY ", "NOREPLICAS ")):
        return UnavailableError(str(error).partition(" ")[2])
    return error


class _Call(NamedTuple):
    name: str
    packed: bytes
    options: dict[str, Any]
    reply: asyncio.Future[Any]  # done early if the caller is cancelled


class _BatchingRedis(Redis):
    """Commands that are waiting go out in one write, and share a round trip and an fsync.

    One that is given `can_wait=True` stays up to LINGER_SECONDS for another to travel with.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # Its own, since borrowing one from the pool costs more than sending a command.
        self._connection = self.connection_pool.get_available_connection()  # type: ignore[no-untyped-call]
        self._waiting: list[_Call] = []
        self._is_due = asyncio.Event()
        self._linger: asyncio.TimerHandle | None = None
        self._sender: asyncio.Task[None] | None = None
        self._may_reconnect_at = 0.0

    async def execute_command(self, *command: Any, can_wait: bool = False, **options: Any) -> Any:
        name, loop = command[0], asyncio.get_running_loop()
        packed = hiredis.pack_command((*name.split(), *command[1:]))
        call = _Call(name, packed, options, loop.create_future())
        self._waiting.append(call)
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_batches())
        if can_wait:
            self._linger = self._linger or loop.call_later(LINGER_SECONDS, self._is_due.set)
        else:
            self._is_due.set()
        return await call.reply

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        await super().aclose(close_connection_pool)

    async def _send_batches(self) -> None:
        while await self._is_due.wait():
            self._is_due.clear()
            if self._linger:
                self._linger.cancel()
            batch, self._waiting, self._linger = self._waiting, [], None
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await self._send(batch)
            except Exception as error:
                for call in batch:
                    _settle(call, error)
                await self._connection.disconnect(nowait=True)  # replies may still be on their way

    async def _send(self, batch: list[_Call]) -> None:
        connection, refused = self._connection, False
        if not await _is_ready(connection):
            await self.connection_pool.ensure_connection(connection)
        await connection.send_packed_command(b"".join([call.packed for call in batch]))
        for call in batch:
            try:
                _settle(call, await self.parse_response(connection, call.name, **call.options))
            except exceptions.ResponseError as error:
                _settle(call, error)
                refused |= not isinstance(error, exceptions.NoScriptError)
        if refused and time.monotonic() >= self._may_reconnect_at:
            # After a failover, the same address leads to a node that would accept the command.
            self._may_reconnect_at = time.monotonic() + _RECONNECT_EVERY_SECONDS
            await connection.disconnect()


async def _is_ready(connection: AbstractConnection) -> bool:
    """False if it was never opened, or Redis has closed it since."""
    try:
        return connection.is_connected and not await connection.can_read()
    except exceptions.ConnectionError:
        return False


def _settle(call: _Call, outcome: object) -> None:
    if call.reply.done():
        return
    if isinstance(outcome, Exception):
        call.reply.set_exception(_classified(outcome))
    else:
        call.reply.set_result(outcome)


class _SentinelRedis(_BatchingRedis):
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
    """Commands wait their turn. They are not batched, so that one slow node delays no other."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turns = asyncio.Semaphore(_CLUSTER_COMMANDS_IN_FLIGHT)

    async def execute_command(self, *args: Any, **kwargs: Any) -> Any:
        try:
            with _keeping_cancellation():
                async with self._turns:
                    return await super().execute_command(*args, **kwargs)
        except exceptions.ResponseError as error:
            raise _classified(error) from None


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
