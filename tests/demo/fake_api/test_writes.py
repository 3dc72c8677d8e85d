import io

import pytest
from PIL import Image
from telegram import Bot, InputMediaPhoto
from telegram import InlineKeyboardButton as Key
from telegram import InlineKeyboardMarkup as Keys
from telegram.error import BadRequest, ChatMigrated, Forbidden

from tests.demo.fake_api.conftest import Clock
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.model import Chat, User

DRAW = Key("Draw", callback_data="draw")


def picture() -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (40, 30)).save(file, "PNG")
    return file.getvalue()


async def test_text_is_measured_in_utf16_units_after_parsing(bot: Bot, club: Chat) -> None:
    await bot.send_message(club.id, f"<b>{'🃏' * 2048}</b>", "HTML")
    with pytest.raises(BadRequest, match="too long"):
        await bot.send_message(club.id, "🃏" * 2048 + "!")


@pytest.mark.parametrize(
    "rows",
    [
        [[Key("x", callback_data="ñ" * 33)]],
        [[DRAW] * 9],
        [[DRAW]] * 101,
        [[Key("x")]],
        [[Key("x", url="https://t.me/cheater_bot?start=a:b")]],
        [[Key("x", url="tg://user?id=1")]],
    ],
)
async def test_a_bad_keyboard_fails_the_message(
    bot: Bot, club: Chat, rows: list[list[Key]]
) -> None:
    with pytest.raises(BadRequest):
        await bot.send_message(club.id, "table", reply_markup=Keys(rows))
    assert club.messages == []


async def test_an_edit_must_change_something_and_may_drop_the_keyboard(
    bot: Bot, club: Chat
) -> None:
    sent = await bot.send_message(club.id, "table", reply_markup=Keys([[DRAW]]))
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_text("table\n", reply_markup=Keys([[DRAW]]))
    await sent.edit_text("table")
    assert club.messages[0].buttons == []
    await sent.edit_reply_markup(Keys([[DRAW]]))
    assert club.with_button("Draw")


async def test_a_message_can_be_deleted_for_48_hours_and_edited_for_ever(
    bot: Bot, club: Chat, clock: Clock
) -> None:
    young, old = [await bot.send_message(club.id, text) for text in ("young", "old")]
    await young.delete()
    with pytest.raises(BadRequest, match="to edit not found"):
        await young.edit_text("gone")
    clock.now += 48 * 3600 + 1
    with pytest.raises(BadRequest, match="can't be deleted"):
        await old.delete()
    await old.edit_text("older")
    assert [message.text for message in club.messages] == ["older"]


async def test_a_private_chat_is_closed_before_start_and_while_blocked(
    telegram: FakeTelegram, bot: Bot, club: Chat
) -> None:
    luis = telegram.user("Luis")
    with pytest.raises(BadRequest, match="not found"):
        await bot.send_message(luis.id, "hand")
    telegram.join(luis, club)
    with pytest.raises(Forbidden, match="can't initiate"):
        await bot.send_message(luis.id, "hand")
    telegram.say(luis, luis.chat, "/start")
    await bot.send_message(luis.id, "hand", disable_notification=True)
    assert luis.chat.last and luis.chat.last.silent
    telegram.block(luis)
    with pytest.raises(Forbidden, match="blocked"):
        await bot.send_message(luis.id, "hand")


async def test_a_muted_or_kicked_bot_cannot_write(
    telegram: FakeTelegram, bot: Bot, club: Chat
) -> None:
    sent = await bot.send_message(club.id, "table")
    telegram.mute_bot(club)
    with pytest.raises(BadRequest, match="rights to send text"):
        await bot.send_message(club.id, "again")
    with pytest.raises(BadRequest, match=r"(?i)chat_write_forbidden"):
        await sent.edit_text("again")
    telegram.remove_bot(club)
    with pytest.raises(Forbidden, match="kicked from the supergroup"):
        await bot.send_message(club.id, "again")


async def test_only_an_open_topic_takes_messages(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    forum = telegram.group("Forum", [ana], kind="forum", with_bot=True)
    topic = telegram.create_topic(forum, "Games")
    assert (await bot.send_message(forum.id, "in", message_thread_id=topic)).is_topic_message
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "General", message_thread_id=1)
    telegram.close_topic(forum, topic)
    with pytest.raises(BadRequest, match=r"(?i)topic_closed"):
        await bot.send_message(forum.id, "in", message_thread_id=topic)
    telegram.reopen_topic(forum, topic)
    telegram.delete_topic(forum, topic)
    with pytest.raises(BadRequest, match="thread not found"):
        await bot.send_message(forum.id, "in", message_thread_id=topic)
    assert forum.messages == []
    assert len(await bot.get_updates()) == 3


async def test_after_a_migration_sends_fail_but_edits_do_not(
    telegram: FakeTelegram, bot: Bot, ana: User
) -> None:
    old = telegram.group("Small", [ana], kind="group", with_bot=True)
    sent = await bot.send_message(old.id, "table")
    new = telegram.migrate(old)
    with pytest.raises(ChatMigrated) as refusal:
        await bot.send_message(old.id, "again")
    assert refusal.value.new_chat_id == new.id
    await sent.edit_text("edited")
    moved, arrived = [update.message for update in await bot.get_updates() if update.message]
    assert (moved.migrate_to_chat_id, arrived.migrate_from_chat_id) == (new.id, old.id)


async def test_pinning_needs_the_right(telegram: FakeTelegram, bot: Bot, club: Chat) -> None:
    sent = await bot.send_message(club.id, "table")
    with pytest.raises(BadRequest, match="pinned messages"):
        await sent.pin()
    telegram.promote(club)
    await sent.pin(disable_notification=True)
    assert [message.pinned_silently for message in club.messages if message.pinned] == [True]
    await sent.unpin()
    telegram.promote(club, can_pin_messages=False)
    with pytest.raises(BadRequest, match="pinned messages"):
        await sent.pin()
    assert club.pinned is None


async def test_a_photo_is_uploaded_and_sent_again_by_its_id(bot: Bot, club: Chat) -> None:
    sent = await bot.send_photo(club.id, picture(), "<b>Won</b>", parse_mode="HTML")
    await bot.send_photo(club.id, sent.photo[0].file_id)
    assert [(m.photo, m.text) for m in club.messages] == [(picture(), "Won"), (picture(), "")]
    with pytest.raises(BadRequest, match="caption is too long"):
        await bot.send_photo(club.id, picture(), "x" * 1025)
    club.photos_allowed = False
    with pytest.raises(BadRequest, match="rights to send photos"):
        await bot.send_photo(club.id, picture())


async def test_a_text_can_become_a_photo_but_no_photo_a_text(bot: Bot, club: Chat) -> None:
    sent = await bot.send_message(club.id, "Lobby")
    with pytest.raises(BadRequest, match="no caption in the message"):
        await sent.edit_caption("Table")
    await sent.edit_media(InputMediaPhoto(picture(), "<b>Table</b>", "HTML"))
    await sent.edit_caption("Turn 2")
    assert [(m.photo, m.text) for m in club.messages] == [(picture(), "Turn 2")]
    with pytest.raises(BadRequest, match="no text in the message"):
        await sent.edit_text("Table")
    with pytest.raises(BadRequest, match="not modified"):
        await sent.edit_media(InputMediaPhoto(picture(), "Turn 2"))
    with pytest.raises(BadRequest, match="caption is too long"):
        await sent.edit_caption("x" * 1025)
    club.photos_allowed = False
    with pytest.raises(BadRequest, match="rights to send photos"):
        await sent.edit_media(InputMediaPhoto(picture()))


async def test_a_message_records_whom_it_pings(bot: Bot, ana: User, club: Chat) -> None:
    html = f'<a href="tg://user?id={ana.id}">Ana</a> @someone <code>@quiet</code> /end t.me/x'
    await bot.send_message(club.id, html, "HTML")
    (message,) = club.messages
    assert message.pings == ["@someone", ana.id]
    assert (message.commands, message.urls) == (["/end"], ["t.me/x"])


async def test_members_have_their_status(
    telegram: FakeTelegram, bot: Bot, ana: User, club: Chat
) -> None:
    luis = telegram.user("Luis")
    telegram.join(luis, club)
    club.admins.append(luis)
    admins = await bot.get_chat_administrators(club.id)
    assert [admin.status for admin in admins] == ["creator", "administrator"]
    telegram.leave(luis, club)
    assert (await bot.get_chat_member(club.id, luis.id)).status == "left"


async def test_menus_and_descriptions_are_kept_per_language(
    telegram: FakeTelegram, bot: Bot
) -> None:
    await bot.set_my_commands([("new", "Nueva partida")], language_code="es")
    await bot.set_my_description("A card game")
    await bot.set_my_short_description("Cartas", "es")
    assert telegram.commands == {("default", "es"): {"new": "Nueva partida"}}
    assert telegram.descriptions == {"": "A card game"}
    assert telegram.short_descriptions == {"es": "Cartas"}
