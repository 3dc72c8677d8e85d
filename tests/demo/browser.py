"""The demo page in the system's Chromium, used as a person would use it."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.players import MOVES, Choice, sensibly
from tgbot.domain.callback_data import Callback

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
PHONE = {"width": 360, "height": 740}
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The first private chat with a decision not yet answered, or "over" once there is a result.
_NEXT_DECISION = """([prefixes, answered]) => {
  if (document.querySelector('[data-callback^="rematch|"]')) return "over";
  const chats = "[data-privates] [data-chat]:not([data-chat=friends])";
  for (const chat of document.querySelectorAll(chats)) {
    const keys = [...chat.querySelectorAll("[data-callback]")]
      .map(({ dataset }) => [dataset.button, dataset.callback])
      .filter(([, data]) => prefixes.some((prefix) => data.startsWith(prefix)));
    if (keys.length && !answered.includes(keys[0][1])) return [chat.dataset.chat, keys];
  }
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        try:
            yield browser
        finally:
            await browser.close()


class Visitor:
    def __init__(self, page):
        self.page = page
        self.clicks = 0
        self.errors = []
        self._answered = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))

    def chat(self, key):
        return self.page.locator(f'[data-chat="{key}"]')

    def button(self, key, label):
        return self.chat(key).locator(f'[data-button*="{label}"]').last

    async def show(self, key):
        """On a narrow page, a chat is behind its tab."""
        await self.chat(key).wait_for(state="attached")
        if not await self.chat(key).is_visible():
            await self.click(self.page.locator(f'[data-tab="{key}"]'))

    async def click(self, target):
        self.clicks += 1
        await target.click()

    async def tap(self, key, label):
        await self.show(key)
        await self.click(self.button(key, label))

    async def start_bot(self, key):
        """The chat must have been opened by the tap before."""
        await self.click(self.chat(key).locator("[data-start]"))

    async def say(self, key, text):
        await self.show(key)
        await self.chat(key).locator("[data-input]").fill(text)
        await self.click(self.chat(key).locator("[data-send]"))

    async def next_decision(self):
        """Whose chat waits for a move and what it offers, or None once someone has won."""
        prefixes = [f"{kind}|" for kind in MOVES]
        found = await self.page.wait_for_function(_NEXT_DECISION, arg=[prefixes, self._answered])
        if (decision := await found.json_value()) == "over":
            return None
        key, keys = decision
        return key, [Choice(label, data, Callback.decode(data)) for label, data in keys]

    async def decide(self, key, offered, dice):
        self._answered.append(offered[0].data)
        await self.show(key)
        data = sensibly(offered, dice).data
        await self.click(self.chat(key).locator(f'[data-callback="{data}"]').last)
