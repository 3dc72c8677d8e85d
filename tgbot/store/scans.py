"""Walking through a bot's keys a batch at a time, on one server or on a cluster."""

from collections.abc import AsyncIterator, Callable

from tgbot.store.connection import Client
from tgbot.store.keys import split_key

BATCH = 200


async def scan(
    client: Client, pattern: str, is_wanted: Callable[[str], bool] = lambda kind: True
) -> AsyncIterator[list[str]]:
    """Every key of a wanted kind that exists throughout comes at least once."""
    batch: list[str] = []
    async for found in client.scan_iter(match=pattern, count=2000):
        key = found.decode()
        if is_wanted(split_key(key)[0]):
            batch.append(key)
        if len(batch) == BATCH:
            yield batch
            batch = []
    if batch:
        yield batch
