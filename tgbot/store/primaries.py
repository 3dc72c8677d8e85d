"""What each primary says of its own configuration."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from redis.asyncio import RedisCluster
from redis.exceptions import ResponseError

from tgbot.store.connection import Client

Command = Callable[..., Awaitable[Any]]

KEEPS_ALL = "noeviction"


def primaries(client: Client) -> Iterator[tuple[str, Command]]:
    """Each with the words that name it in a message, which a lone one does not need."""
    if isinstance(client, RedisCluster):
        for node in client.get_primaries():
            yield f" of {node.name}", partial(client.execute_command, target_nodes=node)
    else:
        yield "", client.execute_command


async def read_setting(command: Command, name: str) -> str | None:
    """Managed services hide CONFIG, or parts of it, but INFO still gives the eviction policy."""
    with suppress(ResponseError, KeyError):
        return str((await command("CONFIG GET", name))[name])
    with suppress(ResponseError, KeyError):
        return str((await command("INFO", "memory"))[name.replace("-", "_")])
    return None
