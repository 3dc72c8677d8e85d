"""The running bot: its connections, its loops, and a clean stop."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from telegram import User
from telegram.error import InvalidToken, RetryAfter, TelegramError

from tgbot.errors import TOKEN_REJECTED, StartupError
from tgbot.ops.embedded_redis import embedded_redis
from tgbot.retries import retrying
from tgbot.runtime.context import Context
from tgbot.runtime.poller import PollerLoop
from tgbot.runtime.processor import ProcessorLoop
from tgbot.runtime.scheduler import SchedulerLoop
from tgbot.runtime.send_queue import SendQueue
from tgbot.runtime.sender import SenderLoop
from tgbot.runtime.steady_clock import SteadyClock
from tgbot.settings import Settings
from tgbot.store import open_store
from tgbot.store.connection import OUTAGES, Client, address, connect
from tgbot.store.keys import Keys
from tgbot.store.primaries import KEEPS_ALL, primaries, read_setting
from tgbot.store.restore import resume_after_restore
from tgbot.store.stats import read_figures
from tgbot.store.upgrade import Upgrade
from tgbot.telegram.api import UNREADABLE, Api, open_api
from tgbot.telegram.menus import publish_menus

log = logging.getLogger(__name__)

GREETING_ATTEMPTS = 4
STOP_SECONDS = 3.0  # for writes in flight, which would otherwise be repeated


async def run_bot(
    settings: Settings, clock: Callable[[], float] = time.time, client: Client | None = None
) -> None:
    """Serve until cancelled. Raises StartupError if the operator must do something first."""
    async with AsyncExitStack() as stack:
        api = await stack.enter_async_context(open_api(settings))
        me = await _greet(api, settings)
        username, other_usernames = str(me.username), me.api_kwargs.get("active_usernames", ())
        if client is None:
            url = settings.redis_url or await stack.enter_async_context(
                embedded_redis(settings.data_dir)
            )
            client = await stack.enter_async_context(connect(url))
        store = await open_store(client, settings)
        await _warn_of_eviction(client)
        keys = Keys(settings.bot_id)
        await resume_after_restore(client, keys, clock())
        await Upgrade(client, keys, clock()).run()
        context = Context(settings, api, store, username, SteadyClock(clock), other_usernames)
        context.has_inline_mode = bool(me.supports_inline_queries)

        to_send = SendQueue(context.clock)
        processor = ProcessorLoop(context, to_send)
        sender = SenderLoop(context, to_send, processor.request)
        poller = PollerLoop(context, processor.request)
        scheduler = SchedulerLoop(context, poller, processor, sender)
        if settings.metrics_port:
            from tgbot.ops.monitor import serve_monitor  # aiohttp's server takes 1.5 MB

            monitor = serve_monitor(
                settings.metrics_host,
                settings.metrics_port,
                scheduler.problem,
                lambda: read_figures(client, keys, clock()),
            )
            await stack.enter_async_context(monitor)

        log.info(
            "Playing as @%s. Add it to a group: https://t.me/%s?startgroup", username, username
        )
        try:
            async with asyncio.TaskGroup() as loops:
                for loop in (
                    scheduler.run(),
                    poller.run(),
                    sender.run(),
                    publish_menus(api, store),
                ):
                    loops.create_task(loop)
        except ExceptionGroup as failures:  # before Python 3.11.4, except* would wrap it again
            if isinstance(refusal := failures.exceptions[0], StartupError):
                raise refusal from None
            raise
        finally:
            await scheduler.stand_down()
            await context.background.finish(STOP_SECONDS)


async def _warn_of_eviction(client: Client) -> None:
    for name, command in primaries(client):
        with suppress(*OUTAGES):
            if (policy := await read_setting(command, "maxmemory-policy")) not in (None, KEEPS_ALL):
                log.warning(
                    "The maxmemory-policy%s is %s, so Redis will evict games when it is full. "
                    "Set it to %s.",
                    name,
                    policy,
                    KEEPS_ALL,
                )


async def _greet(api: Api, settings: Settings) -> User:
    try:
        me: User = await retrying(GREETING_ATTEMPTS, _may_pass)(api.get_me, read_timeout=5)
    except InvalidToken:
        raise StartupError(TOKEN_REJECTED) from None
    except (TelegramError, *UNREADABLE) as error:
        cause = "it asks for a pause" if isinstance(error, RetryAfter) else error
        raise StartupError(
            f"Cannot reach the Bot API at {address(settings.bot_api_url)}: {cause}. "
            "Check the network, any proxy, and BOT_API_URL."
        ) from None
    return me


def _may_pass(error: BaseException) -> bool:
    return isinstance(error, (TelegramError, *UNREADABLE)) and not isinstance(error, InvalidToken)
