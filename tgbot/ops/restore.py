"""`cheater-bot restore FILE`."""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from tgbot.errors import StartupError
from tgbot.ops.backup import progress, write_backup
from tgbot.ops.backup_file import BackupReader
from tgbot.ops.embedded_redis import embedded_redis, find_server, server_folder
from tgbot.ops.redis_access import bots_redis
from tgbot.settings import Settings
from tgbot.store.connection import connect
from tgbot.store.dump import read_header
from tgbot.store.keys import Keys
from tgbot.store.restore import Restore, holds_games, is_running

_RDB_STARTS = (b"REDIS", b"VALKEY")


async def restore(
    settings: Settings, name: str, *, force: bool = False, clock: Callable[[], float] = time.time
) -> None:
    with ExitStack() as files:
        try:
            backup = await _checked_backup(files, name, settings.bot_id)
        except OSError as error:
            raise StartupError(
                f"Cannot read {name}: {error.strerror}. Nothing was changed."
            ) from None
        async with bots_redis(settings, may_create=True) as client:
            keys = Keys(settings.bot_id)
            if await is_running(client, keys):
                raise StartupError(
                    "The bot is running. Nothing was changed. Stop every process of it first."
                )
            if not force and await holds_games(client, keys):
                raise StartupError(
                    "This Redis already holds this bot's games. Nothing was changed. "
                    "Add --force to replace them with the backup's."
                )
            work = Restore(client, backup.header)
            await work.begin()
            with progress("Restoring", backup.records) as bar:
                for records in backup:
                    await work.add(records)
                    bar.update(len(records))
            seconds = await work.finish(clock(), settings.total_writes_per_second)
    print(
        f"Restored {name}. Open games: {work.open_games:,}. Start the bot, and it brings their "
        f"messages up to date in about {max(1, round(seconds / 60)):,} min."
    )


async def _checked_backup(files: ExitStack, name: str, bot_id: int) -> BackupReader:
    file: IO[bytes] = sys.stdin.buffer if name == "-" else files.enter_context(_open(name))
    if not file.seekable():  # a pipe cannot be read twice
        pipe, file = file, files.enter_context(_scratch_file())
        shutil.copyfileobj(pipe, file)
    print(f"Checking {name}", file=sys.stderr, flush=True)
    file.seek(0)
    if file.read(8).startswith(_RDB_STARTS):
        rdb, file = file, files.enter_context(_scratch_file())
        await _convert_rdb(rdb, name, bot_id, file)
    backup = BackupReader(file, name)
    if backup.header.bot_id != bot_id:
        raise StartupError(
            f"{name} is a backup of bot {backup.header.bot_id}, and BOT_TOKEN is that of bot "
            f"{bot_id}. Nothing was changed. One bot cannot take over another's chats."
        )
    return backup


def _open(name: str) -> IO[bytes]:
    return Path(name).open("rb")


def _scratch_file() -> IO[bytes]:
    return tempfile.TemporaryFile()


async def _convert_rdb(rdb: IO[bytes], name: str, bot_id: int, converted: IO[bytes]) -> None:
    """Redis's own snapshot is read, and its checksum checked, by a server started for it."""
    if not find_server():
        raise StartupError(
            f"{name} is an RDB file, and reading one needs redis-server or valkey-server on PATH. "
            "Nothing was changed."
        )
    with tempfile.TemporaryDirectory(prefix="cheater-bot-") as scratch:
        folder = server_folder(Path(scratch))
        folder.mkdir()
        with (folder / "appendonly.aof").open("wb") as copy:  # as dump.rdb it would be ignored
            rdb.seek(0)
            shutil.copyfileobj(rdb, copy)
        try:
            async with embedded_redis(Path(scratch)) as url, connect(url) as server:
                for database in await server.info("keyspace"):
                    async with connect(f"{url}?db={database.removeprefix('db')}") as client:
                        if header := await read_header(client, bot_id):
                            await write_backup(client, header, converted, "Reading")
                            return
        except StartupError as error:
            cause = str(error).splitlines()[0].partition(": ")[2]
            raise StartupError(
                f"{name} is cut short, has been altered, or comes from a newer Redis than the one "
                f"on PATH. Nothing was changed. Redis says: {cause}"
            ) from None
    raise StartupError(f"{name} holds nothing of bot {bot_id}. Nothing was changed.")
