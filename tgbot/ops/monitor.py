"""/healthz and Prometheus /metrics."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import REGISTRY
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tgbot.errors import StartupError
from tgbot.ops.metrics import FIGURE_LABELS
from tgbot.store.stats import Figures

log = logging.getLogger(__name__)

FIGURES_WAIT_SECONDS = 2.0

ReadFigures = Callable[[], Awaitable[Figures]]


class _FiguresCollector(Collector):
    """Asks Redis only when scraped. Figures that do not come in time are left out of the page."""

    def __init__(self, read: ReadFigures | None) -> None:
        self._read = read
        self._reading: asyncio.Task[None] | None = None
        self._figures: dict[str, int] = {}

    async def refresh(self) -> None:
        if not self._read:
            return
        if not self._reading or self._reading.done():
            self._figures, self._reading = {}, asyncio.create_task(self._fetch(self._read))
        # It goes on afterwards, since the first reading may have an older release's games to count.
        await asyncio.wait([self._reading], timeout=FIGURES_WAIT_SECONDS)

    def close(self) -> None:
        if self._reading:
            self._reading.cancel()

    def collect(self) -> Iterator[Metric]:
        for name, value in self._figures.items():
            yield GaugeMetricFamily(f"cheater_{name}", FIGURE_LABELS[name], value)

    async def _fetch(self, read: ReadFigures) -> None:
        try:
            self._figures = (await read())._asdict()
        except Exception as error:  # the other metrics matter most when Redis is away
            log.debug("Cannot read the figures for /metrics: %r", error)


@asynccontextmanager
async def serve_monitor(
    host: str, port: int, problem: Callable[[], str | None], figures: ReadFigures | None = None
) -> AsyncIterator[None]:
    """Serve both pages. `problem` says what is wrong with the bot now, or None."""

    async def health(_: web.Request) -> web.Response:
        found = problem()
        return web.Response(text="ok") if found is None else web.Response(status=503, text=found)

    collector = _FiguresCollector(figures)
    render = make_aiohttp_handler()

    async def metrics(request: web.Request) -> web.StreamResponse:
        await collector.refresh()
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
        collector.close()
        await runner.cleanup()
