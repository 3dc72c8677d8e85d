"""People sitting down, getting up, and changing while they sit."""

from hashlib import sha256

from msgspec.structs import replace

from engine import MAX_PLAYERS, Did, Event, Seat
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Sender
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.parsing.names import distinct
from tgbot.domain.profile import Profile
from tgbot.domain.quota import EDIT
from tgbot.domain.room import limits, records, turns
from tgbot.domain.room.endings import end
from tgbot.domain.state import Ending, Player, Room, Table

COMPUTER_NAMES = ("Ace", "Bit", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex")
# A setting cannot be refused, so beyond a person's quota the table's edit waits instead.
OVERSPENT_DELAY = 30.0
# Idle games close after days, so a tap that changes nothing else need not be stored.
TOUCH_EVERY_SECONDS = 3600


def seat_person(step: Step, room: Room, table: Table, sender: Sender, profile: Profile) -> Player:
    before = next((player for player in table.former if player.id == sender.id), None)
    if has_had_seat(room, table, sender.id):
        raise Refused(NoticeKind.WAS_REMOVED)
    if table.is_full:
        raise Refused(
            NoticeKind.SECOND_TABLE if room.policy.shared_table else NoticeKind.TABLE_FULL
        )
    limits.require_free_seat(step, room, sender.id)
    if table.host is None:
        limits.require_may_host(step, room, sender.id)
    player = Player(sender.id, records.relabel(step, room, sender), profile, not profile.reachable)
    if before:
        table.former.remove(before)
        player.generation = before.generation + 1
    table.players.append(player)
    table.touched = step.now
    room.waiting.pop(sender.id, None)
    if table.host is None:
        table.host = sender.id
    return player


def has_had_seat(room: Room, table: Table, user: int) -> bool:
    """In the dealt game, or until they were removed."""
    dealt_to = (*table.players, *table.replaced) if table.game else ()
    had = (*dealt_to, *(player for player in table.former if player.removed))
    return any(player.id == user for player in had) or _mark(room, table, user) in table.barred


def bar_if_seated_before(room: Room, table: Table, user: int) -> None:
    """For someone who is about to be forgotten, or they could see a second hand."""
    if has_had_seat(room, table, user):
        table.barred.add(_mark(room, table, user))


def _mark(room: Room, table: Table, user: int) -> str:
    """20 bits: thousands of Telegram accounts share each mark, so it names nobody."""
    return sha256(f"{room.address}:{table.number}:{user}".encode()).hexdigest()[:5]


def seat_computer(table: Table) -> None:
    if table.is_full:
        raise Refused(NoticeKind.TABLE_FULL)
    table.players.append(_computer(table))


def _computer(table: Table) -> Player:
    taken = {player.id for player in table.players}
    number = next(n for n in range(1, MAX_PLAYERS + 1) if -n not in taken)
    name = distinct(f"🤖{COMPUTER_NAMES[number - 1]}", [player.name for player in table.players])
    return Player(-number, name)


def unseat(step: Step, room: Room, table: Table, player: Player) -> None:
    if table.game:
        records.count_departure(step, room, player, table.variant)
    if not room.policy.shared_table and table.people == [player]:
        end(step, room, table, Ending.CANCELLED)
        return
    player.left = True
    if table.game:
        did = Did.REMOVED if player.removed else Did.LEFT
        turns.move(step, room, table, Event(did, table.seat_of(player)))
    else:
        table.players.remove(player)
        if not player.is_computer and (player.removed or not room.policy.shared_table):
            table.former.append(player)
    pass_host(table, player.id)
    turns.advance(step, room, table)


def hand_on(step: Step, room: Room, table: Table, player: Player) -> None:
    """A computer plays the seat from exactly where it stands."""
    records.count_departure(step, room, player, table.variant)
    _change_holder(step, room, table, table.seat_of(player), _computer(table), Did.HANDED_ON)
    pass_host(table, player.id)
    turns.advance(step, room, table)


def take_over(step: Step, room: Room, table: Table, seat: Seat, player: Player) -> None:
    player.acted_in, player.sat_down_live = max(0, table.dealt.turn - 1), table.pace.live
    room.waiting.pop(player.id, None)
    _change_holder(step, room, table, seat, player, Did.TOOK_SEAT)
    table.touched = step.now
    turns.advance(step, room, table)


def _change_holder(step: Step, room: Room, table: Table, seat: Seat, new: Player, did: Did) -> None:
    old, table.players[seat] = table.players[seat], new
    old.left, new.progress = True, old.progress
    table.former.append(old)
    if table.clock and table.clock.seat == seat:
        table.clock = None
    if table.dealt.current == seat:
        table.overdue_turn = 0
    turns.move(step, room, table, Event(did, seat))


def pass_host(table: Table, departed: int | None) -> None:
    if table.host == departed:
        table.host = next((person.id for person in table.people if person.id != departed), None)
        table.opener = ""


def update_profile(step: Step, room: Room, table: Table, player: Player, new: Profile) -> None:
    old, clock = player.profile, table.clock
    new = replace(new, offered=new.offered | old.offered)  # word of an offer may be on its way
    changed = replace(new, offered=old.offered, language_chosen=old.language_chosen) != old
    if changed and not room.quota.spend(player.id, EDIT, step.moment.writes_per_minute, step.now):
        step.table_delay = OVERSPENT_DELAY
    before, player.profile = table.quiet_hours(player), new
    if clock and table.waits_for(player) and new.quiet != old.quiet:
        turns.change_quiet_hours(step, clock, before, table.quiet_hours(player))
    if new.autopilot != old.autopilot:
        player.sat_down_live = False
    if new.reachable:
        player.awaited = False
        if player.blocked:
            send_hand(player)
    player.blocked = not new.reachable and not player.awaited
    changed_a_setting = changed and new.reachable == old.reachable
    if not (changed_a_setting and welcome_back(step, room, table, player)):
        turns.advance(step, room, table)


def send_hand(player: Player, topic: int | None = None) -> None:
    player.blocked = False
    player.topic = player.topic if topic is None else topic
    player.send_anew(asked_for=True)


def welcome_back(step: Step, room: Room, table: Table, player: Player) -> bool:
    """Any tap shows that a player is here. True if that ends a holiday."""
    player.timeouts = player.missed_turns = 0
    if step.now > table.touched + TOUCH_EVERY_SECONDS:
        table.touched = step.now
    if not player.away:
        return False
    player.away = False
    turns.advance(step, room, table)
    return True
