"""`cheater-bot doctor`: check the token, the webhook and Redis, and say how to fix each."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from typing import Literal
from urllib.parse import urlsplit

from redis.exceptions import RedisClusterException, RedisError, ResponseError
from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tgbot.errors import StartupError
from tgbot.ops.chat_check import check_chat
from tgbot.ops.embedded_redis import embedded_redis, running_server, server_folder
from tgbot.ops.findings import Finding
from tgbot.ops.redis_access import refuse_another_users_folder
from tgbot.settings import Settings
from tgbot.store.connection import Client, address, connect
from tgbot.store.primaries import KEEPS_ALL, Command, primaries, read_setting
from tgbot.telegram.api import open_api

_OLDEST_REDIS = (6, 2)
# A write, so that a replica or a full disk shows. The key expires by itself.
_PROBE = "return redis.call('SET', KEYS[1], 1, 'PX', 1)"


async def doctor(settings: Settings, chat_id: int | None = None) -> bool:
    """Print a line for each check. True if none failed. With a chat, Redis is left alone."""
    healthy = True
    token = settings.bot_token
    checks = [_check_telegram(settings, chat_id)]
    if chat_id is None:
        checks.append(_check_store(settings))
    for findings in checks:
        async for finding in findings:
            detail = " ".join(finding.detail.replace(token, "<token>").split())
            print(f"{finding.verdict:<4}  {finding.subject}: {detail}", flush=True)
            healthy &= finding.verdict != "FAIL"
    return healthy


async def _check_telegram(settings: Settings, chat_id: int | None) -> AsyncIterator[Finding]:
    # Never getUpdates, which would interrupt a running bot's poll.
    try:
        async with open_api(settings) as api:
            me = await api.get_me()
            yield Finding("ok", "Token", f"accepted for @{me.username}")
            yield _judge_groups(me)
            yield _judge_inline_mode(me)
            yield _judge_webhook(await api.get_webhook_info())
            if chat_id is not None:
                async for finding in check_chat(api, settings, str(me.username), chat_id):
                    yield finding
    except InvalidToken:
        yield Finding(
            "FAIL", "Token", "rejected. Copy BOT_TOKEN again from @BotFather (/mybots, API Token)."
        )
    except TelegramError as error:
        yield Finding(
            "FAIL",
            "Bot API",
            f"cannot use {address(settings.bot_api_url)} ({error}). "
            "Check the network, any proxy and BOT_API_URL.",
        )


def _judge_groups(me: User) -> Finding:
    if me.can_join_groups:
        return Finding("ok", "Groups", "the bot can be added to them")
    return Finding(
        "FAIL", "Groups", "the bot cannot be added to them. Send /setjoingroups to @BotFather."
    )


def _judge_inline_mode(me: User) -> Finding:
    if me.supports_inline_queries:
        return Finding("ok", "Inline mode", "on, so friends can play in any chat")
    advice = "off. For games in any chat, send /setinline to @BotFather, and restart the bot."
    return Finding("warn", "Inline mode", advice)


def _judge_webhook(webhook: WebhookInfo) -> Finding:
    if not webhook.url:
        return Finding("ok", "Webhook", "none is set")
    host = urlsplit(webhook.url).hostname  # the path is often a secret
    return Finding(
        "warn",
        "Webhook",
        f"updates go to {host}. Starting the bot removes that webhook: "
        "if another program needs it, make a new bot with @BotFather.",
    )


async def _check_store(settings: Settings) -> AsyncIterator[Finding]:
    try:
        async with AsyncExitStack() as stack:
            if url := settings.redis_url:
                state = f"reachable at {address(url)}"
            elif url := stack.enter_context(running_server(settings.data_dir)):
                state = f"embedded, running in {server_folder(settings.data_dir)}"
            else:
                refuse_another_users_folder(server_folder(settings.data_dir))
                url = await stack.enter_async_context(embedded_redis(settings.data_dir))
                state = f"embedded, starts in {server_folder(settings.data_dir)}"
            client = await stack.enter_async_context(connect(url))
            yield Finding("ok", "Redis", state)
            yield await _check_scripts(client)
            for name, command in primaries(client):
                yield await _check_version(name, command)
                async for finding in _check_durability(name, command):
                    yield finding
    except StartupError as error:
        yield Finding("FAIL", "Redis", str(error))
    except (OSError, RedisError, RedisClusterException) as error:
        yield Finding("FAIL", "Redis", f"{error}. Check its log, and this user's access to it.")


async def _check_scripts(client: Client) -> Finding:
    try:
        await client.eval(_PROBE, 1, "cheater:doctor")
    except ResponseError as error:
        return Finding(
            "FAIL",
            "Lua",
            f"a script cannot write ({error}). Point REDIS_URL at a primary that has free memory "
            "and disk, as a user who may run scripts.",
        )
    return Finding("ok", "Lua", "scripts run and can write")


async def _check_version(node: str, command: Command) -> Finding:
    subject = f"Version{node}"
    needed = ".".join(map(str, _OLDEST_REDIS))
    try:
        version = str((await command("INFO", "server"))["redis_version"])
    except ResponseError:
        return Finding("warn", subject, f"INFO is not allowed. Make sure it is {needed} or later.")
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_REDIS:
        return Finding("FAIL", subject, f"{version} is too old. Upgrade to {needed} or later.")
    return Finding("ok", subject, version)


async def _check_durability(node: str, command: Command) -> AsyncIterator[Finding]:
    wanted: list[tuple[str, str, Literal["warn", "FAIL"], str]] = [
        ("appendonly", "yes", "FAIL", "a restart of Redis loses moves or whole games"),
        ("appendfsync", "always", "warn", "a power cut can lose the last moves"),
        ("maxmemory-policy", KEEPS_ALL, "FAIL", "Redis drops games when it is full"),
    ]
    for name, safe, verdict, risk in wanted:
        subject = name + node
        if (value := await read_setting(command, name)) is None:
            yield Finding("warn", subject, f"cannot be read. Ask your provider for {safe}.")
        elif value == safe:
            yield Finding("ok", subject, value)
        else:
            # Not "edit redis.conf": turning appendonly on that way starts Redis empty.
            remedy = f"Run CONFIG SET {name} {safe}, then CONFIG REWRITE, or ask your provider."
            yield Finding(verdict, subject, f"{value}, so {risk}. {remedy}")
