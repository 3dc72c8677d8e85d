"""Whatever people and Telegram do, no step raises, stalls a game or tells a secret."""

import re
from collections import defaultdict
from copy import deepcopy
from itertools import islice

import pytest
from msgspec.structs import replace

from engine import Variant
from engine.phases import Defending, Discarding
from tests.support.invariants import SeatLedger, check_can_go_on
from tests.support.keyboards import buttons
from tests.support.limits import A_CARD, checked
from tests.support.redeal import redeal
from tests.support.world import DAY, GROUP, HOUR, INLINE_CHAT, NAMES, OMAR, World
from tgbot.domain.addresses import Venue, is_person, person_address, venue_of
from tgbot.domain.audience import audience_of
from tgbot.domain.callback_data import Callback, CallbackKind, Posted, Way, invite_link
from tgbot.domain.effects import KEEP_NOTHING_FOR
from tgbot.domain.inputs import (
    BotAdded,
    Command,
    MemberLeft,
    Migrated,
    Restored,
    Sender,
    Tap,
    WritingChanged,
    asks_to_be_forgotten,
)
from tgbot.domain.pace import SLOW
from tgbot.domain.table import move_list
from tgbot.domain.table.clock import Running
from tgbot.domain.views import builders
from tgbot.domain.views import types as views

TOPICS = (0, 0, 0, 5)
IN_THE_GROUP = (
    "new|new live|new slow|new short|table|hand|leave|leave|kick|end|pause|resume|resume|stats|"
    "settings|tournament|tournament at=20:00"
)
IN_PRIVATE = (
    "/start|/start|/new|/invite|/invite live short|/invite slow|/hand|/games|/stats|/leave|/end|"
    "/kick|/pause|/resume|/quiet|/zone Tokyo|8-20|/hide always|/forgetme"
)
MENUS = {CallbackKind.HISTORY, CallbackKind.KNOWN}
SETTINGS = (
    "hide=ask|hide=always|hide=close|hide=never|spend_wild=true|colour=r|language=es|hours=23-8|"
    "time=UTC+09:00|time=UTC-05:00|"
    "allow_show=true|autopilot=off|autopilot=off|autopilot=routine|autopilot=everything"
)
SECRET_VIEWS = (
    views.WordView,
    views.HandView,
    views.HistoryView,
    views.KnownView,
    views.SettingsView,
)


class Walk(World):
    def __init__(self, seed):
        self.names = NAMES[: 7 if seed >= 10 else 4]  # a tournament takes five
        super().__init__(self.names, seed=seed, writes_per_minute=19 if seed % 3 == 2 else 10_000)
        self.people[OMAR] = Sender(OMAR, "Omar", "es")
        self.shouts_at_once = self.deletes_time_question = False
        self.ever_shown = []
        self.on_show = {}
        self.generations = {}
        self.links = []
        self.banned, self.backup, self.ledger = set(), None, SeatLedger()

    def rooms(self):
        return [self.state(address) for address in self.stored if not is_person(address)]

    def wander(self):
        pick = self.chance.choice
        self.sends_at_once = self.chance.random() < 0.7
        deeds = {
            self.get_on: 14,
            self.look_around: 5,
            self.request: 7,
            self.change_seats: 0.7,
            self.take_a_seat: 1,
            self.hold_a_tournament: 2 * (len(self.people) > 4),
            self.play_here: 2,
            self.play_inline: 3,
            self.operate: 0.8,
            self.fault: 1.5,
            self.pass_time: 2,
        }
        self.chance.choices(list(deeds), list(deeds.values()))[0](pick(list(self.people)), pick)
        self.read_screens()

    def get_on(self, user, pick):
        """Something that brings a game nearer to its end."""
        tables = [(room, table) for room in self.rooms() for table in room.tables]
        if not tables:
            self.tap(user, self.chat, Callback(CallbackKind.NEW_GAME))
            return
        room, table = pick(tables)
        if table.question:
            user = table.players[table.question.seat].id
        elif not table.game:
            link = invite_link(room.address, table.number, table.token) if table.token else ""
            self.say(user, user, f"/start {link}")
        wanted = (
            CallbackKind.MOVE,
            CallbackKind.AIM,
            CallbackKind.SHOUT,
            CallbackKind.BACK,
            CallbackKind.RETURN,
            CallbackKind.JOIN,
            CallbackKind.ADD_COMPUTER,
            CallbackKind.DEAL,
        )
        offered = [
            (chat, button, topic)
            for keys in self.on_show.values()
            for chat, button, topic in keys
            if chat in (user, self.chat, INLINE_CHAT) and button.kind in wanted
            if (button.room, button.game) == (room.address, table.number)
        ]
        if offered:
            self.tap(user, *pick(offered))

    def look_around(self, user, pick):
        """Any button that they can see now, with every kind as likely as any other."""
        offered = defaultdict(list)
        for chat in (user, self.chat):
            for message in islice(self.shown(chat, user), 6):
                for button in buttons(message.screen):
                    offered[button.kind].append((chat, button, message.spec.topic, message))
        if offered:
            self.tap(user, *pick(offered[pick(list(offered))]))

    def change_seats(self, user, pick):
        for room in self.rooms():
            for table in room.tables:
                if table.game and table.player(user) and len(table.people) > 1:
                    answer = f"{user}.{Way.HAND_ON}"
                    button = Callback(CallbackKind.QUIT, answer, room.address, table.number)
                    self.tap(user, self.chat if audience_of(room).has_board else user, button)
                    return

    def take_a_seat(self, user, pick):
        """Also straight after being forgotten."""
        for table in self.state(GROUP).tables:
            if computers := [seat for seat, p in enumerate(table.players) if p.is_computer]:
                if not table.player(user) and pick((True, False)):
                    self.tap(user, user, Callback(CallbackKind.FORGET))
                seat = str(pick(computers))
                self.tap(
                    user, self.chat, Callback(CallbackKind.TAKE_SEAT, seat, GROUP, table.number)
                )

    def hold_a_tournament(self, user, pick):
        self.say(user, self.chat, f"/tournament {pick(('live', 'brisk', 'slow'))} rounds=2")
        for tournament in self.state(GROUP).tournaments:
            for person in self.people:
                self.say(person, person, "/start")
                self.tap(
                    person, self.chat, Callback(CallbackKind.SIGN_UP, "", GROUP, tournament.number)
                )
            self.tap(OMAR, self.chat, Callback(CallbackKind.START, "", GROUP, tournament.number))

    def play_here(self, user, pick):
        for table in self.state(GROUP).tables:
            user = table.players[table.question.seat].id if table.clock else user
            self.tap(user, self.chat, Callback(CallbackKind.PLAY_HERE, "", GROUP, table.number))
            hand = next((m for m in self.shown(self.chat, user) if m.only_for), None)
            if hand and (offered := buttons(hand.screen)):
                self.tap(user, self.chat, pick(offered), message=hand)

    def play_inline(self, user, pick):
        posted = Posted(CallbackKind.JOIN, OMAR, pick(("live", "brisk")), Variant.SHORT, "en")
        offered = [Callback(CallbackKind.POSTED, str(posted))]
        for message in islice(self.shown(INLINE_CHAT), 1):
            offered += buttons(message.screen)
        self.tap(user, INLINE_CHAT, pick(offered))

    def operate(self, user, pick):
        kind = pick(("ban", "backup", "restore"))
        if self.banned:
            self.banned.clear()
        elif kind == "ban":
            self.banned.add(user)
            for room in self.state(person_address(user)).rooms:
                self.step(room, MemberLeft(user))
        elif kind == "restore" and self.backup:
            self.restore()
        else:
            self.send()
            kept = self.stored, self.documents, self.wake_at, self.keep_for, self.open_slots
            self.backup = deepcopy((*kept, self._moved, self.chat, self.ledger))

    def restore(self):
        *kept, self._moved, self.chat, self.ledger = deepcopy(self.backup)
        self.stored, self.documents, self.wake_at, self.keep_for, self.open_slots = kept
        self.unsent.clear()
        self.generations.clear()
        for room in self.rooms():
            self.step(room.address, Restored())

    def tap(self, user, chat, button, topic=0, message=None):
        self.step(*self.tap_input(user, chat, button, topic, message))

    def request(self, user, pick):
        """A few at once, since a step takes all that is waiting."""
        batches = {}
        for _ in range(pick((1, 1, 3))):
            address, item = self.any_request(pick((user, pick(list(self.people)))), pick)
            batches.setdefault(address, []).append(item)
        for address, items in batches.items():
            self.step(address, *items)

    def any_request(self, user, pick):
        kind = pick("ggpsstttttt" if self.ever_shown else "g")
        if kind == "g":
            return self.command_input(
                user, self.chat, "/" + pick(IN_THE_GROUP.split("|")), pick(TOPICS)
            )
        if kind == "p":
            return self.command_input(user, user, pick(IN_PRIVATE.split("|") + self.links[-3:]))
        if kind == "s":
            return self.tap_input(user, user, Callback(CallbackKind.SET, pick(SETTINGS.split("|"))))
        chat, button, topic = pick(self.ever_shown[-pick((20, 100, 10_000)) :])
        return self.tap_input(chat if chat > 0 else user, chat, button, topic)

    def fault(self, user, pick):
        kind = pick(("block", "shut", "mend", "mend", "leave", "forget", "migrate"))
        announced = pick((True, False))
        if kind == "block":
            self.unwritable.add((user, 0))
            if announced:
                self.step(person_address(user), WritingChanged(False))
        elif kind == "shut":
            self.unwritable.add((self.chat, topic := pick(TOPICS)))
            if announced:
                self.step(GROUP, WritingChanged(False, topic))
        elif kind == "mend":
            self.unwritable.clear()
            self.step(GROUP, pick((BotAdded("Club", "en"), WritingChanged(True))))
            self.step(person_address(user), WritingChanged(True))
        elif kind == "leave":
            self.step(GROUP, MemberLeft(user))
        elif kind == "forget":
            self.tap(user, user, Callback(CallbackKind.FORGET))
        else:
            self.chat -= 1
            self.step(GROUP, Migrated(self.chat))

    def pass_time(self, user, pick):
        if self.chance.random() < 0.2:
            self.start_outage(pick((60, 2 * DAY)))
            self.request(user, pick)
            self.end_outage()
        else:
            self.wait(pick((3, 30, 100, 5 * HOUR, DAY)))

    def read_screens(self):
        for message in self.writes:
            spec, screen = message.spec, message.screen
            assert bool(spec.inline) == (spec.chat_id == INLINE_CHAT), "a send to that chat"
            text = checked(screen).text
            self.links += [f"/start {link}" for link in re.findall(r"start=(in_[\w-]+)", text)]
            if message.rang and isinstance(spec.view, views.HandView):
                assert not A_CARD.search("".join(text.splitlines()[:2]))
            assert spec.chat_id > 0 or message.only_for or not isinstance(spec.view, SECRET_VIEWS)
            data = [key.get("callback_data") for row in screen.keyboard for key in row]
            keys = [(spec.chat_id, Callback.decode(each), spec.topic) for each in data if each]
            self.ever_shown += keys
            room = spec.view.ref.room if hasattr(spec.view, "ref") else ""
            self.on_show[spec.chat_id, room, spec.slot] = keys
        self.writes.clear()

    def step(self, address, *inputs):
        inputs = [item for item in inputs if not self.is_banned(item)]
        for tap in (
            i for i in inputs if isinstance(i, Tap) and i.is_private and not i.ephemeral_id
        ):
            profile = self.state(person_address(tap.sender.id)).profile
            if profile and not profile.reachable:  # Telegram tells of an unblocking first
                self.step(person_address(tap.sender.id), WritingChanged(True))
        at_once, self.sends_at_once = self.sends_at_once, False
        step = super().step(address, *inputs)
        if not is_person(address):
            self.check_notifications(address, step, inputs)
        if at_once:
            self.send()
        self.sends_at_once = at_once
        return step

    def is_banned(self, item):
        is_request = isinstance(item, Tap | Command) and not asks_to_be_forgotten(item)
        return is_request and item.sender.id in self.banned

    def _commit(self, address, state, step):
        super()._commit(address, state, step)
        if is_person(address):
            return
        self.ledger.check(state)
        shown = [(spec.chat_id, spec.view) for spec in step.messages]
        shown += [(a.ephemeral.user, a.ephemeral.view) for a in step.answers if a.ephemeral]
        for reader, view in shown:
            if isinstance(view, views.HandView) and (table := state.table_numbered(view.ref.game)):
                assert view.seat in self.ledger.seats[table.game.seed, reader], "another's hand"
            if isinstance(view, views.ReplayView):
                assert not state.table_numbered(view.ref.game), "the replay of a running game"

    def check_games_end(self):
        """In a copy, in which everyone has walked away."""
        world = World(lazy=True)
        world.stored, world.documents = dict(self.stored), dict(self.documents)
        world.wake_at, world.now = dict(self.wake_at), self.now
        world.wait(400 * DAY)
        assert not any(world.state(room.address).tables for room in self.rooms())
        assert not world.state(GROUP).tournaments

    def check_notifications(self, address, step, inputs):
        tapped = {item.callback.kind for item in inputs if isinstance(item, Tap)}
        for spec in step.messages:
            if spec.chat_id > 0 and spec.slot:
                is_new = spec.generation != self.generations.get((address, spec.slot))
                self.generations[address, spec.slot] = spec.generation
                if is_new and not spec.silent and not tapped & MENUS:
                    asks = getattr(spec.view, "decision", None) or isinstance(
                        spec.view, views.WordView
                    )
                    assert asks, f"it rang for nothing: {inputs}"

    def check(self):
        for room in self.rooms():
            assert not (room.tables or room.tournaments) or self.wake_at[room.address]
            for table in room.tables:
                for player in table.people:
                    person = self.state(person_address(player.id))
                    assert person.rooms[room.address]
                    assert person.profile == player.profile
                if table.game:
                    self.check_game(room, table)

    def check_moves(self):
        for table in (table for room in self.rooms() for table in room.tables if table.game):
            game = table.game
            *_, last = move_list.replay(len(game.hands), game.seed, game.variant, table.play.moves)
            assert last[0] == game

    def check_game(self, room, table):
        game, clock = table.game, table.clock
        check_can_go_on(table)
        if table.winner:
            return
        assert [seat for seat, p in enumerate(table.players) if not p.exit] == list(game.seats)
        if question := table.question:
            assert table.pauses or not table.on_holiday(table.players[question.seat])
            assert (clock is not None) == audience_of(room).is_timed
        if clock:
            pace, is_defence = table.setup.pace, isinstance(game.phase, Defending)
            hide_clocks = {pace.hide, SLOW.hide} if pace.brisk else {pace.hide}  # if sped up
            assert clock.length in (hide_clocks if is_defence else {pace.turn})
            if table.pauses:
                assert not isinstance(clock, Running)
            elif not self.unsent:
                assert isinstance(clock, Running)
        is_plain_draw = game.phase == Discarding(game.current) and game.cheater != game.current
        assert table.play.unseen_draw is None or is_plain_draw
        twin = replace(table, stage=replace(table.play, game=redeal(game, None, self.chance)))
        ref = audience_of(room, table).ref(table)
        assert builders.at_the_table(ref, twin) == builders.at_the_table(ref, table)


@pytest.mark.parametrize("seed", range(16))
def test_a_random_walk_breaks_nothing_and_leaves_nothing_behind(seed):
    walk = Walk(seed)
    for _ in range(5):
        for _ in range(50):
            walk.wander()
            walk.check()
        walk.check_moves()
        walk.check_games_end()

    walk.sends_at_once = True
    if seed % 2:
        walk.wait(400 * DAY)
        assert not any(room.tables for room in walk.rooms())
    for user in walk.people:
        walk.tap(user, user, Callback(CallbackKind.FORGET))

    for address, stored in walk.stored.items():
        assert not any(name.encode() in stored for name in walk.names)
        if is_person(address) or venue_of(address) is Venue.SOLO:
            assert walk.keep_for[address] == KEEP_NOTHING_FOR
        assert address == GROUP or walk.keep_for[address] is not None
    for key, (stored, expires) in walk.documents.items():
        assert expires < walk.now or not any(name.encode() in stored for name in walk.names), key
    walk.wait(400 * DAY)
    assert not walk.open_slots
