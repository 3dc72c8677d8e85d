"""What a game's commands do to a tournament. No player is the host of one of its tables."""

from tgbot.domain.audience import audience_of
from tgbot.domain.audience.base import is_played_in_private
from tgbot.domain.callback_data import Going, Way
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.room import seating, tools
from tgbot.domain.room.moves import require_undecided
from tgbot.domain.table.state import Ending, Exit, Pause
from tgbot.domain.tournament import card, events, rounds, timers
from tgbot.domain.tournament.state import Entrant, SignUp
from tgbot.domain.views.types import Asking, TournamentQuestion
from tgbot.languages import is_word
from tgbot.languages.words import fold

MOST_LISTED = 30


def show(context: RoomContext) -> None:
    context.tournament.generation += 1
    for table in rounds.tables_of(context.room, context.tournament):
        if (audience := audience_of(context.room, table)).has_board:
            audience.repost(context.step, table)


def hand(context: RoomContext) -> Notice | None:
    user = context.entrant.id
    for table in rounds.tables_of(context.room, context.tournament):
        if table.player(user):
            return tools.hand(context.about(table.number))
    raise Refused(NoticeKind.NO_TABLE_YET)


def pause(context: RoomContext) -> Notice:
    context.require_authority()
    if isinstance(context.tournament.stage, SignUp):
        raise Refused(NoticeKind.NO_TABLE_YET)
    if context.tournament.pause is Pause.ASKED:
        raise Refused(NoticeKind.IS_PAUSED)
    timers.set_pause(context.step, context.room, context.tournament, Pause.ASKED)
    return Notice(NoticeKind.PAUSED)


def resume(context: RoomContext) -> Notice:
    context.require_authority()
    if not context.tournament.pause:
        raise Refused(NoticeKind.NOT_PAUSED)
    timers.set_pause(context.step, context.room, context.tournament, None)
    return Notice(NoticeKind.RESUMED)


def ask_end(context: RoomContext) -> None:
    context.require_authority()
    if is_word(context.value, "yes"):
        end(context)
    else:
        _ask(context, Asking.END, [])


def end(context: RoomContext) -> None:
    context.require_authority()
    for table in rounds.tables_of(context.room, context.tournament):
        if not is_played_in_private(table):
            require_undecided(table)  # the final's winner is the champion already
    context.rewrite(Notice(NoticeKind.TOURNAMENT_ENDED))
    rounds.close(context.step, context.room, context.tournament, Ending.CANCELLED)


def keep(context: RoomContext) -> None:
    context.require_authority()
    context.rewrite(Notice(NoticeKind.KEPT))


def ask_leave(context: RoomContext) -> None:
    if isinstance(context.tournament.stage, SignUp):
        _remove(context, context.entrant, Exit.LEFT)
    else:
        _ask(context, Asking.LEAVE, [context.entrant])


@carrying(Going.decode)
def leave(context: RoomContext, going: Going) -> None:
    if going.user != context.request.sender.id:
        raise Refused(NoticeKind.NOT_YOUR_QUESTION)
    if going.way is Way.STAY:
        context.rewrite(Notice(NoticeKind.KEPT))
    else:
        _remove(context, context.entrant, Exit.LEFT)


def ask_kick(context: RoomContext) -> None:
    """Any part of a name narrows the list. A whole one and "yes" is an anonymous admin's answer."""
    context.require_authority()
    name, _, answer = context.value.rpartition(" ")
    remaining = context.tournament.remaining
    named = [each for each in remaining if fold(each.name) == fold(name)]
    if len(named) == 1 and is_word(answer, "yes"):
        _remove(context, named[0], Exit.REMOVED)
    elif found := [each for each in remaining if fold(context.value) in fold(each.name)]:
        _ask(context, Asking.KICK, found[:MOST_LISTED])
    else:
        raise Refused(NoticeKind.UNKNOWN_PLAYER, text=context.value)


@carrying(Going.decode)
def kick(context: RoomContext, going: Going) -> None:
    context.require_authority()
    if not (entrant := context.tournament.entrant(going.user)):
        raise Refused(NoticeKind.STALE)
    _remove(context, entrant, Exit.REMOVED)


def _ask(context: RoomContext, asking: Asking, about: list[Entrant]) -> None:
    # In private, only the buttons of one's own table are taken.
    ref = card.ref(context.room, context.tournament)
    ref = ref._replace(game=context.game) if context.request.is_private else ref
    people = tuple((entrant.id, entrant.name) for entrant in about)
    context.reply(TournamentQuestion(ref, asking, people, context.is_anonymous))


def _remove(context: RoomContext, entrant: Entrant, how: Exit) -> None:
    step, room, tournament = context.step, context.room, context.tournament
    # Or removing oneself would be a way to leave without a loss.
    how = Exit.LEFT if entrant.id == context.request.sender.id else how
    kind = NoticeKind.LEFT_TOURNAMENT if how is Exit.LEFT else NoticeKind.KICKED_FROM_TOURNAMENT
    context.rewrite(Notice(kind, entrant.name))
    events.withdraw(tournament, entrant, how)
    for table in rounds.tables_of(room, tournament):
        if player := table.player(entrant.id):
            seating.unseat(step, room, table, player, how)
