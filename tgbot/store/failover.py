"""Following Sentinel's word that the primary has changed.

After a planned failover the old primary takes writes for some seconds more, and then drops them. No
error ever tells a client that is connected to it.
"""

import asyncio
from contextlib import suppress

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.sentinel import Sentinel
from redis.exceptions import RedisError

RESUBSCRIBE_SECONDS = 1.0
PING_SECONDS = 5.0  # so that a connection which has died in silence is found


async def follow_switches(sentinels: Sentinel, service: str, pool: ConnectionPool) -> None:
    """Runs until cancelled. Every Sentinel is heard, since any of them may be the first to say."""

    async def reconnect_through(sentinel: Redis) -> None:
        sentinels.sentinels.sort(key=lambda each: each is not sentinel)  # the others may lag
        await pool.disconnect()

    async def listen(sentinel: Redis) -> None:
        while True:
            with suppress(RedisError, OSError):
                async with sentinel.pubsub(ignore_subscribe_messages=True) as events:
                    await events.subscribe("+switch-master")
                    while True:
                        event = await events.get_message(timeout=PING_SECONDS)
                        if event is None:
                            await events.ping()
                        elif event["type"] == "message" and _service_of(event["data"]) == service:
                            await reconnect_through(sentinel)
            await asyncio.sleep(RESUBSCRIBE_SECONDS)

    await asyncio.gather(*map(listen, sentinels.sentinels))


def _service_of(announcement: bytes) -> str:
    return announcement.split()[0].decode()
