"""The operator's figures, which each commit keeps up to date in its own partition.

A box remembers what it has added to them, so a move that changes nothing about them costs nothing.
Groups and people are kept with the time at which they expire, so they drop out by themselves.
"""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple

from tgbot.domain.state import Person, Room, State
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.scripts import Script

_FIGURES = Script("figures")


class Figures(NamedTuple):
    groups: int = 0
    people: int = 0
    open_games: int = 0
    finished_games: int = 0
    open_games_played_last_day: int = 0
    games_finished_last_day: int = 0
    games_finished_last_week: int = 0


def recount(
    state: State, expires: bool, counted: bytes | None, finished: int = 0, earlier: int = 0
) -> str:
    """The argument for stats.lua, given the box's `counted`. Empty for no change."""
    member = ("expires" if expires else "stays") if _is_member(state) else "no"
    now_counted = " ".join([member, *map(str, _hours_played(state))])
    if now_counted.encode() == counted and member != "expires" and not finished:
        return ""
    return f"{finished} {earlier} {now_counted}"


async def read_figures(client: Client, keys: Keys, now: float) -> Figures:
    shares = await asyncio.gather(*(_FIGURES(client, share, _hour(now)) for share in keys.stats))
    return total(shares)


def total(shares: Iterable[Figures]) -> Figures:
    return Figures(*map(sum, zip(*shares, strict=True)))


def figures_of(state: State, finished: int, now: float) -> Figures:
    hours, is_room = _hours_played(state), isinstance(state, Room)
    group, person = _is_member(state) and is_room, _is_member(state) and not is_room
    return Figures(group, person, len(hours), finished, sum(h >= _hour(now) - 24 for h in hours))


def _is_member(state: State) -> bool:
    if isinstance(state, Person):
        return state.profile is not None
    return state.address.startswith("g") and bool(state.language or state.games)


def _hour(at: float) -> int:
    return max(0, int(at // 3600))


def _hours_played(state: State) -> list[int]:
    return [_hour(table.touched) for table in state.open_tables] if isinstance(state, Room) else []
