"""How long the screens are, what a picture costs, and why each message is written.

Four people play as *sharp*, through the bot's own steps. A person's taps in a row are 5 s apart.
The next person follows after 10 s in a live game, and otherwise after an hour.
"""

import time
from collections import Counter
from statistics import median

from tests.bench.days import decisions, move_in_private
from tests.bench.habits import sharp_action
from tests.bench.report import Figure
from tests.support.limits import checked
from tests.support.world import HOUR, NAMES, World
from tgbot.domain.views.types import HandView, TableView
from tgbot.screens.picture import draw


def figures(quick):
    games = 2 if quick else 40
    played = {
        pace: [play(pace, seed) for seed in range(games)] for pace in ("live", "slow", "brisk")
    }
    writes = [message for world, _ in played["brisk"] + played["slow"] for message in world.writes]
    photos = [m.screen.photo for m in writes if isinstance(m.spec.view, TableView)]
    lines = median(photo.caption.count("\n") + 1 for photo in photos)
    yield Figure("Median lines of the table's caption", f"{lines:g}", "≤ 6", lines <= 6)
    turns = [m.screen for m in writes if getattr(m.spec.view, "decision", None)]
    lines = median(len(checked(screen).text.splitlines()) for screen in turns)
    yield Figure("Median lines of a turn's message", f"{lines:g}", "≤ 12", lines <= 12)
    yield from _pictures([photo.picture for photo in photos[:: len(photos) // 200 + 1]])
    for pace, worlds in played.items():
        causes = Counter(cause for world, _ in worlds for cause in _causes(world))
        count = sum(turns for _, turns in worlds)
        mean, name = causes.total() / count, f"Sends and edits for an average turn: {pace}"
        yield Figure(name, f"{mean:.2f}", "≤ 5.0", None if quick else mean <= 5)
        for cause, times in causes.most_common():
            yield Figure(f"  {cause}", f"{times / count:.2f}", "", None)


def play(pace, seed):
    world = World(NAMES[:4], seed=seed, lazy=True).deal(pace)
    world.writes.clear()
    last = None
    for table in decisions(world):
        user, prompt = world.mover, table.play.prompt
        world.wait(5 if user == last else 10 if pace == "live" else HOUR)
        assert world.table.play.prompt == prompt
        move_in_private(world, last := user, sharp_action(table), table)
    return world, table.game.turn


def _causes(world):
    """As the sender does it: a write that may wait is dropped if another comes for its slot."""
    due = {}
    for message in world.writes:
        spec = message.spec
        waiting = due.pop(spec.slot, None)
        if waiting and waiting[0] <= message.at:
            yield waiting[1]
            waiting = None
        at = message.at + (0 if spec.urgent else spec.delay)
        due[spec.slot or message.id] = min(at, waiting[0]) if waiting else at, _cause(message)
    yield from (cause for _, cause in due.values())


def _cause(message):
    view = message.spec.view
    if isinstance(view, TableView):
        return "the table"
    if not isinstance(view, HandView):
        return "big moments, and the end"
    if view.decision:
        return "a new question" if message.is_new else "a question's next step"
    return "a hand that waits"


def _pictures(pictures):
    sizes, times = [], []
    for picture in pictures:
        began = time.perf_counter()
        sizes.append(len(draw(picture)) / 1000)
        times.append(1000 * (time.perf_counter() - began))
    largest, usual, slow = max(sizes), median(times), sorted(times)[len(times) * 99 // 100]
    yield Figure("The largest picture", f"{largest:.0f} KB", "< 60 KB", largest < 60)
    value = f"{usual:.0f}, {slow:.0f} ms"
    yield Figure("Drawing one, median and p99", value, "< 30 ms", slow < 30)
