from tests.support.chaos import run_chaos
from tests.support.mixed_chaos import run_mixed_chaos


async def test_no_move_is_lost_or_doubled_while_the_bot_and_redis_are_killed():
    tally = await run_chaos(tables=5, bot_kills=4, redis_kills=1, think=0.1)

    assert tally.problems == []
    assert tally.games >= 5
    assert tally.timers >= 1
    assert tally.faults > tally.proxy_pages > 0
    assert tally.write_outages >= 2
    assert tally.slow_spells == 1


async def test_nobody_runs_out_of_time_while_writes_fail():
    """With no kills, since the time that is given back for one can hide a clock that ran on."""
    tally = await run_chaos(tables=1, bot_kills=0, redis_kills=0, think=0)

    assert tally.problems == []
    assert tally.write_outages == 1


async def test_every_feature_together_leaks_nothing_and_every_game_still_ends():
    wanted = {"link", "ban", "restore", "Play here", "Hand my seat on", "Delete my"}
    tally, done = await run_mixed_chaos(deeds=600, wanted=wanted)

    assert tally.problems == []
    assert set(done) >= wanted
    assert done["tables at once"] > 1
