"""Finished games, kept as a seed and a list of moves, and shown with every hand face up."""

from collections.abc import Iterable

from engine import Cards, Did, Event, Variant
from engine.cards import letters_short
from tgbot.domain import log, move_list
from tgbot.domain.context import RoomContext
from tgbot.domain.documents import FinishedGame, game_name
from tgbot.domain.effects import Step
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import labels
from tgbot.domain.room.game_end import REPLAY_KEPT_SECONDS, GameEnded
from tgbot.domain.state import NOBODY, Room, Turn
from tgbot.domain.views.types import GameRef, ReplayView


def keep(step: Step, ended: GameEnded) -> None:
    table = ended.table
    finished = FinishedGame(
        table.topic,
        table.thread,
        table.pace,
        table.variant,
        table.level,
        [(NOBODY if player.left else player.id, player.name) for player in table.players],
        step.now + REPLAY_KEPT_SECONDS,
        "" if table.moves is None else table.dealt.seed,
        table.moves,
        table.too_long,
        {p.id: seat for seat, p in enumerate(table.players) if p.left and p.id > NOBODY},
        [(player.id, player.name) for player in table.replaced],
    )
    step.store(game_name(table.number), finished, REPLAY_KEPT_SECONDS)


def forget(step: Step, room: Room, user: int, games: Iterable[int]) -> None:
    names = [game_name(number) for number in games]
    for name, game in zip(names, step.load(room.address, FinishedGame, names), strict=True):
        if game:
            left_from = game.others.pop(user, None)
            game.players = [
                (NOBODY, labels.NAMELESS)
                if holder == user or seat == left_from
                else (holder, label)
                for seat, (holder, label) in enumerate(game.players)
            ]
            game.replaced = [
                (NOBODY, labels.NAMELESS) if holder == user else (holder, label)
                for holder, label in game.replaced
            ]
            has_readers = any(holder > NOBODY for holder, _ in game.players)
            step.store(name, game if has_readers else None, game.expires - step.now)


def show(context: RoomContext) -> None:
    """A button with no turn opens the replay in a new message, and the others page through it."""
    step, room, request = context.step, context.room, context.request
    if not request.is_private or (context.value and not context.value.isdecimal()):
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if room.table_numbered(context.game):
        raise Refused(NoticeKind.REPLAY_NOT_YET)
    [game] = step.load(room.address, FinishedGame, [game_name(context.game)])
    if not game or game.expires <= step.now:
        raise Refused(NoticeKind.REPLAY_GONE)
    if request.sender.id not in dict(game.players):
        raise Refused(NoticeKind.NOT_YOUR_GAME)
    if game.moves is None:
        raise Refused(NoticeKind.REPLAY_TOO_LONG if game.too_long else NoticeKind.REPLAY_TOO_OLD)
    turn = int(context.value or 0)
    view = _frame(GameRef(room.address, context.game, room.title), game, game.moves, turn)
    if context.value:
        step.rewrite(request, view, context.language)
    elif step.spend(room.quota, request, MESSAGE):
        step.reply(request, view, context.language)
    else:
        raise Refused(NoticeKind.TOO_FAST)


def _frame(ref: GameRef, finished: FinishedGame, moves: str, wanted: int) -> ReplayView:
    events: list[Event] = []
    hands: list[tuple[Cards, ...]] = []  # as each turn left them. A roll moves no card.
    for game, seen in move_list.replay(
        len(finished.players), finished.seed, finished.variant, moves
    ):
        events += seen
        began_in = max(0, len(hands) - 1)
        hands[began_in:] = [game.hands] * (game.turn + 1 - began_in)
    turns = log.as_turns([e for e in events if e.did is not Did.BY_ORDER], len(hands) - 1)
    turn = turns[min(wanted, len(turns) - 1)]
    points = [each.number for each in turns[1:] if _is_turning_point(each, hands, finished.variant)]
    return ReplayView(
        ref,
        _holders(finished, turns[turn.number + 1 :]),
        finished.variant,
        turn,
        hands[turn.number],
        last=len(turns) - 1,
        earlier=max((point for point in points if point < turn.number), default=0),
        later=min((point for point in points if point > turn.number), default=len(turns) - 1),
    )


def _holders(finished: FinishedGame, later: list[Turn]) -> tuple[str, ...]:
    """The names in the seats, with the changes of hands in the later turns undone."""
    names = [name for _, name in finished.players]
    changed = [e.seat for turn in later for e in turn.events if e.did in move_list.SEAT_CHANGES]
    for seat, (_, name) in zip(reversed(changed), reversed(finished.replaced), strict=False):
        names[seat] = name
    return tuple(names)


def _is_turning_point(turn: Turn, hands: list[tuple[Cards, ...]], variant: Variant) -> bool:
    """Somebody came within one letter, or a hand that was close to the word was set back."""
    for before, after in zip(hands[turn.number - 1], hands[turn.number], strict=True):
        was, now = letters_short(before, variant), letters_short(after, variant)
        if (now <= 1 < was) or (was <= 2 and now > was):
            return True
    return False
