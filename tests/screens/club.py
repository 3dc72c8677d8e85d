"""Games played through the real steps, by the buttons of the real screens."""

import random
from itertools import count

from msgspec.structs import replace

from tgbot.domain.addresses import group_address, solo_address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.clock import Downtime
from tgbot.domain.effects import Moment
from tgbot.domain.facts import AdminsOf, Facts, StateOf
from tgbot.domain.inputs import Command, Sender, Tap
from tgbot.domain.profile import Profile
from tgbot.domain.state import Room
from tgbot.domain.step import take_step
from tgbot.screens import Locale, render

BOT = "the_longest_name_of_a_cheaterbot"
GROUP = -1001234567890123
NOON = 1_800_014_400
NAMES = ("Ana", "Luis", "Marta", "Omar", "Pia", "Raúl", "Sara", "Tomás")


def keys(screen):
    return [key for row in screen.keyboard for key in row]


def labels(screen):
    return [key["text"] for key in keys(screen)]


def buttons(screen, *dos):
    tapped = [Callback.decode(key["callback_data"]) for key in keys(screen) if "url" not in key]
    return [button for button in tapped if not dos or button.kind in dos]


class Club:
    """One room. Its people have the ids 1, 2, 3… and sit in that order."""

    def __init__(self, names=NAMES[:3], *, seed=0, language="en", title="Friday club", solo=False):
        self.chat = 1 if solo else GROUP
        self.room = Room(solo_address(1) if solo else group_address(GROUP), self.chat)
        self.people = {user: Sender(user, name, language) for user, name in enumerate(names, 1)}
        self.title, self.seed, self.now = title, seed, NOON
        self.chance = random.Random(seed)
        self.delivers = True  # until then, the table keeps every turn that it has not shown
        self.messages = []
        self.latest = {}  # by chat

    @property
    def table(self):
        return self.room.tables[0]

    @property
    def mover(self):
        return self.table.players[self.table.game.phase.seat].id

    def step(self, *inputs):
        """Returns the notice that answered a tap, if any."""
        self.now += 1
        moment = Moment(self.now, self.now, Downtime(), f"seed {self.seed}", 10_000)
        facts = Facts()
        facts.fetched[AdminsOf(self.chat)] = frozenset()
        facts.fetched |= {StateOf(f"u{user}"): None for user in self.people}
        step = take_step(self.room, inputs, moment, facts)
        self.messages += step.messages
        self.latest |= {spec.chat_id: spec for spec in step.messages}
        delivered = [replace(spec.receipt, at=self.now) for spec in step.messages if spec.receipt]
        if delivered and self.delivers:
            self.step(*delivered)
        return step.answers[0].notice if step.answers else None

    def screen(self, chat):
        spec = self.latest[chat]
        return render(spec.view, Locale(spec.language, BOT, chat < 0, spec.zone))

    def command(self, user, name, text=""):
        self.step(Command(*self._request(user, self.chat), name=name, text=text))

    def tap(self, user, chat, button):
        return self.step(Tap(*self._request(user, chat), query="q", message_id=1, callback=button))

    def press(self, user, chat, words):
        key = next(key for key in keys(self.screen(chat)) if words in key["text"])
        return self.tap(user, chat, Callback.decode(key["callback_data"]))

    def deal(self, pace=""):
        self.command(1, "new", pace)
        for user in self.people if self.chat == GROUP else ():
            self.tap(user, self.chat, *buttons(self.screen(self.chat), CallbackKind.JOIN))
        self.tap(1, self.chat, *buttons(self.screen(self.chat), CallbackKind.DEAL))
        return self

    def play(self, taps):
        """Taps at random, in either chat. Yields before each tap, while the game lasts."""
        for tap in count():
            while self.room.tables and not self.table.clock:
                self.step()
            if tap == taps or not self.room.tables:
                return
            yield
            offered = [
                (chat, button)
                for chat in dict.fromkeys((self.mover, self.chat))
                for button in buttons(self.screen(chat), CallbackKind.MOVE, CallbackKind.AIM)
            ]
            notice = self.tap(self.mover, *self.chance.choice(offered))
            assert notice is None or notice.start, f"a button on show was refused: {notice}"

    def _request(self, user, chat):
        sender = self.people[user]
        title = self.title if chat < 0 else ""
        return sender, chat, 0, title, False, Profile(sender.language, reachable=True)
