"""The table as a photo: what is uploaded when, and what stands in for it."""

import io

import pytest
from PIL import Image

from tests.support.club import HOUR, hand_of
from tests.support.faults import Fault
from tests.support.positions import BLUE, RED
from tgbot.telegram import writes


def uploads(telegram):
    return telegram.count("editMessageMedia") + telegram.count("sendPhoto")


async def test_the_lobby_becomes_a_picture_and_stays_one_message(club, telegram):
    chat, people = await club.group(3)
    table = await club.deal(chat, people)
    before = table.photo

    await club.finish_turn(club.on_turn(people))

    assert Image.open(io.BytesIO(table.photo)).width == 720
    assert table.photo != before and not table.deleted
    assert (telegram.count("sendPhoto"), telegram.count(status=400)) == (0, 0)
    stored = [await club.redis.dump(key) async for key in club.redis.scan_iter()]
    assert not any(b"JFIF" in value for value in stored)


async def test_a_change_of_the_caption_alone_uploads_nothing(club, telegram):
    _, table, (ana, _) = await club.game(RED, BLUE)
    before, caption = uploads(telegram), table.text

    await club.tap(ana, table, "More time")

    assert table.text != caption and table.photo
    assert uploads(telegram) == before


@pytest.mark.parametrize("at_first", [False, True])
async def test_where_photos_are_forbidden_the_table_is_text_until_they_are_not(club, at_first):
    chat, people = await club.group(3)
    chat.photos_allowed = not at_first
    await club.deal(chat, people)
    chat.photos_allowed = False
    await club.finish_turn(club.on_turn(people))

    [table] = [message for message in chat.messages if message.button("My hand")]
    assert not table.photo and all(person.first_name in table.text for person in people)

    chat.photos_allowed = True
    await club.wait(2 * HOUR)
    await club.finish_turn(club.on_turn(people))
    assert chat.with_button("My hand").photo


async def test_a_picture_that_cannot_be_drawn_leaves_a_table_of_text(club, monkeypatch):
    monkeypatch.setattr(writes, "draw", lambda picture: 1 / 0)
    chat, people = await club.group(3)
    table = await club.deal(chat, people)
    await club.finish_turn(club.on_turn(people))

    assert not table.photo and "turn" in table.text and table.button("Play here")


async def test_a_group_can_choose_text_and_come_back(club):
    chat, table, (ana, _) = await club.game(RED, BLUE)
    settings = await club.say(ana, chat, "/settings")

    await club.tap(ana, settings, "Text table")
    assert table.deleted and not (table := chat.with_button("My hand")).photo
    await club.tap(ana, settings, "Picture table")
    assert table.photo


async def test_text_follows_a_photo_whose_edit_lost_its_reply(club, telegram):
    chat, people = await club.group(2)
    telegram.faults.append(Fault(method="editMessageMedia", drop=True, after_effect=True))
    table = await club.lobby(chat, people)
    await telegram.tap(people[0], table, "Deal")
    await telegram.until(lambda: table.photo)

    await club.say(people[0], chat, "/settings table=text")
    await club.wait(60)

    assert table.deleted and not chat.with_button("My hand").photo


async def test_an_old_photo_that_cannot_be_deleted_loses_its_buttons(club):
    chat, table, (ana, _) = await club.game(RED, BLUE, pace="turn=14d")
    await club.wait(50 * HOUR)
    await club.say(ana, chat, "/table")

    assert not table.buttons and "newer message" in table.text
    assert chat.with_button("My hand").photo


async def test_with_no_group_the_picture_is_behind_a_button(club):
    ana = await club.person("Ana")
    await club.tap(ana, await club.say(ana, ana.chat, "/new"), "Deal")
    await club.wait(10)

    await club.tap(ana, hand_of(ana), "Table")
    picture = ana.chat.last
    assert picture.photo
    await club.tap(ana, picture, "Back")
    assert picture.deleted and ana.chat.last.button("History")


async def test_a_group_that_mutes_the_bot_is_tried_ever_more_rarely(club, telegram):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    chat.bot_status = "restricted"
    await club.finish_turn(ana)
    for _ in range(30):
        await club.wait(20)
    assert 0 < telegram.count("sendPhoto", status=400) < 10
