"""/tournament, and the buttons of its card until it starts."""

from msgspec.structs import replace

from engine import Variant
from tgbot.domain.addresses import person_address
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.inputs import ZoneTold
from tgbot.domain.notices import Notice, NoticeKind, Refused, chosen
from tgbot.domain.pace import PACES, Pace
from tgbot.domain.parsing.durations import PaceError
from tgbot.domain.parsing.tournaments import is_start, parse_tournament
from tgbot.domain.room import limits, records
from tgbot.domain.table import seats
from tgbot.domain.table.state import Exit, Place, Setup
from tgbot.domain.tournament import events, game_night, rounds, timers
from tgbot.domain.tournament.state import (
    MOST_ENTRANTS,
    MOST_ROUNDS,
    USUAL_ROUNDS,
    Entrant,
    SignUp,
    Tournament,
)
from tgbot.domain.zones import is_zone

TOURNAMENTS_PER_GROUP = 3  # among its topics


def command(context: RoomContext) -> Notice | None:
    room, request = context.room, context.request
    if not (tournament := room.tournament_in(request.topic)):
        _open(context)
    elif is_start(context.value):  # as an anonymous admin must
        return start(context.about(tournament.number))
    else:
        tournament.generation += 1
        game_night.ask_for_zone(context.step, room, tournament)
        return Notice(NoticeKind.TOURNAMENT_OPEN) if context.value else None
    return None


def _open(context: RoomContext) -> None:
    step, room, request = context.step, context.room, context.request
    try:
        plan = parse_tournament(context.value, USUAL_ROUNDS, MOST_ROUNDS)
    except PaceError as error:
        raise Refused(error.problem, text=error.text) from None
    if len(room.tournaments) >= TOURNAMENTS_PER_GROUP:
        raise Refused(NoticeKind.TOO_MANY_TOURNAMENTS)
    room.games += 1
    setup = Setup(plan.pace, plan.variant, must_finish=True)
    stage = SignUp(step.now, time_of_day=plan.time_of_day)
    place = Place(request.topic, request.thread)
    room.tournaments.append(tournament := Tournament(room.games, place, setup, plan.rounds, stage))
    if not context.is_anonymous:
        tournament.host, tournament.host_name = request.sender.id, request.sender.name
    game_night.ask_for_zone(step, room, tournament)


def set_zone(context: RoomContext) -> None:
    step, stage, zone = context.step, _sign_up(context), context.value
    if context.tournament.host:  # an anonymous admin's taps cannot be told from anyone's
        context.require_authority()
    if stage.time_of_day is None or not is_zone(zone):
        raise Refused(NoticeKind.STALE)
    game_night.schedule(stage, zone, step.now)
    user = context.request.sender.id
    step.envelopes.append((person_address(user), ZoneTold(zone)))
    context.rewrite(Notice(NoticeKind.SAVED))


def enter(context: RoomContext) -> Notice:
    """Once it has started, this brings someone back from their holiday."""
    step, room, tournament = context.step, context.room, context.tournament
    request, user = context.request, context.request.sender.id
    if not (entrant := tournament.entrant(user)):
        stage = _sign_up(context)
        if request.is_private:
            raise Refused(NoticeKind.JOIN_IN_GROUP)
        if any(each.id == user for each in tournament.entrants):
            raise Refused(NoticeKind.WAS_REMOVED)
        if len(tournament.remaining) >= MOST_ENTRANTS:
            raise Refused(NoticeKind.TOURNAMENT_FULL)
        limits.require_free_seat(step, room, user)
        entrant = Entrant(user, records.relabel(step, room, request.sender), context.profile)
        tournament.entrants.append(entrant)
        stage.touched = step.now
    elif entrant.profile.reachable:
        return _come_back(context, entrant)
    if not entrant.profile.reachable:
        return Notice(NoticeKind.START_ME, start="join")
    return Notice(NoticeKind.JOINED)


def _come_back(context: RoomContext, entrant: Entrant) -> Notice:
    was_away, entrant.is_away = entrant.is_away, False
    for table in rounds.tables_of(context.room, context.tournament):
        if player := table.player(entrant.id):
            was_away |= seats.welcome_back(context.step, table, player)
    if not was_away:
        raise Refused(NoticeKind.ALREADY_SO)
    return Notice(NoticeKind.WELCOME_BACK)


def leave(context: RoomContext) -> Notice:
    _sign_up(context)
    entrant = context.entrant
    events.withdraw(context.tournament, entrant, Exit.LEFT)
    return Notice(NoticeKind.LEFT_TOURNAMENT, entrant.name)


@carrying(PACES.__getitem__)
def set_pace(context: RoomContext, pace: Pace) -> None:
    tournament = _to_change(context)
    tournament.setup = replace(tournament.setup, pace=chosen(pace, tournament.setup.pace))


@carrying(Variant)
def set_variant(context: RoomContext, variant: Variant) -> None:
    tournament = _to_change(context)
    tournament.setup = replace(tournament.setup, variant=chosen(variant, tournament.setup.variant))


@carrying(int)
def set_rounds(context: RoomContext, number: int) -> None:
    tournament = _to_change(context)
    if not 1 <= number <= MOST_ROUNDS:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    tournament.rounds = chosen(number, tournament.rounds)


def start(context: RoomContext) -> Notice | None:
    tournament = _to_change(context)
    if timers.has_enough(tournament):
        rounds.start(context.step, context.room, tournament)
    else:
        context.reply(Notice(NoticeKind.TOO_FEW_ENTRANTS))  # with a button for an ordinary game
    return None


def _sign_up(context: RoomContext) -> SignUp:
    if not isinstance(stage := context.tournament.stage, SignUp):
        raise Refused(NoticeKind.TOURNAMENT_BEGUN)
    return stage


def _to_change(context: RoomContext) -> Tournament:
    _sign_up(context)
    context.require_authority()
    return context.tournament
