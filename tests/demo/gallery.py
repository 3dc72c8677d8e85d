"""Screens drawn by the demo page's own code, many at once, each as wide as a small phone."""

from contextlib import asynccontextmanager

from tests.demo.browser import chromium
from tests.support.telegram import FakeTelegram
from tgbot.demo.fake_api.markup import parse_html
from tgbot.demo.fake_api.scene import text_nodes
from tgbot.demo.fake_api.web import add_page

_DRAW = """async (messages) => {
  const { element, renderMessage } = await import("/page/messages.js");
  const chats = messages.map((message) => {
    const chat = element("div", { class: "messages" }, renderMessage(message, "en"));
    Object.assign(chat.style, { width: "360px", flex: "none" });
    return chat;
  });
  document.body.replaceChildren(...chats);
  Object.assign(document.body.style, { flexFlow: "row wrap", height: "auto" });
  document.body.offsetHeight;  // a font starts loading when a layout needs it
  await document.fonts.ready;
}"""


@asynccontextmanager
async def gallery():
    """Yields a page to pass to `draw`."""
    telegram = FakeTelegram()
    add_page(telegram)
    async with telegram, chromium() as browser:
        page = await browser.new_page()
        await page.goto(f"{telegram.url}/?language=en")
        await page.wait_for_selector("[data-chat]")
        yield page


async def draw(page, screens):
    await page.evaluate(_DRAW, [_message(screen) for screen in screens])


def _message(screen):
    parsed = parse_html(screen.text)
    nodes = text_nodes(parsed.text, list(parsed.entities), 0, len(parsed.text))
    return {"sender": "", "fromBot": True, "date": 0, "nodes": nodes, "keyboard": screen.keyboard}
