"""`cheater-bot ban ID` and `unban ID`."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from tgbot.errors import StartupError
from tgbot.ops.redis_access import bots_redis, refuse_newer_format
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.bans import Bans
from tgbot.store.keys import Keys
from tgbot.store.restore import refuse_unfinished_restore

SETTLE_SECONDS = 1.0  # for a tap on Join that was stored just before the ban


async def ban(settings: Settings, chat_id: int) -> None:
    async with _bans(settings) as bans:
        is_new = await bans.ban(chat_id, time.time())
        outcome = "Its games are paused."
        if chat_id > 0:
            rooms = await bans.unseat(chat_id, time.time())
            await asyncio.sleep(SETTLE_SECONDS)
            rooms |= await bans.unseat(chat_id, time.time())
            outcome = "Their games go on without them." if rooms else "They are in no game."
    print(f"{_name(chat_id)} {'is now' if is_new else 'was already'} banned. {outcome}")


async def unban(settings: Settings, chat_id: int) -> None:
    async with _bans(settings) as bans:
        was_banned = await bans.unban(chat_id, time.time())
    print(f"{_name(chat_id)} {'is no longer' if was_banned else 'was not'} banned.")


@asynccontextmanager
async def _bans(settings: Settings) -> AsyncIterator[Bans]:
    async with bots_redis(settings) as client:
        keys = Keys(settings.bot_id)
        await refuse_newer_format(client, keys)
        await refuse_unfinished_restore(client, keys)  # the next one would erase the ban
        if not (stored := int(await client.get(keys.format) or 0)):
            raise StartupError(
                f"This Redis holds nothing of bot {settings.bot_id}. Nothing was changed. "
                "Give this command the bot's own BOT_TOKEN, and its DATA_DIR or REDIS_URL."
            )
        if stored < codec.FORMAT:  # running or not, it could not read what a ban queues
            raise StartupError(
                "These games are an older release's. Nothing was changed. "
                "Start the bot with this release first."
            )
        yield Bans(client, keys)


def _name(chat_id: int) -> str:
    return f"Person {chat_id}" if chat_id > 0 else f"Chat {chat_id}"
