"""A tournament over HTTP, through a restart and a restore."""

import asyncio

from tests.support.players import keep_playing
from tgbot.ops.backup import backup
from tgbot.ops.restore import restore


async def test_a_restore_loses_no_result_and_counts_none_twice(
    club, telegram, tmp_path, monkeypatch
):
    monkeypatch.setattr("tgbot.store.restore.SILENCE_SECONDS", 0.1)
    chat, people = await club.group(6)
    card = await club.say(people[0], chat, "/tournament slow rounds=1")
    for person in people:
        await club.tap(person, card, "Sign up")
    await club.tap(people[0], card, "Start now")
    assert card.pinned
    stayer, *leavers = (telegram.users[player.id] for player in (await club.table(chat)).players)
    for person in leavers:
        await club.leave(person, chat)
    await club.tap(people[0], card, "👁")
    assert chat.last.photo

    await backup(club.settings, file := str(tmp_path / "backup"))
    await club.stop()
    await restore(club.settings, file, force=True, clock=club.clock)
    await club.restart(after=10 * 24 * 3600)
    assert f"🏆 {stayer.first_name}" in card.text and "Round 1" in card.text

    def podium():
        return next((m for m in chat.messages if m.photo and "wins the tournament" in m.text), None)

    playing = [asyncio.create_task(keep_playing(telegram, person)) for person in people]
    try:
        await telegram.until(podium, 120, chat=chat)
    finally:
        for task in playing:
            task.cancel()
    await club.settle()

    records = [await club.record(chat, person) for person in people]
    assert sum(record.score.wins for record in records) == 3
    assert sum(record.score.games for record in records) == 10
    assert sum(record.tournaments for record in records) == 1
    assert not chat.pinned
