"""A hand in the group, for its player alone. It follows their taps, until they have moved."""

from engine.phases import Discarding, Over
from tgbot.domain.callback_data import CallbackKind, hand_link
from tgbot.domain.context import RoomContext
from tgbot.domain.effects import Ephemeral
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import (
    HandAlert,
    HandHere,
    HintAlert,
    Notice,
    NoticeKind,
    Outcome,
    Response,
)
from tgbot.domain.quota import MESSAGE

LOOKS_IN_A_TURN = 4  # Play here, a list of targets, Back, and another list


def with_hand(context: RoomContext, outcome: Outcome) -> tuple[Response, Ephemeral | None]:
    """For a table that has been settled, since that decides whether there is more to choose."""
    room, tap, table = context.room, context.request, context.found
    response = None if isinstance(outcome, HandHere) else outcome
    if not (isinstance(tap, Tap) and (context.audience.has_board or tap.inline)):
        return response, None
    player = table.player(tap.sender.id) if table and table.game else None
    question = table.question if table and player and table.waits_for(player) else None
    is_play = tap.kind is CallbackKind.MOVE and not isinstance(outcome, Notice)
    needs_hand = table and question and isinstance(table.play.game.phase, Discarding | Over)
    opens = isinstance(outcome, HandHere) or (is_play and needs_hand and not tap.is_private)
    if not (opens or (tap.ephemeral_id and not isinstance(outcome, HandAlert | HintAlert))):
        return response, None
    link = hand_link(room.address, context.game)
    if tap.inline:  # nothing can be sent to that chat
        return Notice(NoticeKind.HAND_SENT, start=link), None
    view = None
    if table and player and (question or tap.kind is not CallbackKind.MOVE):
        view = context.audience.own_view(table, player)
    if question and not is_play and question.looks < LOOKS_IN_A_TURN:
        question.looks, is_play = question.looks + 1, True
    if view and not is_play and not context.step.spend(room.quota, tap, MESSAGE):
        return response or Notice(NoticeKind.TOO_FAST), None
    zone = player.profile.quiet.zone if player else "UTC"
    hand = Ephemeral(room.chat_id, tap.sender.id, view, zone, tap.ephemeral_id, link, is_play)
    return response, hand
