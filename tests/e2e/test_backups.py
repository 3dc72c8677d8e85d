"""`backup` and `restore`, with the bot playing before and after."""

import asyncio
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.e2e.restoring import load_redis
from tests.store.schema import read_sample
from tests.support.club import DAY, HOUR, deadline_in
from tests.support.players import choices, play_out, prompt_in
from tests.support.processes import BotProcess
from tests.support.servers import RedisServer, redis_cluster, redis_sentinel
from tgbot.domain.inputs import Retitled, Sender, Tap
from tgbot.errors import StartupError
from tgbot.ops.backup import backup
from tgbot.ops.backup_file import BackupWriter
from tgbot.ops.restore import restore
from tgbot.store import codec
from tgbot.store import dump as dumping
from tgbot.store import restore as restoring
from tgbot.store.connection import connect
from tgbot.store.dump import Header
from tgbot.store.keys import Keys, split_key
from tgbot.store.mailboxes import Envelope, Mailboxes
from tgbot.store.stats import read_figures
from tgbot.store.upgrade import Upgrade


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.backup"


@pytest.fixture
def short_silence(monkeypatch):
    monkeypatch.setattr(restoring, "SILENCE_SECONDS", 0.1)


async def everything(redis):
    """But for what expires while it is read."""
    return {key: value async for key in redis.scan_iter() if (value := await redis.dump(key))}


async def refusal(club, file, **options):
    """Why the restore was refused, having checked that it changed nothing."""
    before = await everything(club.redis)
    with pytest.raises(StartupError) as raised:
        await restore(club.settings, str(file), **options)
    after = await everything(club.redis)
    assert after.items() <= before.items()
    assert all(b"budget" in key for key in before.keys() - after.keys())  # these expire
    return str(raised.value)


async def play_some_turns(club, chat, people):
    """By each player's newest question, since those sent after the backup keep their buttons."""
    turn = (await club.table(chat)).game.turn
    for _ in range(12):
        table = await club.table(chat)
        [player] = [p for p in people if p.id == table.players[table.question.seat].id]
        await club.move(player)
    assert (await club.table(chat)).game.turn > turn + 2


def position(game):
    """All but the chance to come, which a restore renews."""
    return replace(game, chances=0, draw_pile=tuple(sorted(game.draw_pile)))


async def test_a_restore_brings_back_the_game_its_messages_and_its_time(
    club, telegram, file, short_silence
):
    chat, people = await club.group(2)
    table = await club.deal(chat, people)
    player, shown = club.on_turn(people), table.text.splitlines()[0]
    game = (await club.table(chat)).game
    await club.wait(HOUR)
    left = deadline_in(prompt_in(player.chat)) - club.clock()
    await backup(club.settings, str(file))
    assert file.stat().st_mode & 0o777 == 0o600

    await club.finish_turn(player)
    assert table.text.splitlines()[0] != shown
    await club.stop()
    club.clock.offset += 3 * DAY
    await restore(club.settings, str(file), force=True, clock=club.clock)
    await club.start()

    assert position((await club.table(chat)).game) == position(game)
    assert table.text.splitlines()[0] == shown
    assert deadline_in(prompt_in(player.chat)) - club.clock() == pytest.approx(left, abs=60)
    await play_some_turns(club, chat, people)


async def test_games_move_through_every_kind_of_redis_and_back(
    club, telegram, file, tmp_path, short_silence
):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    game = (await club.table(chat)).game
    room = f"g{chat.id}"
    await club.stop()
    await Mailboxes(club.redis, club.keys).push(
        [Envelope(room, "waiting", Retitled("Renamed"))], 0, may_refuse=False
    )
    await club.redis.set(club.keys.document(room, "records"), "kept")
    await club.redis.set(club.keys.document(room, "replay"), "kept a while", ex=1000)
    await club.redis.set(club.keys.alias(-99), room)
    await club.redis.rpush(f"{club.keys.format}-of-a-new-kind", "a", "b")
    stored = set(await everything(club.redis))
    figures = await read_figures(club.redis, club.keys, club.clock())
    await backup(club.settings, str(file))

    with redis_cluster() as cluster, redis_sentinel() as sentinel:
        for url in (cluster.url, None, sentinel.url):
            elsewhere = replace(club.settings, redis_url=url, data_dir=tmp_path)
            await restore(elsewhere, str(file), clock=club.clock)
            file.unlink()
            await backup(elsewhere, str(file))
    await club.redis.flushall()
    await restore(club.settings, str(file), clock=club.clock)
    lost = stored - set(await everything(club.redis))
    assert {split_key(key.decode())[0] for key in lost} <= {"pulse", "budget"}
    await club.start()

    assert position((await club.table(chat)).game) == position(game)
    assert (await club.room(chat)).title == "Renamed"
    assert await club.redis.ttl(club.keys.document(room, "records")) == -1
    assert 900 < await club.redis.ttl(club.keys.document(room, "replay")) <= 1000
    assert await club.redis.get(club.keys.alias(-99)) == room.encode()
    assert await read_figures(club.redis, club.keys, club.clock()) == figures
    assert not (await club.move(club.on_turn(people))).text


async def test_a_backup_taken_in_mid_play_can_be_played_on(club, telegram, file, short_silence):
    chat, people = await club.group(3)
    await club.deal(chat, people)
    taps = []
    playing = asyncio.create_task(
        play_out(telegram, chat, people, on_tap=lambda *tap: taps.append(tap))
    )
    await telegram.until(lambda: len(taps) > 5)
    await backup(club.settings, str(file))
    playing.cancel()
    await club.stop()

    await restore(club.settings, str(file), force=True, clock=club.clock)
    await club.start()
    await play_some_turns(club, chat, people)


async def test_a_file_that_is_cut_short_or_altered_changes_nothing(club, file):
    await club.deal(*await club.group(2))
    await backup(club.settings, str(file))
    await club.stop()
    whole = file.read_bytes()
    places = [*range(0, len(whole), len(whole) // 15), len(whole) - 32, len(whole) - 1]
    cut = [whole[:at] for at in places]
    altered = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for damaged in (*cut, *altered, whole + b"\n"):
        file.write_bytes(damaged)
        why = await refusal(club, file, force=True)
        assert "cut short or has been altered" in why or "is not a backup" in why


async def test_a_running_bot_is_refused_even_by_force(club, file):
    await backup(club.settings, str(file))
    with pytest.raises(StartupError, match="bot is running"):
        await restore(club.settings, str(file), force=True)


async def test_other_refusals_name_their_cause(club, file, short_silence):
    await club.deal(*await club.group(2))
    await backup(club.settings, str(file))
    await club.stop()
    assert "--force" in await refusal(club, file)
    assert "No such file" in await refusal(club, f"{file}.missing")
    for header, cause in (
        (Header(codec.FORMAT + 1, club.settings.bot_id, 0, 0, 0), "newer release"),
        (Header(codec.FORMAT, 5, 0, 0, 0), "backup of bot 5"),
    ):
        with file.open("wb") as output:
            BackupWriter(output, header).finish()
        assert cause in await refusal(club, file, force=True)


async def test_another_bot_in_the_same_redis_is_neither_saved_nor_replaced(
    club, file, short_silence
):
    others = Keys(club.settings.bot_id * 10).document("g-1", "records")
    await club.redis.set(others, "before")
    await backup(club.settings, str(file))
    await club.stop()
    await club.redis.set(others, "after")
    await restore(club.settings, str(file), force=True)
    assert await club.redis.get(others) == b"after"


async def test_a_backup_replaces_only_a_backup_and_needs_something_to_save(club, file):
    file.write_text("BOT_TOKEN=1:secret")
    with pytest.raises(StartupError, match="is not a backup"):
        await backup(club.settings, str(file))
    assert file.read_text() == "BOT_TOKEN=1:secret"
    with pytest.raises(StartupError, match="Cannot write"):
        await backup(club.settings, f"{file}.missing/games")
    with RedisServer() as empty, pytest.raises(StartupError, match="holds nothing"):
        await backup(replace(club.settings, redis_url=empty.url), f"{file}.2")


async def test_an_rdb_file_of_the_released_version_is_restored(
    club, redis_server, file, short_silence
):
    sample = read_sample("format-1")
    await load_redis(club, sample)
    redis_cli = Path(sys.executable).with_name("redis-cli")
    command = [redis_cli if redis_cli.exists() else "redis-cli", "-p", str(redis_server.port)]
    await asyncio.to_thread(subprocess.run, [*command, "--rdb", file], check=True)
    whole = file.read_bytes()
    await Upgrade(club.redis, club.keys, club.clock()).run()
    figures = await read_figures(club.redis, club.keys, club.clock())

    for damaged in (whole[:-1], whole[: len(whole) // 2], whole.replace(b"Ana", b"Eve", 1)):
        file.write_bytes(damaged)
        assert "cut short" in await refusal(club, file, force=True)
    file.write_bytes(whole)
    await club.redis.flushall()
    await restore(club.settings, str(file), clock=club.clock)

    assert figures.open_games
    assert await read_figures(club.redis, club.keys, club.clock()) == figures


async def test_the_repaint_is_spread_out_from_the_start_and_a_tap_goes_first(
    club, file, short_silence
):
    slow, slow_people = await club.group(2)
    await club.deal(slow, slow_people)
    live, live_people = await club.group(2)
    await club.deal(live, live_people, "live")
    slow_player, live_player = club.on_turn(slow_people), club.on_turn(live_people)
    old_slow, old_live = prompt_in(slow_player.chat), prompt_in(live_player.chat)
    await backup(club.settings, str(file))
    await club.stop()

    crawling = replace(club.settings, total_writes_per_second=0.01)
    await restore(crawling, str(file), force=True, clock=club.clock)
    club.clock.offset += DAY
    await restoring.resume_after_restore(club.redis, club.keys, club.clock())
    await club.start()

    assert prompt_in(live_player.chat) is not old_live
    assert prompt_in(slow_player.chat) is old_slow
    assert not (await club.table(slow)).play.overdue_turn
    prompt = (await club.table(slow)).play.prompt
    await club.tap_data(slow_player, old_slow, choices(old_slow)[0].data)
    assert (await club.table(slow)).play.prompt > prompt


async def test_an_interrupted_restore_keeps_the_bot_out_until_it_is_repeated(
    club, file, short_silence, monkeypatch
):
    await club.deal(*await club.group(2))
    await backup(club.settings, str(file))
    await club.stop()
    with monkeypatch.context() as patch:
        patch.delattr(restoring.Restore, "finish")
        with pytest.raises(AttributeError):
            await restore(club.settings, str(file), force=True)
    with pytest.raises(StartupError, match="has not finished"):
        await restoring.resume_after_restore(club.redis, club.keys, club.clock())
    await restore(club.settings, str(file))
    await restoring.resume_after_restore(club.redis, club.keys, club.clock())


async def test_the_commands_work_through_a_pipe_beside_an_embedded_bot(club, telegram):
    await club.stop()
    with BotProcess(telegram) as bot, RedisServer() as server:
        ana = telegram.user("Ana")
        telegram.say(ana, ana.chat, "/start")
        await telegram.until(lambda: ana.chat.last and ana.chat.last.from_bot, 60)

        def run(*arguments, given=None, **settings):
            environment = {name: str(value) for name, value in bot.environment.items()} | settings
            return asyncio.to_thread(
                subprocess.run,
                [*bot.program, *arguments],
                input=given,
                env=environment,
                cwd=bot.folder,
                capture_output=True,
            )

        saved = await run("backup", "-")
        assert b"Backing up" in saved.stderr
        refused = await run("restore", "-", "--force", given=saved.stdout)
        assert (refused.returncode, b"bot is running" in refused.stderr) == (1, True)
        assert (await run("restore", "-", given=saved.stdout, REDIS_URL=server.url)).returncode == 0
        async with connect(server.url) as client:
            assert (await read_figures(client, club.keys, 0)).people == 1
        assert b'"people": 1' in (await run("stats", "--json")).stdout
        assert b"Chat -1001 is now banned" in (await run("ban", "-1001")).stdout
        assert b"not an id" in (await run("ban", "@ana")).stderr


async def game_that_ends_during(club, file, monkeypatch, moment):
    """Backs up a game that ends before or after its room is read, and restores it."""
    chat, people = await club.group(2)
    await club.deal(chat, people)
    read = dumping._mailbox

    async def read_beside_the_end(client, keys, address, names):
        records = await read(client, keys, address, names)
        if address == f"g{chat.id}":
            await club.say(people[0], chat, "/end yes")
        return records if moment == "after" else await read(client, keys, address, names)

    monkeypatch.setattr(dumping, "_mailbox", read_beside_the_end)
    await backup(club.settings, str(file))
    await club.stop()
    await restore(club.settings, str(file), force=True, clock=club.clock)
    await club.start()
    return chat


@pytest.mark.parametrize("moment", ["before", "after"])
async def test_a_room_and_its_documents_are_saved_as_of_one_moment(
    club, file, monkeypatch, short_silence, moment
):
    chat = await game_that_ends_during(club, file, monkeypatch, moment)

    has_ended = not (await club.room(chat)).tables
    documents = await club.redis.keys(club.keys.document(f"g{chat.id}", "*"))
    assert (has_ended, len(documents)) == ((True, 6) if moment == "before" else (False, 0))


async def test_a_running_game_has_no_replay_even_if_an_older_backup_holds_one(club):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    running = await club.room(chat)
    result = await club.say(people[0], chat, "/end yes")
    await club.store(chat, running)

    answer = await club.tap_data(people[0], people[0].chat.last, f"replay||g{chat.id}|1|0")

    assert result.button("Rematch") and "still being played" in answer.text


async def test_a_move_that_waited_in_the_backup_is_made(club, file, short_silence):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    player, moves = club.on_turn(people), (await club.table(chat)).play.moves
    button = choices(prompt_in(player.chat))[0].button
    await club.stop()
    tap = Tap(
        Sender(player.id, player.first_name, "en"),
        player.id,
        0,
        "",
        query="1",
        message_id=1,
        callback=button,
    )
    await Mailboxes(club.redis, club.keys).push(
        [Envelope(button.room, "1", tap)], 0, may_refuse=False
    )
    await backup(club.settings, str(file))

    await restore(club.settings, str(file), force=True, clock=club.clock)
    await club.start()

    assert (await club.table(chat)).play.moves.index("R") > len(moves)


async def test_a_game_by_link_that_ends_during_a_backup_is_counted(
    club, telegram, file, short_silence, monkeypatch
):
    ana, luis = await club.person("Ana"), await club.person("Luis")
    await club.follow(luis, (await club.say(ana, ana.chat, "/invite")).urls[0])
    await club.tap(ana, ana.chat.with_button("Deal"), "Deal")
    read = dumping._mailbox

    async def leave_and_read(client, keys, address, names):
        if address.startswith("i"):  # the people have been read
            await club.leave(luis, luis.chat)
        return await read(client, keys, address, names)

    monkeypatch.setattr(dumping, "_mailbox", leave_and_read)
    await backup(club.settings, str(file))
    await club.stop()
    await restore(club.settings, str(file), force=True, clock=club.clock)
    await club.start()

    assert "0 wins in 1 game" in (await club.say(luis, luis.chat, "/stats")).text
