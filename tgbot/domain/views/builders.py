"""Views of a table: the only way from a stored game to a screen."""

import engine
from engine import Game
from tgbot.domain import log
from tgbot.domain.state import Pause, Player, Room, Table
from tgbot.domain.views.types import (
    ClosedView,
    Decision,
    GameRef,
    HandView,
    HistoryView,
    KnownView,
    LobbyView,
    PlayerView,
    PlayerViews,
    Position,
    Prompt,
    TableView,
)

HISTORY_PAGE = 8
COUNTDOWN_UNDER_SECONDS = 3600


def game_ref(room: Room, table: Table) -> GameRef:
    return GameRef(room.address, table.number, room.title)


def names(table: Table) -> tuple[str, ...]:
    return tuple([player.name for player in table.players])


def _player_views(table: Table) -> PlayerViews:
    return tuple(
        PlayerView(p.name, p.is_computer, p.awaited, p.blocked, p.away, p.left)
        for p in table.players
    )


def _position(game: Game) -> Position:
    top = game.discards[-1] if game.discards else None
    return Position(
        game.seats,
        game.cheater,
        game.turn,
        game.current,
        game.dice,
        game.phase,
        top,
        len(game.draw_pile),
    )


def pause_of(table: Table) -> Pause | None:
    return next((reason for reason in Pause if reason in table.pauses), None)


def _prompt(room: Room, table: Table) -> Prompt | None:
    if not (clock := table.clock):
        return None
    timed = room.policy.timed
    deadline = clock.announced if timed else None
    countdown = table.pace.live or clock.length < COUNTDOWN_UNDER_SECONDS
    return Prompt(table.prompt, deadline, countdown, timed and not clock.extended)


def at_the_table(room: Room, table: Table) -> LobbyView | TableView | ClosedView:
    if table.game is None:
        if table.ending:
            return ClosedView(game_ref(room, table), table.ending)
        host = next((i for i, p in enumerate(table.players) if p.id == table.host), None)
        return LobbyView(game_ref(room, table), _player_views(table), host, table.pace, table.level)
    # Whoever can read the message proves that the table is not cut off.
    pause = next((p for p in (Pause.ASKED, Pause.UNATTENDED) if p in table.pauses), None)
    return TableView(
        game_ref(room, table),
        _player_views(table),
        _position(table.game),
        engine.view(table.game).actions,
        log.for_the_table(table),
        None if pause else _prompt(room, table),
        pause,
        table.aiming,
        table.ending,
    )


def in_private(
    room: Room, table: Table, player: Player
) -> HandView | HistoryView | KnownView | ClosedView:
    game, seat = table.dealt, table.seat_of(player)
    if player.left:
        return ClosedView(game_ref(room, table), None, removed=player.removed)
    if table.ending:
        turns = log.catching_up(table, seat, player.acted_in)
        return ClosedView(game_ref(room, table), table.ending, names(table), seat, turns)
    if player.history_to is not None:
        return _history(room, table, player, player.history_to)
    if player.shows_known:
        known = tuple((other, game.known[other]) for other in game.seats if other != seat)
        return KnownView(game_ref(room, table), names(table), known)
    view, decision = engine.view(game, seat), None
    clock, prompt = table.clock, _prompt(room, table)
    if clock and prompt and clock.seat == seat and not table.pauses:
        decision = Decision(
            _position(game), view.actions, prompt, player.aiming, clock.reminded, table.tip
        )
        turns = log.catching_up(table, seat, clock.news_after)
    else:
        turns = log.last_part(table, seat)
    return HandView(
        game_ref(room, table),
        names(table),
        seat,
        view.hand,
        view.fresh,
        player.profile.colour,
        turns,
        decision,
        pause_of(table),
        player.away,
        player.on_holiday,
    )


def _history(room: Room, table: Table, player: Player, last: int) -> HistoryView:
    kept = log.turns_from(table, 0)
    page = [turn for turn in kept if turn.number <= last][-HISTORY_PAGE:] or kept[:HISTORY_PAGE]
    first, last = page[0].number, page[-1].number
    return HistoryView(
        game_ref(room, table),
        names(table),
        table.seat_of(player),
        tuple(page),
        older=first - 1 if first > kept[0].number else None,
        newer=last + HISTORY_PAGE if last < kept[-1].number else None,
    )
