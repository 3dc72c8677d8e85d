import pytest

from tgbot.playground import Playground


@pytest.fixture
async def telegram():
    async with Playground(flood_limits=False) as playground:
        yield playground
