"""The real demo process, played by clicks on a page as narrow as a phone."""

import random
import signal

import pytest
from playwright.async_api import expect

from tests.demo.browser import CHROMIUM, PHONE, Visitor, chromium
from tests.demo.process import TIMEOUT_SECONDS, demo_process

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the demo page needs chromium on PATH")
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)

SHORT_GAME = "d"  # a seed
CLIPPED_LABELS = """[...document.querySelectorAll("[data-button]")]
  .filter((key) => key.scrollWidth > key.clientWidth).map((key) => key.textContent)"""


@pytest.fixture
async def visitor(tmp_path):
    async with demo_process(tmp_path, seed=SHORT_GAME) as demo, chromium() as browser:
        visitor = Visitor(await browser.new_page(viewport=PHONE, base_url=demo.url))
        yield visitor
        assert visitor.errors == []
        assert await demo.stop(signal.SIGINT) == (0, "")
        await expect(visitor.page.locator("[data-offline]")).to_be_visible()


async def test_three_clicks_deal_a_game_and_more_clicks_finish_it(visitor):
    await visitor.page.goto("/?language=en")
    for label in ("New game", "Add computer", "Deal"):
        await visitor.tap("group", label)
    await expect(visitor.button("group", "My hand")).to_be_visible()
    assert visitor.clicks == 3

    dice = random.Random(0)
    while decision := await visitor.next_decision():
        await visitor.decide(*decision, dice)

    await visitor.show("group")
    result = visitor.chat("group").locator("[data-message]").last
    await expect(result).to_contain_text("wins in")
    await expect(result.locator("[data-photo]")).not_to_have_js_property("naturalWidth", 0)
    await expect(visitor.button("group", "Rematch")).to_be_visible()


async def test_one_person_plays_two_seats_in_spanish(visitor):
    page, group = visitor.page, visitor.chat("group")
    await page.goto("/?language=en")
    await page.select_option("[data-language]", "es")
    await expect(visitor.button("group", "Nueva partida")).to_be_visible()

    await visitor.say("group", "<b>hola</b>")
    await expect(group.locator("[data-text]").last).to_have_text("<b>hola</b>")
    await visitor.say("group", "/nueva vivo")
    await visitor.tap("group", "Unirme")
    await expect(group.locator("[data-toast]")).to_contain_text("Ya estás en la partida")
    await page.select_option("[data-actor]", "Luis")
    await visitor.tap("group", "Unirme")
    await expect(visitor.chat("Luis").locator("[data-start]")).to_be_visible()
    await expect(visitor.chat("Luis").locator("[data-input]")).to_be_hidden()
    await visitor.start_bot("Luis")
    await expect(group.locator("[data-text]").last).to_contain_text("✅ Luis")
    await visitor.tap("group", "Repartir")
    await expect(group.locator("time")).to_contain_text("segundos")

    await visitor.tap("group", "Mi mano")
    await expect(group.locator("[data-alert]")).to_contain_text("/7")
    await visitor.click(group.locator("[data-alert-ok]"))
    assert await page.evaluate(CLIPPED_LABELS) == []
    await visitor.tap("group", "⋯")
    await visitor.tap("group", "Ir al privado")
    await expect(visitor.chat("Luis")).to_be_visible()
    await expect(visitor.chat("Luis").locator("[data-text]").last).to_contain_text("Tu mano")
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    await visitor.say("Luis", "/settings")
    await visitor.tap("Luis", "Cuándo ocultar")
    await expect(visitor.button("Luis", "Pregúntame")).to_be_visible()
    assert await page.evaluate(CLIPPED_LABELS) == []


async def test_the_answer_to_a_tap_far_up_the_chat_comes_into_view(visitor):
    await visitor.page.goto("/?language=en")
    await visitor.say("Ana", "/rules")
    await expect(visitor.chat("Ana")).to_contain_text("How to play")
    await visitor.tap("Ana", "Settings")  # under the welcome, a long page further up
    await expect(visitor.button("Ana", "Quiet hours")).to_be_in_viewport()
