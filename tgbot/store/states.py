"""Reading a mailbox's state, and saving what can be saved of a damaged one."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import msgspec

from tgbot.domain.addresses import Address, first_chat_id, is_person
from tgbot.domain.state import Person, Room, State
from tgbot.domain.table.state import Table
from tgbot.store import codec
from tgbot.store.codec import UnreadableError


def read_state(address: Address, stored: bytes | None) -> State:
    if stored is None:
        return _blank(address)
    state: State = codec.decode(stored, Person if is_person(address) else Room)
    if isinstance(state, Room):
        for table in state.tables:
            _checked(table)
    return state


def salvage(
    address: Address, stored: bytes, works: Callable[[State], bool]
) -> tuple[State, list[int]]:
    """The fields and tables that can be read and that work, and the topics of the lost tables."""
    state = _blank(address)
    try:
        data = codec.decode(stored, type(state), loosely=True)
    except UnreadableError:
        data = None
    if not isinstance(data, dict):
        return state, [0]
    tables = data.pop("tables", [])
    for field in msgspec.structs.fields(state):
        with suppress(KeyError, UnreadableError):
            setattr(state, field.name, codec.convert(data[field.encode_name], field.type))
    if not works(state):
        state = _blank(address)
    if isinstance(state, Person):
        return state, []
    lost = []
    for stored_table in tables if isinstance(tables, list) else [tables]:
        table = _readable(stored_table)
        if table and works(msgspec.structs.replace(state, tables=[table])):
            state.tables.append(table)
            state.games = max(state.games, table.number)
        else:
            match stored_table:
                case {"place": [int(topic), *_]}:
                    lost.append(topic)
                case _:
                    lost.append(0)
    return state, lost


def _blank(address: Address) -> State:
    chat_id = first_chat_id(address)
    return Person(chat_id) if is_person(address) else Room(address, chat_id)


def _readable(data: Any) -> Table | None:
    with suppress(UnreadableError):
        return _checked(codec.convert(data, Table))
    return None


def _checked(table: Table) -> Table:
    try:
        table.check()
    except (ValueError, LookupError) as error:
        raise UnreadableError(f"game {table.number}: {error}") from None
    return table
