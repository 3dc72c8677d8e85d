"""A game by link has no chat of its own, which the operator's commands must not trip over."""

import re

from tests.support.players import play_out, prompt_in
from tgbot.ops import bans
from tgbot.ops.backup import backup
from tgbot.ops.restore import restore
from tgbot.store import restore as restoring
from tgbot.store.stats import read_figures


async def test_it_is_counted_restored_and_played_on_after_a_ban(
    club, telegram, tmp_path, monkeypatch
):
    monkeypatch.setattr(bans, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(restoring, "SILENCE_SECONDS", 0.1)
    host, *guests = people = [await club.person(name) for name in ("Ana", "Luis", "Marta")]
    lobby = await club.say(host, host.chat, "/invite slow")
    [link] = re.findall(r"https://t\.me/\S+", lobby.text)
    for guest in guests:
        await club.follow(guest, link)
    await club.tap(host, host.chat.with_button("Deal"), "Deal")
    assert any(prompt_in(person.chat) for person in people)

    await backup(club.settings, str(tmp_path / "backup"))
    await club.stop()
    await restore(club.settings, str(tmp_path / "backup"), force=True, clock=club.clock)
    await club.start()
    assert (await read_figures(club.redis, club.keys, club.clock()))[:4] == (0, 3, 1, 0)

    await bans.ban(club.settings, host.id)
    await club.settle()
    assert await play_out(telegram, guests[0].chat, guests)
    await club.settle()
    assert (await read_figures(club.redis, club.keys, club.clock()))[:4] == (0, 3, 0, 1)
    assert not [call for call in telegram.calls if call.chat_id == 0]
