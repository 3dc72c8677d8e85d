"""/healthz and Prometheus /metrics."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler

from tgbot.errors import StartupError


@asynccontextmanager
async def serve_monitor(
    host: str, port: int, problem: Callable[[], str | None]
) -> AsyncIterator[None]:
    """Serve both pages. `problem` says what is wrong with the bot now, or None."""

    async def health(_: web.Request) -> web.Response:
        found = problem()
        return web.Response(text="ok") if found is None else web.Response(status=503, text=found)

    app = web.Application()
    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", make_aiohttp_handler())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except (OSError, UnicodeError) as error:
            raise StartupError(
                f"Cannot serve /healthz and /metrics on {host}:{port}: {error}. "
                "Set METRICS_PORT to a free port, and METRICS_HOST to an address of this machine."
            ) from None
        yield
    finally:
        await runner.cleanup()
