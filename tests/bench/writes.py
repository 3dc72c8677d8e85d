"""Writes for each turn, and how the default budgets share them out.

A plain turn is one card drawn, by a tap or by the bot, and one discarded. Four people play slow
games as *sharp*. A turn is charged all that its taps cause, up to the next player's prompt.
"""

import asyncio
import time
from collections import Counter
from itertools import chain
from statistics import median

from tests.bench.habits import Sharp, is_plain
from tests.bench.report import Figure
from tests.bench.rig import dealt_groups, measure, peak_megabytes, play_on, running, running_bot
from tests.support.players import choices, prompt_in, result_in
from tests.support.processes import NO_LIMITS
from tests.support.telegram import WRITES

DEFAULT_BUDGETS = dict.fromkeys(NO_LIMITS, "")
STARVED_AFTER = 90  # seconds: a live turn


async def figures(quick):
    async with running_bot() as rig:
        for figure in await plain_turns(rig, 10 if quick else 150):
            yield figure
    async with running_bot() as rig, running_bot() as other:
        # Side by side, since each mostly waits for its own budget.
        runs = [crowded(rig, 30, 3)] if quick else [crowded(rig, 200, 120), frantic(other, 90)]
        for figure in chain(*await asyncio.gather(*runs)):
            yield figure


async def plain_turns(rig, wanted):
    counted = Counter()

    async def keep_counting(sharp):
        while counted["turns"] < wanted:
            async for verbs, writes in turns_of_a_game(rig.telegram, sharp):
                if counted["turns"] >= wanted:
                    break
                if is_plain(verbs):
                    counted.update(writes, turns=1)

    with rig.client() as client:
        await asyncio.gather(*(keep_counting(Sharp(client, rig.telegram.bot.id)) for _ in range(3)))
    group = counted["supergroup"] / wanted
    in_all = group + counted["private"] / wanted
    name = f"Sends and edits per plain turn, mean of {wanted}"
    return [
        Figure(f"{name}, in the group", f"{group:.2f}", "≤ 1.2", group <= 1.2),
        Figure(f"{name}, in all chats", f"{in_all:.2f}", "≤ 3.6", in_all <= 3.6),
    ]


async def turns_of_a_game(telegram, sharp):
    """Each turn's taps and writes. A tap waits until the game is still, so that no edits merge."""
    [(group, people)] = await dealt_groups(telegram, 1)
    chats, writes = {group.id, *(person.id for person in people)}, Counter()

    def note(method, message):
        if method in WRITES and message.chat.id in chats:
            writes[message.chat.kind] += 1

    async def be_still():
        seen = None
        while seen != writes:
            seen = writes.copy()
            await asyncio.sleep(0.1)

    async def next_prompt():
        """None once the game is over."""

        def new_prompt():
            prompts = filter(None, (prompt_in(person.chat) for person in people))
            return next((p for p in prompts if choices(p)[0].data not in answered), None)

        await telegram.until(lambda: new_prompt() or result_in(group), 30)
        await be_still()
        return new_prompt()

    telegram.on_write.append(note)
    turn, verbs, answered = None, [], set()
    while asked := await next_prompt():
        offered = choices(asked)
        if turn != (turn := sharp.table(offered[0].button).game.turn):
            yield verbs, writes.copy()
            verbs = []
            writes.clear()
        choice = sharp(offered)
        answered.add(offered[0].data)
        verbs.append(choice.button.value.partition(" ")[0])
        await telegram.tap_data(telegram.users[asked.chat.id], asked, choice.data)
    yield verbs, writes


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
        work = await measure(telegram, [rig.bot.process, rig.redis.process], seconds)
    cores = sum(work.milliseconds_per_tap) * work.taps_per_second / 1000
    return waits, telegram.count(status=429), cores


async def crowded(rig, tables, seconds):
    groups = await dealt_groups(rig.telegram, tables, pace="live")
    waits, refused, cores = await play_within_limits(rig, groups, seconds)
    name = f"{tables} live tables for {seconds} s"
    found = [Figure(f"{name}, default budgets: 429s", str(refused), "0", refused == 0)]
    found.append(Figure(f"{name}: CPU of the bot and Redis", f"{cores:.0%}", "< 50%", cores < 0.5))
    peak = peak_megabytes(rig.bot.process)
    found.append(Figure(f"{name}: the bot's peak memory", f"{peak:.0f} MB", "< 200 MB", peak < 200))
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
    waits, refused, _ = await play_within_limits(rig, groups, seconds)
    name = f"8 people tapping at once for {seconds} s, default budgets: 429s"
    return [Figure(name, f"{refused} in {waits.turns.total()} prompts", "0", refused == 0)]
