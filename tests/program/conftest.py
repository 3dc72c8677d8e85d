import pytest

from tgbot.demo.fake_api import Playground


@pytest.fixture
async def telegram():
    async with Playground(flood_limits=False) as playground:
        yield playground
