import asyncio
import time

import aiohttp
import pytest
from telegram import Bot
from telegram.error import NetworkError

from tests.demo.fake_api.conftest import Clock
from tests.support.faults import Fault
from tests.support.flood import FloodControl
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.errors import Json
from tgbot.demo.fake_api.model import Chat, User


async def call(telegram: FakeTelegram, method: str, token: str = "", **params: object) -> Json:
    url = f"{telegram.url}/bot{token or telegram.token}/{method}"
    async with aiohttp.ClientSession() as http, http.post(url, json=params) as response:
        body: Json = await response.json()
        assert response.status == body.get("error_code", 200)
        return body


async def waits(telegram: FakeTelegram, chats: list[Chat]) -> list[int]:
    """Write to each chat, and return each retry_after: 0 for an accepted write."""
    replies = [await call(telegram, "sendMessage", chat_id=chat.id, text="hi") for chat in chats]
    return [0 if reply["ok"] else reply["parameters"]["retry_after"] for reply in replies]


@pytest.fixture
def limited(telegram: FakeTelegram, clock: Clock) -> FakeTelegram:
    telegram.flood_limits, telegram.flood = True, FloodControl(clock)
    return telegram


async def test_a_wrong_token_or_method_is_refused(telegram: FakeTelegram) -> None:
    assert (await call(telegram, "getMe", token="1:wrong"))["error_code"] == 401
    assert (await call(telegram, "sendDice"))["error_code"] == 404


async def test_a_group_takes_20_writes_a_minute_with_edits_and_pins_but_not_deletes(
    limited: FakeTelegram, club: Chat, clock: Clock
) -> None:
    limited.promote(club)
    for _ in range(6):
        assert await waits(limited, [club] * 3) == [0] * 3
        clock.now += 5
    for method in ("editMessageText", "pinChatMessage", "deleteMessage"):
        assert (await call(limited, method, chat_id=club.id, message_id=1, text="new"))["ok"]
    clock.now += 15
    assert await waits(limited, [club]) == [15]
    clock.now += 15
    assert await waits(limited, [club]) == [0]


async def test_a_group_takes_5_writes_in_any_5_seconds(limited, club, clock) -> None:
    assert await waits(limited, [club] * 5) == [0] * 5
    clock.now += 4
    assert await waits(limited, [club]) == [1]


async def test_a_private_chat_takes_a_burst_of_5_then_one_a_second(
    limited: FakeTelegram, ana: User, clock: Clock
) -> None:
    assert await waits(limited, [ana.chat] * 6) == [0, 0, 0, 0, 0, 1]
    clock.now += 1
    assert await waits(limited, [ana.chat] * 2) == [0, 1]


async def test_all_chats_share_30_writes_a_second(limited: FakeTelegram) -> None:
    chats = [limited.user("Someone", started=True).chat for _ in range(31)]
    assert await waits(limited, chats) == [0] * 30 + [1]


async def test_a_fault_strikes_only_its_chat_and_only_so_often(
    telegram: FakeTelegram, ana: User, club: Chat
) -> None:
    telegram.faults.append(Fault(chat_id=club.id, times=2, retry_after=90))
    assert await waits(telegram, [club, ana.chat, club, club]) == [90, 0, 90, 0]
    assert telegram.count("sendMessage", 429) == 2
    assert [call.status for call in telegram.calls] == [429, 200, 429, 200]


def test_a_seed_decides_which_calls_fail() -> None:
    faults = [Fault(chance=0.5, seed=7), Fault(chance=0.5, seed=7)]
    first, second = ([fault.strikes("getMe", None) for _ in range(40)] for fault in faults)
    assert first == second and set(first) == {True, False}


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("status", [502, None])
async def test_a_failed_call_may_have_taken_effect(
    telegram: FakeTelegram, bot: Bot, club: Chat, status: int | None, after_effect: bool
) -> None:
    telegram.faults.append(Fault(status=status, drop=not status, after_effect=after_effect))
    with pytest.raises(NetworkError):
        await bot.send_message(club.id, "hello")
    assert len(club.messages) == after_effect


async def test_a_delay_and_a_slow_reply_add_up(telegram: FakeTelegram) -> None:
    telegram.delay = 0.03
    telegram.faults.append(Fault(method="getMe", slow=0.03))
    began = time.monotonic()
    assert (await call(telegram, "getMe"))["ok"]
    assert time.monotonic() - began > 0.055


async def test_a_restart_drops_the_poll_and_keeps_the_state(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    poll = asyncio.create_task(bot.get_updates(timeout=30))
    await telegram.until(lambda: telegram.updates.polls_waiting)
    await telegram.stop()
    with pytest.raises(NetworkError):
        await poll
    telegram.say(ana, ana.chat, "anyone there?")
    await telegram.start()
    assert len(await bot.get_updates()) == 1


async def test_a_write_wakes_waiters_and_calls_hooks(telegram: FakeTelegram, club: Chat) -> None:
    seen = []
    telegram.on_write.append(lambda method, message: seen.append((method, message.text)))
    waiter = asyncio.create_task(telegram.until(lambda: club.last, chat=club))
    await waits(telegram, [club])
    assert (await waiter).text == "hi"
    assert seen == [("sendMessage", "hi")]


async def test_a_chat_keeps_only_its_newest_and_pinned_messages(
    telegram: FakeTelegram, ana: User, club: Chat
) -> None:
    telegram.keep_messages = 2
    telegram.say(ana, club, "pinned").pinned = True
    for text in ("old", "new"):
        telegram.say(ana, club, text)
    assert [message.text for message in club.messages] == ["pinned", "new"]
