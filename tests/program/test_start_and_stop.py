import asyncio
import json
import re
import signal
import subprocess
import sys

import aiohttp
import pytest

from tests.support.players import choices, new_group, open_game, prompt_in
from tests.support.processes import NO_LIMITS, ROOT, BotProcess
from tests.support.servers import RedisServer, free_port
from tgbot.ops.embedded_redis import running_server


def started_with_hangup(disposition):
    """Set outright, because the tests themselves may be running under nohup."""
    setup = f"import signal; signal.signal(signal.SIGHUP, signal.{disposition})"
    return sys.executable, "-c", f"{setup}; from tgbot.cli import main; main()"


def dealt(people):
    return next((person for person in people if prompt_in(person.chat)), None)


def newest_prompt(people):
    offered = [choice for person in people for choice in choices(prompt_in(person.chat))]
    return max((choice.button.prompt for choice in offered), default=0)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
async def test_a_game_in_the_embedded_redis_outlives_any_stop(telegram, how):
    with BotProcess(telegram, program=started_with_hangup("SIG_DFL"), **NO_LIMITS) as bot:
        chat, people = new_group(telegram, 2)
        await open_game(telegram, chat, people)
        player = await telegram.until(lambda: dealt(people))

        bot.process.send_signal(how)
        code = await bot.exit_code()
        if how is not signal.SIGKILL:
            with running_server(bot.folder / "data") as url:
                assert (code, url) == (0, None)
        move = choices(prompt_in(player.chat))[0]
        tap = telegram.tap_data(player, prompt_in(player.chat), move.data)
        bot.start()

        assert not (await tap.answered(30)).text
        await telegram.until(lambda: newest_prompt(people) > move.button.prompt)
        assert "Traceback" not in bot.log
        assert telegram.token not in bot.log


async def test_under_nohup_the_bot_outlives_its_terminal(telegram):
    with BotProcess(telegram, program=started_with_hangup("SIG_IGN")) as bot:
        _, [ana] = new_group(telegram, 1)
        await telegram.until(lambda: ana.chat.bot_messages, 30)

        bot.process.send_signal(signal.SIGHUP)
        telegram.say(ana, ana.chat, "/new")

        await telegram.until(lambda: ana.chat.with_button("Deal"))
        assert bot.process.poll() is None


@pytest.mark.parametrize(
    ("settings", "remedy"),
    [
        ({"BOT_TOKEN": ""}, "BOT_TOKEN is not set. Get a token from @BotFather"),
        ({"BOT_TOKEN": "1:a-token-that-is-rejected"}, "rejected BOT_TOKEN"),
        ({"BOT_API_URL": "http://127.0.0.1:{closed}"}, "Cannot reach the Bot API"),
        ({"REDIS_URL": "redis://:hunter2@127.0.0.1:{closed}"}, "Check that it is running"),
        ({"GROUP_WRITES_PER_MINUTE": "many"}, "is not a whole number"),
    ],
)
async def test_a_bad_start_gives_the_remedy_and_no_traceback_or_secret(telegram, settings, remedy):
    settings = {name: value.format(closed=free_port()) for name, value in settings.items()}
    with BotProcess(telegram, **settings) as bot:
        assert await bot.exit_code() == 1
        [line] = bot.log.splitlines()

    assert remedy in line
    assert not [secret for secret in (telegram.token, "is-rejected", "hunter2") if secret in line]


async def test_a_redis_that_forbids_scripts_is_explained(telegram):
    with RedisServer() as redis:
        redis.call("ACL", "SETUSER", "default", "-@scripting")
        with BotProcess(telegram, REDIS_URL=redis.url) as bot:
            assert await bot.exit_code() == 1
            [line] = bot.log.splitlines()

    assert "Cannot write to Redis with a script" in line


async def test_health_and_metrics_are_served(telegram):
    port = free_port()
    with RedisServer() as redis, BotProcess(telegram, REDIS_URL=redis.url, METRICS_PORT=port):
        _, [ana] = new_group(telegram, 1)
        await telegram.until(lambda: ana.chat.last, 30)
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            async with asyncio.timeout(10):
                while (await http.get("/healthz")).status != 200:
                    await asyncio.sleep(0.1)
            metrics = await (await http.get("/metrics")).text()

    assert 'cheater_updates_total{fate="accepted"} 1.0' in metrics
    assert "cheater_polling 1.0" in metrics


@pytest.mark.parametrize(("flag", "shown"), [("--help", "doctor"), ("--version", "cheater-bot 2.")])
def test_help_and_version_need_no_settings(flag, shown):
    assert shown in subprocess.check_output(
        [sys.executable, "-m", "tgbot", flag], text=True, env={}
    )


async def test_the_bot_says_at_its_start_that_redis_evicts(telegram):
    with RedisServer(options=["--maxmemory-policy", "volatile-lru"]) as server:
        server.call("ACL", "SETUSER", "default", "-config")
        with BotProcess(telegram, REDIS_URL=server.url) as bot:
            await telegram.until(lambda: telegram.count("getUpdates"), 30)
            assert "maxmemory-policy is volatile-lru" in bot.log


@pytest.mark.parametrize("written", ["off", "", '"{}"', "{}"])
async def test_the_images_health_check_passes_while_the_bot_runs(telegram, written):
    command = json.loads(re.search(r"CMD (\[.*\])", (ROOT / "deploy/Dockerfile").read_text())[1])
    settings = {"METRICS_PORT": written.format(free_port()), "METRICS_HOST": "127.0.0.1"}

    async def check():
        with BotProcess(telegram, program=(sys.executable, *command[1:]), **settings) as checker:
            return await checker.exit_code()

    with BotProcess(telegram, **settings):
        await telegram.until(lambda: telegram.count("deleteWebhook"), 30)
        await telegram.until(lambda: telegram.updates.polls_waiting, 30)
        await asyncio.sleep(1)  # a heartbeat
        assert await check() == 0
    assert await check() == ("{}" in written)
