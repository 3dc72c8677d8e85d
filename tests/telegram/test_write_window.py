import asyncio

from tests.support.telegram import FakeTelegram
from tgbot.settings import Settings
from tgbot.telegram.api import open_api


async def test_writes_that_a_stall_has_bunched_stay_within_telegrams_limit():
    async with FakeTelegram() as telegram:
        chats = [telegram.user("Someone", started=True).chat for _ in range(35)]
        settings = Settings(telegram.token, bot_api_url=telegram.url, total_writes_per_second=15)
        async with open_api(settings) as api:
            await asyncio.gather(*(api.send_message(chat.id, "hi") for chat in chats))
        assert telegram.count("sendMessage", 200) == len(chats)
