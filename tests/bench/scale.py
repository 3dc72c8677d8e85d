"""Memory, latency, idling, start-up and timers, with many games open.

Before memory is read, the bot has spoken every language, looked up a city and drawn a result.
"""

import asyncio
import random
import time
from itertools import count

from msgspec import structs

from tests.bench.report import Figure
from tests.bench.rig import (
    Metronome,
    Steal,
    cpu_seconds,
    dealt_groups,
    peak_megabytes,
    percentile,
    play_on,
    running,
    running_bot,
)
from tests.support.players import keep_playing, play_out, sensibly
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.state import Room
from tgbot.languages import LANGUAGES
from tgbot.store import codec
from tgbot.store.keys import Keys

SAME_WITHIN = 1.25  # how much more of a median or of memory still counts as the same
EVERYTHING = f"{len(LANGUAGES)} languages and the places"


async def figures(quick):
    async with running_bot() as rig:
        with rig.client() as client:
            games = Games(rig.telegram, client)
            for figure in await games.weigh(4, (70,) if quick else (70, 700), with_people=True):
                yield figure
            for figure in [] if quick else await games.weigh(8, (70, 700), with_people=False):
                yield figure
            sizes = (500, 5000) if quick else (10_000, 100_000)
            for figure in await asleep(rig, games, sizes, 1.5 if quick else 40):
                yield figure
            # Last, because the games that these timers wake would not be asleep.
            for figure in await timers(rig, games, *((50, 1) if quick else (1000, 60))):
                yield figure


class Games:
    """Stored games: one that is really played, and copies of it at turn 70."""

    def __init__(self, telegram, client):
        self.telegram, self.client, self.keys = telegram, client, Keys(telegram.bot.id)
        self.model, self.copies, self._ids = None, 0, count(-1_009_000_000_000, -1)

    async def weigh(self, players, turns, with_people):
        """People's settings are stored once, however many games they are in."""

        def never_winning(offered, dice):
            discarding = offered[0].button.value.startswith("discard")
            return dice.choice(offered) if discarding else sensibly(offered, dice)

        [(chat, people)] = await dealt_groups(self.telegram, 1, players)
        addresses = [f"g{chat.id}", *(f"u{person.id}" for person in people if with_people)]
        what = f"{players}-player game" + " and its people" * with_people
        box, found = self.keys.mailbox(addresses[0]).box, []
        for turn in turns:
            async with running(
                *(keep_playing(self.telegram, p, choose=never_winning) for p in people)
            ):
                await self.telegram.until(
                    lambda turn=turn: _turn_shown(chat) >= turn, 120, chat=chat
                )
            await asyncio.sleep(0.2)
            self.model = self.model or self.client.hgetall(box)
            keys = [key for address in addresses for key in self.keys.mailbox(address)[:2]]
            size = sum(self.client.memory_usage(key, samples=0) or 0 for key in keys) / 1024
            name = f"Redis memory at turn {turn}: {what}"
            found.append(Figure(name, f"{size:.1f} KB", "< 16 KB", size < 16))
        return found

    def fill_to(self, total):
        room, pipe = codec.decode(self.model[b"state"], Room), self.client.pipeline(False)
        while self.copies < total:
            self._put(pipe, room, next(self._ids), self.model, time.time() + 86400)
            if len(pipe) >= 1000:
                pipe.execute()
        pipe.execute()
        while self.client.info("persistence")["aof_rewrite_in_progress"]:
            time.sleep(0.1)

    def run_out_at(self, deadlines):
        """A game for each deadline, with people who can be written to. Returns them by chat."""
        room, pipe, due = codec.decode(self.model[b"state"], Room), self.client.pipeline(False), {}
        [table] = room.tables
        room.posted = {}
        for deadline in deadlines:
            people = [self.telegram.user(player.name, started=True) for player in table.players]
            for player, person in zip(table.players, people, strict=True):
                player.id = person.id
            downtime = float(self.client.hget(self.keys.heartbeat, "downtime") or 0)
            clock = table.clock.started(deadline, QuietHours())
            clock = structs.replace(clock, since=deadline - clock.left, downtime=downtime)
            table.question.clock, table.question.reminded = clock, True
            chat = self.telegram.group("Friday club", people, with_bot=True)
            self._put(pipe, room, chat.id, {}, deadline)
            due[chat.id] = deadline
        pipe.execute()
        return due

    def _put(self, pipe, room, chat_id, fields, wake_at):
        room.address, room.chat_id = f"g{chat_id}", chat_id
        keys = self.keys.mailbox(room.address)
        pipe.hset(keys.box, mapping=fields | {b"state": codec.encode(room)})
        pipe.zadd(keys.steps_due, {room.address: wake_at})
        self.copies += 1


def _turn_shown(chat):
    table = chat.with_button("My hand")
    return int(table.text.splitlines()[0].rpartition(" ")[2]) if table else 0


async def timers(rig, games, number, seconds):
    """Lateness is the time from a deadline to the first write in that game's group."""
    dice, start, lateness = random.Random(1), time.time() + 1 + number / 500, []
    due = games.run_out_at([start + seconds * dice.random() for _ in range(number)])

    def note(_, message):
        if deadline := due.pop(message.chat.id, None):
            lateness.append(time.time() - deadline)

    rig.telegram.on_write.append(note)
    await rig.telegram.until(lambda: not due, seconds + 60)
    rig.telegram.on_write.remove(note)
    p99 = percentile(lateness, 99)
    name = f"Timer lateness p99, {number:,} due in {seconds} s"
    return [Figure(name, f"{p99:.2f} s", "< 1 s", min(lateness) >= 0 and p99 < 1)]


async def asleep(rig, games, sizes, seconds):
    found, medians, memory = [], [], []
    for size in sizes:
        await asyncio.to_thread(games.fill_to, size)
        start_up = await rig.restart()
        all_loaded = start_up + await load_everything(rig.telegram)
        await draw_a_result(rig.telegram)
        steal = Steal()
        answers, edits = await latencies(rig.telegram, seconds)
        stolen = steal.percent()
        await asyncio.sleep(0.2)
        before = cpu_seconds(rig.bot.process)
        await asyncio.sleep(seconds / 4)
        idle = 100 * (cpu_seconds(rig.bot.process) - before) / (seconds / 4)
        medians.append(percentile(answers, 50))
        memory.append(peak_megabytes(rig.bot.process))
        for what, times, limit in (("answer", answers, 50), ("hand's edit", edits, 50)):
            p50, p99 = percentile(times, 50), percentile(times, 99)
            name = f"{size:,} games: tap to {what}, p50 and p99"
            found.append(Figure(name, f"{p50:.1f}, {p99:.1f} ms", f"p99 < {limit} ms", p99 < limit))
        found += [
            Figure(f"{size:,} games: CPU stolen by the host meanwhile", f"{stolen:.1f}%", "", None),
            Figure(
                f"{size:,} games: peak memory, with {EVERYTHING}",
                f"{memory[-1]:.0f} MB",
                "< 200 MB",
                memory[-1] < 200,
            ),
            Figure(f"{size:,} games: idle CPU", f"{idle:.2f}%", "< 1%", idle < 1),
            Figure(f"{size:,} games: start-up", f"{start_up:.2f} s", "< 2 s", start_up < 2),
            Figure(
                f"{size:,} games: start-up, and then first use of {EVERYTHING}",
                f"{all_loaded:.2f} s",
                "",
                None,
            ),
        ]
    ratios = medians[1] / medians[0], memory[1] / memory[0]
    name = f"{sizes[1]:,} games over {sizes[0]:,}: median answer, and memory"
    value = f"{ratios[0]:.2f}, {ratios[1]:.2f}"
    # The medians of a few seconds differ by more than that with nothing changed.
    same = max(ratios) <= SAME_WITHIN if seconds >= 30 else None
    return [*found, Figure(name, value, f"≤ {SAME_WITHIN}", same)]


async def load_everything(telegram):
    """Catalogues and places load when first needed. Returns the seconds that all of them took."""

    async def reply_to(person, line):
        chat = person.chat
        sent = telegram.say(person, chat, line)
        await telegram.until(lambda: chat.last_message_id > sent.id, 30, chat=chat)
        return chat.last.text

    started = time.monotonic()
    for language in LANGUAGES:
        person = telegram.user("Ana", language)
        await reply_to(person, "/start")
        await reply_to(person, "/rules")
        saved = await reply_to(person, "/quiet 23:00-08:00 Reykjavik")
        assert language != "en" or "Reykjavik" in saved, saved
    return time.monotonic() - started


async def draw_a_result(telegram):
    [group] = await dealt_groups(telegram, 1, pace="short")
    await play_out(telegram, *group)
    await telegram.until(lambda: group[0].with_button("Rematch"), 30)


async def latencies(telegram, seconds):
    """In milliseconds, at 30 taps a second, with an API that adds no delay."""
    groups, taps, unedited, edits = await dealt_groups(telegram, 6), [], {}, []

    def on_tap(tap, _):
        taps.append(tap)
        unedited[tap.user.id] = tap.at

    def on_write(_, message):
        if at := unedited.pop(message.chat.id, None):
            edits.append(1000 * (time.monotonic() - at))

    telegram.on_write.append(on_write)
    beat = Metronome(30)
    async with running(*(play_on(telegram, *g, think=beat, on_tap=on_tap) for g in groups)):
        await asyncio.sleep(seconds)
    answers = [1000 * (await tap).latency for tap in taps]
    telegram.on_write.remove(on_write)
    return answers, edits
