import asyncio
from collections.abc import AsyncIterator

import pytest
from aiohttp import ClientSession

from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.web import add_page

SAY = {"do": "say", "person": "Ana", "chat": "group", "text": "<b>hi</b> /new"}


@pytest.fixture
async def telegram() -> AsyncIterator[FakeTelegram]:
    server = FakeTelegram()
    add_page(server)
    async with server:
        yield server


@pytest.fixture
async def http(telegram: FakeTelegram) -> AsyncIterator[ClientSession]:
    async with ClientSession(telegram.url) as session:
        yield session


async def test_the_page_may_load_nothing_from_elsewhere(http: ClientSession) -> None:
    response = await http.get("/")
    assert response.status == 200
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example:80"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_a_foreign_host_or_origin_is_refused(
    telegram: FakeTelegram, http: ClientSession, headers: dict[str, str]
) -> None:
    assert (await http.post("/scene/en", json=SAY, headers=headers)).status == 403
    for path in ("/", "/scene/en", f"/bot{telegram.token}/getMe"):
        assert (await http.get(path, headers=headers)).status == 403
    assert telegram.chats == {}


async def test_in_the_scene_only_the_owner_has_started_the_bot_and_added_it(
    telegram: FakeTelegram, http: ClientSession
) -> None:
    async with http.ws_connect("/scene/es") as socket:
        scene = await socket.receive_json()
    assert scene["people"] == ["Ana", "Luis"]
    assert [chat["start"] for chat in scene["chats"]] == [False, False, True]
    first, added, _ = await telegram.updates.poll(100, 0)
    assert first["message"]["text"] == "/start"
    assert added["my_chat_member"]["from"]["language_code"] == "es"


async def test_what_a_person_writes_is_pushed_as_text(http: ClientSession) -> None:
    async with http.ws_connect("/scene/en") as socket:
        await socket.receive_json()
        await http.post("/scene/en", json=SAY)
        (message,) = (await socket.receive_json())["chats"][0]["messages"]
    assert message["nodes"] == ["<b>hi</b> ", {"kind": "bot_command", "nodes": ["/new"]}]


async def test_people_come_and_go_in_order(http: ClientSession) -> None:
    async with http.ws_connect("/scene/en") as socket:
        await socket.receive_json()
        for count in (12, 2, 3):
            await http.post("/scene/en", json={"do": "resize", "count": count})
            people = (await socket.receive_json())["people"]
            assert len(people) == count
    assert people == ["Ana", "Luis", "Marta"]


async def test_a_tap_returns_the_answer_of_the_bot(
    telegram: FakeTelegram, http: ClientSession
) -> None:
    await http.post("/scene/en", json=SAY)
    message = list(telegram.chats.values())[-1].messages[0]
    telegram.updates.clear()
    tap = SAY | {"do": "tap", "message": message.id, "data": "hand"}
    tapping = asyncio.ensure_future(http.post("/scene/en", json=tap))
    (update,) = await telegram.updates.poll(1, 5)
    answer = {
        "callback_query_id": update["callback_query"]["id"],
        "text": "⭐C",
        "show_alert": True,
    }
    await http.post(f"/bot{telegram.token}/answerCallbackQuery", json=answer)
    assert await (await tapping).json() == {"text": "⭐C", "alert": True, "url": None}


@pytest.mark.parametrize(
    "action",
    [
        [],
        {"do": "resize", "count": 13},
        {"do": "language", "person": "Ana", "code": "xx"},
        {"do": "server", "support": "9"},
        SAY | {"person": "Nobody"},
        SAY | {"chat": "Luis"},
        SAY | {"text": " "},
        {"do": "open", "person": "Ana", "url": "https://t.me/other_bot?start=x"},
    ],
)
async def test_an_impossible_action_is_refused(http: ClientSession, action: object) -> None:
    assert (await http.post("/scene/en", json=action)).status == 400
