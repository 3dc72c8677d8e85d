import asyncio

import pytest
from telegram import Bot
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram.error import BadRequest, Conflict

from tests.demo.fake_api.conftest import Clock
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.model import Chat, Message, User
from tgbot.demo.fake_api.people import ANONYMOUS_ADMIN, CHANNEL_ACCOUNT

LINK = "t.me/cheater_bot?start=seat"


@pytest.fixture
async def table(bot: Bot, club: Chat) -> Message:
    keys = Keys([[Key("🂠 Draw two", callback_data="2"), Key("🂠 Draw", callback_data="1")]])
    await bot.send_message(club.id, "table", reply_markup=keys)
    return club.messages[-1]


async def texts(bot: Bot, offset: int | None = None, limit: int = 100) -> list[str | None]:
    return [u.message.text for u in await bot.get_updates(offset, limit) if u.message]


async def test_an_update_comes_again_until_it_is_confirmed(
    telegram: FakeTelegram, bot: Bot, ana: User, clock
) -> None:
    telegram.say(ana, ana.chat, "one")
    telegram.say(ana, ana.chat, "two")
    (first,) = await bot.get_updates(limit=1)
    assert await texts(bot) == ["one"]  # it is asked for again too soon
    clock.now += 1
    assert await texts(bot) == ["one", "two"]
    assert await texts(bot, first.update_id + 1) == ["two"]


async def test_a_second_poll_ends_the_first_and_wakes_for_a_message(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    first = asyncio.create_task(bot.get_updates(timeout=5))
    await telegram.until(lambda: telegram.updates.polls_waiting)
    second = asyncio.create_task(bot.get_updates(timeout=5))
    with pytest.raises(Conflict, match="terminated by other"):
        await first
    telegram.say(ana, ana.chat, "hello")
    assert len(await second) == 1


async def test_a_webhook_stops_polling_until_it_is_deleted(
    telegram: FakeTelegram, bot: Bot
) -> None:
    telegram.webhook_url = "https://example.org/hook"
    assert (await bot.get_webhook_info()).url == telegram.webhook_url
    with pytest.raises(Conflict, match="webhook is active"):
        await bot.get_updates()
    await bot.delete_webhook()
    assert await bot.get_updates() == ()


async def test_allowed_updates_are_remembered(telegram: FakeTelegram, bot: Bot, ana: User) -> None:
    await bot.get_updates(allowed_updates=["edited_message"])
    await bot.get_updates()
    telegram.edit(telegram.say(ana, ana.chat, "/new"), "/end")
    (update,) = await bot.get_updates()
    assert update.edited_message and update.edited_message.text == "/end"


async def test_ids_may_restart_below_the_offset(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    telegram.say(ana, ana.chat, "old")
    (old,) = await bot.get_updates()
    telegram.restart_ids(7)
    telegram.say(ana, ana.chat, "new")
    assert [update.update_id for update in await bot.get_updates(old.update_id + 1)] == [7]


async def test_a_doubled_update_comes_once_more_after_its_confirmation(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    telegram.updates.twice = True
    telegram.say(ana, ana.chat, "again")
    (update,) = await bot.get_updates()
    assert await bot.get_updates(update.update_id + 1) == (update,)
    assert await bot.get_updates(update.update_id + 1) == ()


async def test_taps_wait_150_seconds_and_messages_longer(
    telegram: FakeTelegram, bot: Bot, ana: User, table: Message, clock: Clock
) -> None:
    telegram.tap(ana, table, "Draw")
    telegram.say(ana, ana.chat, "still here")
    clock.now += 151
    assert [update.callback_query for update in await bot.get_updates()] == [None]


async def test_a_tap_is_answered_once_within_200_characters(
    telegram: FakeTelegram, bot: Bot, ana: User, table: Message
) -> None:
    tap = telegram.tap(ana, table, "Draw")
    query = (await bot.get_updates())[0].callback_query
    assert query and (query.data, query.from_user.id) == ("1", ana.id)
    with pytest.raises(BadRequest, match=r"(?i)too_long"):
        await query.answer("x" * 201)
    with pytest.raises(BadRequest, match=r"(?i)url_invalid"):
        await query.answer(url="https://t.me/cheater_bot?start=" + "x" * 65)
    await query.answer("Yours", show_alert=True)
    answer = await tap
    assert (answer.text, answer.alert) == ("Yours", True)
    with pytest.raises(BadRequest, match="too old"):
        await query.answer()


@pytest.mark.parametrize(("text", "opened"), [(None, LINK), ("Tap Start", None)])
async def test_the_url_of_an_answer_is_followed_only_without_a_text(
    telegram: FakeTelegram,
    bot: Bot,
    ana: User,
    table: Message,
    text: str | None,
    opened: str | None,
) -> None:
    tap = telegram.tap(ana, table, "Draw")
    await bot.answer_callback_query(tap.id, text, url=LINK)
    assert (await tap).url == opened


async def test_a_link_starts_the_bot_at_once_only_where_there_is_no_start_button(
    telegram: FakeTelegram, bot: Bot
) -> None:
    luis = telegram.user("Luis")
    telegram.open_link(luis, LINK)
    assert await texts(bot) == []
    telegram.tap_start(luis)
    telegram.open_link(luis, f"{LINK}2")
    with pytest.raises(LookupError):
        telegram.tap_start(luis)
    telegram.clear_history(luis)
    telegram.tap_start(luis)
    assert await texts(bot, offset=1) == ["/start seat", "/start seat2", "/start"]


async def test_a_tap_on_a_deleted_message_finds_it_inaccessible(
    telegram: FakeTelegram, bot: Bot, ana: User, table: Message
) -> None:
    telegram.delete(table)
    telegram.tap_data(ana, table, "forged")
    query = (await bot.get_updates())[0].callback_query
    assert query and query.message and not query.message.is_accessible


async def test_the_bot_hears_of_each_change_to_its_membership(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    chat = telegram.group("New", [ana])
    telegram.add_bot(chat, admin=True)
    telegram.mute_bot(chat)
    telegram.unmute_bot(chat)
    telegram.remove_bot(chat)
    telegram.block(ana)
    changes = [u.my_chat_member for u in await bot.get_updates() if u.my_chat_member]
    statuses = [change.new_chat_member.status for change in changes]
    assert statuses == ["administrator", "restricted", "member", "kicked", "kicked"]


async def test_shared_accounts_name_the_chat_that_they_speak_for(
    telegram: FakeTelegram, bot: Bot, club: Chat
) -> None:
    telegram.say(ANONYMOUS_ADMIN, club, "/end@cheater_bot")
    telegram.say(CHANNEL_ACCOUNT, club, "/end@cheater_bot")
    senders = [update.effective_sender for update in await bot.get_updates()]
    assert [sender.id == club.id for sender in senders if sender] == [True, False]


async def test_a_reply_has_a_thread_id_without_being_a_topic(
    telegram: FakeTelegram, bot: Bot, ana: User, table: Message
) -> None:
    telegram.say(ana, table.chat, "🃏 /new@cheater_bot live", reply_to=table)
    message = (await bot.get_updates())[0].message
    assert message and (message.message_thread_id, message.is_topic_message) == (table.id, None)
    assert list(message.parse_entities(["bot_command"]).values()) == ["/new@cheater_bot"]


async def test_in_privacy_mode_a_bare_command_arrives_only_after_the_bot_wrote(
    telegram: FakeTelegram, bot: Bot, ana: User, club: Chat
) -> None:
    for text in ("hello", "/early", "/new@other_bot", "/new@Cheater_Bot"):
        telegram.say(ana, club, text)
    await bot.send_message(club.id, "here")
    telegram.say(ana, club, "/late")
    assert await texts(bot) == ["/new@Cheater_Bot", "/late"]
