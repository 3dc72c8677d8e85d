"""The operator's commands as a host types them, beside real processes of the bot."""

import asyncio
import json
import subprocess
import time

from tests.support.players import choices, new_group, open_game, play_out, prompt_in
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import RedisServer, redis_cluster
from tests.telegram.proxies import proxy_to
from tgbot.store.keys import Keys


async def command(bot, *arguments):
    """With the bot's settings and in its folder. Returns what it printed."""
    done = await asyncio.to_thread(
        subprocess.run,
        [*bot.program, *map(str, arguments)],
        env={name: str(value) for name, value in bot.environment.items()},
        cwd=bot.folder,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr + done.stdout
    return done.stdout


async def question(telegram, people):
    def asked():
        return next(((p, prompt) for p in people if (prompt := prompt_in(p.chat))), None)

    return await telegram.until(asked, 60)


async def test_a_game_moves_from_the_embedded_redis_to_a_server_and_a_cluster(telegram):
    with (
        RedisServer() as server,
        redis_cluster() as cluster,
        BotProcess(telegram, **NO_LIMITS) as bot,
    ):
        chat, people = new_group(telegram, 2)
        await open_game(telegram, chat, people)
        for url in (server.url, cluster.url):
            person, prompt = await question(telegram, people)
            await telegram.tap_data(person, prompt, choices(prompt)[0].data).answered(60)
            bot.process.terminate()
            assert await bot.exit_code() == 0
            await command(bot, "backup", "games.backup")
            bot.environment["REDIS_URL"] = url
            assert "Open games: 1." in await command(bot, "restore", "games.backup")
            sent = telegram.count("sendMessage")
            bot.start()
            await telegram.until(lambda sent=sent: telegram.count("sendMessage") > sent, 60)

        assert "wins" in (await play_out(telegram, chat, people)).text
        figures = json.loads(await command(bot, "stats", "--json"))
        assert list(figures.values()) == [1, 2, 0, 1, 0, 1, 1]
        assert "Traceback" not in bot.log


async def test_a_ban_holds_in_two_processes_within_5_seconds(telegram):
    with (
        RedisServer() as redis,
        BotProcess(telegram, REDIS_URL=redis.url, **NO_LIMITS) as first,
        BotProcess(telegram, REDIS_URL=redis.url, **NO_LIMITS) as second,
    ):
        chat, people = new_group(telegram, 3)
        await open_game(telegram, chat, people)
        banned, _ = await question(telegram, people)
        others = [person for person in people if person is not banned]
        while not all("Playing as" in bot.log for bot in (first, second)):
            await asyncio.sleep(0.1)

        banning = asyncio.create_task(command(first, "ban", banned.id))
        while not (redis.call("EXISTS", *Keys(telegram.bot.id).bans) or banning.done()):
            await asyncio.sleep(0.01)
        stored_at = time.monotonic()  # not counting the start of Python, which load can slow
        await question(telegram, others)
        assert time.monotonic() - stored_at < 5
        assert "go on without them" in await banning

        for survivor, stopped in ((second, first), (first, second)):
            if survivor.process.poll() is not None:
                survivor.start()
            stopped.process.terminate()
            await stopped.exit_code()
            ignored = telegram.tap_data(banned, chat.last, "anyone there?")
            await telegram.tap_data(others[0], chat.last, "anyone there?").answered(60)
            assert not ignored.answer


async def test_the_bot_plays_through_a_socks_proxy_from_its_env_file(telegram):
    port = int(telegram.url.rpartition(":")[2])
    async with proxy_to(port, "socks5h", "ana:hunter2") as proxy:
        # Nothing listens at this address, so only the proxy can reach the API.
        bot = BotProcess(telegram, BOT_API_URL=f"http://127.0.0.2:{port}", **NO_LIMITS)
        (bot.folder / ".env").write_text(f"ALL_PROXY=socks5h://ana:hunter2@127.0.0.1:{proxy.port}")
        with bot:
            chat, people = new_group(telegram, 2)
            await open_game(telegram, chat, people)
            assert (await play_out(telegram, chat, people)).photo
            assert "FAIL" not in await command(bot, "doctor", "--chat", people[0].id)
            assert "hunter2" not in bot.log
    assert set(proxy.asked_for) == {"127.0.0.2"}
