"""How the operator's commands reach the bot's Redis, whether or not the bot is running."""

import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from redis.exceptions import RedisClusterException, RedisError

from tgbot.errors import StartupError
from tgbot.ops.embedded_redis import embedded_redis, running_server, server_folder
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.connection import Client, connect
from tgbot.store.keys import Keys


@asynccontextmanager
async def bots_redis(settings: Settings, *, may_create: bool = False) -> AsyncIterator[Client]:
    """Unlike the bot's own start, this leaves the stored format as it is."""
    folder = server_folder(settings.data_dir)
    try:
        async with AsyncExitStack() as stack:
            url = settings.redis_url or stack.enter_context(running_server(settings.data_dir))
            if not url:
                if not (may_create or folder.exists()):
                    raise StartupError(
                        f"The bot has never run in {settings.data_dir}. "
                        "Give this command the bot's own DATA_DIR or REDIS_URL."
                    )
                refuse_another_users_folder(folder if folder.exists() else folder.parent)
                url = await stack.enter_async_context(embedded_redis(settings.data_dir))
            yield await stack.enter_async_context(connect(url))
    except (RedisError, RedisClusterException) as error:
        raise StartupError(
            f"Redis failed: {str(error).rstrip('.')}. Run cheater-bot doctor, and then this "
            "command again."
        ) from None
    except PermissionError as error:
        raise StartupError(f"Cannot use {error.filename}. Run this as the bot's user.") from None


def refuse_another_users_folder(folder: Path) -> None:
    """A server started under sudo could leave files that the bot cannot write."""
    if folder.exists() and folder.stat().st_uid != os.geteuid():
        raise StartupError(
            f"{folder} belongs to another user. Run this as that user, or while the bot runs."
        )


async def refuse_newer_format(client: Client, keys: Keys) -> None:
    if (stored := int(await client.get(keys.format) or 0)) > codec.FORMAT:
        raise StartupError(
            f"The stored games are in format {stored}, and this release reads up to format "
            f"{codec.FORMAT}. Nothing was changed. Use the newer release."
        )
