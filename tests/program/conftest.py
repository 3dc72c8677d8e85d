import pytest

from tests.support.telegram import FakeTelegram


@pytest.fixture
async def telegram():
    async with FakeTelegram(flood_limits=False) as telegram:
        yield telegram
