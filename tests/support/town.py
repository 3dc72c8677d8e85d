"""Every mailbox of a small world, stepped in memory, with a sender that does as it is told."""

from msgspec.structs import replace

from tests.screens.club import keys, labels
from tests.support.rigging import set_position
from tgbot.domain.addresses import group_address, person_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.clock import Downtime
from tgbot.domain.effects import Moment
from tgbot.domain.facts import AdminsOf, DocumentOf, Facts, FactsNeeded, MemberOf, StateOf
from tgbot.domain.inputs import Command, Sender, Tap
from tgbot.domain.step import take_step
from tgbot.screens import Locale, render, toast
from tgbot.store import codec
from tgbot.store.states import read_state

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
CHAT = -4000
GROUP = group_address(CHAT)
NAMES = {7001: "Ana", 7002: "Luis", 7003: "Marta", 7004: "Omar"}
ANA, LUIS, MARTA, OMAR = NAMES


class Town:
    """One group, whose admin is Omar, and four people. It is 09:00 UTC."""

    def __init__(self, seed=0, writes_per_minute=10_000):
        self.seed, self.writes_per_minute = seed, writes_per_minute
        self.now = self.polled_until = 1_799_053_200
        self.downtime = Downtime()
        self.chat = CHAT
        self.stored, self.wake_at, self.keep_for = {}, {}, {}
        self.documents, self.outsiders = {}, set()
        self.paints_at_once = True
        self.shut = set()  # the (chat, topic) pairs that cannot be written to
        self.unpainted = {}  # by mailbox and slot
        self.open_slots = set()
        self.messages = []
        self.painted = []  # each a post and its screen

    def state(self, address=GROUP):
        return read_state(address, self.stored.get(address))

    @property
    def table(self):
        return self.state().tables[0]

    # The loops

    def step(self, address, *inputs, more_waiting=False):
        moment = Moment(
            self.now, self.polled_until, self.downtime, str(self.seed), self.writes_per_minute
        )._replace(more_waiting=more_waiting)
        facts = Facts()
        while True:
            try:
                step = take_step(state := self.state(address), inputs, moment, facts)
                break
            except FactsNeeded as needed:
                facts.fetched |= {query: self.look_up(query) for query in needed.queries}
        self.stored[address] = codec.encode(state)
        for name, (value, _) in step.documents.items():
            self.documents[address, name] = value and codec.encode(value)
        self.wake_at[address], self.keep_for[address] = step.wake_at, step.keep_for
        assert len(step.answers) == sum(isinstance(item, Tap) for item in inputs)
        for answer in step.answers:
            assert not answer.notice or toast(answer.notice, Locale(answer.language, "bot", False))
        for spec in step.messages:
            self.messages.append(spec)
            self.unpainted[address, spec.slot or len(self.messages)] = spec
        for to, envelope in step.envelopes:
            self.step(to, envelope)
        if self.paints_at_once:
            self.paint()
        return step

    def look_up(self, query):
        match query:
            case AdminsOf():
                return frozenset([OMAR])
            case StateOf(address):
                return self.state(address)
            case MemberOf(_, user):
                return user not in self.outsiders
            case DocumentOf(address, name, kind):
                stored = self.documents.get((address, name))
                return stored and codec.decode(stored, kind)

    def paint(self):
        while self.unpainted:
            address, slot = next(iter(self.unpainted))
            spec = self.unpainted.pop((address, slot))
            (self.open_slots.discard if spec.last else self.open_slots.add)((address, slot))
            delivered = (spec.chat_id, spec.topic) not in self.shut
            if delivered:
                locale = Locale(spec.language, "bot", spec.chat_id < 0, spec.zone)
                self.painted.append((spec, render(spec.view, locale)))
            if spec.receipt and (spec.receipt_wait is not None or not delivered):
                self.step(address, replace(spec.receipt, at=self.now, delivered=delivered))

    def wait(self, seconds):
        end = self.now + seconds
        while due := [(at, to) for to, at in self.wake_at.items() if at and at <= end]:
            at, address = min(due)
            self.now = self.polled_until = max(self.now, at)
            self.step(address)
        self.now = self.polled_until = end

    def go_deaf(self, seconds):
        """An outage, up to the moment when its backlog of updates is played."""
        self.now += seconds

    def hear_again(self):
        if self.polled_until < self.now:
            self.downtime = Downtime(self.downtime.total + self.now - self.polled_until, self.now)
        self.wait(0)

    # People

    def command(self, user, chat, line, topic=0):
        """The address and the input for a command, or for plain text."""
        name, _, text = line[1:].partition(" ") if line.startswith("/") else ("", "", line)
        item = Command(*self._request(user, chat, topic), name=name, text=text)
        return person_address(user) if chat > 0 else GROUP, item

    def tap(self, user, chat, button, topic=0):
        item = Tap(*self._request(user, chat, topic), query="q", message_id=1, callback=button)
        return button.room or (person_address(user) if chat > 0 else GROUP), item

    def say(self, user, chat, line):
        self.step(*self.command(user, chat, line))
        return self.last(chat)

    def press(self, user, chat, label):
        """Tap the newest button with that label. Returns the notice that answers it."""
        return self.step(*self.tap(user, chat, self.button(chat, label))).answers[0].notice

    def order(self, user, setting):
        self.step(*self.tap(user, user, Callback(CallbackKind.SET, setting)))

    def button(self, chat, label):
        shown = (key for screen in self._newest_first(chat) for key in keys(screen))
        return Callback.decode(next(key for key in shown if label in key["text"])["callback_data"])

    def labels(self, chat):
        """Of the buttons that were last shown there."""
        return labels(next(self._newest_first(chat)))

    def last(self, chat):
        """The text that was last written there."""
        return next(self._newest_first(chat)).text

    def game(self, *hands, pace="", computers=0, **rest):
        """Deal to the first people, and put a position on the table with Ana to move."""
        self.say(ANA, CHAT, f"/new {pace}")
        for user in list(NAMES)[: len(hands) - computers]:
            self.say(user, user, "/start")
            self.press(user, CHAT, "Join")
        for _ in range(computers):
            self.press(ANA, CHAT, "Add computer")
        self.press(ANA, CHAT, "Deal")
        room = self.state()
        table = room.tables[0]
        set_position(table, *hands, **rest)
        table.carry_on_at = self.now
        self.stored[GROUP] = codec.encode(room)
        self.step(GROUP)
        return self

    def _newest_first(self, chat):
        return (screen for spec, screen in reversed(self.painted) if spec.chat_id == chat)

    def _request(self, user, chat, topic):
        sender = Sender(user, NAMES[user], "es" if user == OMAR else "en")
        return sender, chat, topic, "Club" if chat < 0 else ""
