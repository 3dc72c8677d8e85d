"""A proxy on loopback that speaks SOCKS5 or HTTP, and leads every caller to one local port."""

import asyncio
import base64
import socket
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field


@dataclass
class Proxy:
    login: str  # user:password, or empty
    port: int = 0
    asked_for: list = field(default_factory=list)  # hosts

    async def socks(self, reader, writer):
        async def counted():
            return await reader.readexactly((await reader.readexactly(1))[0])

        if await reader.readexactly(1) != b"\x05":
            return None
        await counted()
        writer.write(b"\x05\x02" if self.login else b"\x05\x00")
        if self.login:
            await reader.readexactly(1)
            allowed = b":".join([await counted(), await counted()]).decode() == self.login
            writer.write(bytes([1, not allowed]))
            if not allowed:
                return None
        kind = (await reader.readexactly(4))[3]
        if kind == 3:
            self.asked_for.append((await counted()).decode())
        else:
            family, size = (socket.AF_INET, 4) if kind == 1 else (socket.AF_INET6, 16)
            self.asked_for.append(socket.inet_ntop(family, await reader.readexactly(size)))
        await reader.readexactly(2)
        writer.write(b"\x05\x00\x00\x01" + bytes(6))
        return b""

    async def http(self, reader, writer):
        if not (first := await reader.readexactly(1)).isalpha():
            return None
        head = first + await reader.readuntil(b"\r\n\r\n")
        if base64.b64encode(self.login.encode()) not in head:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\n\r\n")
            return None
        method, where = head.decode().split()[:2]
        self.asked_for.append(where.removeprefix("http://").partition(":")[0])
        if method != "CONNECT":
            return head
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        return b""


@asynccontextmanager
async def proxy_to(target, scheme, login=""):
    proxy, callers = Proxy(login), []
    greet = proxy.http if scheme == "http" else proxy.socks  # returns what to pass on first

    async def serve(reader, writer):
        callers.append(asyncio.current_task())
        with suppress(EOFError, ConnectionError, asyncio.CancelledError):
            if (first := await greet(reader, writer)) is not None:
                replies, requests = await asyncio.open_connection("127.0.0.1", target)
                requests.write(first)
                await asyncio.gather(_copy(reader, requests), _copy(replies, writer))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        proxy.port = server.sockets[0].getsockname()[1]
        try:
            yield proxy
        finally:
            for caller in callers:
                caller.cancel()
            await asyncio.gather(*callers)


async def _copy(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()
