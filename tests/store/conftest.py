import pytest

from tests.support.servers import RedisServer
from tgbot.settings import Settings
from tgbot.store import open_store
from tgbot.store.connection import connect


@pytest.fixture
async def client():
    with RedisServer(unix=True) as server:
        async with connect(server.url) as client:
            yield client


@pytest.fixture
def settings():
    return Settings(bot_token="1:token")


@pytest.fixture
async def store(client, settings):
    return await open_store(client, settings)
