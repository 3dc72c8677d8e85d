from collections.abc import AsyncIterator
from dataclasses import dataclass

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.model import Chat, User


@dataclass
class Clock:
    now: float = 1_800_000_000.0

    def __call__(self) -> float:
        return self.now


@pytest.fixture
def clock() -> Clock:
    return Clock()


@pytest.fixture
async def telegram(clock: Clock) -> AsyncIterator[FakeTelegram]:
    async with FakeTelegram(clock=clock, flood_limits=False) as server:
        yield server


@pytest.fixture
async def bot(telegram: FakeTelegram) -> AsyncIterator[Bot]:
    """The stock client, so that every reply is also shown to parse."""
    # Loading certificates would take longer than the test.
    request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
    base_url = f"{telegram.url}/bot"
    async with Bot(telegram.token, base_url, request=request, get_updates_request=request) as bot:
        yield bot


@pytest.fixture
def ana(telegram: FakeTelegram) -> User:
    return telegram.user("Ana", started=True)


@pytest.fixture
def club(telegram: FakeTelegram, ana: User) -> Chat:
    return telegram.group("Friday club", [ana], with_bot=True)
