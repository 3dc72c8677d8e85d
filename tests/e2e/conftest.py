import logging

import pytest

from tests.support.club import Clock, Club
from tests.support.servers import RedisServer
from tests.support.telegram import FakeTelegram
from tgbot.runtime import decisions, scheduler
from tgbot.store.connection import connect


@pytest.fixture(scope="session")
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture
def fixed_dice(monkeypatch):
    """Each game's seed is fixed, so that a test sees the same cards at every run."""
    monkeypatch.setattr(decisions, "new_seed", lambda: "fixed")


@pytest.fixture
async def club(redis_server, fixed_dice, monkeypatch, caplog, request):
    monkeypatch.setattr(scheduler, "TICK_SECONDS", 0.02)
    redis_server.call("FLUSHALL")
    clock = Clock()
    async with (
        FakeTelegram(flood_limits=False, clock=clock) as telegram,
        connect(redis_server.url) as redis,
    ):
        club = Club(telegram, clock, redis, redis_server.url)
        try:
            await club.start()
            yield club
        finally:
            await club.stop()
    errors = [r.getMessage() for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert bool(errors) == ("logs_errors" in request.keywords), errors
    refusals = {call.error for call in telegram.calls if call.status == 400}
    assert not [text for text in refusals if "parse" in text or "too long" in text]


@pytest.fixture
def telegram(club):
    return club.telegram
