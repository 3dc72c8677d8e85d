"""`python -m tests.demo.screenshot` plays the demo up to a Cheater's turn, and saves docs/demo.png.

It looks best with Roboto and Noto Color Emoji installed, which the page then uses.
"""

import asyncio
import random
import sys
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from engine import Verb
from tests.demo.browser import CHROMIUM, Visitor, chromium
from tests.demo.process import demo_process

PICTURE = Path(__file__).parents[2] / "docs" / "demo.png"
WINDOW = {"width": 1176, "height": 872}
SEED = "friday"
MOVES_FIRST = 16
IN_THE_WINDOW = ("Ana", "Luis")


async def deal(visitor):
    await visitor.page.select_option("[data-people]", "3")
    for label in ("New game", "Live"):
        await visitor.tap("group", label)
    for person in ("Luis", "Marta"):
        await visitor.page.select_option("[data-actor]", person)
        await visitor.tap("group", "Join")
        await visitor.start_bot(person)
        await expect(visitor.chat(person)).to_contain_text("You’re in")
    for label in ("Add computer", "Deal"):
        await visitor.tap("group", label)


async def play_to_a_cheaters_turn(visitor):
    """Returns who is about to choose a power."""
    dice, moves = random.Random(0), 0
    while decision := await visitor.next_decision():
        person, offered = decision
        is_cheater = any(choice.button.value == Verb.DRAW_TWO for choice in offered)
        if moves >= MOVES_FIRST and is_cheater and person in IN_THE_WINDOW:
            return person
        await visitor.decide(person, offered, dice)
        moves += 1
    raise RuntimeError("The game ended too soon: choose another SEED")


async def photograph():
    with tempfile.TemporaryDirectory() as folder:
        async with demo_process(folder, seed=SEED) as demo, chromium() as browser:
            page = await browser.new_page(viewport=WINDOW, device_scale_factor=2)
            visitor = Visitor(page)
            await page.goto(f"{demo.url}/?language=en")
            await deal(visitor)
            person = await play_to_a_cheaters_turn(visitor)
            await page.select_option("[data-actor]", person)
            await visitor.say("group", "/table@cheater_bot")
            for tab in (*IN_THE_WINDOW[::-1], person):
                await page.click(f'[data-tab="{tab}"]')
            await page.mouse.move(0, 0)
            newest = visitor.chat("group").locator("[data-message]").last
            await expect(newest).to_contain_text(f"▶️ {person}")
            await expect(page.locator("[data-toast]")).to_have_text([""] * 4)
            return await page.screenshot()


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The screenshot needs chromium on PATH.")
    picture = Image.open(BytesIO(asyncio.run(photograph()))).convert("RGB")
    # A palette keeps the file small.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
    print(f"Saved {PICTURE}")
