"""The command menus and descriptions that Telegram keeps for the bot."""

import pytest

from tests.support.faults import Fault
from tgbot import screens
from tgbot.store import open_store
from tgbot.store.upgrade import Upgrade
from tgbot.telegram.api import open_api
from tgbot.telegram.menus import publish_menus

RELEASED = "The card game Cheater, for 2 to 8 players. Play in a group or against me."


@pytest.fixture
async def start(club, telegram):
    """Publishes as a start does, to a bot that has nothing set yet. Returns how much it wrote."""
    await club.stop()
    await club.redis.delete(club.keys.descriptions, club.keys.upgraded)
    await Upgrade(club.redis, club.keys, club.clock()).run()
    for kept in (telegram.commands, telegram.descriptions, telegram.short_descriptions):
        kept.clear()

    async def start():
        telegram.calls.clear()
        await publish_menus(api, await open_store(club.redis, club.settings))
        return sum(call.method.startswith("setMy") for call in telegram.calls)

    async with open_api(club.settings) as api:
        yield start


async def test_a_restart_writes_only_what_has_changed(start, telegram):
    await start()
    assert len(telegram.descriptions) == len(screens.LANGUAGES)
    assert await start() == 0

    menu = telegram.commands.pop(("all_group_chats", "es"))
    assert await start() == 1
    assert telegram.commands["all_group_chats", "es"] == menu


async def test_a_hosts_description_stays_and_no_translation_hides_it(start, telegram):
    await start()
    telegram.descriptions[""], telegram.short_descriptions["es"] = "Our club's bot", "Del club"

    await start()

    assert set(telegram.descriptions.values()) == {"Our club's bot", ""}
    assert telegram.short_descriptions["es"] == "Del club"
    assert telegram.short_descriptions[""] == screens.descriptions("en")[1]
    assert await start() == 0


async def test_our_earlier_descriptions_are_updated(start, telegram, monkeypatch):
    telegram.short_descriptions[""] = RELEASED
    for release in ("second", "third"):
        monkeypatch.setattr(screens, "descriptions", lambda _, text=release: (text, text))
        await start()
        assert {*telegram.descriptions.values(), *telegram.short_descriptions.values()} == {release}


async def test_menus_wait_as_long_as_telegram_asks(start, telegram):
    telegram.faults.append(Fault(method="setMyCommands", retry_after=2, times=1))

    await start()

    calls = [call for call in telegram.calls if "My" in call.method]
    refused = next(place for place, call in enumerate(calls) if call.status == 429)
    assert calls[refused + 1].at - calls[refused].at > 1.9
    assert len(telegram.commands) == 2 * len(screens.LANGUAGES)
