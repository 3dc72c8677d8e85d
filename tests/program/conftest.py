import pytest

from tgbot.demo.fake_api import FakeTelegram


@pytest.fixture
async def telegram():
    async with FakeTelegram(flood_limits=False) as telegram:
        yield telegram
