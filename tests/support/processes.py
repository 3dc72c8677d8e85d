"""The bot as a real process, pointed at a fake API."""

import asyncio
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
NO_LIMITS = {
    "GROUP_WRITES_PER_MINUTE": 10**7,
    "PRIVATE_WRITES_PER_MINUTE": 10**7,
    "TOTAL_WRITES_PER_SECOND": 10**6,
}


class BotProcess:
    """Runs in an empty folder with a bare environment, so that no real setting can reach it."""

    def __init__(self, telegram, *, program=(sys.executable, "-m", "tgbot"), **settings):
        self._folder = tempfile.TemporaryDirectory(prefix="bot-", dir="/tmp")
        self.folder = Path(self._folder.name)
        self.program = program
        self.environment = {
            "PATH": os.environ["PATH"],
            "HOME": self.folder,
            "BOT_TOKEN": telegram.token,
            "BOT_API_URL": telegram.url,
            "DATA_DIR": self.folder / "data",
        } | settings
        self.process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.process.terminate()  # lets it stop its own Redis
        try:
            self.process.wait(10)
        finally:
            self.kill()
            self._folder.cleanup()

    def start(self):
        environment = {name: str(value) for name, value in self.environment.items()}
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                self.program, cwd=self.folder, env=environment, stdout=log, stderr=log
            )

    def kill(self):
        """kill -9."""
        self.process.kill()
        self.process.wait()

    async def exit_code(self):
        return await asyncio.to_thread(self.process.wait, 30)

    @property
    def log(self):
        return (self.folder / "log").read_text()
