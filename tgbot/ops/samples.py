"""A sample of each kind of message, from a game that is played in memory by the real steps.

Every command is also typed, and every kind of button tapped, in a copy of the world that is then
thrown away. So a new screen is found without being listed here.
"""

import re
from collections.abc import Iterator
from copy import copy
from typing import NamedTuple, Self

from msgspec.structs import replace

from tgbot.domain.addresses import Address, group_address, person_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.commands import ROOM_COMMANDS, USER_COMMANDS
from tgbot.domain.effects import MessageSpec, Moment, Step
from tgbot.domain.facts import (
    AdminsOf,
    DocumentOf,
    Facts,
    MemberOf,
    Query,
    StateOf,
    with_facts_at_hand,
)
from tgbot.domain.inputs import Command, Input, Sender, Tap
from tgbot.domain.state import State
from tgbot.domain.step import take_step
from tgbot.domain.table.clock import Downtime
from tgbot.domain.views.types import ResultView
from tgbot.screens import Locale, Screen, render
from tgbot.screens.screen import Button
from tgbot.store import codec
from tgbot.store.states import read_state

_CHAT = -1
_HOST, _GUEST = Sender(1, "Ana", "en"), Sender(2, "Luis", "en")
_MOST_MOVES = 2000
_NO_RATE_LIMIT = 10**6


class Sample(NamedTuple):
    name: str
    screen: Screen


def samples(username: str, now: float) -> list[Sample]:
    """Each has a view, a kind of button or a piece of markup that no earlier one has."""
    world = _World(username, now)
    world.play()
    found, covered = [], set[str]()
    # The richest first, so that few are needed.
    for shown in sorted(world.seen, key=lambda shown: -len(_features(shown))):
        if not (features := _features(shown)) <= covered:
            covered |= features
            keyboard = [[_disarmed(button) for button in row] for row in shown.screen.keyboard]
            found.append(Sample(_name(shown), shown.screen._replace(keyboard=keyboard)))
    return found


class _Shown(NamedTuple):
    spec: MessageSpec
    screen: Screen

    @property
    def callbacks(self) -> Iterator[Callback]:
        data = (button.get("callback_data", "") for row in self.screen.keyboard for button in row)
        return filter(None, map(Callback.decode, data))


def _name(shown: _Shown) -> str:
    kind = type(shown.spec.view).__name__.removesuffix("View")
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", kind).capitalize()
    return f"{words} with a picture" if shown.screen.photo else words


def _features(shown: _Shown) -> set[str]:
    buttons = [button for row in shown.screen.keyboard for button in row]
    return {
        _name(shown),
        *re.findall(r"<[a-z-]+(?: [a-z]+)?", shown.screen.text),
        *(f"tap {callback.kind}" for callback in shown.callbacks),
        *(f"field {field}" for button in buttons for field in button),
        *(f"style {button.get('style')}" for button in buttons),
    }


def _disarmed(button: Button) -> Button:
    """As long as the real one, but it means nothing to a running bot."""
    button = dict(button)
    if data := button.get("callback_data"):
        button["callback_data"] = "~" * len(data.encode())
    if url := button.get("url"):
        button["url"] = re.sub(r"(?<=\?start=)[\w-]+", lambda found: "_" * len(found[0]), url)
    return button


class _World:
    def __init__(self, username: str, now: float) -> None:
        self._username, self._now = username, now
        self._states: dict[Address, bytes] = {}
        self._documents: dict[tuple[Address, str], bytes] = {}
        self._wake_at: dict[Address, float | None] = {}
        self._on_show: dict[tuple[int, str | None], _Shown] = {}  # by chat and slot
        # These two are shared with the copies.
        self.seen: list[_Shown] = []
        self._tried: set[tuple[type, CallbackKind, str]] = set()

    def play(self) -> None:
        for person in (_HOST, _GUEST):
            self._type(person, person.id, "start")
        self._type(_HOST, _CHAT, "new")
        self._tap_first(CallbackKind.JOIN, _HOST)
        self._tap_first(CallbackKind.JOIN, _GUEST)
        self._tap_first(CallbackKind.DEAL, _HOST)
        self._try_commands()
        for _ in range(_MOST_MOVES):
            if any(isinstance(shown.spec.view, ResultView) for shown in self._on_show.values()):
                break
            if not (self._tap_first(CallbackKind.MOVE) or self._tap_first(CallbackKind.SHOUT)):
                self._wait()
        self._try_commands()

    def _copy(self) -> Self:
        other = copy(self)
        other._states, other._documents = dict(self._states), dict(self._documents)
        other._wake_at, other._on_show = dict(self._wake_at), dict(self._on_show)
        return other

    def _try_commands(self) -> None:
        for chat, names in ((_CHAT, ROOM_COMMANDS), (_HOST.id, USER_COMMANDS)):
            for name in names:
                self._copy()._type(_HOST, chat, name)

    def _try_buttons(self) -> None:
        for shown in list(self._on_show.values()):
            for callback in shown.callbacks:
                opens_page = callback.kind in (CallbackKind.OPEN, CallbackKind.SEND)
                attempt = type(shown.spec.view), callback.kind, callback.value if opens_page else ""
                if attempt not in self._tried:
                    self._tried.add(attempt)
                    self._copy()._tap(shown, callback)

    def _type(self, person: Sender, chat: int, name: str) -> None:
        title = "Sample" if chat < 0 else ""
        self._deliver(_address(chat), Command(person, chat, 0, title, name=name, text=""))
        self._try_buttons()

    def _tap_first(self, kind: CallbackKind, person: Sender | None = None) -> bool:
        """Unless a person is named, in a private chat by its owner."""
        for shown in self._on_show.values():
            for callback in shown.callbacks:
                if callback.kind is kind and (person or shown.spec.chat_id > 0):
                    self._tap(shown, callback, person)
                    return True
        return False

    def _tap(self, shown: _Shown, callback: Callback, person: Sender | None = None) -> None:
        chat = shown.spec.chat_id
        person = person or (_GUEST if chat == _GUEST.id else _HOST)
        title = "Sample" if chat < 0 else ""
        tap = Tap(person, chat, 0, title, query="", message_id=1, callback=callback)
        self._deliver(callback.room or _address(chat), tap)
        self._try_buttons()

    def _wait(self) -> None:
        if timers := [(at, address) for address, at in self._wake_at.items() if at]:
            at, address = min(timers)
            self._now = max(self._now, at)
            self._deliver(address)

    def _deliver(self, address: Address, *inputs: Input) -> None:
        moment = Moment(self._now, self._now, self._now, Downtime(), "sample", _NO_RATE_LIMIT)

        def attempt(facts: Facts) -> tuple[State, Step]:
            state = read_state(address, self._states.get(address))
            return state, take_step(state, inputs, moment, facts)

        state, step = with_facts_at_hand(attempt, self._look_up)
        self._states[address], self._wake_at[address] = codec.encode(state), step.wake_at
        for name, document in step.documents.items():
            self._documents[address, name] = codec.encode(document.value) if document.value else b""
        for spec in step.messages:
            if spec.view is not None:
                locale = Locale(spec.language, self._username, spec.chat_id < 0, spec.zone)
                self.seen.append(_Shown(spec, render(spec.view, locale)))
                self._on_show[spec.chat_id, spec.slot] = self.seen[-1]
        for to, item in step.envelopes:
            self._deliver(to, item)
        for spec in step.messages:
            if spec.receipt and spec.receipt_wait is not None:
                self._deliver(address, replace(spec.receipt, at=self._now))

    def _look_up(self, query: Query) -> object:
        match query:
            case AdminsOf():
                return frozenset([_HOST.id])
            case MemberOf():
                return True
            case StateOf(address):
                return read_state(address, self._states.get(address))
            case DocumentOf(address, name, kind):
                stored = self._documents.get((address, name))
                return codec.decode(stored, kind) if stored else None
            case _:  # a step can do without any other fact
                return None


def _address(chat: int) -> Address:
    return person_address(chat) if chat > 0 else group_address(chat)
