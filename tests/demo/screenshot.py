"""`python -m tests.demo.screenshot` plays the demo up to an attack, and saves docs/demo.png.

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

from tests.demo.browser import CHROMIUM, Visitor, chromium
from tests.demo.process import demo_process

PICTURE = Path(__file__).parents[2] / "docs" / "demo.png"
WINDOW = {"width": 1176, "height": 985}
SEED = "friday"
MOVES_FIRST = 16


async def deal(visitor):
    await visitor.tap("group", "New game")
    await visitor.tap("group", "Play live")
    await visitor.page.select_option("[data-actor]", "Luis")
    await visitor.tap("group", "Join")
    await visitor.start_bot("Luis")
    await expect(visitor.chat("Luis")).to_contain_text("You’re in")
    for label in ("Add computer", "Deal"):
        await visitor.tap("group", label)


async def play_to_a_shown_hand(visitor):
    """Returns who is about to take a card from it."""
    dice, moves = random.Random(0), 0
    while decision := await visitor.next_decision():
        person, offered = decision
        if moves >= MOVES_FIRST and offered[0].button.value.startswith("pick"):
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
            person = await play_to_a_shown_hand(visitor)
            await page.select_option("[data-actor]", person)
            await page.click(f'[data-tab="{person}"]')
            await page.mouse.move(0, 0)
            await expect(visitor.chat("group")).to_contain_text(f"{person}, tap the card")
            await expect(page.locator("[data-toast]")).to_have_text(["", "", ""])
            return await page.screenshot()


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit("The screenshot needs chromium on PATH.")
    picture = Image.open(BytesIO(asyncio.run(photograph()))).convert("RGB")
    # A palette keeps the file small.
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(PICTURE, optimize=True)
    print(f"Saved {PICTURE}")
