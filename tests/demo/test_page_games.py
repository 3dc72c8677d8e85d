"""Each way to play, in the real demo at 360 x 640."""

import random

import pytest
from playwright.async_api import expect

from tests.demo.browser import CHROMIUM, Visitor, chromium
from tests.demo.process import TIMEOUT_SECONDS, demo_process

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the demo page needs chromium on PATH")
expect.set_options(timeout=TIMEOUT_SECONDS * 1000)

ANA_STARTS_WITH_A_CHOICE = "d"  # a seed


@pytest.fixture
async def visitor(tmp_path):
    async with demo_process(tmp_path, seed=ANA_STARTS_WITH_A_CHOICE) as demo, chromium() as browser:
        visitor = Visitor(await browser.new_page(viewport={"width": 360, "height": 640}))
        await visitor.page.goto(f"{demo.url}/?language=en")
        yield visitor
        assert visitor.errors == []


async def act_as(visitor, name):
    await visitor.show("group")
    await visitor.page.select_option("[data-actor]", name)


async def deal(visitor, setup, host, newcomer):
    group = visitor.chat("group")
    await act_as(visitor, host)
    await visitor.say("group", f"/new {setup}")
    await visitor.tap("group", "Join")
    await expect(group).to_contain_text(f"✅ {host}")
    await act_as(visitor, newcomer)
    await visitor.tap("group", "Join")
    await visitor.start_bot(newcomer)
    await expect(group).to_contain_text(f"✅ {newcomer}")
    await visitor.tap("group", "Deal")
    await expect(group.locator('[data-button*="Deal"]')).to_have_count(0)


async def test_a_turn_is_played_in_the_group_and_a_second_tap_on_draw_discards_nothing(visitor):
    await deal(visitor, "live short", "Ana", "Luis")
    await act_as(visitor, "Ana")
    await visitor.tap("group", "Play here")
    hand = visitor.chat("group").locator("[data-ephemeral]")
    draw = hand.locator('[data-button*="Draw"]')
    await expect(hand.locator("b", has_text="/5")).to_be_in_viewport(ratio=1)
    await expect(draw).to_be_in_viewport(ratio=1)
    box = await draw.bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]

    await visitor.page.mouse.click(*spot)
    await expect(hand).to_contain_text("Tap a card to discard")
    under_the_finger = "([x, y]) => document.elementFromPoint(x, y).textContent"
    assert await visitor.page.evaluate(under_the_finger, spot) == "📜 History"
    await hand.locator("[data-button]").first.click()
    await expect(visitor.chat("group")).to_contain_text("Ana discarded")


async def test_at_the_second_of_two_tables_a_seat_is_handed_on_and_taken(visitor):
    await visitor.page.select_option("[data-people]", "4")
    await deal(visitor, "brisk", "Ana", "Luis")
    await deal(visitor, "slow", "Luis", "Marta")
    await act_as(visitor, "Luis")
    await visitor.say("group", "/leave")
    for label in ("game 2", "Hand my seat on"):
        await visitor.tap("group", label)
    await act_as(visitor, "Omar")
    await visitor.tap("group", "⋯ More")
    await expect(visitor.button("group", "Back")).to_be_visible()
    await visitor.tap("group", "Take a seat")
    await visitor.start_bot("Omar")

    await expect(visitor.chat("Omar")).to_contain_text("game 2")
    await expect(visitor.chat("Omar")).to_contain_text("/7")


async def test_two_friends_play_by_a_link_each_in_their_own_language(visitor):
    await visitor.say("Ana", "/invite live")
    await visitor.tap("Ana", "Share")
    await visitor.click(visitor.chat("Ana").locator("[data-choice]"))
    luis = visitor.chat("Luis")
    async with visitor.page.expect_response(lambda r: '"language"' in (r.request.post_data or "")):
        await luis.locator("[data-app-language]").select_option("de")
    await visitor.start_bot("Luis")
    await expect(visitor.chat("Ana")).to_contain_text("✅ Luis")
    await visitor.tap("Ana", "Deal")

    await expect(visitor.chat("Ana").locator("time")).to_contain_text("seconds")
    await expect(luis.locator("time")).to_contain_text("Sekunden")
    await expect(luis).to_contain_text("▶️ Ana")


async def test_five_people_start_a_tournament(visitor):
    await visitor.page.select_option("[data-people]", "5")
    await visitor.say("group", "/tournament@cheater_bot")
    for name in ("Luis", "Marta", "Omar", "Sofía", "Ana"):
        await act_as(visitor, name)
        await visitor.tap("group", "Sign up")
        if name != "Ana":
            await visitor.start_bot(name)
            await expect(visitor.chat(name)).to_contain_text("You’re in")
    await visitor.tap("group", "Start now")

    await expect(visitor.chat("Omar")).to_contain_text("Round 1")
    await visitor.tap("group", "👁")
    await expect(visitor.chat("group").locator("[data-photo]")).to_be_visible()


async def test_two_friends_play_a_game_and_open_its_rematch_in_their_own_chat(visitor):
    chat, dice = visitor.chat("friends"), random.Random(0)
    await visitor.tap("Ana", "Play in a chat")
    await chat.locator("[data-choice='🐇 Brisk · Short game']").click()
    await visitor.tap("friends", "Join")
    await expect(chat).to_contain_text("✅ Ana")
    await chat.locator("[data-actor]").select_option("Luis")
    await visitor.tap("friends", "Join")
    await visitor.start_bot("Luis")
    await expect(chat).to_contain_text("✅ Luis")
    await visitor.tap("friends", "Deal")
    while decision := await visitor.next_decision():
        await visitor.decide(*decision, dice)

    await visitor.tap("friends", "Rematch")
    await expect(chat).to_contain_text("game 2")
    await expect(chat.locator("[data-message]")).to_have_count(1)
