"""The only code that knows Redis: its keys, its scripts and the stored formats."""

from typing import NamedTuple

from redis.exceptions import RedisClusterException, RedisError

from tgbot.errors import StartupError
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.bans import Bans
from tgbot.store.connection import Client
from tgbot.store.descriptions import Descriptions
from tgbot.store.keys import Keys
from tgbot.store.mailboxes import Mailboxes
from tgbot.store.message_slots import MessageSlots
from tgbot.store.rate_limits import RateLimits
from tgbot.store.schedule import Schedule
from tgbot.store.scripts import Script

_CLAIM_FORMAT = Script("format")


class Store(NamedTuple):
    mailboxes: Mailboxes
    slots: MessageSlots
    rate_limits: RateLimits
    schedule: Schedule
    descriptions: Descriptions
    bans: Bans


async def open_store(client: Client, settings: Settings) -> Store:
    keys = Keys(settings.bot_id)
    try:
        newest = await _CLAIM_FORMAT(client, [keys.format], codec.FORMAT)
    except (RedisError, RedisClusterException) as error:
        raise StartupError(
            f"Cannot write to Redis with a script: {str(error).rstrip('.')}. "
            "Check REDIS_URL, or run cheater-bot doctor."
        ) from None
    if newest > codec.FORMAT:
        raise StartupError(
            f"The stored games are in format {newest}, and this release reads up to format "
            f"{codec.FORMAT}. Nothing was changed. Run the newer release, or restore a backup."
        )
    return Store(
        Mailboxes(client, keys),
        MessageSlots(client, keys),
        RateLimits(client, keys, settings),
        Schedule(client, keys),
        Descriptions(client, keys),
        Bans(client, keys),
    )
