"""Format 2 kept a record for each link. 8e43454 wrote this sample, and its backup.

By five links, in order: Ana beat Luis; Ana beat Luis and Marta; Marta beat Ana; Luis beat Marta
twice. Ana and Luis are in a sixth game, in whose inbox a move waits.
"""

import asyncio

import pytest

from engine.titles import Title
from tests.e2e.restoring import load_redis
from tests.store.schema import SAMPLES, read_sample
from tests.support.club import DAY
from tests.support.players import play_out
from tgbot.domain.callback_data import Callback
from tgbot.domain.documents import Score
from tgbot.domain.table import settling
from tgbot.ops.restore import restore
from tgbot.store import restore as restoring
from tgbot.store.mailboxes import Mailboxes
from tgbot.store.upgrade import Upgrade

SAMPLE = read_sample("links-2")


async def from_redis(club):
    await load_redis(club, SAMPLE)


async def from_backup(club):
    await load_redis(club, SAMPLE)
    await restore(club.settings, str(SAMPLES / "links-2.backup"), force=True, clock=club.clock)


async def by_three_processes_and_again(club):
    await load_redis(club, SAMPLE)
    await asyncio.gather(*(Upgrade(club.redis, club.keys, club.clock()).run() for _ in range(3)))
    await club.redis.delete(club.keys.upgraded)


async def after_a_crash(club):
    """Once the people have their records, and before the links have lost theirs."""
    await by_three_processes_and_again(club)
    for key, (_, stored) in SAMPLE["keys"].items():
        if ":doc:" in key:
            await club.redis.set(key, stored)


@pytest.fixture(params=[from_redis, from_backup, by_three_processes_and_again, after_a_crash])
async def people(request, club, telegram, monkeypatch):
    monkeypatch.setattr(restoring, "SILENCE_SECONDS", 0.1)
    monkeypatch.setattr(settling, "BREATHER_SECONDS", 0.01)
    await request.param(club)
    people = [telegram.user(name, id=user, started=True) for name, user in SAMPLE["people"].items()]
    for person in people:
        person.chat.last_message_id = 1000
    await club.start()
    return people


async def record_of(club, person):
    return (await Mailboxes(club.redis, club.keys).peek(f"u{person.id}")).record


async def test_each_person_has_one_record_and_the_old_links_expire(club, people):
    ana, luis, marta = records = [await record_of(club, person) for person in people]

    assert [record.score for record in records] == [Score(3, 2, 3), Score(2, 2, 4), Score(1, 1, 4)]
    assert (ana.streak, luis.streak.wins, marta.streak) == (None, 2, None)
    assert [record.best for record in records] == [Title.ULTIMATE, Title.ULTIMATE, Title.NONE]
    for person in people:
        shown = (await club.say(person, person.chat, "/stats")).text
        assert all(line in shown for line in SAMPLE["stats"][str(person.id)].splitlines())

    documents = [key async for key in club.redis.scan_iter("*:doc:*")]
    assert len(documents) == 5 and all(b":game:" in key for key in documents)
    lifetimes = [await club.redis.ttl(key) async for key in club.redis.scan_iter("*:box:i*")]
    assert sorted(round(seconds / DAY) for seconds in lifetimes) == [0, 30, 30, 30, 30, 30]


async def test_the_waiting_move_is_made_and_the_game_adds_to_those_records(club, telegram, people):
    ana, luis, _ = people
    [table] = (await Mailboxes(club.redis, club.keys).peek(SAMPLE["running"])).tables
    assert any(player.acted_in for player in table.players)
    assert table.play.prompt > Callback.decode(SAMPLE["waiting"]).prompt

    for person in (ana, luis):
        await club.say(person, person.chat, "/hand")
    await play_out(telegram, ana.chat, [ana, luis])
    await club.settle()

    assert [(await record_of(club, person)).score.games for person in people] == [4, 5, 4]


async def test_an_old_rematch_works_and_forgetting_reaches_old_replays(club, people):
    ana, luis, marta = people
    await club.tap_data(luis, await club.say(luis, luis.chat, "/help"), SAMPLE["rematch"])
    assert "game 2" in luis.chat.with_button("Deal").text

    question = await club.say(marta, marta.chat, "/forgetme")
    await club.tap_data(marta, question, question.buttons[0].data)

    kept = [await club.redis.get(key) async for key in club.redis.scan_iter("*:doc:*")]
    assert kept and not any(b"Marta" in stored for stored in kept)
    assert list((await record_of(club, ana)).versus) == [luis.id]
