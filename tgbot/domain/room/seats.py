"""People sitting down, getting up, and changing while they sit."""

from msgspec.structs import replace

import engine
from engine import MAX_PLAYERS
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Sender
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.parsing.names import distinct
from tgbot.domain.profile import Profile
from tgbot.domain.quota import EDIT
from tgbot.domain.room import pinning, turns
from tgbot.domain.room.endings import end
from tgbot.domain.state import Ending, Player, Room, Table

NAMELESS = "👤"  # for an invisible name or a forgotten person, in any language
COMPUTER_NAMES = ("Ace", "Bit", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex")
# A setting cannot be refused, so beyond a person's quota the table's edit waits instead.
OVERSPENT_DELAY = 30.0


def seat_person(table: Table, sender: Sender, profile: Profile) -> Player:
    player = _seat(table, sender.id, sender.name)
    player.profile, player.awaited = profile, not profile.reachable
    if table.host is None:
        table.host = sender.id
    return player


def seat_computer(table: Table) -> None:
    number = next(n for n in range(1, MAX_PLAYERS + 1) if not table.player(-n))
    _seat(table, -number, f"🤖{COMPUTER_NAMES[number - 1]}")


def _seat(table: Table, user: int, name: str) -> Player:
    if len(table.players) >= MAX_PLAYERS:
        raise Refused(NoticeKind.TABLE_FULL)
    taken = [player.name for player in table.players]
    table.players.append(Player(user, distinct(name or NAMELESS, taken)))
    return table.players[-1]


def rename(room: Room, sender: Sender) -> None:
    name = sender.name or NAMELESS
    for table in room.open_tables:
        if (player := table.player(sender.id)) and not _is_called(player.name, name):
            player.name = distinct(name, [p.name for p in table.players if p is not player])
    if (record := room.records.get(sender.id)) and not _is_called(record.name, name):
        record.name = distinct(name, [r.name for r in room.records.values() if r is not record])


def _is_called(ref: str, name: str) -> bool:
    """Namesakes are numbered."""
    base, _, number = ref.rpartition(" ")
    return ref == name or (base == name and number.isdecimal())


def unseat(step: Step, room: Room, table: Table, player: Player) -> None:
    if not room.policy.shared_table and table.people == [player]:
        end(step, room, table, Ending.CANCELLED)
        return
    if table.game is None:
        table.players.remove(player)
    else:
        turns.take_in(table, *engine.leave(table.game, table.seat_of(player)))
        # Whoever attacked them may have won with the card that they had earned.
        player.left = table.seat_of(player) not in table.dealt.seats
    pass_host(table, player.id)
    turns.advance(step, room, table)


def pass_host(table: Table, departed: int | None) -> None:
    if table.host == departed:
        table.host = next((person.id for person in table.people if person.id != departed), None)


def update_profile(step: Step, room: Room, table: Table, player: Player, new: Profile) -> None:
    old, clock = player.profile, table.clock
    budget = step.moment.writes_per_minute
    if new != old and not room.quota.spend(player.id, EDIT, budget, step.now):
        step.table_delay = OVERSPENT_DELAY
    if clock and clock.since is not None and table.waits_for(player) and new.quiet != old.quiet:
        turns.stop_clock(step, table, clock)
        player.profile = new
        clock.start(step.now, table.quiet_hours(player))
    player.profile = new
    if new.reachable:
        player.awaited = False
        if player.blocked:
            send_hand(step, room, table, player)
    player.blocked = not new.reachable and not player.awaited
    if not room.policy.shared_table:
        room.language = new.language
    changed_a_setting = replace(new, reachable=old.reachable) != old
    if not (changed_a_setting and welcome_back(step, room, table, player)):
        turns.advance(step, room, table)


def send_hand(step: Step, room: Room, table: Table, player: Player) -> None:
    player.blocked = False
    player.send_anew(asked_for=True)
    if not (room.policy.shared_table or table.game):
        pinning.repost(step, room, table)


def welcome_back(step: Step, room: Room, table: Table, player: Player) -> bool:
    """Any tap shows that a player is here. True if that ends a holiday."""
    table.touched, player.timeouts = step.now, 0
    if not player.away:
        return False
    player.away = False
    turns.advance(step, room, table)
    return True
