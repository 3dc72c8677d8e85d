"""Opening a table, and dealing it."""

from collections.abc import Iterable

import engine
from tgbot.domain.effects import Step
from tgbot.domain.table.events import Dealt
from tgbot.domain.table.play import take_in
from tgbot.domain.table.state import Lobby, Origin, Player, Playing, Setup, Table


def open_table(
    step: Step, number: int, setup: Setup, seats: Iterable[Player], origin: Origin
) -> Table:
    return Table(number, setup, Lobby(), step.now, origin, players=list(seats))


def deal(step: Step, table: Table) -> None:
    for player in table.people:
        player.sat_down_live = table.setup.pace.live
    seed = f"{step.moment.seed}{table.number}"
    game, events = engine.new_game(len(table.players), seed, table.setup.variant)
    people = tuple(map(table.seat_of, table.people))
    table.stage = Playing(game, moves="", dealt_to_people=people, dealt_at=step.now)
    table.touched = step.now
    step.events.append(Dealt(table))
    take_in(step, table, events)
