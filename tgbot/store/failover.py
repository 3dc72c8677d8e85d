"""Following Sentinel's word that the primary has changed.

After a planned failover the old primary takes writes for some seconds more, and then drops them. No
error ever tells a client that is connected to it.
"""

import asyncio
import logging
from itertools import count

from redis.asyncio import ConnectionPool, Redis
from redis.asyncio.sentinel import Sentinel
from redis.exceptions import RedisError, ResponseError

log = logging.getLogger(__name__)

RESUBSCRIBE_SECONDS = 1.0
PING_SECONDS = 5.0  # so that a connection which has died in silence is found


async def follow_switches(sentinels: Sentinel, service: str, pool: ConnectionPool) -> None:
    """Runs until cancelled. Every Sentinel is heard, since any of them may be the first to say."""

    async def reconnect_through(sentinel: Redis) -> None:
        sentinels.sentinels.sort(key=lambda each: each is not sentinel)  # the others may lag
        await pool.disconnect()

    async def listen(sentinel: Redis, is_again: bool) -> None:
        async with sentinel.pubsub() as events:
            await events.subscribe("+switch-master")
            while True:
                match await events.get_message(timeout=PING_SECONDS):
                    case None:
                        await events.ping()
                    case {"type": "subscribe"} if is_again:  # a switch may have gone unheard
                        await pool.disconnect()
                    case {"type": "message", "data": bytes(said)} if _service_of(said) == service:
                        await reconnect_through(sentinel)

    async def keep_listening(sentinel: Redis) -> None:
        for attempt in count():
            try:
                await listen(sentinel, is_again=attempt > 0)
            except (RedisError, OSError) as error:
                if isinstance(error, ResponseError) and not attempt:
                    log.warning(
                        "A planned failover will lose moves, since Sentinel says: %s", error
                    )
            await asyncio.sleep(RESUBSCRIBE_SECONDS)

    await asyncio.gather(*map(keep_listening, sentinels.sentinels))


def _service_of(announcement: bytes) -> str:
    return announcement.split()[0].decode()
