"""People sitting down, getting up, and changing while they sit."""

from msgspec.structs import replace

from engine import MAX_PLAYERS, Did, Event, Seat
from tgbot.domain.effects import Step
from tgbot.domain.parsing.names import distinct
from tgbot.domain.profile import Profile
from tgbot.domain.table import questions
from tgbot.domain.table.events import Departed, SatDown
from tgbot.domain.table.play import make
from tgbot.domain.table.state import PRESENT, Closed, Exit, History, Lobby, Player, Reach, Table

COMPUTER_NAMES = ("Ace", "Bit", "Chip", "Dot", "Echo", "Fizz", "Gizmo", "Hex")
# Idle games close after days, so a tap that changes nothing else need not be stored.
TOUCH_EVERY_SECONDS = 3600


def sit(step: Step, table: Table, player: Player) -> None:
    if before := next((each for each in table.former if each.id == player.id), None):
        table.former.remove(before)
        player.message.generation = before.message.generation + 1
    table.players.append(player)
    table.host, table.touched = table.host or player.id, step.now
    step.events.append(SatDown(table, player))


def add_computers(table: Table, number: int) -> None:
    for _ in range(min(number, MAX_PLAYERS - len(table.players))):
        table.players.append(computer_for(table))


def computer_for(table: Table) -> Player:
    taken = {player.id for player in table.players}
    number = next(n for n in range(1, MAX_PLAYERS + 1) if -n not in taken)
    name = distinct(f"🤖{COMPUTER_NAMES[number - 1]}", [player.name for player in table.players])
    return Player(-number, name)


def leave(step: Step, table: Table, player: Player, how: Exit) -> None:
    player.exit = how
    if table.game:
        did = Did.REMOVED if how is Exit.REMOVED else Did.LEFT
        make(step, table, Event(did, table.seat_of(player)))
    else:
        table.players.remove(player)
        table.former += [] if player.is_computer else [player]
    note_departure(step, table, player, how)
    pass_host(table, player.id)


def hand_on(step: Step, table: Table, player: Player, how: Exit) -> None:
    """A computer plays the seat from exactly where it stands."""
    _change_holder(step, table, table.seat_of(player), computer_for(table), Did.HANDED_ON, how)
    note_departure(step, table, player, how)
    pass_host(table, player.id)


def take_over(step: Step, table: Table, seat: Seat, player: Player) -> None:
    player.acted_in, player.sat_down_live = max(0, table.play.game.turn - 1), table.setup.pace.live
    player.sat_in = table.play.game.turn
    _change_holder(step, table, seat, player, Did.TOOK_SEAT, Exit.LEFT)
    step.events.append(SatDown(table, player))
    table.touched = step.now


def note_departure(step: Step, table: Table, player: Player, how: Exit) -> None:
    """Being removed is no loss, or a host could end a rival's streak at will."""
    if table.game and how is Exit.LEFT and not player.is_computer:
        step.events.append(Departed(table, player))


def _change_holder(step: Step, table: Table, seat: Seat, new: Player, did: Did, how: Exit) -> None:
    play, old = table.play, table.players[seat]
    if table.waits_for(old):
        play.waiting = None
    if play.game.current == seat:
        play.overdue_turn = 0
    table.players[seat], old.exit, new.progress = new, how, old.progress
    table.former.append(old)
    for player in table.players:
        if isinstance(player.message.menu, History):  # whose page goes by the seats as they were
            player.message.menu = Closed()
    make(step, table, Event(did, seat))


def pass_host(table: Table, departed: int) -> None:
    if table.host == departed:
        table.host = next((person.id for person in table.people if person.id != departed), None)
        if isinstance(table.stage, Lobby):
            table.stage.opener = ""


def update_profile(step: Step, table: Table, player: Player, new: Profile) -> bool:
    """Returns whether that changes more than what they have been offered."""
    old, night = player.profile, table.quiet_hours(player)
    player.profile = replace(new, offered=new.offered | old.offered)  # word may be on its way
    if table.waits_for(player) and new.quiet != old.quiet:
        questions.change_night(step, table, night)
    if new.autopilot != old.autopilot:
        player.sat_down_live = False
    if new.reachable and player.reach is Reach.BLOCKED:
        send_hand(player)
    if new.reachable or player.reach is not Reach.AWAITED:
        player.reach = Reach.OPEN if new.reachable else Reach.BLOCKED
    changed = replace(new, offered=old.offered, language_chosen=old.language_chosen) != old
    if changed and new.reachable == old.reachable:
        welcome_back(step, table, player)
    return changed


def send_hand(player: Player, topic: int | None = None) -> None:
    if player.reach is Reach.BLOCKED:
        player.reach = Reach.OPEN
    player.message.topic = player.message.topic if topic is None else topic
    player.message.send_anew(asked_for=True)


def welcome_back(step: Step, table: Table, player: Player) -> bool:
    """Any tap shows that a player is here. True if that ends a holiday."""
    was_away, player.absence = player.absence.is_away, PRESENT
    if step.now > table.touched + TOUCH_EVERY_SECONDS:
        table.touched = step.now
    return was_away
