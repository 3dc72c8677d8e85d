from dataclasses import replace

from tests.support.club import HOUR
from tgbot.store import open_store, rate_limits


async def test_rate_limits_go_on_when_rediss_clock_steps_back(club, monkeypatch):
    await club.stop()
    settings = replace(club.settings, group_writes_per_minute=19)
    store = await open_store(club.redis, settings)
    script = rate_limits._RATE_LIMIT
    ahead = script._source.replace(b"time[1] *", b"(time[1] + %d) *" % HOUR)
    assert ahead != script._source
    with monkeypatch.context() as before_the_step:
        before_the_step.setattr(script, "_source", ahead)
        before_the_step.setattr(script, "_sha", "0" * 40)
        for _ in range(8):
            await store.rate_limits.book(-1)

    bookings = [await store.rate_limits.book(-1) for _ in range(6)]

    assert [booking.granted for booking in bookings] == [True] * 4 + [False] * 2
    assert max(booking.wait for booking in bookings) < 5
