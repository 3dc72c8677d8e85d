"""A private, durable Redis that the bot runs for itself when REDIS_URL is unset.

Two file locks say who is alive. The bot holds one, and the server inherits the other. The
kernel drops a lock when its holder dies, so unlike a pid file neither can go stale.
"""

import asyncio
import errno
import fcntl
import logging
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from redis.asyncio import Redis
from redis.exceptions import BusyLoadingError, RedisError
from tenacity import AsyncRetrying, retry_if_exception_type, wait_exponential

from tgbot.errors import StartupError
from tgbot.ops.append_only_log import repair_log
from tgbot.store.clients import single_server_client

log = logging.getLogger(__name__)

_PROGRAMS = ("redis-server", "valkey-server")
_SOCKET = "redis.sock"
_SERVER_LOCK = "server.lock"
_OPTIONS = {
    "port": "0",
    "unixsocket": _SOCKET,  # relative, so it binds however long the folder's path is
    "unixsocketperm": "600",
    "pidfile": "redis.pid",
    "appendonly": "yes",
    "appendfsync": "always",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}
_LONGEST_SOCKET_PATH = 103  # bytes: Linux allows 107 and macOS 103
_SILENT_START_SECONDS = 20
_STOP_SECONDS = 20
_WATCH_SECONDS = 0.2
_LONGEST_RETRY_SECONDS = 10
_STABLE_SECONDS = 30
_LEAST_FREE_BYTES = 1 << 20


def find_server() -> str | None:
    """The server program, from PATH or from the virtualenv that the bot runs in."""
    folders = os.pathsep.join([*os.get_exec_path(), str(Path(sys.executable).parent)])
    found = (shutil.which(program, path=folders) for program in _PROGRAMS)
    return next((str(Path(path).absolute()) for path in found if path), None)


def server_folder(data_dir: Path) -> Path:
    """A folder of its own can be private even when DATA_DIR is not."""
    return data_dir.absolute() / "redis"


@asynccontextmanager
async def embedded_redis(data_dir: Path) -> AsyncIterator[str]:
    """Keep a server running on `data_dir`, and yield its URL once the games are loaded."""
    folder = server_folder(data_dir)
    with _claim(folder), _socket_url(folder) as url:
        server = _Server(folder, url)
        try:
            await server.start()
            watcher = asyncio.create_task(server.keep_running())
            try:
                yield url
            finally:
                watcher.cancel()
                await asyncio.wait([watcher])
        finally:
            await server.stop()


@contextmanager
def running_server(data_dir: Path) -> Iterator[str | None]:
    """The URL of a server already running on `data_dir`, for a look that disturbs nothing."""
    folder = server_folder(data_dir)
    if _is_locked(folder / _SERVER_LOCK):
        with _socket_url(folder) as url:
            yield url
    else:
        yield None


class _Server:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder = folder
        self._url = url
        self._log = folder / "redis.log"
        self._child: subprocess.Popen[bytes] | None = None  # None too for an adopted server

    async def start(self) -> None:
        try:
            if self._is_alive() and await self._wait_until_ready():
                log.info("Adopted the Redis that was left running in %s", self._folder)
                return
            _check_free_space(self._folder)
            self._spawn()
            if not await self._wait_until_ready():
                raise StartupError(
                    f"The embedded Redis could not start: {self._cause_from_log()}\n"
                    f"See {self._log}, or set REDIS_URL to use another Redis."
                )
        except OSError as error:
            _refuse_full_disk(error, self._folder)
            raise StartupError(
                f"The embedded Redis could not start: {error}. Fix that, or set REDIS_URL."
            ) from None

    async def keep_running(self) -> None:
        """A server can start well and die at its first write, so pauses grow until one lasts."""
        deaths = 0
        while True:
            started = time.monotonic()
            while self._is_alive():  # noqa: ASYNC110 (an adopted server's exit raises no event)
                await asyncio.sleep(_WATCH_SECONDS)
            deaths = 1 if time.monotonic() - started > _STABLE_SECONDS else deaths + 1
            pause = min(2 ** (deaths - 1) - 1, _LONGEST_RETRY_SECONDS)
            log.warning(
                "The embedded Redis died, and will be started again. Its log ends: %s",
                self._cause_from_log(),
            )
            await asyncio.sleep(pause)
            await self._restart()

    async def _restart(self) -> None:
        reported = None
        wait = wait_exponential(max=_LONGEST_RETRY_SECONDS)
        async for attempt in AsyncRetrying(retry=retry_if_exception_type(StartupError), wait=wait):
            with attempt:
                await self.start()
            error = attempt.retry_state.outcome and attempt.retry_state.outcome.exception()
            if error and str(error) != reported:
                log.error("%s", reported := str(error))

    async def stop(self) -> None:
        if self._child:
            self._child.terminate()
        elif self._is_alive():
            with suppress(RedisError):
                async with self._client() as client:
                    await client.shutdown()
        deadline = time.monotonic() + _STOP_SECONDS
        while self._is_alive():
            if time.monotonic() > deadline:
                log.warning("The embedded Redis has not stopped. The next run will adopt it")
                return
            await asyncio.sleep(0.01)

    def _is_alive(self) -> bool:
        if self._child and self._child.poll() is None:
            return True
        return _is_locked(self._folder / _SERVER_LOCK)

    def _spawn(self) -> None:
        program = find_server()
        if program is None:
            raise StartupError(
                "No redis-server or valkey-server found: install one "
                "(apt install redis-server, or brew install redis), or set REDIS_URL."
            )
        repair_log(self._folder, program)
        options = [word for name, value in _OPTIONS.items() for word in (f"--{name}", value)]
        # Redis refuses to start under a locale that is not installed.
        environment = os.environ | {"LC_ALL": "C"}
        environment.pop("BOT_TOKEN", None)
        with suppress(FileNotFoundError):  # it may say why the last server died
            self._log.replace(self._folder / "redis.previous.log")
        with (self._folder / _SERVER_LOCK).open("ab") as lock, self._log.open("wb") as output:
            fcntl.flock(lock, fcntl.LOCK_EX)
            self._child = subprocess.Popen(
                [program, *options],
                cwd=self._folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[lock.fileno()],
                umask=0o077,
                start_new_session=True,  # Ctrl-C must not stop it before the bot's last writes
            )

    async def _wait_until_ready(self) -> bool:
        """False if the server exits first. Loading may take as long as it needs."""
        last_reply = time.monotonic()
        async with self._client() as client:
            while self._is_alive():
                try:
                    await client.ping()
                    return True
                except BusyLoadingError:
                    last_reply = time.monotonic()
                except RedisError as error:
                    if time.monotonic() - last_reply > _SILENT_START_SECONDS:
                        raise StartupError(
                            f"The Redis running in {self._folder} does not answer ({error}). "
                            "Stop the process named in redis.pid there, and start again."
                        ) from None
                await asyncio.sleep(0.02)
        return False

    def _client(self) -> Redis:
        return single_server_client(self._url)

    def _cause_from_log(self) -> str:
        lines = []
        with suppress(OSError):
            lines = self._log.read_text(errors="replace").splitlines()
        # Every start warns about kernel tuning, which is never the cause.
        causes = [line for line in lines if line.strip() and "WARNING" not in line]
        words = " ".join(re.sub(r"^\d+:\w .*? [#*] ", "", line) for line in causes[-3:])
        return words or "it exited without a word."


def _check_free_space(folder: Path) -> None:
    """By writing, which also meets a quota. On a full disk Redis cannot even log why it exits."""
    with tempfile.TemporaryFile(dir=folder) as probe:
        probe.write(os.urandom(_LEAST_FREE_BYTES))  # zeros could be compressed away
        probe.flush()
        os.fsync(probe.fileno())


def _refuse_full_disk(error: OSError, folder: Path) -> None:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        raise StartupError(
            f"The disk that holds {folder} is full ({error.strerror}), so the embedded Redis "
            "cannot run. The games are kept, and go on once you free some space."
        ) from None


@contextmanager
def _claim(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            claimed = _try_lock(stack.enter_context((folder / "bot.lock").open("ab")))
        except OSError as error:
            _refuse_full_disk(error, folder)
            raise StartupError(
                f"Cannot keep games in {folder}: {error.strerror}. "
                "Set DATA_DIR to a folder that this user can write to."
            ) from None
        if not claimed:
            raise StartupError(
                f"Another cheater-bot is already running on {folder.parent}. Stop it, give this "
                "one its own DATA_DIR, or point both at one Redis with REDIS_URL."
            )
        yield


def _try_lock(file: BinaryIO, mode: int = fcntl.LOCK_EX) -> bool:
    try:
        fcntl.flock(file, mode | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _is_locked(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return not _try_lock(file, fcntl.LOCK_SH)  # shared: two lookers ignore each other
    except (FileNotFoundError, NotADirectoryError):
        return False


@contextmanager
def _socket_url(folder: Path) -> Iterator[str]:
    socket = folder / _SOCKET
    if len(os.fsencode(socket)) <= _LONGEST_SOCKET_PATH:
        yield f"unix://{quote(str(socket))}"
        return
    # Too long to connect to, so go through a link. TMPDIR could be too long as well.
    with tempfile.TemporaryDirectory(prefix="cheater-bot-", dir="/tmp") as shortcut:
        link = Path(shortcut, _SOCKET)
        link.symlink_to(socket)
        yield f"unix://{link}"
