"""What must hold of any room at any time, for the random walks and the chaos run."""

from collections import defaultdict

import engine
from tgbot.domain.table.state import Pause


class SeatLedger:
    """Remembers who has sat where, which a game itself may have been told to forget."""

    def __init__(self):
        self.seats = defaultdict(set)  # by the game's seed and the person

    def check(self, room):
        for tournament in room.tournaments:
            check_tournament(room, tournament)
        for table in room.tables:
            people = [player.id for player in table.people]
            assert len(people) == len(set(people)), "someone sits twice"
            for player in table.people if table.game else ():
                held = self.seats[table.game.seed, player.id]
                held.add(table.seat_of(player))
                assert len(held) == 1, f"{player.name} has held the seats {held}"


def check_can_go_on(table):
    """Somebody can move, or a timer or a tap will bring that about."""
    game = table.game
    assert table.people
    assert table.host is None if table.setup.must_finish else table.player(table.host)
    assert table.winner or engine.legal_actions(game, game.phase.seat)
    assert table.pauses or table.play.waiting
    if Pause.UNATTENDED in table.pauses:
        assert all(map(table.on_holiday, table.people))
    if table.question:
        assert (table.question.seat, table.question.turn) == (game.phase.seat, game.turn)


def check_tournament(room, tournament):
    """Nobody plays twice in a round, and a game has a result exactly when it has ended."""
    seats = [(match.round, seat) for match in tournament.matches for seat in match.seats]
    assert len(seats) == len(set(seats))
    for match in tournament.matches:
        table = room.table_numbered(match.table)
        assert bool(table) != bool(match.letters)
        assert match.winner in (None, *match.seats)
        assert not table or all(tournament.entrant(person.id) for person in table.people)
