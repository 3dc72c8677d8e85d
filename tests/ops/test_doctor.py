import os
import re
import time

import pytest

from tests.support.servers import RedisServer
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api import methods
from tgbot.domain.callback_data import Callback
from tgbot.ops import chat_check
from tgbot.ops.doctor import doctor
from tgbot.ops.embedded_redis import embedded_redis, running_server
from tgbot.ops.samples import samples
from tgbot.settings import Settings
from tgbot.store.connection import connect


@pytest.fixture
async def telegram():
    async with FakeTelegram() as telegram:
        yield telegram


@pytest.fixture
def examine(telegram, tmp_path, capsys):
    async def examine(chat=None, **changes) -> tuple[bool, str]:
        given = {"bot_token": telegram.token, "bot_api_url": telegram.url, "data_dir": tmp_path}
        healthy = await doctor(Settings(**given | changes), chat)
        report = capsys.readouterr().out
        assert not re.search(f"hunter2|{telegram.token}", report)
        assert all(re.match("ok  |warn|FAIL", line) for line in report.splitlines())
        return healthy, report

    return examine


async def test_a_default_setup_passes_every_check_and_leaves_nothing_running(examine, tmp_path):
    healthy, report = await examine()
    assert healthy
    assert re.findall(r"(?m)^ok +([\w-]+):", report) == [
        *("Token", "Groups", "Webhook"),
        *("Redis", "Lua", "Version", "appendonly", "appendfsync", "maxmemory-policy"),
    ]
    with running_server(tmp_path) as url:
        assert url is None


async def test_a_running_bot_is_examined_and_not_disturbed(examine, telegram, tmp_path):
    async with embedded_redis(tmp_path) as url, connect(url) as client:
        run_id = (await client.info())["run_id"]
        healthy, report = await examine()
        assert (await client.info())["run_id"] == run_id
    assert healthy
    assert "embedded, running" in report
    assert {call.method for call in telegram.calls} == {"getMe", "getWebhookInfo"}


async def test_no_server_is_started_in_another_users_folder(examine, tmp_path, monkeypatch):
    (tmp_path / "redis").mkdir()
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    healthy, report = await examine()
    assert not healthy
    assert "belongs to another user" in report
    assert not list((tmp_path / "redis").iterdir())


async def test_a_rejected_token_fails_and_redis_is_still_checked(examine):
    healthy, report = await examine(bot_token="1:hunter2")
    assert not healthy
    assert re.search("FAIL  Token: .*@BotFather", report)
    assert "ok    Redis" in report


async def test_an_unreachable_bot_api_names_the_setting(examine, telegram):
    await telegram.stop()
    healthy, report = await examine()
    assert not healthy
    assert re.search("FAIL  Bot API: .*BOT_API_URL", report)


async def test_a_bot_barred_from_groups_fails(examine, monkeypatch):
    barred = {"id": 1, "is_bot": True, "first_name": "C", "username": "c_bot"}
    monkeypatch.setitem(methods._OTHERS, "getMe", lambda *_: barred | {"can_join_groups": False})
    healthy, report = await examine()
    assert not healthy
    assert "/setjoingroups" in report


async def test_a_webhook_is_a_warning_and_stays_set(examine, telegram):
    telegram.webhook_url = "https://bot.example/hunter2"
    healthy, report = await examine()
    assert healthy
    assert "warn  Webhook: updates go to bot.example." in report
    assert telegram.webhook_url


async def test_a_redis_that_can_lose_games_fails_with_the_commands_to_run(examine):
    with RedisServer(options=["--maxmemory-policy", "allkeys-lru"]) as server:
        healthy, report = await examine(redis_url=server.url)
    assert not healthy
    assert re.search("FAIL.*CONFIG SET appendonly yes", report)
    assert re.search("warn.*CONFIG SET appendfsync always", report)
    assert re.search("FAIL.*CONFIG SET maxmemory-policy noeviction", report)


async def test_a_managed_redis_that_forbids_config_only_warns(examine, server):
    server.call("ACL", "SETUSER", "bot", "on", ">hunter2", "~*", "+@all", "-config", "-info")
    healthy, report = await examine(redis_url=server.url.replace("//", "//bot:hunter2@"))
    assert healthy
    assert report.count("Ask your provider") == 3


async def test_a_redis_that_hides_config_and_evicts_fails(examine, server):
    server.call("CONFIG", "SET", "maxmemory-policy", "volatile-lru")
    server.call("ACL", "SETUSER", "default", "-config")
    healthy, report = await examine(redis_url=server.url)
    assert not healthy
    assert "FAIL  maxmemory-policy: volatile-lru" in report


async def test_a_redis_that_forbids_scripts_fails(examine, server):
    server.call("ACL", "SETUSER", "default", "-@scripting")
    healthy, report = await examine(redis_url=server.url)
    assert not healthy
    assert "FAIL  Lua" in report


async def test_an_unreachable_redis_fails(examine, server):
    server.stop()
    healthy, report = await examine(redis_url=server.url.replace("//", "//:hunter2@"))
    assert not healthy
    assert re.search("FAIL  Redis: .*REDIS_URL", report)


async def test_every_primary_of_a_cluster_is_checked(examine, cluster):
    careless = cluster.nodes[2]
    careless.call("CONFIG", "SET", "maxmemory-policy", "allkeys-lru")
    try:
        healthy, report = await examine(redis_url=cluster.url)
    finally:
        careless.call("CONFIG", "SET", "maxmemory-policy", "noeviction")
    assert not healthy
    assert f"FAIL  maxmemory-policy of 127.0.0.1:{careless.port}" in report
    assert report.count("ok    maxmemory-policy") == 2


FAST = dict.fromkeys(
    ["group_writes_per_minute", "private_writes_per_minute", "total_writes_per_second"], 10**6
)


@pytest.fixture
async def lenient():
    async with FakeTelegram(flood_limits=False) as telegram:
        yield telegram


@pytest.fixture
def three_samples(monkeypatch):
    def plain(*arguments):
        return [sample for sample in samples(*arguments) if not sample.screen.photo][:3]

    monkeypatch.setattr(chat_check, "samples", plain)


def test_the_samples_cover_the_screens_and_no_button_of_theirs_means_anything():
    found = samples("bot", time.time())
    names = {sample.name for sample in found}
    assert {"Lobby", "Table with a picture", "Hand", "Settings", "Result with a picture"} <= names
    assert len(found) <= 45
    buttons = [button for _, screen in found for row in screen.keyboard for button in row]
    assert buttons
    assert not any(Callback.decode(button.get("callback_data", "")) for button in buttons)
    assert not any(re.search(r"\?start=[^_]", button.get("url", "")) for button in buttons)


@pytest.mark.parametrize("in_group", [True, False])
async def test_a_chat_gets_every_sample_and_keeps_none(examine, lenient, tmp_path, in_group):
    ana = lenient.user("Ana", started=True)
    chat = lenient.group("Test", [ana], with_bot=True) if in_group else ana.chat
    healthy, report = await examine(chat.id, bot_api_url=lenient.url, **FAST)
    assert healthy, report
    called = [call.method for call in lenient.calls]
    assert called.count("sendMessage") == called.count("editMessageText") > 10
    assert called.count("sendPhoto") == called.count("editMessageCaption") > 2
    assert called.count("sendPhoto") == called.count("editMessageMedia")
    assert "getUpdates" not in called
    assert not [message for message in chat.by_id.values() if message.from_bot]
    assert not os.listdir(tmp_path)  # noqa: PTH208


async def test_samples_keep_to_the_rate_limit(examine, lenient, three_samples):
    ana, times = lenient.user("Ana", started=True), []
    lenient.on_write.append(lambda *_: times.append(time.monotonic()))
    await examine(ana.id, bot_api_url=lenient.url, private_writes_per_minute=120)
    # The whole span, since a write that is noticed late shortens the gap after it.
    assert len(times) >= 6 and times[-1] - times[0] > 1.5


async def test_what_telegram_refuses_is_reported_and_the_rest_goes_on(
    examine, lenient, monkeypatch
):
    def with_a_bad_one(*arguments):
        good = samples(*arguments)[0]
        return [good._replace(name="Broken", screen=good.screen._replace(text="<b>")), good]

    monkeypatch.setattr(chat_check, "samples", with_a_bad_one)
    ana = lenient.user("Ana", started=True)
    healthy, report = await examine(ana.id, bot_api_url=lenient.url, **FAST)
    assert not healthy
    assert re.search(r"FAIL  Broken: cannot be sent: .*parse entities.*\nok .*deleted", report)


async def test_a_429_is_waited_out_and_reported(examine, telegram, three_samples):
    ana = telegram.user("Ana", started=True)
    healthy, report = await examine(ana.id, **FAST)
    assert healthy
    assert "warn  Rate limit" in report


@pytest.mark.parametrize(("chat", "remedy"), [(77, "tap Start"), (-77, "Add the bot")])
async def test_a_chat_that_cannot_be_written_to_is_named_once(examine, chat, remedy):
    healthy, report = await examine(chat)
    assert not healthy
    assert report.count("FAIL") == 1
    assert remedy in report
