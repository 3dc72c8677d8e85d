"""The bot in memory: the real steps and screens, with no Redis, no Telegram and no waiting."""

import random
import re
from collections import defaultdict, deque
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from msgspec.structs import replace

from tests.support.keyboards import buttons, keys, labels
from tests.support.players import MOVES, with_a_pace
from tests.support.rigging import set_position
from tgbot.domain.addresses import (
    group_address,
    inline_address,
    inline_chat_id,
    is_person,
    person_address,
    solo_address,
)
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.effects import MessageSpec, Moment
from tgbot.domain.facts import (
    AdminsOf,
    DocumentOf,
    MemberOf,
    PlaceNames,
    StateOf,
    with_facts_at_hand,
)
from tgbot.domain.inputs import Command, Migrated, Sender, Tap
from tgbot.domain.parsing.gazetteer import load_gazetteer
from tgbot.domain.step import take_step
from tgbot.domain.table.clock import Downtime
from tgbot.domain.views.types import TimeQuestion
from tgbot.screens import Locale, render, toast
from tgbot.store import codec
from tgbot.store.states import read_state

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
START = 1_799_053_200  # 09:00 UTC
BOT = "the_longest_name_of_a_cheaterbot"
CHAT = -1001234567890123
GROUP = group_address(CHAT)
INLINE_CHAT = inline_chat_id("two friends")
NAMES = ("Ana", "Luis", "Marta", "Omar", "Pia", "Raúl", "Sara", "Tomás")
ANA, LUIS, MARTA, OMAR = 1, 2, 3, 4  # a person's id is also that of their private chat


@dataclass
class Message:
    """A message as one write left it."""

    id: int
    spec: MessageSpec
    is_new: bool  # sent, not edited
    at: float
    only_for: int | None = None  # the reader of an ephemeral message

    @property
    def rang(self):
        return self.is_new and self.spec.rings(self.at)

    @cached_property
    def screen(self):
        spec = self.spec
        return render(spec.view, Locale(spec.language, BOT, spec.chat_id < 0, spec.zone))


class World:
    """Any number of people and rooms. `names` get the ids 1, 2, 3… and are those whom `deal` seats.

    Anyone else may speak too, in any chat. Omar is every group's admin. `address` and `chat` name
    the room that the shortcuts mean. Each write is rendered, to see that it can be, unless `lazy`.
    A write takes no time: neither its `delay` nor a rate limit holds it back.
    """

    def __init__(
        self,
        names=NAMES[:3],
        *,
        seed=0,
        language="en",
        title="Friday club",
        solo=False,
        by_link=False,
        writes_per_minute=10_000,
        lazy=False,
    ):
        self.people = {user: Sender(user, name, language) for user, name in enumerate(names, 1)}
        self.address, self.chat = (solo_address(ANA), ANA) if solo else (GROUP, CHAT)
        self.by_link = by_link
        if by_link:
            self.chat = ANA  # and `deal` finds the address
        self.seed, self.chance, self.title, self.lazy = seed, random.Random(seed), title, lazy
        self.writes_per_minute = writes_per_minute
        self.now = self.polled_until = START
        self.downtime = Downtime()
        # The store
        self.stored, self.wake_at, self.keep_for = {}, {}, {}  # by address
        self.documents = {}  # by address and name: the bytes, and when they expire
        self._decoded = {}
        self._envelopes = deque()
        self._moved = {}  # the address of a group, by its later chat ids
        # Telegram
        self.admins = frozenset([OMAR])  # None: Telegram will not say
        self.outsiders = set()  # those who are in no group
        self.unwritable = set()  # (chat, topic) pairs
        self.chats = defaultdict(dict)  # what each shows now, by id, in the order of writing
        # The sender
        self.sends_at_once = True
        # The people. Tests of the shout and of the time question turn these off.
        self.shouts_at_once = self.deletes_time_question = True
        self.specs = []  # all that the steps asked for
        self.writes = []  # all that was sent or edited
        self.unsent, self.open_slots = {}, {}  # by address and slot
        self._ids = count(1)

    # The runtime

    def step(self, address, *inputs, more_waiting=False):
        self.seed += 1000  # as in the runtime, no two steps share a seed
        times = self.now, self.polled_until, self.polled_until, self.downtime
        moment = Moment(*times, f"seed {self.seed}", self.writes_per_minute, more_waiting)

        def attempt(facts):
            state = read_state(address, self.stored.get(address))
            return state, take_step(state, inputs, moment, facts)

        state, step = with_facts_at_hand(attempt, self.look_up)
        assert len(step.answers) == sum(isinstance(item, Tap) for item in inputs)
        for item in inputs:
            if isinstance(item, Migrated):
                self._moved.setdefault(item.chat_id, address)
        self._commit(address, state, step)
        for answer in step.answers:
            self._answer(answer)
        self._envelopes += step.envelopes
        while self._envelopes:  # in the order of sending, also when one leads to others
            self.step(*self._envelopes.popleft())
        if self.sends_at_once:
            self.send()
        if self.shouts_at_once and not is_person(address):
            self._shout(address)
        return step

    def _shout(self, address):
        for table in self.state(address).tables:
            if (winner := table.winner) and self.state(address).table_numbered(table.number):
                button = Callback(CallbackKind.SHOUT, "", address, table.number)
                self.step(*self.tap_input(winner.id, winner.id, button))

    def look_up(self, query):
        match query:
            case AdminsOf():
                return self.admins
            case MemberOf(_, user):
                return user not in self.outsiders
            case StateOf(address):
                return read_state(address, self.stored[address]) if address in self.stored else None
            case DocumentOf(address, name, kind):
                stored, expires = self.documents.get((address, name), (None, 0))
                return codec.decode(stored, kind) if self.now < expires else None
            case PlaceNames():
                return load_gazetteer()
        raise NotImplementedError(query)

    def send(self):
        """Bring every chat up to date, and give the receipts."""
        while self.unsent:
            address, _ = slot = next(iter(self.unsent))
            spec = self.unsent.pop(slot)
            sent = self.open_slots.pop(slot, None)
            if delivered := (spec.chat_id, spec.topic) not in self.unwritable:
                sent = self._update(sent, spec)
            if not spec.last:
                self.open_slots[slot] = sent
            if spec.receipt and (spec.receipt_wait is not None or not delivered):
                self.step(address, replace(spec.receipt, at=self.now, delivered=delivered))

    def _commit(self, address, state, step):
        self.stored[address] = codec.encode(state)
        self._decoded[address] = self.stored[address], state
        self.wake_at[address], self.keep_for[address] = step.wake_at, step.keep_for
        for name, (value, keep_for) in step.documents.items():
            if value is None:
                self.documents.pop((address, name), None)
            else:
                expires = float("inf") if keep_for is None else self.now + keep_for
                self.documents[address, name] = codec.encode(value), expires
        for spec in step.messages:
            self.specs.append(spec)
            self.unsent[address, spec.slot or next(self._ids)] = spec

    def _answer(self, answer):
        if answer.notice and not self.lazy:
            assert toast(answer.notice, Locale(answer.language, BOT, in_group=False))
        if hand := answer.ephemeral:
            spec = MessageSpec(None, hand.chat_id, hand.view, answer.language, zone=hand.zone)
            self._write(hand.tapped, spec, only_for=hand.user)

    def _update(self, sent, spec):
        """A slot's message is edited, until a new generation or a new chat replaces it."""
        if sent and (sent.spec.chat_id, sent.spec.generation) != (spec.chat_id, spec.generation):
            self.chats[sent.spec.chat_id].pop(sent.id, None)
            sent = None
        return self._write(sent.id if sent else spec.message_id, spec)

    def _write(self, edited, spec, only_for=None):
        shown = self.chats[spec.chat_id]
        is_new = shown.pop(edited, None) is None
        if spec.view is None or (
            self.deletes_time_question and isinstance(spec.view, TimeQuestion)
        ):
            return None
        message = Message(next(self._ids) if is_new else edited, spec, is_new, self.now, only_for)
        assert self.lazy or message.screen
        shown[message.id] = message
        self.writes.append(message)
        return message

    # Time

    def wait(self, seconds):
        end = self.now + seconds
        while due := [(at, to) for to, at in self.wake_at.items() if at and at <= end]:
            at, address = min(due)
            self.now = self.polled_until = max(self.now, at)
            self.step(address)
        self.now = self.polled_until = end

    def start_outage(self, seconds):
        """Up to the moment when its backlog of updates is played."""
        self.now += seconds

    def end_outage(self):
        if self.polled_until < self.now:
            self.downtime = Downtime(self.downtime.total + self.now - self.polled_until, self.now)
        self.wait(0)

    # What is stored

    def state(self, address=None):
        """To read. A later step does not change it."""
        address = address or self.address
        stored = self.stored.get(address)
        source, state = self._decoded.get(address, (b"", None))
        return state if source is stored else read_state(address, stored)

    @property
    def table(self):
        return self.state().tables[0]

    @property
    def mover(self):
        return self.table.players[self.table.game.phase.seat].id

    # What people see

    def shown(self, chat, reader=None):
        """The messages there now, the last written first. A reader also sees their ephemerals."""
        messages = reversed(self.chats[chat].values())
        return (message for message in messages if message.only_for in (None, reader))

    def view(self, chat):
        return next(self.shown(chat)).spec.view

    def screen(self, chat):
        return next(self.shown(chat)).screen

    def game_screen(self, chat):
        """The table or the hand, under whatever has been written since."""
        slots = ("table:", "hand:")
        return next(m.screen for m in self.shown(chat) if str(m.spec.slot).startswith(slots))

    def text(self, chat):
        return self.screen(chat).text

    def labels(self, chat):
        return labels(self.screen(chat))

    def button(self, chat, label):
        return self._find(self.shown(chat), label)[1]

    def _find(self, messages, label):
        for message in messages:
            for key in keys(message.screen):
                if label in key["text"] and "callback_data" in key:
                    return message, Callback.decode(key["callback_data"])
        raise AssertionError(f"no button says {label!r}")

    # What people do

    def say(self, user, chat, line, topic=0):
        """Returns the text that was last written there."""
        self.step(*self.command_input(user, chat, line, topic))
        return next((message.screen.text for message in self.shown(chat)), None)

    def tap(self, user, chat, button, topic=0, message=None):
        """Returns the notice that answers it, if any."""
        return self.step(*self.tap_input(user, chat, button, topic, message)).answers[0].notice

    def press(self, user, chat, label, *, stale=False):
        """Tap the newest button with that label: one on show, or with `stale` any that ever was."""
        ever = (message for message in reversed(self.writes) if message.spec.chat_id == chat)
        message, button = self._find(ever if stale else self.shown(chat, user), label)
        return self.tap(user, chat, button, message=message)

    def press_at_table(self, user, label):
        """By way of More, if the table has had no room for it."""
        if not any(label in text for text in labels(self.game_screen(self.chat))):
            self.press(user, self.chat, "⋯")
        return self.press(user, self.chat, label)

    def leave(self, user, answer="Leave for good"):
        chat = self.chat if self.chat < 0 else user
        self.say(user, chat, "/leave")
        self.press(user, chat, answer)

    def kick(self, user, named, answer="Remove for good"):
        chat = self.chat if audience_of(self.state()).has_board else user
        self.say(user, chat, f"/kick {named}")
        self.press(user, chat, answer)

    def link(self, chat):
        """The command that the newest invitation link there sends."""
        found = (re.search(r"\?start=(in_[\w-]+)", m.screen.text) for m in self.shown(chat))
        return f"/start {next(filter(None, found))[1]}"

    def set_preference(self, user, setting):
        self.tap(user, user, Callback(CallbackKind.SET, setting))

    def command_input(self, user, chat, line, topic=0):
        """The address and the input for a command, or for plain text."""
        name, _, text = line[1:].partition(" ") if line.startswith("/") else ("", "", line)
        return self._mailbox(chat), Command(
            *self._request(user, chat, topic),
            name=name,
            text=text,
            sent_at=float(self.now),
            message_id=next(self._ids),
        )

    def tap_input(self, user, chat, button, topic=0, message=None):
        """With no `message`, the button is on one that the chat no longer shows."""
        tapped = message.id if message else next(self._ids)
        if ephemeral := message and message.only_for:
            chat = user  # as the reader of updates has it
        inline = "the message" if chat == INLINE_CHAT else ""
        room = inline_address(inline) if inline else button.room
        return room or self._mailbox(chat), Tap(
            *self._request(user, chat, topic),
            inline=inline,
            query="q",
            message_id=0 if ephemeral else tapped,
            ephemeral_id=tapped if ephemeral else 0,
            callback=button,
        )

    def _mailbox(self, chat):
        return person_address(chat) if chat > 0 else self._moved.get(chat, group_address(chat))

    def _request(self, user, chat, topic):
        sender = self.people.get(user) or Sender(user, NAMES[(user - 1) % len(NAMES)], "en")
        return sender, chat, topic, self.title if INLINE_CHAT < chat < 0 else ""

    # Whole games

    def deal(self, arguments="", *, users=None, computers=0):
        """The first of the users is the host. It is slow unless a pace, or "default", is named."""
        host, *_ = users = list(users or self.people)
        arguments = with_a_pace(arguments)
        if self.by_link:
            self.chat = host
            self.say(host, host, f"/invite {arguments}")
            self.address = self.view(host).ref.room
            for user in users[1:]:
                self.say(user, user, self.link(host))
        else:
            self.say(host, self.chat, f"/new {arguments}")
        for user in users if self.chat < 0 else ():
            self.say(user, user, "/start")
            self._tap_kind(user, CallbackKind.JOIN)
        for _ in range(computers):
            self._tap_kind(host, CallbackKind.ADD_COMPUTER)
        self._tap_kind(host, CallbackKind.DEAL)
        return self

    def deal_hands(self, *hands, pace="", computers=0, **rest):
        """Deal to the first people, and put a position on the table with Ana to move."""
        self.deal(pace, users=range(1, len(hands) - computers + 1), computers=computers)
        room = read_state(self.address, self.stored[self.address])
        set_position(room.tables[0], *hands, **rest)
        self.stored[self.address] = codec.encode(room)
        self.step(self.address)
        return self

    def play(self, taps):
        """Taps at random, in either chat. Yields before each tap, while the game lasts."""
        for tap in count():
            while self.state().tables and not self.table.question:
                self.wait(max(0, self.wake_at[self.address] - self.now))
            if tap == taps or not self.state().tables:
                return
            yield
            offered = [
                (chat, button)
                for chat in dict.fromkeys((self.mover, self.chat))
                for button in buttons(self.game_screen(chat), *MOVES)
            ]
            notice = self.tap(self.mover, *self.chance.choice(offered))
            assert notice is None or notice.start, f"a button on show was refused: {notice}"

    def _tap_kind(self, user, kind):
        offered = (b for message in self.shown(self.chat) for b in buttons(message.screen, kind))
        self.tap(user, self.chat, next(offered))
