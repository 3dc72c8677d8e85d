"""A world with several tables, lobbies by link, and games that are played to their end."""

import re
from dataclasses import replace

import engine
from engine import strategy
from engine.phases import Choosing
from tests.support.keyboards import buttons
from tests.support.players import with_a_pace
from tests.support.rigging import set_position
from tests.support.world import ANA, CHAT, NAMES, World
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.documents import Record, record_name
from tgbot.domain.facts import DocumentOf
from tgbot.store import codec
from tgbot.store.states import read_state

ONE_SHORT = "rC rH rE rA rT rE SHOW"  # of the red R
FAR = ("bC bH yA yT pR pE pE", "yC yH pA pT bR bE bE", "pC pH bA bT yR yE yE")


class Seating(World):
    def __init__(self, names=NAMES[:3], **options):
        super().__init__(names, **options)
        self.now = self.polled_until = float(self.now)  # so that it is stored as it is read back
        for user in self.people:
            self.say(user, user, "/start")

    def numbered(self, number):
        return self.state().table_numbered(number)

    def tap_on(self, user, number, kind, value="", *, chat=None):
        """Where the room's buttons are: in its group, or else in private."""
        chat = chat or (CHAT if audience_of(self.state()).has_board else user)
        return self.tap(user, chat, Callback(kind, str(value), self.address, number))

    def lobby(self, *users, arguments=""):
        """Returns the game's number."""
        self.say(users[0], CHAT, f"/new {with_a_pace(arguments)}")
        number = self.state().games
        for user in users:
            self.tap_on(user, number, CallbackKind.JOIN)
        return number

    def start(self, *users, arguments="", computers=0):
        number = self.lobby(*users, arguments=arguments)
        for _ in range(computers):
            self.tap_on(users[0], number, CallbackKind.ADD_COMPUTER)
        assert self.tap_on(users[0], number, CallbackKind.DEAL) is None
        return number

    def invite(self, *guests, host=ANA, line="/invite slow"):
        """Returns the link's argument. The shortcuts now mean its room."""
        [link] = re.findall(r"start=(\S+)", self.say(host, host, line))
        self.address = link.split("_")[1]
        for guest in guests:
            self.say(guest, guest, f"/start {link}")
        return link

    def move(self, number):
        """The hinted move for whoever is asked, or else the wait for the next timer."""
        table = self.numbered(number)
        if not table.clock:
            self.wait(max(0, self.wake_at[self.address] - self.now))
            return
        seat = table.game.phase.seat
        action, _ = strategy.hint(engine.view(table.game, seat), None)
        user = table.players[seat].id
        button = Callback(CallbackKind.MOVE, str(action), self.address, number, table.play.prompt)
        self.tap(user, user, button)

    def finish(self, number):
        while self.numbered(number):
            self.move(number)

    def rig(self, number, *hands, first=0, **rest):
        room = read_state(self.address, self.stored[self.address])
        table = room.table_numbered(number)
        set_position(table, *hands, **rest)
        table.play.game = replace(table.game, current=first, phase=Choosing(first))
        self.stored[self.address] = codec.encode(room)
        self.step(self.address)

    def win(self, number, winner):
        table = self.numbered(number)
        seat, far = table.seat_of(table.player(winner)), iter(FAR)
        hands = [
            ONE_SHORT if other == seat else next(far) if other in table.game.seats else None
            for other in range(len(table.players))
        ]
        assert None not in hands, "everyone must still be in the game"
        self.rig(number, *hands, first=seat, draws="rR")
        if table := self.numbered(number):
            self.tap(
                winner,
                winner,
                Callback(CallbackKind.MOVE, "draw", self.address, number, table.play.prompt),
            )
        assert not self.numbered(number)

    def record(self, user):
        return self.look_up(DocumentOf(self.address, record_name(user), Record))

    def forget(self, user):
        self.say(user, user, "/forgetme")
        self.press(user, user, "Delete my data")

    def written(self, chat, kind, since=0):
        writes = self.writes[since:]
        return [m for m in writes if m.spec.chat_id == chat and isinstance(m.spec.view, kind)]

    def offered(self, chat, kind):
        return [b for message in self.shown(chat) for b in buttons(message.screen, kind)]

    def refuses(self, user, chat, button):
        """The kind of notice that answers a tap, which must change and write nothing."""
        before = self.stored.get(self.address), dict(self.documents), len(self.writes)
        notice = self.tap(user, chat, button)
        assert (self.stored.get(self.address), self.documents, len(self.writes)) == before, notice
        return notice.kind
