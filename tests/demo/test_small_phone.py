"""Screens in every language, measured in a browser at the size of a small phone."""

import re
import shutil
import subprocess

import pytest

from engine import Did, Event
from engine.phases import Busting
from tests.demo.browser import CHROMIUM
from tests.demo.gallery import draw, gallery
from tests.screens.samples import ARMED, screens
from tests.screens.widths import label_width
from tests.support.keyboards import labels
from tests.support.positions import BLUE, YELLOW
from tests.support.world import BOT, CHAT, NAMES, World
from tgbot.domain.pace import LIVE
from tgbot.domain.table.state import Setup, Turn
from tgbot.domain.views.types import HandView, TableView
from tgbot.screens import LANGUAGES, Locale, Screen, render

FONTS = (
    "Roboto",
    "Noto Color Emoji",
    "Noto Sans Arabic",
    "Noto Sans Devanagari",
    "WenQuanYi Micro Hei",
)
ROOM = 640 - 24 - 56 - 48  # less the status bar, the chat's title and the field for typing

# How far above the foot of each message the last line that matches begins.
_HEIGHTS = """(patterns) => [...document.querySelectorAll("article")].map((message, index) => {
  const texts = document.createTreeWalker(message.querySelector(".text"), NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const found = [...text.data.matchAll(new RegExp(patterns[index], "gu"))].at(-1);
    if (!found) continue;
    range.setStart(text, found.index);
    range.setEnd(text, found.index + found[0].length);
  }
  return message.getBoundingClientRect().bottom - range.getClientRects()[0].top;
})"""
_LABELS = """[...document.querySelectorAll("[data-button]:first-child")].map((key) => {
  const range = document.createRange();
  range.selectNodeContents(key);
  return [key.textContent, range.getBoundingClientRect().width, key.clientWidth - 8];
})"""
_LEFT_EDGES = """(words) => {
  const texts = document.createTreeWalker(document.querySelector(".text"), NodeFilter.SHOW_TEXT);
  texts.nextNode();
  const text = texts.currentNode, range = document.createRange();
  let from = 0;
  return words.map((word) => {
    range.setStart(text, (from = text.data.indexOf(word, from)));
    range.setEnd(text, (from += word.length));
    return range.getBoundingClientRect().left;
  });
}"""


def has_font(family):
    return shutil.which("fc-list") and subprocess.run(["fc-list", "-q", family]).returncode == 0


pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the demo page needs chromium on PATH")
needs_a_phones_fonts = pytest.mark.skipif(
    not all(map(has_font, FONTS)), reason=f"a phone's sizes need {', '.join(FONTS)}"
)


@pytest.fixture
async def page():
    async with gallery() as page:
        yield page


async def too_far_up(page, views, pattern):
    """The screens in which the pattern is off the phone, while the last button is on it."""
    shown = [
        render(view, Locale(language, BOT, isinstance(view, TableView)))
        for language in LANGUAGES
        for view in views
    ]
    await draw(page, shown)
    heights = await page.evaluate(_HEIGHTS, [pattern] * len(shown))
    return [(height, s.text) for s, height in zip(shown, heights, strict=True) if height > ROOM]


def tallest(views, count):
    def lines(view):
        screen = render(view, Locale("en", BOT, in_group=False))
        return len(screen.keyboard), len(screen.text.splitlines())

    return sorted(views, key=lines)[-count:]


def bust_after_doubles(table):
    """The longest that a turn gets, at that table."""
    world = World().deal_hands(ARMED, "bC bH bE bA yR pR SHOW", YELLOW, cheater=0)
    for label in ("BUST", "Luis", "🟦C"):
        world.press(1, 1, label)
    view = next(m.spec.view for m in world.shown(CHAT) if isinstance(m.spec.view, TableView))
    assert isinstance(view.game.phase, Busting)
    events = (Event(Did.BECAME_CHEATER, 0), *view.turns[-1].events)
    return view._replace(players=table.players, turns=(Turn(1, events),), setup=Setup(LIVE))


@needs_a_phones_fonts
async def test_no_label_is_clipped_and_the_estimated_widths_hold(page):
    rows = [row for language in LANGUAGES for s in screens(language) for row in s.keyboard]
    shares = {(key["text"], len(row)) for row in rows for key in row}
    keyboard = [[{"text": label}] + [{"text": ""}] * (count - 1) for label, count in shares]
    await draw(page, [Screen("Buttons", keyboard)])
    measured = await page.evaluate(_LABELS)

    assert {label for label, width, room in measured if width > room + 0.5} == set()
    errors = {label: label_width(label) - width for label, width, _ in measured}
    assert {
        label: error
        for label, error in errors.items()
        if abs(error) > (30 if re.search("[\u0600-\u097f]", label) else 5)
    } == {}


@needs_a_phones_fonts
@pytest.mark.parametrize("by_link", [False, True])
async def test_the_hand_the_question_and_the_moves_fit_together(page, by_link):
    armed = World(by_link=by_link).deal_hands(ARMED, BLUE, YELLOW, cheater=0)
    views = [armed.view(1)]
    armed.press(1, 1, "Draw two")
    views.append(armed.view(1))
    assert [len(view.hand) for view in views] == [7, 9]
    full = World(NAMES, seed=2, by_link=by_link, lazy=True).deal("brisk")
    played = [full.view(full.mover) for _ in full.play(120)]
    asked = [view for view in played if isinstance(view, HandView) and view.decision]
    views += [*tallest(asked, 6), max(asked, key=lambda view: len(view.turns))]
    assert len(views[-1].turns) > 8  # a long catch-up

    assert await too_far_up(page, views, r"  \d/7") == []


@needs_a_phones_fonts
async def test_the_cheater_is_in_sight_at_a_table_of_eight(page):
    world = World(NAMES, seed=2, lazy=True).deal("live")
    played = [world.view(CHAT) for _ in world.play(200)]
    tables = [v for v in played if isinstance(v, TableView) and v.game.cheater is not None]

    assert await too_far_up(page, [*tallest(tables, 8), bust_after_doubles(tables[0])], "🎭") == []


async def test_in_persian_cards_and_letters_keep_their_order(page):
    world = World(language="fa").deal_hands("rC rH rE bA TAKE SHOW WILD", BLUE)
    hand = world.screen(1).text
    word, *rows = [run for run in re.findall("\u2066(.+?)\u2069", hand) if " " in run][:2]
    assert [len(run.split()) for run in (word, *rows)] == [9, 4]
    for run in (word, *rows):
        await draw(page, [Screen(f"\u200fسلام \u2066{run}\u2069", [])])
        edges = await page.evaluate(_LEFT_EDGES, [p.strip("\u200e") for p in run.split()])
        assert edges == sorted(edges), run

    world.press(1, 1, labels(world.screen(1))[-1])
    await draw(page, [world.screen(1)])
    for row in await page.locator(".row").all():
        edges = [(await key.bounding_box())["x"] for key in await row.locator("button").all()]
        assert edges == sorted(edges)
