"""How commands travel to one Redis or to a Redis Cluster.

No command is ever sent twice: after an outage it may or may not have run, and the caller decides.
A reply must come within REPLY_SECONDS, and commands wait for each other, so none should block.
"""

import asyncio
import time
from typing import Any, NamedTuple

from redis import exceptions
from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection, Connection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

REPLY_SECONDS = 10.0
_CONNECT_SECONDS = 5.0
_RECONNECT_EVERY_SECONDS = 1.0
_CLUSTER_COMMANDS_IN_FLIGHT = 64


def single_server_client(url: str) -> Redis:
    return _BatchingRedis.from_pool(ConnectionPool.from_url(url, **_options()))


def cluster_client(url: str) -> RedisCluster:
    client = _QueueingCluster.from_url(url.replace("+cluster", "", 1), **_options())
    transport = client.connection_kwargs["connection_class"]
    connection_class: Any = type(transport.__name__, (_ReplyDeadline, transport), {})
    client.connection_kwargs["connection_class"] = connection_class
    for node in client.startup_nodes:
        node.connection_class = connection_class
    return client


def _options() -> dict[str, Any]:
    return {
        "protocol": 2,  # RESP3 brings only maintenance notifications, checked on each command
        "driver_info": None,
        "max_connections": 2**31,  # a full pool would raise; the clients below set the limit
        "retry": Retry(NoBackoff(), 0),
        # This one goes through asyncio.wait_for, which on Python 3.11 can swallow a cancellation.
        "socket_timeout": None,
        "socket_connect_timeout": _CONNECT_SECONDS,
    }


def _no_reply() -> exceptions.TimeoutError:
    return exceptions.TimeoutError(f"No reply in {REPLY_SECONDS:g} s")


class _Call(NamedTuple):
    command: tuple[Any, ...]
    options: dict[str, Any]
    reply: asyncio.Future[Any]  # done early if the caller is cancelled


class _BatchingRedis(Redis):
    """Commands that are waiting go out together on one connection, and share one fsync.

    redis-py's own pipeline would spend the saving on a trip to the pool for each batch.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._waiting: list[_Call] = []
        self._sender: asyncio.Task[None] | None = None
        self._may_reconnect_at = 0.0
        self._line: Connection = self.connection_pool.get_available_connection()  # type: ignore[no-untyped-call]

    async def execute_command(self, *command: Any, **options: Any) -> Any:
        reply = asyncio.get_running_loop().create_future()
        self._waiting.append(_Call(command, options, reply))
        if self._sender is None or self._sender.done():
            self._sender = asyncio.create_task(self._send_all())
        return await reply

    async def aclose(self, close_connection_pool: bool | None = None) -> None:
        if self._sender:
            self._sender.cancel()
            await asyncio.wait([self._sender])
        await super().aclose(close_connection_pool)

    async def _send_all(self) -> None:
        while batch := self._waiting:
            self._waiting = []
            try:
                async with asyncio.timeout(REPLY_SECONDS):
                    await self._send(batch)
            except Exception as error:
                for call in batch:
                    _settle(call, _no_reply() if isinstance(error, TimeoutError) else error)
                await self._line.disconnect(nowait=True)  # or a late reply would go to another

    async def _send(self, batch: list[_Call]) -> None:
        line = self._line
        await self.connection_pool.ensure_connection(line)
        await line.send_packed_command(line.pack_commands(call.command for call in batch))
        refused = False
        for call in batch:
            try:
                _settle(call, await self.parse_response(line, call.command[0], **call.options))
            except exceptions.ResponseError as refusal:
                _settle(call, refusal)
                refused |= not isinstance(refusal, exceptions.NoScriptError)
        if refused and time.monotonic() >= self._may_reconnect_at:
            # After a failover, the same address leads to a node that would accept the command.
            self._may_reconnect_at = time.monotonic() + _RECONNECT_EVERY_SECONDS
            await line.disconnect(nowait=True)


def _settle(call: _Call, outcome: object) -> None:
    if call.reply.done():
        return
    if isinstance(outcome, Exception):
        call.reply.set_exception(outcome)
    else:
        call.reply.set_result(outcome)


class _QueueingCluster(RedisCluster):
    """Commands wait their turn. They are not batched, so that one slow node delays no other."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turns = asyncio.Semaphore(_CLUSTER_COMMANDS_IN_FLIGHT)

    async def execute_command(self, *args: Any, **kwargs: Any) -> Any:
        async with self._turns:
            return await super().execute_command(*args, **kwargs)


class _ReplyDeadline(AbstractConnection):
    async def read_response(self, *args: Any, **kwargs: Any) -> Any:
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                return await super().read_response(*args, **kwargs)
        except TimeoutError:
            raise _no_reply() from None
