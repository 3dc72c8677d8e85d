"""The public log of a table, and the parts of it that each screen tells."""

from collections.abc import Iterable

from engine import Did, Event, Seat
from tgbot.domain.state import Table
from tgbot.domain.views.types import Turn

EVENTS_KEPT = 160
TURNS_TOLD = 10  # keeps a message within Telegram's size, whatever the names
ATTACKS = {Did.TRIED_STEAL, Did.PLAYED_TAKE, Did.PLAYED_SHOW, Did.PLAYED_BUST}


def record(table: Table, events: tuple[Event, ...]) -> None:
    table.log += events
    if (excess := len(table.log) - EVENTS_KEPT) > 0:
        starts = (i for i in range(excess, len(table.log)) if table.log[i].did is Did.ROLLED)
        del table.log[: next(starts, excess)]


def turns_from(table: Table, first: int) -> list[Turn]:
    """The turns from `first` on, as far as they are kept. Turn 0 is the opening roll."""
    turns: list[Turn] = []
    number, end = table.dealt.turn, len(table.log)
    for index in reversed(range(end)):
        if number < first:
            break
        if index == 0 or table.log[index].did is Did.ROLLED:
            turns.append(Turn(number, tuple(table.log[index:end])))
            number, end = number - 1, index
    return turns[::-1]


def attack_in(turn: Turn) -> Event | None:
    return next((event for event in turn.events if event.did in ATTACKS), None)


def is_against(turn: Turn, seat: Seat) -> bool:
    attack = attack_in(turn)
    return attack is not None and attack.other == seat


def gave_a_card(turns: Iterable[Turn], seat: Seat) -> bool:
    gains = (Did.DREW, Did.TOOK, Did.TOOK_DISCARD)
    return any(event.did in gains and event.seat == seat for turn in turns for event in turn.events)


def for_the_table(table: Table) -> tuple[Turn, ...]:
    """What the group has yet to see. Of a long backlog, attacks outlast plain turns."""
    turns = turns_from(table, table.log_from)
    if len(turns) > TURNS_TOLD:
        recent = table.dealt.turn - 1
        turns.sort(key=lambda turn: turn.number >= recent or attack_in(turn) is not None)
    return tuple(sorted(turns[-TURNS_TOLD:]))


def catching_up(table: Table, seat: Seat, acted_in: int) -> tuple[Turn, ...]:
    """What was done to a player since they last acted, then the rest, then the turn in play."""
    *past, current = turns_from(table, acted_in)
    past = [turn for turn in past if turn.number > acted_in or not acted_in or _ended_unseen(turn)]
    against = [turn for turn in past if is_against(turn, seat)][-TURNS_TOLD // 2 :]
    others = [turn for turn in past if not is_against(turn, seat)]
    return (*against, *others[len(against) - TURNS_TOLD :], current)


def _ended_unseen(turn: Turn) -> bool:
    """A player's own turn is no news to them, unless an attack or their clock finished it."""
    return any(event.did in ATTACKS or event.did is Did.RAN_OUT_OF_TIME for event in turn.events)


def last_part(table: Table, seat: Seat) -> tuple[Turn, ...]:
    """The latest turn that the player had a part in, to explain the hand that they hold."""
    for turn in reversed(turns_from(table, table.dealt.turn - 2 * len(table.players))):
        if turn.number and (turn.events[0].seat == seat or is_against(turn, seat)):
            return (turn,)
    return ()
