"""The HTTP side: routing and the log of calls."""

import asyncio
import time
from collections.abc import Callable
from typing import Self
from weakref import WeakSet

from aiohttp import web
from aiohttp.typedefs import Handler

from tgbot.demo.fake_api.errors import ApiError
from tgbot.demo.fake_api.methods import perform
from tgbot.demo.fake_api.model import Call
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.people import People

HOST = "127.0.0.1"
MAX_UPLOAD = 10 * 1024 * 1024


class Server(People):
    port = 0
    # Called at every start, because an aiohttp application cannot be started twice.
    extend_app: Callable[[web.Application], None] | None = None
    _runner: web.AppRunner | None = None

    @property
    def url(self) -> str:
        """The value for BOT_API_URL."""
        return f"http://{HOST}:{self.port}"

    async def start(self, port: int | None = None) -> None:
        """Listen on `port`, or else on the same port as before, or else on a free one."""
        app = web.Application(client_max_size=MAX_UPLOAD)
        app.router.add_route("*", "/bot{token}/{method}", self._handle)
        if self.extend_app:
            self.extend_app(app)
        _drop_requests_at_a_stop(app)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)  # paths hold the token
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, port or self.port, backlog=1024).start()
        except OSError:
            await runner.cleanup()
            raise
        self._runner, self.port = runner, runner.addresses[0][1]

    async def stop(self) -> None:
        """Drop every connection and keep the state."""
        runner, self._runner = self._runner, None
        if runner:
            await runner.cleanup()

    async def __aenter__(self) -> Self:
        await self.start()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.stop()

    async def _handle(self, request: web.Request) -> web.Response:
        method, chat_id = request.match_info["method"], None
        try:
            params = await Params.read(request)
            chat_id = params.integer("chat_id")
            if request.match_info["token"] != self.token:
                raise ApiError(401, "Unauthorized")
            result = await self._perform(method, params, chat_id)
        except ConnectionError:
            return web.Response()  # the caller died while sending
        except ApiError as error:
            # The poll of a killed bot is cut short by its successor's, but nobody sees a 409.
            status = 0 if error.status == 409 and request.transport is None else error.status
            self._record(Call(method, chat_id, status, time.monotonic(), error.description))
            if status == 0 and request.transport:
                request.transport.abort()
            return error.to_response()
        self._record(Call(method, chat_id, 200, time.monotonic()))
        return web.json_response({"ok": True, "result": result})

    async def _perform(self, method: str, params: Params, chat_id: int | None) -> object:
        return await perform(self, method, params)

    def _record(self, call: Call) -> None:
        self.calls.append(call)
        self.counts[call.method, call.status] += 1
        self.changes.announce()


def _drop_requests_at_a_stop(app: web.Application) -> None:
    """aiohttp would wait for long polls, and logs an error if one ends just as it gives up."""
    handlers: WeakSet[asyncio.Task[None]] = WeakSet()

    @web.middleware
    async def track(request: web.Request, handler: Handler) -> web.StreamResponse:
        handlers.add(request.task)
        return await handler(request)

    async def drop(_: web.Application) -> None:
        for task in list(handlers):
            task.cancel()

    app.middlewares.append(track)
    app.on_shutdown.append(drop)
