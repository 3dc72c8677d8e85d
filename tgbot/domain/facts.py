"""What a step needs to know from outside its own mailbox.

A step does no I/O. When it asks for a fact that has not been fetched, `FactsNeeded` abandons it.
The runtime then fetches the fact and takes the step again, from the stored state.
"""

from collections.abc import Awaitable, Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeVar

from tgbot.domain.addresses import Address, person_address
from tgbot.domain.parsing.gazetteer import Gazetteer
from tgbot.domain.state import Person, Room

T = TypeVar("T")

MOST_RETAKES = 200  # a full batch of inputs needs fewer than ten for each


@dataclass(frozen=True)
class AdminsOf:
    chat_id: int


@dataclass(frozen=True)
class StateOf:
    address: Address


@dataclass(frozen=True)
class MemberOf:
    chat_id: int
    user: int


@dataclass(frozen=True)
class DocumentOf:
    """Stored beside a mailbox's state, and read only by the steps that need it."""

    address: Address
    name: str
    kind: type


@dataclass(frozen=True)
class PlaceNames:
    """Read from a file the first time that someone types a place."""


Query = AdminsOf | StateOf | MemberOf | DocumentOf | PlaceNames


class FactsNeeded(BaseException):
    """Not an error, so that no handler of errors takes it for one."""

    def __init__(self, queries: list[Query]) -> None:
        self.queries = queries


class Facts:
    def __init__(self) -> None:
        self.fetched: dict[Query, Any] = {}  # None where the fact could not be had

    def admins(self, chat_id: int) -> frozenset[int] | None:
        admins: frozenset[int] | None = self._get([AdminsOf(chat_id)])[0]
        return admins

    def is_member(self, chat_id: int, user: int) -> bool | None:
        is_member: bool | None = self._get([MemberOf(chat_id, user)])[0]
        return is_member

    def documents(self, kind: type[T], places: Iterable[tuple[Address, str]]) -> list[T | None]:
        # Copies, since a step that changed one may be taken again.
        return deepcopy(self._get([DocumentOf(address, name, kind) for address, name in places]))

    def gazetteer(self) -> Gazetteer:
        gazetteer: Gazetteer = self._get([PlaceNames()])[0]
        return gazetteer

    def people(self, users: Iterable[int]) -> list[Person]:
        """Blank for those who are unknown."""
        wanted = list(users)
        found = self._get([StateOf(person_address(user)) for user in wanted])
        return [person or Person(user) for user, person in zip(wanted, found, strict=True)]

    def rooms(self, addresses: Iterable[Address]) -> list[Room]:
        found = self._get([StateOf(address) for address in addresses])
        return [room for room in found if isinstance(room, Room)]

    def _get(self, queries: list[Query]) -> list[Any]:
        if missing := [query for query in queries if query not in self.fetched]:
            raise FactsNeeded(missing)
        return [self.fetched[query] for query in queries]


class UnsettledError(Exception):
    """Each retake of a step has asked for yet another fact."""


async def with_facts(
    attempt: Callable[[Facts], T], look_up: Callable[[list[Query]], Awaitable[list[Any]]]
) -> T:
    """Retake `attempt` until it has its facts.

    Each try must start from the stored state, with the same moment and seed, or it might ask for
    other facts than the last.
    """
    facts = Facts()
    for _ in range(MOST_RETAKES):
        try:
            return attempt(facts)
        except FactsNeeded as needed:
            facts.fetched.update(zip(needed.queries, await look_up(needed.queries), strict=True))
    raise UnsettledError(f"still asking for facts after {MOST_RETAKES} retakes")


def with_facts_at_hand(attempt: Callable[[Facts], T], look_up: Callable[[Query], Any]) -> T:
    """For callers that hold every fact. Nothing waits, so it needs no event loop."""

    async def look_up_all(queries: list[Query]) -> list[Any]:
        return [look_up(query) for query in queries]

    try:
        with_facts(attempt, look_up_all).send(None)
    except StopIteration as finished:
        result: T = finished.value
    return result
