"""`cheater-bot demo` as a process of its own."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from typing import NamedTuple

TIMEOUT_SECONDS = 30


class Demo(NamedTuple):
    process: asyncio.subprocess.Process
    greeting: str  # all that it printed, up to its address

    @property
    def url(self):
        return re.search(r"http://\S+", self.greeting)[0]

    async def stop(self, number):
        """Send a signal, and return the exit status and what was written to stderr."""
        self.process.send_signal(number)
        _, errors = await asyncio.wait_for(self.process.communicate(), TIMEOUT_SECONDS)
        return self.process.returncode, errors.decode()


@asynccontextmanager
async def demo_process(folder, *arguments, seed=None, redis=True, environment=None):
    """Runs in `folder`, which also takes its temporary files. A `seed` fixes the cards."""
    program = ["import os, sys", "from tgbot import cli"]
    if seed:
        program += ["from tgbot.runtime import decisions", f"decisions.new_seed = lambda: {seed!r}"]
    if not redis:  # a server is looked for on PATH and beside the interpreter
        program += ["os.environ['PATH'] = os.getcwd()", "sys.executable = './python'"]
    process = await asyncio.create_subprocess_exec(
        *[sys.executable, "-c", "; ".join([*program, "cli.main()"]), "demo", *arguments],
        cwd=folder,
        env=os.environ | {"TMPDIR": str(folder)} | (environment or {}),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        greeting = ""
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while "http://" not in greeting and (line := await process.stdout.readline()):
                greeting += line.decode()
        yield Demo(process, greeting)
    finally:
        if process.returncode is None:
            process.terminate()
        await process.communicate()
