"""The Lua scripts in lua/. Each is atomic, and touches the keys of one hash tag alone."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

from redis.exceptions import NoScriptError, ResponseError

from tgbot.store.connection import Client, refusals_as_outages

Argument = str | bytes | int | float


class Script:
    def __init__(self, *names: str) -> None:
        folder = files(__package__) / "lua"
        self._source = b"".join((folder / f"{name}.lua").read_bytes() for name in names)
        self._sha = hashlib.sha1(self._source, usedforsecurity=False).hexdigest()

    async def __call__(self, client: Client, keys: Sequence[str], *arguments: Argument) -> Any:
        run: Any = client.execute_command
        try:
            return await run("EVALSHA", self._sha, len(keys), *keys, *arguments)
        except ResponseError as error:
            with refusals_as_outages():
                if not isinstance(error, NoScriptError):
                    raise
                # Unlike SCRIPT LOAD, this needs only the node that has the keys.
                return await run("EVAL", self._source, len(keys), *keys, *arguments)
