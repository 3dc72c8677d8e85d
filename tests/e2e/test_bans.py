"""`ban` and `unban`, beside a running bot."""

from dataclasses import replace

import pytest

from tests.support.club import DAY
from tests.support.players import choices, new_group, open_game, play_out, prompt_in
from tests.support.processes import NO_LIMITS, BotProcess
from tests.support.servers import redis_cluster
from tgbot.domain.audience.base import RECEIPT_WAIT
from tgbot.domain.table.clock import Running
from tgbot.ops import bans
from tgbot.ops.backup import backup
from tgbot.ops.bans import ban, unban
from tgbot.ops.restore import restore
from tgbot.store.connection import connect
from tgbot.store.stats import read_figures


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(bans, "SETTLE_SECONDS", 0)


async def is_answered(club, person, chat):
    writes = []
    club.telegram.on_write.append(lambda *write: writes.append(write))
    await club.say(person, chat, "/help")
    return bool(writes)


async def test_a_banned_player_is_ignored_and_their_game_goes_on(club, telegram):
    chat, people = await club.group(3)
    await club.deal(chat, people)
    banned = club.on_turn(people)
    others = [person for person in people if person is not banned]

    await ban(club.settings, banned.id)
    await club.settle()

    assert not (await club.table(chat)).player(banned.id)
    assert not await is_answered(club, banned, banned.chat)
    assert not await is_answered(club, banned, chat)
    assert await play_out(telegram, chat, others)
    await club.settle()
    await unban(club.settings, banned.id)
    assert await is_answered(club, banned, banned.chat)


async def test_a_banned_chat_gets_no_writes_and_its_game_waits(club, telegram):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    game, player = (await club.table(chat)).game, club.on_turn(people)
    prompt, writes = prompt_in(player.chat), []
    telegram.on_write.append(lambda *write: writes.append(write))

    await ban(club.settings, chat.id)
    await club.settle()
    telegram.tap_data(player, prompt, choices(prompt)[0].data)
    await club.say(player, chat, "/table")
    await club.wait(5 * DAY)

    assert not writes
    assert (await club.table(chat)).game == game
    assert await is_answered(club, player, player.chat)
    await unban(club.settings, chat.id)
    await club.settle()
    await club.wait(RECEIPT_WAIT + 1)
    assert isinstance((await club.table(chat)).clock, Running)
    assert await play_out(telegram, chat, people)


@pytest.mark.parametrize("banned_as", ["group", "supergroup"])
async def test_a_ban_follows_a_group_that_becomes_a_supergroup(club, telegram, banned_as):
    group, people = await club.group(2, kind="group")
    await club.deal(group, people)
    if banned_as == "group":
        await ban(club.settings, group.id)
    supergroup = telegram.migrate(group)
    await club.settle()
    if banned_as == "supergroup":
        await ban(club.settings, supergroup.id)
    await club.wait(60)

    assert not await is_answered(club, people[0], supergroup)
    await unban(club.settings, supergroup.id if banned_as == "group" else group.id)
    await club.settle()
    assert await is_answered(club, people[0], supergroup)


async def test_bans_are_in_backups(club, tmp_path, capsys):
    chat, (ana, luis) = await club.group(2)
    await ban(club.settings, ana.id)
    await ban(club.settings, chat.id)
    await backup(club.settings, str(tmp_path / "backup"))
    await club.stop()
    await club.redis.flushall()
    await restore(club.settings, str(tmp_path / "backup"), clock=club.clock)
    await club.start()

    assert not await is_answered(club, ana, ana.chat)
    assert not await is_answered(club, luis, chat)
    assert await is_answered(club, luis, luis.chat)
    await ban(club.settings, ana.id)
    await unban(club.settings, luis.id)
    said = capsys.readouterr().out
    assert f"{ana.id} was already banned" in said
    assert f"{luis.id} was not banned" in said


async def test_two_processes_on_a_cluster_play_on_without_a_banned_player(club, telegram):
    await club.stop()
    with (
        redis_cluster() as cluster,
        BotProcess(telegram, REDIS_URL=cluster.url, **NO_LIMITS),
        BotProcess(telegram, REDIS_URL=cluster.url, **NO_LIMITS),
    ):
        chat, (banned, *others) = new_group(telegram, 3)
        await open_game(telegram, chat, [banned, *others])
        await telegram.until(lambda: any(prompt_in(p.chat) for p in (banned, *others)), 60)
        await ban(replace(club.settings, redis_url=cluster.url), banned.id)
        assert await play_out(telegram, chat, others)
        async with connect(cluster.url) as client:
            assert (await read_figures(client, club.keys, 0))[:4] == (1, 3, 0, 1)


async def test_a_banned_person_can_still_have_their_data_deleted(club):
    chat, (ana, luis) = await club.group(2)
    await club.deal(chat, [ana, luis])
    await ban(club.settings, luis.id)
    await club.settle()

    last = chat.last
    assert await club.say(luis, chat, "/forgetme") is last  # a ban still holds in a group

    question = await club.say(luis, luis.chat, "/forgetme")
    await club.tap(luis, question, "Delete my data")

    assert "deleted your data" in question.text
    record = club.keys.document(f"g{chat.id}", f"record:{luis.id}")
    assert not await club.redis.exists(record)
    assert await club.redis.zscore(club.keys.written_documents(f"g{chat.id}"), record) is None
    assert await club.say(luis, luis.chat, "/help") is question
