"""A loopback TCP relay in front of a test's Redis: one address, whichever node is behind it."""

import asyncio
from contextlib import suppress


class Relay:
    """A change of `port` affects only new connections, as a change of DNS does."""

    def __init__(self, port):
        self.port = port
        self.delay = 0  # seconds, added to each reply
        self._links = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._server.close()
        for link in self._links:
            link.cancel()
        await asyncio.gather(*self._links, return_exceptions=True)

    def _accept(self, reader, writer):
        link = asyncio.create_task(self._link(reader, writer))
        self._links.add(link)
        link.add_done_callback(self._links.discard)

    async def _link(self, from_client, to_client):
        try:
            with suppress(OSError):
                from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.port)
                await asyncio.gather(
                    self._copy(from_client, to_redis, delayed=False),
                    self._copy(from_redis, to_client, delayed=True),
                )
        finally:
            to_client.close()

    async def _copy(self, reader, writer, delayed):
        try:
            with suppress(OSError):
                while data := await reader.read(1 << 20):
                    if delayed and self.delay:
                        await asyncio.sleep(self.delay)
                    writer.write(data)
        finally:
            writer.close()
