"""How well the computer players play, and how much sleep the standing orders buy."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean, median, stdev
from typing import NamedTuple

from engine import Action, Game, Variant, View, apply, new_game, view
from engine.orders import HideOrder, defend
from engine.phases import Defending
from engine.strategy import autopilot, hint, routine, sharp, steady
from tests.bench.pool import on_every_core
from tests.bench.report import Figure

Strategy = Callable[[View], Action]


class Orders(NamedTuple):
    routine: bool = False
    hide: HideOrder = HideOrder.ASK
    allow_show: bool = False


class Person:
    """Stands in for a person at a table: sharp decides whatever no standing order does."""

    def __init__(self, orders: Orders) -> None:
        self.orders = orders
        self.woken_in: set[int] = set()  # turns: one visit covers all the taps of a turn

    def __call__(self, seen: View) -> Action:
        if seen.turn not in self.woken_in and (action := self._by_order(seen)):
            return action
        self.woken_in.add(seen.turn)
        return sharp(seen)

    def _by_order(self, seen: View) -> Action | None:
        if isinstance(seen.phase, Defending):
            return defend(
                seen, self.orders.hide, spend_wild=False, allow_show=self.orders.allow_show
            )
        return routine(seen) if self.orders.routine else None


class Estimate(NamedTuple):
    mean: float
    margin: float  # of the 95% confidence interval


def estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples)))


def play_out(
    strategies: Sequence[Strategy], seed: str, variant: Variant = Variant.STANDARD
) -> Game:
    game, _ = new_game(len(strategies), seed, variant)
    while not game.is_over:
        seat = game.phase.seat
        game, _ = apply(game, seat, strategies[seat](view(game, seat)))
    return game


def wins(player: Strategy, players: int, series: str, number: int) -> bool:
    """One game of a series against steady opponents. The player moves one seat on each game."""
    seat = number % players
    table = [player if other == seat else steady for other in range(players)]
    return play_out(table, f"{series}-{number}").phase.seat == seat


def duels(games: int, series: str = "duel") -> Estimate:
    return estimate(on_every_core(partial(wins, sharp, 2, series), range(games)))


def live_through(orders: Orders, number: int) -> tuple[bool, int]:
    """Whether a person wins this four-player deal, and how often they are woken."""
    person = Person(orders)
    return wins(person, 4, "orders", number), len(person.woken_in)


def standing_orders(deals: int, quick: bool) -> Iterator[Figure]:
    def play(orders: Orders) -> tuple[list[bool], float]:
        games = on_every_core(partial(live_through, orders), range(deals))
        return [won for won, _ in games], fmean(wakes for _, wakes in games)

    won_without, wakes_without = play(Orders())
    kinds = {"Routine, Always, Allow SHOW": Orders(True, HideOrder.ALWAYS, allow_show=True)}
    if not quick:
        kinds["Routine, Always, Block SHOW"] = Orders(True, HideOrder.ALWAYS)
    for name, orders in kinds.items():
        won, wakes = play(orders)
        share, judged = wakes / wakes_without, orders.allow_show
        yield Figure(
            f"{name}: wakes in {deals:,} four-player deals",
            f"{share:.0%} ({wakes:.1f} a game against {wakes_without:.1f})",
            "≤ 50%, aim 33%" * judged,
            share <= 0.5 if judged else None,
        )
        if not quick:  # a few deals say nothing about a win rate
            change = estimate([a - b for a, b in zip(won, won_without, strict=True)])
            yield Figure(
                f"{name}: change in a win rate of {fmean(won_without):.1%}",
                f"{100 * change.mean:+.1f} ± {100 * change.margin:.1f} points",
                "≥ -2" * judged,
                change.mean >= -0.02 if judged else None,
            )


def turns(variant: Variant, orders: Orders, number: int) -> int:
    return play_out([Person(orders) for _ in range(4)], f"length-{number}", variant).turn


def median_turns(games: int, variant: Variant, orders: Orders) -> float:
    return median(on_every_core(partial(turns, variant, orders), range(games)))


def short_games(games: int, quick: bool) -> Iterator[Figure]:
    for name, orders in (
        ("no orders", Orders()),
        ("orders for all", Orders(True, HideOrder.ALWAYS, allow_show=True)),
    ):
        short = median_turns(games, Variant.SHORT, orders)
        standard = median_turns(games, Variant.STANDARD, orders)
        yield Figure(
            f"Median turns of the short game, {games:,} four-player games, {name}",
            f"{short:g} against {standard:g}",
            "under half",
            None if quick else short < standard / 2,
        )


def slowest_move(games: int) -> float:
    """The most CPU, in seconds, that any strategy takes over one decision at a table of eight."""
    slowest = 0.0

    def time_every_strategy(seen: View) -> Action:
        nonlocal slowest
        for strategy in (sharp, steady, autopilot, routine, hint):
            start = time.thread_time()
            strategy(seen)
            slowest = max(slowest, time.thread_time() - start)
        return sharp(seen)

    for number in range(games):
        play_out([time_every_strategy] * 8, f"timed-{number}")
    return slowest


def figures(quick: bool) -> Iterator[Figure]:
    games, deals, timed_games = (100, 60, 2) if quick else (2000, 6000, 20)
    slowest = slowest_move(timed_games)
    yield Figure(
        "Slowest computer move", f"{1000 * slowest:.1f} ms of CPU", "≤ 50 ms", slowest <= 0.05
    )
    share = duels(games)
    yield Figure(
        f"Sharp beats steady, {games:,} two-player games",
        f"{share.mean:.1%} ± {100 * share.margin:.1f}",
        "≥ 60%",
        None if quick else share.mean >= 0.6,
    )
    yield from short_games(10 if quick else 300, quick)
    yield from standing_orders(deals, quick)
