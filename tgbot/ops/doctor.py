"""`cheater-bot doctor`: check the token, the webhook and Redis, and say how to fix each."""

import os
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from redis.asyncio import RedisCluster
from redis.exceptions import RedisClusterException, RedisError, ResponseError
from telegram import User, WebhookInfo
from telegram.error import InvalidToken, TelegramError

from tgbot.errors import StartupError
from tgbot.ops.embedded_redis import embedded_redis, running_server, server_folder
from tgbot.settings import Settings
from tgbot.store.connection import Client, address, connect
from tgbot.telegram.api import open_api

_OLDEST_REDIS = (6, 2)
# A write, so that a replica or a full disk shows. The key expires by itself.
_PROBE = "return redis.call('SET', KEYS[1], 1, 'PX', 1)"

_Command = Callable[..., Awaitable[Any]]


@dataclass(frozen=True)
class _Finding:
    """A warning is worth knowing, but games are safe to start."""

    verdict: Literal["ok", "warn", "FAIL"]
    subject: str
    detail: str


async def doctor(settings: Settings) -> bool:
    """Print a line for each check. True if none failed."""
    healthy = True
    token = settings.bot_token.get_secret_value()
    for findings in (_check_telegram(settings), _check_store(settings)):
        async for finding in findings:
            detail = " ".join(finding.detail.replace(token, "<token>").split())
            print(f"{finding.verdict:<4}  {finding.subject}: {detail}", flush=True)
            healthy &= finding.verdict != "FAIL"
    return healthy


async def _check_telegram(settings: Settings) -> AsyncIterator[_Finding]:
    # Never getUpdates, which would interrupt a running bot's poll.
    try:
        async with open_api(settings) as api:
            me = await api.get_me()
            yield _Finding("ok", "Token", f"accepted for @{me.username}")
            yield _judge_groups(me)
            yield _judge_webhook(await api.get_webhook_info())
    except InvalidToken:
        yield _Finding(
            "FAIL", "Token", "rejected. Copy BOT_TOKEN again from @BotFather (/mybots, API Token)."
        )
    except TelegramError as error:
        yield _Finding(
            "FAIL",
            "Bot API",
            f"cannot use {address(settings.bot_api_url)} ({error}). "
            "Check the network, any proxy and BOT_API_URL.",
        )


def _judge_groups(me: User) -> _Finding:
    if me.can_join_groups:
        return _Finding("ok", "Groups", "the bot can be added to them")
    return _Finding(
        "FAIL", "Groups", "the bot cannot be added to them. Send /setjoingroups to @BotFather."
    )


def _judge_webhook(webhook: WebhookInfo) -> _Finding:
    if not webhook.url:
        return _Finding("ok", "Webhook", "none is set")
    host = urlsplit(webhook.url).hostname  # the path is often a secret
    return _Finding(
        "warn",
        "Webhook",
        f"updates go to {host}. Starting the bot removes that webhook: "
        "if another program needs it, make a new bot with @BotFather.",
    )


async def _check_store(settings: Settings) -> AsyncIterator[_Finding]:
    try:
        async with AsyncExitStack() as stack:
            if url := settings.redis_url:
                state = f"reachable at {address(url)}"
            elif url := stack.enter_context(running_server(settings.data_dir)):
                state = f"embedded, running in {server_folder(settings.data_dir)}"
            else:
                _refuse_another_users_folder(server_folder(settings.data_dir))
                url = await stack.enter_async_context(embedded_redis(settings.data_dir))
                state = f"embedded, starts in {server_folder(settings.data_dir)}"
            client = await stack.enter_async_context(connect(url))
            yield _Finding("ok", "Redis", state)
            yield await _check_scripts(client)
            for name, command in _primaries(client):
                yield await _check_version(name, command)
                async for finding in _check_durability(name, command):
                    yield finding
    except StartupError as error:
        yield _Finding("FAIL", "Redis", str(error))
    except (OSError, RedisError, RedisClusterException) as error:
        yield _Finding("FAIL", "Redis", f"{error}. Check its log, and this user's access to it.")


def _refuse_another_users_folder(folder: Path) -> None:
    """A server started under sudo could leave files that the bot cannot write."""
    if folder.exists() and folder.stat().st_uid != os.geteuid():
        raise StartupError(
            f"{folder} belongs to another user. Run this as that user, or while the bot runs."
        )


def _primaries(client: Client) -> Iterator[tuple[str, _Command]]:
    if isinstance(client, RedisCluster):
        for node in client.get_primaries():
            yield f" of {node.name}", partial(client.execute_command, target_nodes=node)
    else:
        yield "", client.execute_command


async def _check_scripts(client: Client) -> _Finding:
    try:
        await client.eval(_PROBE, 1, "cheater:doctor")
    except ResponseError as error:
        return _Finding(
            "FAIL",
            "Lua",
            f"a script cannot write ({error}). Point REDIS_URL at a primary that has free memory "
            "and disk, as a user who may run scripts.",
        )
    return _Finding("ok", "Lua", "scripts run and can write")


async def _check_version(node: str, command: _Command) -> _Finding:
    subject = f"Version{node}"
    needed = ".".join(map(str, _OLDEST_REDIS))
    try:
        version = str((await command("INFO", "server"))["redis_version"])
    except ResponseError:
        return _Finding("warn", subject, f"INFO is not allowed. Make sure it is {needed} or later.")
    if tuple(map(int, version.split(".")[:2])) < _OLDEST_REDIS:
        return _Finding("FAIL", subject, f"{version} is too old. Upgrade to {needed} or later.")
    return _Finding("ok", subject, version)


async def _check_durability(node: str, command: _Command) -> AsyncIterator[_Finding]:
    wanted: list[tuple[str, str, Literal["warn", "FAIL"], str]] = [
        ("appendonly", "yes", "FAIL", "a restart of Redis loses moves or whole games"),
        ("appendfsync", "always", "warn", "a power cut can lose the last moves"),
        ("maxmemory-policy", "noeviction", "FAIL", "Redis drops games when it is full"),
    ]
    for name, safe, verdict, risk in wanted:
        subject = name + node
        try:
            value = (await command("CONFIG GET", name))[name]
        except (ResponseError, KeyError):  # managed services hide CONFIG, or parts of it
            yield _Finding("warn", subject, f"cannot be read. Ask your provider for {safe}.")
            continue
        if value == safe:
            yield _Finding("ok", subject, value)
        else:
            # Not "edit redis.conf": turning appendonly on that way starts Redis empty.
            remedy = f"Run CONFIG SET {name} {safe}, then CONFIG REWRITE."
            yield _Finding(verdict, subject, f"{value}, so {risk}. {remedy}")
