"""The connection to one Redis or to a Redis Cluster.

No command is ever sent twice: after one of OUTAGES it may or may not have run, and the caller
decides. A reply must come within REPLY_SECONDS, so a blocking read has to be shorter.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

from redis import exceptions
from redis._parsers import BaseParser
from redis.asyncio import ConnectionPool, Redis, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from tgbot.errors import StartupError

log = logging.getLogger(__name__)

Client = Redis | RedisCluster

REPLY_SECONDS = 10.0
_CONNECT_SECONDS = 5.0
_CLUSTER_FORMING_SECONDS = 5.0
_COMMANDS_IN_FLIGHT = 64


class UnavailableError(exceptions.ResponseError):
    """Redis is up but refuses for now: a full disk, a long script, or too few replicas."""


# redis-py raises these as a plain ResponseError, just like a bug in a script.
BaseParser.EXCEPTION_CLASSES.update(
    dict.fromkeys(["MISCONF", "BUSY", "NOREPLICAS"], UnavailableError)
)

OUTAGES: tuple[type[Exception], ...] = (
    exceptions.ConnectionError,  # includes LOADING
    exceptions.TimeoutError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
    exceptions.ClusterError,  # includes CLUSTERDOWN and MASTERDOWN
    exceptions.TryAgainError,
    exceptions.SlotNotCoveredError,
    exceptions.RedisClusterUnreachableError,
    UnavailableError,
)


class _ReplyDeadline(AbstractConnection):
    """Stands in for socket_timeout, which sends through asyncio.wait_for.

    On Python 3.11 that can swallow a cancellation, and a loop would then outlive a shutdown.
    """

    async def read_response(self, *args: Any, **kwargs: Any) -> Any:
        if kwargs.get("timeout") is not None:  # a subscriber chooses its own wait
            return await super().read_response(*args, **kwargs)
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                return await super().read_response(*args, **kwargs)
        except TimeoutError:
            raise exceptions.TimeoutError(f"No reply in {REPLY_SECONDS:g} s") from None


class _Queueing:
    """Commands wait their turn for a connection. Pipelines do not, and are never refused.

    redis-py's blocking pool costs a third more CPU a command, and a cluster cannot use it.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turns = asyncio.Semaphore(_COMMANDS_IN_FLIGHT)

    async def execute_command(self, *args: Any, **kwargs: Any) -> Any:
        async with self._turns:
            return await super().execute_command(*args, **kwargs)  # type: ignore[misc]


class _QueueingRedis(_Queueing, Redis):  # type: ignore[misc]  # redis-py's own bases clash
    pass


class _QueueingCluster(_Queueing, RedisCluster):  # type: ignore[misc]  # redis-py's own bases clash
    pass


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Client]:
    """Yield a client once Redis is ready. It reconnects by itself after an outage."""
    try:
        client = _cluster_client(url) if _is_cluster(url) else single_server_client(url)
    except (ValueError, TypeError, exceptions.RedisError, exceptions.RedisClusterException):
        raise StartupError(
            "REDIS_URL cannot be used. Write it like redis://:password@host:6379/0, or "
            "redis+cluster://:password@host:6379, and check any options after the ?."
        ) from None
    try:
        await _wait_until_ready(client, url)
        yield client
    finally:
        await client.aclose()


def address(url: str) -> str:
    """Where the URL points, without its credentials."""
    parts = urlsplit(url)
    return parts.path if parts.scheme == "unix" else parts.netloc.rpartition("@")[2]


def single_server_client(url: str) -> Redis:
    pool = ConnectionPool.from_url(url, **_options())
    pool.connection_class = _with_reply_deadline(pool.connection_class)
    pool.connection_class(**pool.connection_kwargs)  # rejects an unknown option in the URL now
    return _QueueingRedis.from_pool(pool)


def _cluster_client(url: str) -> RedisCluster:
    client = _QueueingCluster.from_url(url.replace("+cluster", "", 1), **_options())
    connection_class = _with_reply_deadline(client.connection_kwargs["connection_class"])
    client.connection_kwargs["connection_class"] = connection_class
    for node in client.startup_nodes:
        node.connection_class = connection_class
    return client


def _options() -> dict[str, Any]:
    return {
        "protocol": 2,  # RESP3 brings only maintenance notifications, checked on each command
        "driver_info": None,
        "max_connections": 2**31,  # a full pool would raise; _Queueing sets the limit
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": None,
        "socket_connect_timeout": _CONNECT_SECONDS,
    }


def _with_reply_deadline(transport: type) -> type[Any]:
    return type(transport.__name__, (_ReplyDeadline, transport), {})


def _is_cluster(url: str) -> bool:
    return urlsplit(url).scheme.endswith("+cluster")


async def _wait_until_ready(client: Client, url: str) -> None:
    patience = time.monotonic() + _CLUSTER_FORMING_SECONDS
    announced = False
    while True:
        try:
            await client.ping()
            if isinstance(client, Redis):
                await _refuse_cluster_node(client, url)
            return
        except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
            cause = _root_cause(error)
        forming = isinstance(cause, exceptions.ClusterDownError) and time.monotonic() < patience
        if not forming and not isinstance(cause, exceptions.BusyLoadingError):
            raise StartupError(_explain(cause, url))
        if not announced:
            log.info("Waiting for Redis at %s: %s", address(url), cause)
            announced = True
        await asyncio.sleep(0.1)


async def _refuse_cluster_node(client: Redis, url: str) -> None:
    """A cluster's node answers PING, and then redirects most keys."""
    try:
        clustered = (await client.info("cluster")).get("cluster_enabled")
    except exceptions.ResponseError:  # INFO may be forbidden
        return
    if clustered:
        raise StartupError(
            f"Redis at {address(url)} is part of a cluster. Start REDIS_URL with redis+cluster://."
        )


def _root_cause(error: BaseException) -> BaseException:
    """The cluster client wraps what the node said."""
    if isinstance(error, exceptions.RedisClusterException) and error.__cause__:
        return error.__cause__
    return error


def _explain(error: BaseException, url: str) -> str:
    where = f"Redis at {address(url)}"
    refusals = (exceptions.AuthenticationError, exceptions.NoPermissionError)
    # A server that does not know AUTH quotes its arguments back.
    quotes_login = isinstance(error, exceptions.ResponseError) and "auth" in str(error).lower()
    if isinstance(error, refusals) or quotes_login:
        return (
            f"{where} refused the login. Check the user and password in REDIS_URL "
            "(redis://user:password@host:6379), and percent-encode any symbols in them."
        )
    if isinstance(error, UnavailableError):
        return f"{where} cannot write now. {error}"  # Redis gives the remedy itself
    if "cluster mode is not enabled" in str(error).lower():
        return f"{where} is not a cluster. Start REDIS_URL with redis://."
    return (
        f"Cannot use {where}: {str(error).rstrip('.')}. Check that it is running and that "
        "REDIS_URL is right (rediss:// for TLS), or unset REDIS_URL to use the embedded Redis."
    )
