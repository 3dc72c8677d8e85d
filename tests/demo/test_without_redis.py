import asyncio
import logging
import sys

from tests.support.players import play_out
from tests.support.telegram import FakeTelegram
from tgbot.demo.run import serve_demo
from tgbot.runtime import decisions


async def test_a_whole_game_is_played_on_fakeredis(tmp_path, monkeypatch, capsys, caplog):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    monkeypatch.setattr(decisions, "new_seed", lambda: "c")
    telegram = FakeTelegram(flood_limits=False)
    people = [telegram.user(name, "en") for name in ("Ana", "Luis")]
    group = telegram.group("Friday club", people)
    demo = asyncio.create_task(serve_demo(telegram))
    try:
        for person in people:
            telegram.say(person, person.chat, "/start")
        await telegram.until(lambda: all(person.chat.bot_messages for person in people))
        telegram.add_bot(group)
        for person, label in zip([*people, people[0]], ("New game", "Join", "Deal"), strict=True):
            message = await telegram.until(lambda label=label: group.with_button(label))
            await telegram.tap(person, message, label)
        result = await play_out(telegram, group, people, timeout=60)
    finally:
        demo.cancel()
        await asyncio.wait([demo])
    assert demo.cancelled()
    assert "wins in" in result.text and result.photo
    assert "kept in memory, by fakeredis" in capsys.readouterr().out
    assert [record for record in caplog.records if record.levelno >= logging.WARNING] == []
