"""`cheater-bot backup FILE`."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NoReturn

from tqdm import tqdm

from tgbot.errors import StartupError
from tgbot.ops.backup_file import FIRST_LINE, BackupWriter
from tgbot.ops.redis_access import bots_redis, refuse_newer_format
from tgbot.settings import Settings
from tgbot.store.connection import Client
from tgbot.store.dump import Header, dump, read_header
from tgbot.store.keys import Keys
from tgbot.store.restore import refuse_unfinished_restore


async def backup(settings: Settings, name: str) -> None:
    async with bots_redis(settings) as client:
        keys = Keys(settings.bot_id)
        await refuse_newer_format(client, keys)  # it may have kinds of key that we would leave out
        await refuse_unfinished_restore(client, keys)
        if not (header := await read_header(client, settings.bot_id)):
            raise StartupError(
                f"This Redis holds nothing of bot {settings.bot_id}, so no backup was made. "
                "Give this command the bot's own BOT_TOKEN, and its DATA_DIR or REDIS_URL."
            )
        try:
            with _standard_output() if name == "-" else _private_file(Path(name)) as file:
                await write_backup(client, header, file, "Backing up")
        except OSError as error:
            raise StartupError(f"Cannot write {name}: {error.strerror}.") from None
    if name != "-":
        print(f"Saved {name}. It holds every hand, so keep it private.")


def progress(label: str, total: int | None = None) -> "tqdm[NoReturn]":
    seconds = 0.2 if sys.stderr.isatty() else 5  # a log keeps every update
    return tqdm(desc=label, total=total, unit=" records", mininterval=seconds)


async def write_backup(client: Client, header: Header, file: IO[bytes], label: str) -> None:
    writer = BackupWriter(file, header)
    with progress(label) as bar:
        async for records in dump(client, Keys(header.bot_id)):
            writer.add(records)
            bar.update(len(records))
    writer.finish()


@contextmanager
def _standard_output() -> Iterator[IO[bytes]]:
    if sys.stdout.isatty():
        raise StartupError("A backup is not text. Name a file, or redirect the output.")
    yield sys.stdout.buffer


@contextmanager
def _private_file(path: Path) -> Iterator[IO[bytes]]:
    """An earlier backup of that name stays until this one is whole and on the disk."""
    path = Path(os.path.realpath(path))
    if path.exists() and not (path.is_file() and _may_replace(path)):
        raise StartupError(f"{path} exists, and is not a backup. Give the name of a new file.")
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=".backup-")  # mode 600
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            os.fsync(file)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def _may_replace(path: Path) -> bool:
    with path.open("rb") as file:
        return FIRST_LINE.startswith(file.read(len(FIRST_LINE)))
