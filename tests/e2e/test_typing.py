"""Commands as they reach the bot: edited, under another name, or from an anonymous admin."""

import pytest

from tests.support.club import MINUTE
from tgbot.demo.fake_api.people import ANONYMOUS_ADMIN, CHANNEL_ACCOUNT
from tgbot.demo.fake_api.wire import message_json


async def edit(club, message, text):
    """Returns the bot's messages that it caused."""
    before = message.chat.bot_messages
    club.telegram.edit(message, text)
    await club.settle()
    return [new for new in message.chat.bot_messages if new not in before]


async def sent(club, user, chat, text):
    message = club.telegram.say(user, chat, text)
    await club.settle()
    return message


@pytest.mark.parametrize("typo", ["/new turn=12", "/nwe"])
async def test_a_fresh_edit_of_a_message_that_did_nothing_runs_once(club, typo):
    chat, (ana, _) = await club.group(2)
    message = await sent(club, ana, chat, typo)

    [lobby] = await edit(club, message, "/new turn=12h")

    assert "12 h a turn" in lobby.text
    assert not await edit(club, message, "/end yes")


@pytest.mark.parametrize(("text", "wait"), [("/rules", 0), ("/nwe", 6 * MINUTE)])
@pytest.mark.parametrize("in_private", [False, True])
async def test_an_edit_of_a_command_that_acted_or_is_old_does_nothing(club, text, wait, in_private):
    chat, (ana, _) = await club.group(2)
    message = await sent(club, ana, ana.chat if in_private else chat, text)
    await club.wait(wait)
    assert not await edit(club, message, "/new")


async def test_an_edit_that_is_reported_again_much_later_does_nothing(club, telegram):
    chat, (ana, _) = await club.group(2)
    message = await sent(club, ana, chat, "/nwe")
    await edit(club, message, "/help")
    await club.wait(30 * MINUTE)
    rules = await club.say(ana, chat, "/rules")

    telegram.emit("edited_message", message_json(message))
    await club.settle()

    assert chat.last is rules


async def test_a_private_command_that_its_game_refused_can_be_edited(club):
    ana = await club.person("Ana")
    await club.say(ana, ana.chat, "/invite")
    message = await sent(club, ana, ana.chat, "/kick Anna")

    [question] = await edit(club, message, "/kick Ana")

    assert "Remove Ana" in question.text
    assert not await edit(club, message, "/help")


async def test_timezone_is_another_name_for_zone(club):
    ana = await club.person("Ana")
    assert "Time zone: Berlin" in (await club.say(ana, ana.chat, "/timezone Europe/Berlin")).text


@pytest.mark.parametrize("anonymous", [False, True])
async def test_kicking_by_name_asks_first(club, anonymous):
    chat, people = await club.group(3)
    await club.deal(chat, people)

    question = await club.say(ANONYMOUS_ADMIN if anonymous else people[0], chat, "/kick marta")

    assert "Marta" in question.text and len((await club.table(chat)).people) == 3
    if anonymous:
        await club.say(ANONYMOUS_ADMIN, chat, "/kick 3")
    else:
        await club.tap(people[0], question, "Remove for good")
    assert len((await club.table(chat)).people) == 2


async def test_a_command_may_name_the_bots_second_username(club, telegram):
    telegram.other_usernames = ["Tramposo"]
    await club.restart()
    chat, (ana, _) = await club.group(2, admin=False)
    await sent(club, ana, chat, "/new@tramposo")
    assert chat.last.button("Join")


async def test_a_tap_that_comes_with_no_message_is_answered(club, telegram):
    chat, (ana, _) = await club.group(2)
    lobby = await club.say(ana, chat, "/new")
    answer = await telegram.tap_data(ana, lobby, lobby.buttons[0].data, inline=True)
    assert "no longer works" in answer.text


async def test_a_setting_that_only_got_a_question_can_be_edited(club):
    ana = await club.person("Ana")
    [page] = await edit(club, await sent(club, ana, ana.chat, "/zone Tokoy"), "/zone Tokyo")
    assert "Time zone: Tokyo" in page.text


async def test_someone_who_writes_as_a_channel_is_no_admin(club):
    chat, people = await club.group(2)
    await club.deal(chat, people)
    refusal = await club.say(CHANNEL_ACCOUNT, chat, "/end yes")
    assert "Only the host" in refusal.text and (await club.room(chat)).tables
