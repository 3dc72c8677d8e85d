"""Which of the bot's descriptions it wrote itself, as opposed to its host."""

from tgbot.store.connection import Client
from tgbot.store.keys import Keys


class Descriptions:
    def __init__(self, client: Client, keys: Keys) -> None:
        self._client, self._key = client, keys.descriptions

    async def digests(self) -> set[str]:
        return set(map(bytes.decode, await self._client.execute_command("HKEYS", self._key)))

    async def add(self, digest: str) -> None:
        await self._client.execute_command("HSET", self._key, digest, 1)
