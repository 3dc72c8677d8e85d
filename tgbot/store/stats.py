"""The operator's figures, which each commit keeps up to date in its own partition.

A box remembers what it has added to them, so a move that changes nothing about them costs nothing.
Groups and people are kept with the time at which they expire, so they drop out by themselves.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Any, NamedTuple

from tgbot.domain.addresses import Address, is_person
from tgbot.domain.state import Person, Room, State
from tgbot.store import codec
from tgbot.store.codec import NewerFormatError, UnreadableError
from tgbot.store.connection import Client
from tgbot.store.keys import Keys, partition, split_key
from tgbot.store.scans import scan
from tgbot.store.scripts import Script
from tgbot.store.states import read_state

_FIGURES, _COUNT = Script("figures"), Script("mailbox", "stats", "count")
_FIRST_FORMAT_COUNTED = 2


class Figures(NamedTuple):
    groups: int = 0
    people: int = 0
    open_games: int = 0
    finished_games: int = 0
    open_games_played_last_day: int = 0
    games_finished_last_day: int = 0
    games_finished_last_week: int = 0


def recount(
    state: State, expires: bool, counted: bytes | None, stored: bytes | None, finished: int = 0
) -> str:
    """The argument for stats.lua, given the box's `counted` and `state`. Empty for no change."""
    member = ("expires" if expires else "stays") if _is_member(state) else "no"
    now_counted = " ".join([member, *map(str, _hours_played(state))])
    if now_counted.encode() == counted and member != "expires" and not finished:
        return ""
    earlier = _games_on_record(stored) if counted is None and isinstance(state, Room) else 0
    return f"{finished} {earlier} {now_counted}"


async def read_figures(client: Client, keys: Keys, now: float) -> Figures:
    if not await client.exists(keys.all_counted):
        if int(await client.get(keys.format) or 0) < _FIRST_FORMAT_COUNTED:
            return await _figures_by_scanning(client, keys, now)
        await _count_older_mailboxes(client, keys)
    shares = await asyncio.gather(*(_FIGURES(client, share, _hour(now)) for share in keys.stats))
    return Figures(*map(sum, zip(*shares, strict=True)))


def _is_member(state: State) -> bool:
    if isinstance(state, Person):
        return state.profile is not None
    return state.address.startswith("g") and bool(state.language or state.games)


def _hour(at: float) -> int:
    return max(0, int(at // 3600))


def _hours_played(state: State) -> list[int]:
    return [_hour(table.touched) for table in state.open_tables] if isinstance(state, Room) else []


def _games_on_record(stored: bytes | None) -> int:
    """Format 1 kept no count of finished games, but its records prove this many."""
    with suppress(UnreadableError, AttributeError, TypeError):  # a damaged state proves none
        records = codec.decode_loosely(stored or b"", Room).get("records", {}).values()
        wins = sum(record.get("wins", 0) for record in records)
        return int(max([wins, *(record.get("games", 0) for record in records)]))
    return 0


class _Uncounted(NamedTuple):
    address: Address
    state: State
    stored: bytes
    expires: bool


async def _uncounted(client: Client, keys: Keys) -> AsyncIterator[list[_Uncounted]]:
    async def read(box: str) -> _Uncounted | None:
        fields: Any = await client.hmget(box, ["state", "counted"])
        (stored, counted), address = fields, split_key(box)[1]
        if stored and not counted:
            with suppress(UnreadableError, NewerFormatError):  # its next commit counts it
                state = read_state(address, stored)
                return _Uncounted(address, state, stored, await client.ttl(box) >= 0)
        return None

    async for boxes in scan(client, keys.pattern(":box:*"), lambda kind: kind == "box"):
        yield [box for box in await asyncio.gather(*map(read, boxes)) if box]


async def _count_older_mailboxes(client: Client, keys: Keys) -> None:
    async def count(box: _Uncounted) -> None:
        its_keys = (*keys.mailbox(box.address), *keys.stats[partition(box.address)])
        figures = recount(box.state, box.expires, None, box.stored)
        await _COUNT(client, its_keys, box.address, figures)

    async for boxes in _uncounted(client, keys):
        await asyncio.gather(*map(count, boxes))
    await client.set(keys.all_counted, 1)


async def _figures_by_scanning(client: Client, keys: Keys, now: float) -> Figures:
    """Stores nothing, since the release that has this Redis would not keep it up to date."""
    groups = people = finished = 0
    hours: list[int] = []
    seen: set[Address] = set()
    async for boxes in _uncounted(client, keys):
        for address, state, stored, _ in boxes:
            if address in seen:
                continue
            seen.add(address)
            if is_person(address):
                people += _is_member(state)
            else:
                groups += _is_member(state)
                finished += _games_on_record(stored)
                hours += _hours_played(state)
    played = sum(hour >= _hour(now) - 24 for hour in hours)
    return Figures(groups, people, len(hours), finished, played)
