"""Who may have a seat, given the rest of the room, and what their going does to it."""

from hashlib import sha256

from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Step
from tgbot.domain.inputs import Sender
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.profile import Profile
from tgbot.domain.room import limits, records
from tgbot.domain.state import Room
from tgbot.domain.table import seats
from tgbot.domain.table.play import end
from tgbot.domain.table.state import Ending, Exit, Player, Reach, Table


def seat(
    step: Step, room: Room, table: Table, sender: Sender, profile: Profile, topic: int
) -> Player:
    """`topic` is the one in which they asked."""
    audience = audience_of(room, table)
    if has_had_seat(room, table, sender.id):
        raise Refused(NoticeKind.WAS_REMOVED)
    if table.is_full:
        raise Refused(audience.when_full)
    limits.require_free_seat(step, room, sender.id)
    if table.host is None:
        limits.require_may_host(step, room, sender.id)
    reach = Reach.OPEN if profile.reachable else Reach.AWAITED
    player = Player(sender.id, records.relabel(step, room, sender), profile, reach)
    player.message.topic = 0 if audience.has_board else topic
    seats.sit(step, table, player)
    room.waiting.pop(sender.id, None)
    return player


def unseat(step: Step, room: Room, table: Table, player: Player, how: Exit = Exit.LEFT) -> None:
    is_last = table.people == [player] and table.host in (None, player.id)
    if table.winner:  # so that nobody's going changes the result
        end(step, table, Ending.WON)
    elif is_last and not audience_of(room, table).has_board:  # nobody else could see it
        seats.note_departure(step, table, player, how)
        end(step, table, Ending.CANCELLED)
    else:
        seats.leave(step, table, player, how)


def has_had_seat(room: Room, table: Table, user: int) -> bool:
    """In the dealt game, or until they were removed."""
    dealt_to = (*table.players, *table.replaced) if table.game else ()
    had = (*dealt_to, *(player for player in table.former if player.exit is Exit.REMOVED))
    return any(player.id == user for player in had) or _mark(room, table, user) in table.barred


def bar_if_seated_before(room: Room, table: Table, user: int) -> None:
    """For someone who is about to be forgotten, or they could see a second hand."""
    if has_had_seat(room, table, user):
        table.barred.add(_mark(room, table, user))


def _mark(room: Room, table: Table, user: int) -> str:
    """20 bits: thousands of Telegram accounts share each mark, so it names nobody."""
    return sha256(f"{room.address}:{table.number}:{user}".encode()).hexdigest()[:5]
