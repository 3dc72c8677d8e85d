"""`cheater-bot demo`: the real bot, the fake API in place of Telegram, and a page to play on."""

import logging
import os
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from tgbot.app import run_bot
from tgbot.demo.fake_api.server import Server
from tgbot.demo.fake_api.web import add_page
from tgbot.errors import StartupError
from tgbot.languages import LANGUAGES
from tgbot.ops.embedded_redis import embedded_redis, find_server
from tgbot.ops.logs import configure_logging
from tgbot.settings import Settings
from tgbot.store.connection import Client, connect

NO_LIMIT = 100_000  # one person in every seat plays faster than Telegram would allow


async def run_demo(port: int | None) -> None:
    telegram = Server()
    configure_logging(telegram.token)
    logging.getLogger("tgbot").setLevel(logging.WARNING)
    await serve_demo(telegram, port)


async def serve_demo(telegram: Server, port: int | None = None) -> None:
    """Serve the page and run the bot behind it, until cancelled."""
    add_page(telegram, LANGUAGES)
    async with AsyncExitStack() as stack:
        try:
            await telegram.start(port)
        except OSError as error:
            cause = os.strerror(error.errno or 0)  # asyncio's own wording repeats the address
            raise StartupError(
                f"Cannot listen on port {port or 0}: {cause}. Choose another with --port."
            ) from None
        stack.push_async_callback(telegram.stop)
        client = await _throw_away_store(stack)
        # Constructed, not loaded: nothing of the operator's environment may reach the demo.
        settings = Settings(
            bot_token=telegram.token,
            bot_api_url=telegram.url,
            group_writes_per_minute=NO_LIMIT,
            private_writes_per_minute=NO_LIMIT,
            total_writes_per_second=NO_LIMIT,
        )
        print(f"Open {telegram.url} to play. Ctrl-C stops the demo.", flush=True)
        await run_bot(settings, telegram.clock, client)


async def _throw_away_store(stack: AsyncExitStack) -> Client:
    if find_server() is None:
        from fakeredis import FakeAsyncRedis

        print("No redis-server was found, so the games are kept in memory, by fakeredis.")
        return await stack.enter_async_context(FakeAsyncRedis(max_connections=2**31))
    print("The games are kept in a throw-away Redis, and go when the demo stops.")
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="cheater-demo-"))
    url = await stack.enter_async_context(embedded_redis(Path(folder)))
    return await stack.enter_async_context(connect(url))
