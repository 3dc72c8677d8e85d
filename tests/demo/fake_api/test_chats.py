"""Threads, rights and the other ways in which one chat differs from another."""

import pytest
from aiohttp import ClientSession
from telegram import ReplyParameters
from telegram.error import BadRequest

from tests.support.faults import Fault


async def test_a_proxy_answers_with_a_page(telegram):
    telegram.faults.append(Fault(status=404, html=True))
    async with ClientSession(telegram.url) as http:
        response = await http.get(f"/bot{telegram.token}/getMe")
        assert (response.status, response.content_type) == (404, "text/html")
        assert "<h1>404 Not Found</h1>" in await response.text()


async def test_only_a_reply_stays_among_the_comments_of_a_post(telegram, bot, ana, club):
    post = telegram.channel_post(club, "News")
    telegram.say(ana, club, "/new@cheater_bot", thread_id=post.id)
    comment = (await bot.get_updates())[-1].message
    assert (comment.message_thread_id, comment.is_topic_message) == (post.id, None)
    assert comment.reply_to_message.is_automatic_forward
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(club.id, "lost", message_thread_id=post.id)
    for target in (post.id, comment.id):
        await bot.send_message(club.id, "in", reply_parameters=ReplyParameters(target))
    await bot.send_message(club.id, "out")
    assert [message.thread_id for message in club.bot_messages] == [post.id, post.id, None]


async def test_a_private_chat_can_have_topics(telegram, bot, ana):
    topic = telegram.create_topic(ana.chat, "Cards")
    telegram.say(ana, ana.chat, "/new", thread_id=topic)
    received = (await bot.get_updates())[-1].message
    sent = await bot.send_message(ana.id, "in", message_thread_id=topic)
    assert {(m.message_thread_id, m.is_topic_message) for m in (received, sent)} == {(topic, True)}


async def test_a_send_to_direct_messages_needs_the_topic(telegram, bot, ana):
    chat = telegram.group("A channel", [ana], kind="direct", with_bot=True)
    telegram.say(ana, chat, "/new")
    received = (await bot.get_updates())[-1].message
    assert received.chat.is_direct_messages
    with pytest.raises(BadRequest, match="topic must be specified"):
        await bot.send_message(chat.id, "lost")
    topic = received.direct_messages_topic.topic_id
    await bot.send_message(chat.id, "in", direct_messages_topic_id=topic)
    assert chat.last.direct_topic == ana.id


async def test_deleting_the_notice_of_a_pin_takes_the_right_to_delete(telegram, bot, club):
    telegram.promote(club)
    await (await bot.send_message(club.id, "table")).pin()
    promotion, pin = await bot.get_updates()
    rights = promotion.my_chat_member.new_chat_member
    assert (rights.can_pin_messages, rights.can_delete_messages) == (True, False)
    with pytest.raises(BadRequest, match="can't be deleted"):
        await pin.message.delete()
    assert list(club.pin_notices) == [pin.message.id]
    telegram.promote(club, can_delete_messages=True)
    assert (await bot.get_chat_member(club.id, bot.id)).can_delete_messages
    await pin.message.delete()
    assert not club.pin_notices
    assert club.pinned


@pytest.mark.parametrize(("order", "place"), [("first", 0), ("last", 2)])
async def test_a_migration_brings_a_join_and_ends_deleting(telegram, bot, ana, order, place):
    old = telegram.group("Small", [ana], kind="group", with_bot=True)
    sent = await bot.send_message(old.id, "table")
    new = telegram.migrate(old, join_event=order)
    join = (await bot.get_updates())[place].my_chat_member
    assert (join.chat.id, join.old_chat_member.status) == (new.id, "left")
    with pytest.raises(BadRequest, match="can't be deleted"):
        await sent.delete()


async def test_an_anonymous_admin_is_not_listed(bot, ana, club):
    club.anonymous_admins = [ana]
    assert await bot.get_chat_administrators(club.id) == ()


async def test_in_a_large_group_only_an_admin_bot_hears_who_leaves(telegram, bot, ana):
    luis, marta = telegram.user("Luis"), telegram.user("Marta")
    chat = telegram.group("Large", [ana, luis, marta], with_bot=True)
    chat.is_large = True
    await bot.get_updates(allowed_updates=["message", "chat_member"])
    telegram.leave(luis, chat)
    telegram.promote(chat)
    telegram.leave(marta, chat)
    [update] = await bot.get_updates()
    gone = update.chat_member.new_chat_member
    assert (gone.user.id, gone.status) == (marta.id, "left")
