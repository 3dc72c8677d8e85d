"""Connecting to Redis, what counts as an outage, and what to say if it cannot be used."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from urllib.parse import urlsplit

from redis import exceptions
from redis.asyncio import Redis, RedisCluster

from tgbot.errors import StartupError
from tgbot.store.clients import UnavailableError, cluster_client, single_server_client

log = logging.getLogger(__name__)

Client = Redis | RedisCluster

_CLUSTER_FORMING_SECONDS = 5.0

OUTAGES: tuple[type[Exception], ...] = (
    exceptions.ConnectionError,  # includes LOADING
    exceptions.TimeoutError,
    exceptions.InvalidResponse,  # from something that stands in front of Redis
    exceptions.NoPermissionError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
    exceptions.ClusterError,  # includes CLUSTERDOWN and MASTERDOWN
    exceptions.TryAgainError,
    exceptions.RedisClusterException,  # no node answers, or none has the slot
    UnavailableError,
)

# Redis quotes these inside an error that looks like a bug in the script.
_REFUSED_IN_A_SCRIPT = re.compile(
    r"-(OOM|READONLY|MISCONF|NOREPLICAS|NOPERM) |ACL failure|The user executing the script"
)


@contextmanager
def refusals_as_outages() -> Iterator[None]:
    """Any error reply is an outage, unless it blames a script or a key's contents.

    Providers and proxies have refusals of their own, so no list of them could be complete.
    """
    try:
        yield
    except OUTAGES:
        raise
    except exceptions.ResponseError as error:
        text = str(error)
        if _REFUSED_IN_A_SCRIPT.search(text) or not ("user_script" in text or "WRONGTYPE" in text):
            raise UnavailableError(text) from None
        raise


@asynccontextmanager
async def connect(url: str) -> AsyncIterator[Client]:
    """Yield a client once Redis is ready. It reconnects by itself after an outage."""
    try:
        client = cluster_client(url) if _is_cluster(url) else single_server_client(url)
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


def _is_cluster(url: str) -> bool:
    return urlsplit(url).scheme.endswith("+cluster")


async def _wait_until_ready(client: Client, url: str) -> None:
    deadline = time.monotonic() + _CLUSTER_FORMING_SECONDS
    announced = False
    while True:
        try:
            await client.ping()
            if isinstance(client, Redis):
                await _refuse_cluster_node(client, url)
            return
        except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
            cause = _root_cause(error)
        forming = isinstance(cause, exceptions.ClusterDownError) and time.monotonic() < deadline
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
