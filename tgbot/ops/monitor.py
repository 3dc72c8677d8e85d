"""/healthz and Prometheus /metrics."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import REGISTRY
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tgbot.errors import StartupError
from tgbot.ops.metrics import FIGURE_LABELS
from tgbot.store.connection import OUTAGES
from tgbot.store.stats import Figures

FIGURES_WAIT_SECONDS = 2.0

ReadFigures = Callable[[], Awaitable[Figures]]


class _FiguresCollector(Collector):
    figures: Figures | None = None

    def collect(self) -> Iterator[Metric]:
        for name, value in self.figures._asdict().items() if self.figures else ():
            yield GaugeMetricFamily(f"cheater_{name}", FIGURE_LABELS[name], value)


@asynccontextmanager
async def serve_monitor(
    host: str, port: int, problem: Callable[[], str | None], figures: ReadFigures | None = None
) -> AsyncIterator[None]:
    """Serve both pages. `problem` says what is wrong with the bot now, or None."""

    async def health(_: web.Request) -> web.Response:
        found = problem()
        return web.Response(text="ok") if found is None else web.Response(status=503, text=found)

    collector = _FiguresCollector()
    render = make_aiohttp_handler()

    async def metrics(request: web.Request) -> web.StreamResponse:
        collector.figures = None
        with suppress(TimeoutError, ConnectionError, *OUTAGES):  # the rest matters most then
            collector.figures = figures and await asyncio.wait_for(figures(), FIGURES_WAIT_SECONDS)
        return await render(request)

    app = web.Application()
    app.router.add_get("/healthz", health)
    app.router.add_get("/metrics", metrics)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    REGISTRY.register(collector)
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
        REGISTRY.unregister(collector)
        await runner.cleanup()
