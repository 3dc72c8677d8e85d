import aiohttp
import pytest

from tests.support.servers import free_port
from tgbot.errors import StartupError
from tgbot.ops.monitor import serve_monitor


async def get(port: int, path: str) -> tuple[int, str]:
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def test_health_follows_the_current_problem():
    port, problem = free_port(), None
    async with serve_monitor("127.0.0.1", port, lambda: problem):
        assert await get(port, "/healthz") == (200, "ok")
        problem = "Redis is away"
        assert await get(port, "/healthz") == (503, "Redis is away")


async def test_metrics_come_from_the_default_registry():
    port = free_port()
    async with serve_monitor("127.0.0.1", port, lambda: None):
        status, page = await get(port, "/metrics")
    assert status == 200
    assert "python_info" in page


async def test_a_busy_port_names_the_setting_to_change():
    port = free_port()
    async with serve_monitor("127.0.0.1", port, lambda: None):
        with pytest.raises(StartupError, match=r"in use.*METRICS_PORT"):
            async with serve_monitor("127.0.0.1", port, lambda: None):
                pass
