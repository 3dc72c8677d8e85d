"""What happens to a tournament when nobody does anything, and what stops its clock."""

from collections.abc import Iterator
from functools import partial

from tgbot.domain.audience.base import is_played_in_private
from tgbot.domain.effects import Step
from tgbot.domain.pace import DAY
from tgbot.domain.state import Room
from tgbot.domain.table import questions
from tgbot.domain.table.play import play_out
from tgbot.domain.table.state import Ending, Pause
from tgbot.domain.table.timers import GAME_IDLE, Timer
from tgbot.domain.tournament import card, rounds
from tgbot.domain.tournament.state import (
    FEWEST_ENTRANTS,
    Break,
    InRound,
    SignUp,
    Tournament,
)
from tgbot.domain.views.types import News, TournamentNews

SIGN_UP_IDLE = 3 * DAY
REMIND_BEFORE_SECONDS, LATEST_START_SECONDS = 15 * 60, 30 * 60


def timers(step: Step, room: Room, tournament: Tournament) -> Iterator[Timer]:
    """The most pressing first."""
    close = partial(rounds.close, step, room, tournament)
    match tournament.stage:
        case InRound() | Break() if tournament.pause:  # no later than its tables would close
            yield Timer(tournament.paused_at + GAME_IDLE, partial(close, Ending.CANCELLED), True)
        case InRound(until=until, is_overdue=False) as stage:
            yield Timer(until, partial(_play_out, room, tournament, stage), True)
        case Break(number, until):
            yield Timer(until, partial(rounds.open_round, step, room, tournament, number))
        case SignUp(touched, starts_at=None):
            yield Timer(touched + SIGN_UP_IDLE, partial(close, Ending.IDLE), True)
        case SignUp(starts_at=float(at), reminded=reminded) as stage:
            yield Timer(at, partial(_start, step, room, tournament, at), True)
            if not reminded:
                remind = partial(_remind, step, room, tournament, stage, at)
                yield Timer(at - REMIND_BEFORE_SECONDS, remind)


def has_enough(tournament: Tournament) -> bool:
    return sum(entrant.can_be_paired for entrant in tournament.entrants) >= FEWEST_ENTRANTS


def _start(step: Step, room: Room, tournament: Tournament, at: float) -> None:
    if tournament.pause or step.now > at + LATEST_START_SECONDS:  # nobody may be there any more
        tournament.stage = SignUp(step.now)
        tournament.generation += 1
    elif has_enough(tournament):
        rounds.start(step, room, tournament)
    else:
        rounds.close(step, room, tournament, Ending.DESERTED)
        tournament.generation += 1  # an edit would tell nobody


def _remind(step: Step, room: Room, tournament: Tournament, stage: SignUp, at: float) -> None:
    stage.reminded, news = True, TournamentNews(card.ref(room, tournament), News.SOON, at=int(at))
    for entrant in tournament.remaining:
        card.tell_entrant(step, entrant, news)


def _play_out(room: Room, tournament: Tournament, stage: InRound) -> None:
    stage.is_overdue = True
    for table in rounds.tables_of(room, tournament):
        play_out(table)


def postpone(tournament: Tournament, seconds: float) -> None:
    if isinstance(tournament.stage, InRound | Break):
        tournament.stage.until += max(0, seconds)


def give_back(step: Step, tournament: Tournament) -> None:
    """The time for which the bot was down."""
    total = step.moment.downtime.total
    postpone(tournament, 0 if tournament.pause else total - tournament.downtime)
    tournament.downtime = total


def set_pause(step: Step, room: Room, tournament: Tournament, pause: Pause | None) -> None:
    if pause and not tournament.pause:
        tournament.paused_at = step.now
    elif tournament.pause and not pause:
        postpone(tournament, step.now - tournament.paused_at)
    tournament.pause = pause
    for table in rounds.tables_of(room, tournament):
        # A table in the group knows by itself whether it is cut off.
        is_stopped = pause is Pause.ASKED or (pause is not None and is_played_in_private(table))
        questions.set_pause(step, table, Pause.ASKED, is_stopped)


def follow_the_final(step: Step, room: Room, tournament: Tournament) -> None:
    """Its limit stands still for as long as its table is cut off."""
    for table in rounds.tables_of(room, tournament):
        if not is_played_in_private(table) and tournament.pause is not Pause.ASKED:
            pause = Pause.CUT_OFF if Pause.CUT_OFF in table.pauses else None
            set_pause(step, room, tournament, pause)
