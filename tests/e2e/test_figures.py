"""The figures of `stats` and /metrics."""

import asyncio
import json
from types import SimpleNamespace

import aiohttp

from tests.e2e.restoring import load_redis
from tests.store.schema import read_sample
from tests.support.club import DAY
from tests.support.players import play_out
from tests.support.servers import free_port
from tgbot.domain.state import Person
from tgbot.ops.monitor import serve_monitor
from tgbot.ops.stats import stats
from tgbot.store import codec
from tgbot.store.mailboxes import Change, Mailboxes
from tgbot.store.states import read_state
from tgbot.store.stats import Figures, read_figures
from tgbot.store.upgrade import Upgrade


def figures(club):
    return read_figures(club.redis, club.keys, club.clock())


async def test_the_figures_follow_a_game_from_its_lobby_to_its_end(club, telegram, capsys):
    assert await figures(club) == Figures()
    chat, people = await club.group(2)
    await club.deal(chat, people)
    assert await figures(club) == Figures(1, 2, 1, 0, 1, 0, 0)
    later = await read_figures(club.redis, club.keys, club.clock() + 2 * DAY)
    assert (later.open_games, later.open_games_played_last_day) == (1, 0)

    await play_out(telegram, chat, people)
    await club.settle()
    await stats(club.settings, as_json=True)
    assert json.loads(capsys.readouterr().out) == Figures(1, 2, 0, 1, 0, 1, 1)._asdict()
    await stats(club.settings)
    assert "Finished games 1" in " ".join(capsys.readouterr().out.split())


async def test_a_move_and_a_reading_do_no_needless_work(club, redis_server):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    await figures(club)
    redis_server.call("CONFIG", "RESETSTAT")
    await club.move(club.on_turn(people))
    await figures(club)
    assert not {"cmdstat_scan", "cmdstat_ttl"} & set(await club.redis.info("commandstats"))


async def test_whoever_is_forgotten_is_no_longer_counted_or_named(club):
    ana = await club.person("Ana")
    question = await club.say(ana, ana.chat, "/forgetme")
    assert (await figures(club)).people == 1
    await club.tap_data(ana, question, question.buttons[0].data)
    assert (await figures(club)).people == 0
    assert not any([await club.redis.exists(share.people) for share in club.keys.stats])


async def test_whoever_expires_is_no_longer_counted(club):
    ana = await club.person("Ana")
    mailboxes = Mailboxes(club.redis, club.keys)
    snapshot = await mailboxes.load(f"u{ana.id}", 1)
    person = codec.decode(snapshot.state, Person)
    assert (await figures(club)).people == 1
    await mailboxes.commit(snapshot, Change(b"", 0, {}, [], False, None, 1, decoded=person))
    await asyncio.sleep(1.1)
    assert (await figures(club)).people == 0


async def test_what_the_released_version_stored_is_counted_once(club, capsys, monkeypatch):
    sample = read_sample("format-1")
    await load_redis(club, sample)
    boxes = {key.partition(":box:")[2]: box for key, (_, box) in sample["keys"].items()}
    states = {at: read_state(at, box["state"].encode()) for at, box in boxes.items() if at}
    rooms = {at: state for at, state in states.items() if not isinstance(state, Person)}

    monkeypatch.setattr("tgbot.ops.stats.time", SimpleNamespace(time=club.clock))
    await stats(club.settings, as_json=True)
    assert not any([await club.redis.exists(*share) for share in club.keys.stats])

    for _ in range(2):
        await asyncio.gather(*(Upgrade(club.redis, club.keys, club.clock()).run() for _ in "ab"))
        await club.redis.delete(club.keys.upgraded)

    counted = await figures(club)
    assert json.loads(capsys.readouterr().out) == counted._asdict()
    assert counted.open_games == sum(len(room.tables) for room in rooms.values())
    assert counted.people == len(states) - len(rooms)
    assert (counted.finished_games, counted.games_finished_last_week) == (1, 0)


async def test_metrics_ask_redis_only_when_scraped_and_outlast_its_absence(club):
    await club.group(2)
    port, readings = free_port(), []

    async def read():
        readings.append(1)
        if len(readings) > 1:
            raise ConnectionError
        return await figures(club)

    async def scrape():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
            return await response.text()

    async with serve_monitor("127.0.0.1", port, lambda: None, read):
        await club.wait(60)
        assert not readings
        assert {"cheater_people 2.0", "cheater_groups 1.0"} <= set((await scrape()).splitlines())
        page = await scrape()
    assert "cheater_steps_total" in page
    assert "cheater_people" not in page
