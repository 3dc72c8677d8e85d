"""Finished games, kept as a seed and a list of moves, and shown with every hand face up."""

from collections.abc import Iterable

from engine import Cards, Did, Event, Game, Variant
from engine.cards import letters_short
from tgbot.domain.callback_data import decode_turn
from tgbot.domain.context import RoomContext, carrying
from tgbot.domain.documents import REPLAY_KEPT_SECONDS, FinishedGame, game_name
from tgbot.domain.effects import Step
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import labels
from tgbot.domain.state import Room
from tgbot.domain.table import log, move_list
from tgbot.domain.table.state import NOBODY, Ending, Table, Turn
from tgbot.domain.views.builders import position_of
from tgbot.domain.views.types import GameRef, PlayerView, Position, ReplayView

_ERASED = NOBODY, labels.NAMELESS


def keep(step: Step, table: Table) -> None:
    finished = FinishedGame(
        table.place,
        table.setup,
        [(NOBODY if player.exit else player.id, player.name) for player in table.players],
        step.now + REPLAY_KEPT_SECONDS,
        "" if table.play.moves is None else table.play.game.seed,
        table.play.moves,
        {p.id: seat for seat, p in enumerate(table.players) if p.exit and p.id > NOBODY},
        [(player.id, player.name) for player in table.replaced],
        was_won=table.ending is Ending.WON,
    )
    step.store(game_name(table.number), finished, REPLAY_KEPT_SECONDS)


def forget(step: Step, room: Room, user: int, games: Iterable[int]) -> set[int]:
    """Returns the other people whom those games name."""
    names, others = [game_name(number) for number in games], set[int]()
    for name, game in zip(names, step.load(room.address, FinishedGame, names), strict=True):
        if game:
            others |= {*dict(game.players), *game.others, *dict(game.replaced)}
            left_from = game.others.pop(user, None)
            game.players = [
                _ERASED if holder == user or seat == left_from else (holder, label)
                for seat, (holder, label) in enumerate(game.players)
            ]
            game.replaced = [_ERASED if each[0] == user else each for each in game.replaced]
            has_readers = any(holder > NOBODY for holder, _ in game.players)
            step.store(name, game if has_readers else None, game.expires - step.now)
    return {other for other in others if other > NOBODY and other != user}


@carrying(decode_turn)
def show(context: RoomContext, turn: int | None) -> None:
    """A button with no turn opens the replay in a new message, and the others page through it."""
    step, room, request = context.step, context.room, context.request
    if not request.is_private:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if room.table_numbered(context.game):
        raise Refused(NoticeKind.REPLAY_NOT_YET)
    [game] = step.load(room.address, FinishedGame, [game_name(context.game)])
    if not game or game.expires <= step.now:
        raise Refused(NoticeKind.REPLAY_GONE)
    if request.sender.id not in dict(game.players):
        raise Refused(NoticeKind.NOT_YOUR_GAME)
    if game.moves is None:
        raise Refused(NoticeKind.REPLAY_NOT_KEPT)
    view = _frame(GameRef(room.address, context.game, room.title), game, game.moves, turn or 0)
    if turn is not None:
        step.rewrite(request, view, context.language)
    elif step.spend(room.quota, request, MESSAGE):
        step.reply(request, view, context.language)
    else:
        raise Refused(NoticeKind.TOO_FAST)


def _frame(ref: GameRef, finished: FinishedGame, moves: str, wanted: int) -> ReplayView:
    events: list[Event] = []
    games: list[Game] = []  # as each turn left them, but for the next roll, which moves no card
    variant, seats = finished.setup.variant, len(finished.players)
    for game, seen in move_list.replay(seats, finished.seed, variant, moves):
        events += [event for event in seen if event.did is not Did.BY_ORDER]
        began_in = max(0, len(games) - 1)
        games[began_in:] = [game] * (game.turn + 1 - began_in)
    turns, last = log.as_turns(events, len(games) - 1), len(games) - 1
    number = min(wanted, last)
    hands = [game.hands for game in games]
    points = [each.number for each in turns[1:] if _is_turning_point(each, hands, variant)]
    names = _holders(finished, turns[number + 1 :])
    return ReplayView(
        ref,
        tuple(PlayerView(n, known=hand) for n, hand in zip(names, hands[number], strict=True)),
        _position(games[number], turns[: number + 1]),
        log.as_turns(log.by_holder(events, seats), last)[number],
        last,
        earlier=max((point for point in points if point < number), default=0),
        later=min((point for point in points if point > number), default=last),
        holders=tuple(name for _, name in (*finished.players, *reversed(finished.replaced))),
    )


def _position(game: Game, turns: list[Turn]) -> Position:
    """With the dice and the Cheater of the last of these turns."""
    cheater, roll = None, turns[-1].events[0]
    for event in (event for turn in turns for event in turn.events):
        if event.did is Did.BECAME_CHEATER:
            cheater = event.seat
        elif event.did in (Did.LOST_MARKER, Did.LEFT, Did.REMOVED) and event.seat == cheater:
            cheater = None
    position = position_of(game)._replace(cheater=cheater, turn=turns[-1].number)
    return position._replace(current=roll.seat, dice=roll.numbers if position.turn else ())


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
