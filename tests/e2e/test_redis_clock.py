from tests.e2e.club import HOUR
from tgbot.store import budgets, open_store


async def test_budgets_go_on_when_rediss_clock_steps_back(club, monkeypatch):
    await club.stop()
    settings = club.settings.model_copy(update={"group_writes_per_minute": 19})
    store = await open_store(club.redis, settings)
    script = budgets._BUDGET
    ahead = script._source.replace(b"time[1] *", b"(time[1] + %d) *" % HOUR)
    assert ahead != script._source
    with monkeypatch.context() as before_the_step:
        before_the_step.setattr(script, "_source", ahead)
        before_the_step.setattr(script, "_sha", "0" * 40)
        for _ in range(8):
            await store.budgets.book(-1)

    bookings = [await store.budgets.book(-1) for _ in range(6)]

    assert [booking.granted for booking in bookings] == [True] * 5 + [False]
    assert max(booking.wait for booking in bookings) < 5
