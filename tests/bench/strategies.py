"""How well the computer players play, and how much sleep the standing orders buy."""

import time
from collections.abc import Callable, Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from engine import Action, Seat, View, apply, new_game, view
from engine.orders import HideOrder, defend
from engine.phases import Defending
from engine.strategy import autopilot, routine, sharp, steady
from tests.bench.report import Figure

Strategy = Callable[[View], Action]


class Person:
    """Stands in for a person at a table: `strategy` decides whatever no standing order does."""

    def __init__(self, strategy: Strategy, hide: HideOrder | None) -> None:
        """With a `hide` order they also use routine autopilot; with None, they do it all."""
        self.strategy = strategy
        self.hide = hide
        self.woken_in: set[int] = set()  # turns: one visit covers all the taps of a turn

    def __call__(self, seen: View) -> Action:
        if self.hide and seen.turn not in self.woken_in:
            if isinstance(seen.phase, Defending):
                action = defend(seen, self.hide, spend_wild=True)
            else:
                action = routine(seen)
            if action:
                return action
        self.woken_in.add(seen.turn)
        return self.strategy(seen)


class Estimate(NamedTuple):
    mean: float
    margin: float  # of the 95% confidence interval


class Comparison(NamedTuple):
    """The same deals, played with standing orders and without."""

    wakes_with: float
    wakes_without: float
    win_rate_without: float
    win_rate_change: Estimate


def estimate(samples: Sequence[float]) -> Estimate:
    return Estimate(fmean(samples), 1.96 * stdev(samples) / sqrt(len(samples)))


def winner(strategies: Sequence[Strategy], seed: str) -> Seat:
    game, _ = new_game(len(strategies), seed)
    while not game.is_over:
        seat = game.phase.seat
        game, _ = apply(game, seat, strategies[seat](view(game, seat)))
    return game.phase.seat


def wins(player: Strategy, players: int, series: str, number: int) -> bool:
    """One game of a series against steady opponents. The player moves one seat on each game."""
    seat = number % players
    table = [player if other == seat else steady for other in range(players)]
    return winner(table, f"{series}-{number}") == seat


def duels(games: int, series: str = "duel") -> Estimate:
    return estimate([wins(sharp, 2, series, number) for number in range(games)])


def compare_orders(
    pairs: int, person: Strategy = sharp, hide: HideOrder = HideOrder.ALWAYS, series: str = "orders"
) -> Comparison:
    rested = [Person(person, hide) for _ in range(pairs)]
    sleepless = [Person(person, None) for _ in range(pairs)]
    won_with = [wins(player, 4, series, number) for number, player in enumerate(rested)]
    won_without = [wins(player, 4, series, number) for number, player in enumerate(sleepless)]
    return Comparison(
        wakes_with=fmean(len(player.woken_in) for player in rested),
        wakes_without=fmean(len(player.woken_in) for player in sleepless),
        win_rate_without=fmean(won_without),
        win_rate_change=estimate([a - b for a, b in zip(won_with, won_without, strict=True)]),
    )


def slowest_move(games: int) -> float:
    """The most CPU, in seconds, that any strategy takes over one decision at a table of eight."""
    slowest = 0.0

    def time_every_strategy(seen: View) -> Action:
        nonlocal slowest
        for strategy in (sharp, steady, autopilot, routine):
            start = time.thread_time()
            strategy(seen)
            slowest = max(slowest, time.thread_time() - start)
        return sharp(seen)

    for number in range(games):
        winner([time_every_strategy] * 8, f"timed-{number}")
    return slowest


def figures(quick: bool) -> list[Figure]:
    games, pairs, timed_games = (100, 40, 2) if quick else (2000, 3000, 20)
    # A quick run is too small to judge a win rate, so it gives those no verdict.
    slowest = slowest_move(timed_games)
    share = duels(games)
    orders = compare_orders(pairs)
    ratio = orders.wakes_with / orders.wakes_without
    change = orders.win_rate_change
    return [
        Figure(
            f"Wakes with standing orders, {pairs:,} four-player deals",
            f"{ratio:.0%} ({orders.wakes_with:.1f} a game against {orders.wakes_without:.1f})",
            "at most 50%, aim 33%",
            ratio <= 0.5,
        ),
        Figure(
            "Change in that player's win rate",
            f"{100 * change.mean:+.1f} ± {100 * change.margin:.1f} points",
            "-2 points or better",
            None if quick else change.mean >= -0.02,
        ),
        Figure(
            f"Sharp beats steady, {games:,} two-player games",
            f"{share.mean:.1%} ± {100 * share.margin:.1f}",
            "at least 60%",
            None if quick else share.mean >= 0.6,
        ),
        Figure(
            "Slowest computer move",
            f"{1000 * slowest:.1f} ms of CPU",
            "at most 50 ms",
            slowest <= 0.05,
        ),
    ]
