"""Connecting to Redis, and what counts as an outage."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

from redis import exceptions
from redis.asyncio import Redis, RedisCluster

from tgbot.errors import StartupError
from tgbot.store import diagnosis
from tgbot.store.clients import (
    UnavailableError,
    cluster_client,
    sentinel_client,
    single_server_client,
)
from tgbot.store.urls import address as address
from tgbot.store.urls import is_cluster, is_sentinel, with_usual_options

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
        client = _client_for(with_usual_options(url))
    except (
        ValueError,
        TypeError,
        exceptions.RedisError,
        exceptions.RedisClusterException,
    ) as error:
        raise StartupError(diagnosis.explain_url(error, url)) from None
    try:
        await _wait_until_ready(client, url)
        yield client
    finally:
        await client.aclose()


def _client_for(url: str) -> Client:
    if is_cluster(url):
        return cluster_client(url)
    return sentinel_client(url) if is_sentinel(url) else single_server_client(url)


async def _wait_until_ready(client: Client, url: str) -> None:
    deadline = time.monotonic() + _CLUSTER_FORMING_SECONDS
    announced = False
    while True:
        try:
            await client.ping()
            if isinstance(client, Redis):
                await _refuse_other_modes(client, url)
            return
        except (exceptions.RedisError, exceptions.RedisClusterException, OSError) as error:
            cause = _root_cause(error)
        forming = isinstance(cause, exceptions.ClusterDownError) and time.monotonic() < deadline
        if not forming and not isinstance(cause, exceptions.BusyLoadingError):
            raise StartupError(diagnosis.explain_failure(cause, url))
        if not announced:
            log.info("Waiting for Redis at %s: %s", address(url), cause)
            announced = True
        await asyncio.sleep(0.1)


async def _refuse_other_modes(client: Redis, url: str) -> None:
    """A cluster's node and a Sentinel both answer PING, and then refuse most keys."""
    try:
        info = await client.info()
    except exceptions.ResponseError:  # INFO may be forbidden
        return
    if info.get("cluster_enabled"):
        raise StartupError(f"Redis at {address(url)} {diagnosis.part_of_a_cluster(url)}")
    if "sentinel_masters" in info:
        raise StartupError(f"Redis at {address(url)} {diagnosis.a_sentinel()}")


def _root_cause(error: BaseException) -> BaseException:
    """The cluster client wraps what the node said."""
    if isinstance(error, exceptions.RedisClusterException) and error.__cause__:
        return error.__cause__
    return error
