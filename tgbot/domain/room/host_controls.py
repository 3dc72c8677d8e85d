"""What the host and the admins do: end, kick, pause, resume and change the pace.

An anonymous admin's taps cannot be told from anyone's, so each question also has a typed answer.
"""

from msgspec.structs import replace

from engine.phases import Defending
from tgbot.domain.audience.base import Reader
from tgbot.domain.callback_data import Consent, Going, Way
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.notices import Notice, NoticeKind, Refused
from tgbot.domain.pace import BRISK, SLOW
from tgbot.domain.parsing.names import distinct
from tgbot.domain.room import seating, suggestions
from tgbot.domain.room.moves import require_undecided, why_paused
from tgbot.domain.table import questions, seats
from tgbot.domain.table.play import end
from tgbot.domain.table.state import Ending, Exit, Pause, Player, Playing, Table
from tgbot.domain.views.types import EndQuestion, KickQuestion, LeaveQuestion, PaceQuestion, SpedUp
from tgbot.languages import is_word


def ask_end(context: RoomContext) -> None:
    if is_word(context.value.strip(".!"), "yes"):
        end_game(context)
    else:
        winner = context.table.winner
        context.reply(EndQuestion(context.ref, context.is_anonymous, winner.name if winner else ""))


def end_game(context: RoomContext) -> None:
    end(context.step, context.table, Ending.CANCELLED)


def ask_kick(context: RoomContext) -> None:
    table = context.table
    meant = [player for player in table.players if not player.exit]
    if context.value and not context.value.startswith("@"):  # usernames are not kept
        hands_on = context.value.casefold().endswith(f" {Way.HAND_ON}")
        named = (context.value.rpartition(" ")[0] if hands_on else context.value).strip()
        meant = [player := _named(table, named)]
        if not context.is_anonymous:
            context.reply(_kick_question(context, player))
            return
        if named == str(table.seat_of(player) + 1):  # the typed answer to the question below
            _remove(context, player, hands_on)
            return
    listed = tuple((player.id, player.name, table.seat_of(player) + 1) for player in meant)
    context.reply(KickQuestion(context.ref, listed, context.is_anonymous, table.game is not None))


@carrying(int)
def choose_kick(context: RoomContext, user: int) -> None:
    context.rewrite(_kick_question(context, _listed(context.table, user)))


def _kick_question(context: RoomContext, player: Player) -> LeaveQuestion:
    can_hand_on = context.table.can_hand_on(player)
    return LeaveQuestion(context.ref, player.id, player.name, can_hand_on, by_host=True)


@carrying(Going.decode)
def kick(context: RoomContext, going: Going) -> None:
    if going.way is Way.STAY:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    _remove(context, _listed(context.table, going.user), going.way is Way.HAND_ON)


@carrying(Consent)
def slow_down(context: RoomContext, consent: Consent) -> None:
    table = context.table
    if not (isinstance(table.stage, Playing) and table.setup.pace.live) or table.setup.must_finish:
        raise Refused(NoticeKind.STALE)
    if consent is not Consent.YES:
        context.reply(PaceQuestion(context.ref, SLOW))
        return
    table.setup = replace(table.setup, pace=SLOW)
    questions.start_afresh(context.step, table)
    context.rewrite(Notice(NoticeKind.SLOWED_DOWN))
    suggestions.ask_the_time(context.step, context.room, table)


@carrying(Consent)
def speed_up(context: RoomContext, consent: Consent) -> None:
    """An open question keeps its clock, and an attacked player their say."""
    step, table, setup = context.step, context.table, context.table.setup
    if (
        not (isinstance(table.stage, Playing) and setup.pace.slow and setup.is_timed)
        or setup.must_finish
    ):
        raise Refused(NoticeKind.STALE)
    pace, table.stage.offered_speed = setup.pace.switched(BRISK), True
    if consent is not Consent.YES:
        context.reply(PaceQuestion(context.ref, pace))
        return
    table.setup, table.touched = replace(setup, pace=pace), step.now
    if table.question and isinstance(table.play.game.phase, Defending):
        table.question.by_hand = True
    context.rewrite(Notice(NoticeKind.SPED_UP))
    for person in table.people:
        reader = Reader.of(table, person)
        step.messages.append(reader.message(SpedUp(context.ref, pace), rings=False, lasting=True))


def _listed(table: Table, user: int) -> Player:
    if player := table.player(user):
        return player
    raise Refused(NoticeKind.STALE)


def keep(context: RoomContext) -> None:
    context.rewrite(Notice(NoticeKind.KEPT))


def pause(context: RoomContext) -> Notice:
    table = context.table
    if table.game is None:
        raise Refused(NoticeKind.NOT_DEALT)
    require_undecided(table)
    if Pause.ASKED in table.pauses:
        raise Refused(NoticeKind.IS_PAUSED)
    questions.set_pause(context.step, table, Pause.ASKED, True)
    return Notice(NoticeKind.PAUSED)


def resume(context: RoomContext) -> Notice:
    step, table = context.step, context.table
    player = table.player(context.request.sender.id)
    if Pause.ASKED in table.pauses:
        questions.set_pause(step, table, Pause.ASKED, False)
    elif not (player and player.absence.is_away):
        raise Refused(why_paused(table) or NoticeKind.NOT_PAUSED)
    if player:
        seats.welcome_back(step, table, player)
    return Notice(why_paused(table) or NoticeKind.RESUMED)


def _named(table: Table, text: str) -> Player:
    """By the number of their seat, or by their name."""
    for number, player in enumerate(table.players, start=1):
        is_meant = text == str(number) or distinct(text, [player.name]) != text
        if is_meant and not player.exit:
            return player
    raise Refused(NoticeKind.UNKNOWN_PLAYER, text=text)


def _remove(context: RoomContext, player: Player, hands_on: bool) -> None:
    step, room, table = context.step, context.room, context.table
    # Or removing oneself would be a way to leave without a loss.
    how = Exit.LEFT if player.id == context.request.sender.id else Exit.REMOVED
    if hands_on and table.can_hand_on(player):
        context.rewrite(Notice(NoticeKind.KICKED_FROM_SEAT, player.name))
        seats.hand_on(step, table, player, how)
    else:
        context.rewrite(Notice(NoticeKind.WAS_KICKED, player.name))
        seating.unseat(step, room, table, player, how)
