"""How long games take and how much tapping, through the bot's own steps on a calendar.

Four people in different time zones tap the time that they are asked for, and change nothing else.
Each looks at the phone at four random times between their 08:00 and 23:00, and taps the buttons on
show for the moves that *sharp* would make. In a live game they stay in the group and use Play here.
A missing or refused button sends them to the private chat and back.
"""

import time
from collections import Counter, defaultdict
from functools import partial
from statistics import median

from engine import Did
from engine.phases import Defending
from tests.bench.habits import AWAKE, Calendar, button_for, is_plain, sharp_action
from tests.bench.pool import on_every_core
from tests.bench.report import Figure
from tests.support.keyboards import buttons
from tests.support.world import NAMES, START, World
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.pace import DAY, HOUR
from tgbot.domain.table import log
from tgbot.domain.table.state import Ending
from tgbot.domain.views.types import WordView

MIDNIGHT = START - START % DAY + DAY
MOST_DAYS = {"default": 7, "default short": 3, "slow": None}
ZONES = (-6, -3, 1, 5.5)  # hours: Mexico City, São Paulo, Madrid and Delhi
PLAIN_TURN_TAPS = 1.02


def figures(quick):
    games = 6 if quick else 200

    def judged(name, value, target, met):
        return Figure(name, value, target, None if quick else met)

    rows = {}
    for pace, most in MOST_DAYS.items():
        rows[pace] = on_every_core(partial(on_a_calendar, pace), range(games))
        days = median(game["seconds"] for game in rows[pace]) / DAY
        name = f"Median days of {games} four-player games: {pace}"
        yield judged(name, f"{days:.1f}", f"≤ {most}" if most else "", most and days <= most)
    default, slow = (sum(rows[pace], Counter()) for pace in ("default", "slow"))
    share = 1 - default["ran out"] / default["hide prompts"]
    value = f"{share:.1%} of {default['hide prompts']:,}"
    yield judged("HIDE questions that the person answers", value, "≥ 60%", share >= 0.6)
    missed = games - default["offered the shout"]
    yield judged("Wins with no offer to shout", str(missed), "0", not missed)
    yield Figure("Wins that were shouted", f"{default['shouted'] / games:.0%}", "", None)
    value = f"{default['rang at night']} of {default['rang']:,}"
    yield judged(
        "Private notifications in a person's night", value, "0", not default["rang at night"]
    )
    value = f"{default['rang before the answer']} in {games} games"
    yield Figure("The same, before they have said what time it is", value, "", None)
    for name, tally in (("default", default), ("slow", slow)):
        taps = tally["plain taps"] / tally["plain turns"]
        value, most = f"{taps:.2f} in {tally['plain turns']:,} turns", PLAIN_TURN_TAPS
        yield judged(
            f"Taps for a plain turn, mean: {name}", value, f"≤ {most}", round(taps, 2) <= most
        )
    share = slow["ran out"] / slow["hide prompts"]
    value = f"{share:.1%} of {slow['hide prompts']:,}"
    yield judged("HIDE questions that run out, slow", value, "< 10%", share < 0.1)
    yield Figure("Taps for any turn, mean: slow", f"{slow['taps'] / slow['turns']:.2f}", "", None)

    live = sum(on_every_core(from_the_group, range(games)), Counter())
    value = f"{live['switches']} in {live['turns']:,} turns"
    yield Figure("Switches of chat in live games, by Play here", value, "0", not live["switches"])
    yield Figure("Taps for any turn, by Play here", f"{live['taps'] / live['turns']:.2f}", "", None)


def on_a_calendar(pace, seed):
    world, calendar = World(NAMES[:4], seed=seed, lazy=True), Calendar(4, seed, ZONES)
    world.shouts_at_once = world.deletes_time_question = False
    world.wait(MIDNIGHT + calendar.dealt_at - world.now)
    dealt_at, tally, tapped = world.deal(pace).now, Counter(), defaultdict(list)
    unanswered, answered_at = dict(enumerate(ZONES)), {}

    def next_look(seat):
        # A second back, since a look's time is rounded on its way through the world's clock.
        return MIDNIGHT + calendar.next_look(seat, world.now - MIDNIGHT - 1)

    for table in decisions(world):
        game, user, prompt = table.game, world.mover, table.play.prompt
        look = next_look(game.phase.seat)
        for seat in sorted(unanswered, key=next_look):
            if next_look(seat) <= look and _wait_for(world, next_look(seat), prompt):
                shown = time.gmtime(dealt_at + unanswered.pop(seat) * HOUR)
                world.press(seat + 1, seat + 1, time.strftime("%H:%M", shown))
                answered_at[seat + 1] = world.now
        in_time = _wait_for(world, look, prompt)
        if isinstance(game.phase, Defending):
            tally.update({"hide prompts": 1, "ran out": int(not in_time)})
        if in_time and table.winner:
            tally["shouted"] += world.press(user, user, "CHEATER!") is None
        elif in_time:
            action = sharp_action(table)
            tapped[game.turn] += [action.verb] * move_in_private(world, user, action, table)
    for verbs in tapped.values():
        tally.update({"turns": 1, "taps": len(verbs)})
        if is_plain(verbs):
            tally.update({"plain turns": 1, "plain taps": len(verbs)})
    tally["plain turns"] += _plain_turns_by_order(table, tapped)
    return tally + _notifications(world, answered_at) + Counter(seconds=world.now - dealt_at)


def _plain_turns_by_order(table, tapped):
    turns = log.as_turns(log.all_events(table.play), table.game.turn)
    plain = {Did.ROLLED, Did.DREW, Did.BY_ORDER, Did.DISCARDED}
    return sum(
        turn.number not in tapped
        and {event.did for event in turn.events} == plain
        and any(event.did is Did.DREW and event.numbers == (1,) for event in turn.events)
        for turn in turns
    )


def _notifications(world, answered_at):
    tally = Counter()
    for message in world.writes:
        user, view = message.spec.chat_id, message.spec.view
        if isinstance(view, WordView):
            tally["offered the shout"] = 1
        if user > 0 and message.rang:
            is_night = not AWAKE[0] <= (message.at + ZONES[user - 1] * HOUR) % DAY < AWAKE[1]
            is_known = message.at > answered_at.get(user, float("inf"))
            tally.update(
                {"rang": 1, "rang at night" if is_known else "rang before the answer": is_night}
            )
    return tally


def from_the_group(seed):
    world = World(NAMES[:4], seed=seed, lazy=True).deal("live")
    tally, turns = Counter(), set()
    for table in decisions(world):
        world.wait(5)
        user, action = world.mover, sharp_action(table)
        turns.add(table.game.turn)
        if not _move_in_the_group(world, user, action, table, tally):
            tally["switches"] += 2  # there and back
            tally["taps"] += move_in_private(world, user, action, table)
    return tally + Counter(turns=len(turns))


def move_in_private(world, user, action, table):
    """Returns how many taps it took."""
    for taps in (1, 2):
        message, button = _find(world.shown(user), action, table)
        notice = world.tap(user, user, button, message=message)
        assert notice is None, f"a button on show was refused: {notice}"
        after = world.state().table_numbered(table.number)
        if not after or after.play.prompt != table.play.prompt:
            return taps
    raise AssertionError(f"two taps did not make the move {action}")


def _move_in_the_group(world, user, action, table, tally):
    """False if a button was missing or refused."""

    def find():
        return _find((m for m in world.shown(world.chat, user) if m.only_for), action, table)

    def tap(message, button):
        tally["taps"] += 1
        return world.tap(user, world.chat, button, message=message) is None

    if not find():
        shown = world.shown(world.chat)
        tap(*next((m, b) for m in shown for b in buttons(m.screen, CallbackKind.PLAY_HERE)))
    for _ in range(2):
        if not ((found := find()) and tap(*found)):
            break
        if not _is_asking(world, table.play.prompt):
            return True
    return False


def decisions(world):
    """The table each time that it waits for a person, until someone wins."""
    while world.state().tables:
        if world.table.clock:
            yield world.table
        else:
            world.wait(max(0, world.wake_at[world.address] - world.now))
    endings = {getattr(spec.view, "ending", None) for spec in world.specs}
    assert endings == {None, Ending.WON}, endings


def _is_asking(world, prompt):
    return bool(world.state().tables) and world.table.play.prompt == prompt


def _wait_for(world, look, prompt):
    """False if the clock ran out first."""
    while world.now < look and _is_asking(world, prompt):
        world.wait(min(look, world.wake_at[world.address]) - world.now)
    return _is_asking(world, prompt)


def _find(messages, action, table):
    found = ((m, button_for(action, table, buttons(m.screen))) for m in messages)
    return next(((message, button) for message, button in found if button), None)
