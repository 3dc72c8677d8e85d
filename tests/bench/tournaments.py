"""A live tournament of 100 against the real process, and default ones of 12 on a calendar.

The people on the calendar are those of `days`, three from each of its four zones.
"""

import asyncio
import time
from collections import Counter
from statistics import median

from tests.bench.days import MIDNIGHT, ZONES, move_in_private
from tests.bench.habits import Calendar, sharp_action
from tests.bench.pool import on_every_core
from tests.bench.report import Figure
from tests.bench.rig import running, running_bot
from tests.bench.writes import DEFAULT_BUDGETS
from tests.support.players import addressed, keep_playing
from tests.support.tournaments import Championship
from tests.support.world import ANA, CHAT, DAY
from tgbot.domain.zones import fixed_zone

THINKING_SECONDS = 3


async def figures(quick):
    count = 2 if quick else 60
    tallies = on_every_core(on_a_calendar, range(count))
    days, tally = median(each["seconds"] for each in tallies) / DAY, sum(tallies, Counter())
    name = f"Median days of {count} default tournaments of 12"
    yield Figure(name, f"{days:.1f}", "≤ 18", None if quick else days <= 18)
    share = tally["at the limit"] / tally["games"]
    value = f"{share:.1%} of {tally['games']}"
    yield Figure("Their games that met the limit", value, "< 5%", None if quick else share < 0.05)
    async with running_bot() as rig:
        for figure in await live(rig, 12 if quick else 100):
            yield figure


def on_a_calendar(seed):
    world, zones = Championship(12, seed=seed, start=False, lazy=True), ZONES * 3
    world.shouts_at_once, calendar = False, Calendar(12, seed, zones)
    for user, hours in zip(world.people, zones, strict=True):
        world.set_preference(user, f"time={fixed_zone(int(60 * hours))}")
    world.wait(MIDNIGHT + calendar.dealt_at - world.now)
    world.press(ANA, CHAT, "Start now")
    began, games, overdue = world.now, set(), set()

    def next_look(table):
        user = table.players[table.question.seat].id
        return MIDNIGHT + calendar.next_look(user - 1, world.now - MIDNIGHT - 1), user

    while (room := world.state()).tournaments:
        games |= {table.number for table in room.tables}
        asking = [table for table in room.tables if table.question]
        wake_at = world.wake_at[world.address]
        if not asking or wake_at < next_look(table := min(asking, key=next_look))[0]:
            if wake_at >= world.tournament.stage.until:
                overdue |= {table.number for table in room.tables}
            world.wait(max(0, wake_at - world.now))
            continue
        at, user = next_look(table)
        world.wait(max(0, at - world.now))
        if table.winner:
            world.press(user, user, "CHEATER!")
        else:
            move_in_private(world, user, sharp_action(table), table)
    return Counter(
        {"seconds": world.now - began, "games": len(games), "at the limit": len(overdue)}
    )


async def live(rig, size):
    """One round, and the first hands of the next. Each tap takes three seconds of thought."""
    telegram = rig.telegram
    people = [telegram.user(f"Player{number}") for number in range(size)]
    chat = telegram.group("Club", people, with_bot=True)
    for person in people:
        telegram.say(person, person.chat, "/start")
    await telegram.until(lambda: all(person.chat.with_button("Rules") for person in people), 60)
    await rig.restart(**DEFAULT_BUDGETS)
    telegram.flood_limits, first_hands, ends = True, {1: {}, 2: {}}, []

    def note(method, message):
        for number, arrived in first_hands.items():
            if message.chat.id > 0 and f"Round {number} ·" in message.text:
                arrived.setdefault(message.chat.id, time.monotonic())
        if message.chat is chat and "Starts" in message.text and not ends:
            entities = message.content.entities
            [at] = [entity.unix_time for entity in entities if entity.unix_time]
            ends.append(at - time.time() + time.monotonic())

    telegram.on_write.append(note)
    telegram.say(people[0], chat, addressed(telegram, "/tournament live"))
    card = await telegram.until(lambda: chat.with_button("Sign up"), 30)
    await asyncio.gather(*(telegram.tap(person, card, "Sign up").answered() for person in people))
    starts, taps = [time.monotonic()], []
    telegram.tap(people[0], card, "Start now")
    style = {
        "think": lambda: asyncio.sleep(THINKING_SECONDS),
        "on_tap": lambda t, _: taps.append(t),
    }
    async with running(*(keep_playing(telegram, p, seed=p.id, **style) for p in people)):
        await telegram.until(lambda: len(first_hands[2]) == size, None)
    waits = [
        max(arrived.values()) - began
        for began, arrived in zip(starts + ends, first_hands.values(), strict=True)
    ]
    name, refused = f"A live tournament of {size}", telegram.count(status=429)
    answers = [tap.answer.latency for tap in taps if tap.answer]
    value = ", ".join(f"{wait:.0f} s" for wait in waits)
    return [
        Figure(f"{name}, default budgets: 429s", str(refused), "0", not refused),
        Figure(f"{name}: the last first hand of rounds 1 and 2", value, "≤ 30 s", max(waits) <= 30),
        Figure(f"{name}: median wait for a tap's answer", f"{median(answers):.2f} s", "", None),
    ]
