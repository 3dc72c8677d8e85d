"""How the page shows each kind of message, with the test in place of the bot."""

from urllib.parse import quote

import pytest
from playwright.async_api import expect

from tests.demo.browser import CHROMIUM, PHONE, Visitor, chromium
from tests.demo.process import TIMEOUT_SECONDS
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.methods import perform
from tgbot.demo.fake_api.params import Params
from tgbot.demo.fake_api.web import add_page

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the demo page needs chromium on PATH")
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


@pytest.fixture
async def demo():
    telegram = FakeTelegram(flood_limits=False, answer_within=60)
    scenes = add_page(telegram, ("en", "fa"))

    async def send(text, button=None, **parameters):
        keyboard = {"inline_keyboard": [[button]]} if button else None
        content = {"text": text, "parse_mode": "HTML", "reply_markup": keyboard}
        await perform(telegram, "sendMessage", Params(content | parameters))

    async with telegram, chromium() as browser:
        visitor = Visitor(await browser.new_page(viewport=PHONE, base_url=telegram.url))
        await visitor.page.goto("/?language=en")
        await visitor.show("group")
        yield visitor, scenes["en"], send
        assert visitor.errors == []


async def next_tap(telegram):
    tap = await telegram.until(lambda: next(iter(telegram.open_taps.values()), None))
    await perform(telegram, "answerCallbackQuery", Params({"callback_query_id": tap.id}))
    return tap


async def test_an_ephemeral_message_is_seen_and_tapped_by_its_receiver_alone(demo):
    visitor, scene, send = demo
    await send("Table", {"text": "Play here", "callback_data": "here"}, chat_id=scene.group.id)
    await visitor.tap("group", "Play here")
    only_ana = {"callback_query_id": (await next_tap(scene.telegram)).id}
    await send(
        "Cards", {"text": "Draw", "callback_data": "d"}, ephemeral_message_parameters=only_ana
    )

    await expect(visitor.chat("group")).to_contain_text("Only you can see this")
    await visitor.page.select_option("[data-actor]", "Luis")
    await expect(visitor.chat("group")).not_to_contain_text("Cards")
    await visitor.page.select_option("[data-actor]", "Ana")
    await visitor.tap("group", "Draw")
    assert (await next_tap(scene.telegram)).message.receiver is scene.people["Ana"]


async def test_another_person_opens_a_shared_link_in_their_own_language(demo):
    visitor, scene, send = demo
    luis, link = scene.people["Luis"], quote("https://t.me/cheater_bot?start=abc", safe="")
    share = {"text": "Share", "url": f"https://t.me/share/url?url={link}&text=Come"}
    await send("Invite", share, chat_id=scene.people["Ana"].id)

    await visitor.tap("Ana", "Share")
    await expect(visitor.chat("Ana").locator("[data-choice]")).to_have_text(["Luis"])
    await visitor.click(visitor.chat("Ana").locator("[data-choice]"))
    await visitor.chat("Luis").locator("[data-app-language]").select_option("fa")
    await scene.telegram.until(lambda: luis.language_code == "fa" and luis.start_payload)
    await visitor.start_bot("Luis")

    await expect(visitor.chat("Luis").locator("[data-text]")).to_have_text("/start abc")


async def test_a_long_quote_is_folded_and_each_paragraph_has_its_own_direction(demo):
    visitor, scene, send = demo
    news = "\n".join(["<i>سلام</i>", *map(str, range(8))])
    text = f"<b>Hello</b>\n<u>🔔 نوبت</u>\n<blockquote expandable>{news}</blockquote>"
    await send(text, chat_id=scene.group.id)
    message = visitor.chat("group").locator("[data-text]")
    quoted = message.locator("blockquote")

    lefts = [(await message.locator(tag).bounding_box())["x"] for tag in "bui"]
    assert [left > PHONE["width"] / 2 for left in lefts] == [False, True, True]
    folded = (await quoted.bounding_box())["height"]
    await quoted.click()
    assert 2.5 < (await quoted.bounding_box())["height"] / folded < 3
