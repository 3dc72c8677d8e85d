"""Prints the table of tgbot/domain/lengths.py: `python -m tests.bench.lengths`.

The people are those of `days`, but on the engine alone, which is many times quicker. The columns
for four players should agree with `python -m tests.bench --only days`. A live game is taken to
need 10 seconds for each decision that is asked for.
"""

import argparse
from functools import partial
from statistics import median

from engine import MAX_PLAYERS, MIN_PLAYERS, Action, Variant, Verb
from engine.phases import Defending
from tests.bench.habits import Calendar
from tests.bench.pool import on_every_core
from tests.bench.strategies import Orders, Person, play_out
from tgbot.domain.pace import BRISK, DAY, SLOW

LIVE_DECISION_SECONDS = 10
BRISK_ORDERS = Orders(routine=True, allow_show=True)


def questions(players, variant, orders, seed):
    """The phases of one game in which a person was asked to decide."""
    people, asked = [Person(orders) for _ in range(players)], []

    def decide(seen):
        person = people[seen.seat]
        action = person(seen)
        if seen.turn in person.woken_in and seen.actions != (Action(Verb.DRAW),):
            asked.append(seen.phase)
        return action

    play_out([decide] * players, f"usual-{seed}", variant)
    return asked


def days(asked, pace, calendar):
    now = calendar.dealt_at
    for phase in asked:
        clock = pace.hide if isinstance(phase, Defending) else pace.turn
        now = min(calendar.next_look(phase.seat, now), now + clock)
    return (now - calendar.dealt_at) / DAY


def lengths(players, variant, seed):
    by_hand, brisk = (questions(players, variant, o, seed) for o in (Orders(), BRISK_ORDERS))
    return {
        "live": len(by_hand) * LIVE_DECISION_SECONDS / 60,
        "brisk": days(brisk, BRISK, Calendar(players, seed)),
        "slow": days(by_hand, SLOW, Calendar(players, seed)),
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench.lengths", description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="for each figure")
    seeds = range(parser.parse_args().games)
    for variant in Variant:
        sizes = range(MIN_PLAYERS, MAX_PLAYERS + 1)
        columns = [on_every_core(partial(lengths, players, variant), seeds) for players in sizes]
        for pace in ("live", "brisk", "slow"):
            medians = [median(game[pace] for game in games) for games in columns]
            rounded = tuple(max(1, round(value)) for value in medians)
            exact = " ".join(f"{value:.1f}" for value in medians)
            print(f'("{pace}", Variant.{variant.name}): {rounded},  # {exact}', flush=True)


if __name__ == "__main__":
    main()
