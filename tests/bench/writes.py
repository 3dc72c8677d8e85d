"""Writes for each turn, and how the default budgets share them out."""

import asyncio
import time
from collections import Counter
from statistics import median

from tests.bench.report import Figure
from tests.bench.rig import dealt_groups, play_on, running, running_bot
from tests.support.players import choices, prompt_in
from tests.support.processes import NO_LIMITS

DEFAULT_BUDGETS = dict.fromkeys(NO_LIMITS, "")
BUDGETED = ("sendMessage", "editMessageText", "sendPhoto")
STARVED_AFTER = 90  # seconds: a live turn


async def figures(quick):
    async with running_bot() as rig:
        found = await plain_turns(rig.telegram, 6 if quick else 100)
        found += await crowded(rig, *((30, 3) if quick else (200, 180)))
    if not quick:
        async with running_bot() as rig:
            found += await frantic(rig, 90)
    return found


async def plain_turns(telegram, wanted):
    """Each tap waits until the bot is still, so that no edit is saved by merging."""
    writes, counted, turns = Counter(), Counter(), 0
    telegram.on_write.append(lambda method, message: writes.update([(method, message.chat.kind)]))

    async def be_still():
        seen = None
        while seen != writes:
            seen = writes.copy()
            await asyncio.sleep(0.06)

    people = []
    while turns < wanted:
        await be_still()
        if not (prompt := next(filter(None, (prompt_in(p.chat) for p in people)), None)):
            [(_, people)] = await dealt_groups(telegram, 1)
            continue
        plain, before = choices(prompt)[0].button.value == "draw", writes.copy()
        while choices(prompt) and not prompt.deleted:
            await telegram.tap_data(telegram.users[prompt.chat.id], prompt, choices(prompt)[0].data)
            await be_still()
        if plain:
            counted, turns = counted + (writes - before), turns + 1
    telegram.on_write.clear()
    in_all = sum(n for (method, _), n in counted.items() if method in BUDGETED) / turns
    group = sum(counted[method, "supergroup"] for method in BUDGETED) / turns
    return [
        Figure(
            "Sends and edits per plain turn, in the group", f"{group:.2f}", "≤ 1.2", group <= 1.2
        ),
        Figure("Sends and edits per plain turn, in all", f"{in_all:.2f}", "≤ 5", in_all <= 5),
    ]


class Waits:
    """From the tap that ends a turn to the next prompt, and to the table's next edit."""

    def __init__(self, groups):
        self.group_of = {person.id: chat.id for chat, people in groups for person in people}
        self.since = {"prompt": {}, "table": {}}
        self.ended = {"prompt": [], "table": []}
        self.turns = Counter()

    def on_tap(self, tap, choice):
        if choice.button.value.startswith("discard"):
            group = self.group_of[tap.user.id]
            self.since["prompt"][group] = tap.at
            self.since["table"].setdefault(group, tap.at)

    def on_write(self, method, message):
        if message.chat.id < 0:
            self._end("table", message.chat.id)
        elif method == "sendMessage" and message.chat.id in self.group_of:
            self._end("prompt", self.group_of[message.chat.id])
            self.turns[self.group_of[message.chat.id]] += 1

    def longest(self):
        """Counting those that have not ended."""
        open_waits = [time.monotonic() - at for kind in self.since.values() for at in kind.values()]
        return max(open_waits + self.ended["prompt"] + self.ended["table"])

    def _end(self, kind, group):
        if at := self.since[kind].pop(group, None):
            self.ended[kind].append(time.monotonic() - at)


async def play_within_limits(rig, groups, seconds):
    telegram, waits = rig.telegram, Waits(groups)
    await rig.restart(**DEFAULT_BUDGETS)
    telegram.flood_limits = True
    telegram.on_write.append(waits.on_write)
    games = (play_on(telegram, *group, "live", on_tap=waits.on_tap) for group in groups)
    async with running(*games):
        await asyncio.sleep(seconds)
    return waits, telegram.count(status=429)


async def crowded(rig, tables, seconds):
    groups = await dealt_groups(rig.telegram, tables, pace="live")
    waits, refused = await play_within_limits(rig, groups, seconds)
    name = f"{tables} live tables for {seconds} s"
    found = [Figure(f"{name}, default budgets: 429s", str(refused), "0", refused == 0)]
    if seconds > STARVED_AFTER:
        prompt, table = median(waits.ended["prompt"]), median(waits.ended["table"])
        fewest, longest = min(waits.turns[chat.id] for chat, _ in groups), waits.longest()
        found += [
            Figure(
                f"{name}: median wait of a prompt, and of a table's edit",
                f"{prompt:.0f} s, {table:.0f} s",
                "prompts first",
                prompt < table,
            ),
            Figure(
                f"{name}: longest wait, and fewest prompts at a table",
                f"{longest:.0f} s, {fewest}",
                f"< {STARVED_AFTER} s, > 0",
                longest < STARVED_AFTER and fewest > 0,
            ),
        ]
    return found


async def frantic(rig, seconds):
    groups = await dealt_groups(rig.telegram, 1, size=8, pace="live")
    waits, refused = await play_within_limits(rig, groups, seconds)
    name = f"8 people tapping at once for {seconds} s, default budgets: 429s"
    return [Figure(name, f"{refused} in {waits.turns.total()} prompts", "0", refused == 0)]
