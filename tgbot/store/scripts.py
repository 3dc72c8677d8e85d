"""The Lua scripts in lua/. Each is atomic, and touches the keys of one hash tag alone."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError, ResponseError

from tgbot.store.connection import Client, UnavailableError

Argument = str | bytes | int | float

# Redis 6.2 quotes these inside an error that looks like a bug in the script.
_REFUSALS = ("-OOM ", "-READONLY ", "-MISCONF ", "-NOREPLICAS ")


class Script:
    def __init__(self, *names: str) -> None:
        folder = files(__package__) / "lua"
        self._source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    async def __call__(self, client: Client, keys: Sequence[str], *arguments: Argument) -> Any:
        try:
            return await self._run(client, keys, arguments)
        except ResponseError as error:
            if any(refusal in str(error) for refusal in _REFUSALS):
                raise UnavailableError(str(error)) from None
            raise

    async def _run(self, client: Client, keys: Sequence[str], arguments: Sequence[Argument]) -> Any:
        run: Any = client.execute_command
        try:
            return await run("EVALSHA", self._sha, len(keys), *keys, *arguments)
        except NoScriptError:  # unlike SCRIPT LOAD, this needs only the node that has the keys
            return await run("EVAL", self._source, len(keys), *keys, *arguments)
