"""Walking through a bot's keys a batch at a time, on one server or on a cluster."""

from collections.abc import AsyncIterator, Container

from tgbot.store.connection import Client
from tgbot.store.keys import split_key

BATCH = 200


async def scan(
    client: Client, pattern: str, kinds: Container[str] | None = None
) -> AsyncIterator[list[str]]:
    """Every key that exists throughout comes at least once."""
    batch: list[str] = []
    async for found in client.scan_iter(match=pattern, count=2000):
        key = found.decode()
        if kinds is None or split_key(key)[0] in kinds:
            batch.append(key)
        if len(batch) == BATCH:
            yield batch
            batch = []
    if batch:
        yield batch
