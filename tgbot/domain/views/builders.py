"""Views of a table: the only way from a stored game to a screen."""

from functools import lru_cache

import engine
from engine import Cards, Colour, Game, Seat, Variant, Verb
from engine.cards import best_colour, progress
from engine.phases import Choosing
from tgbot.domain import log
from tgbot.domain.state import Pause, Player, Room, Table, Turn
from tgbot.domain.views.types import (
    ClosedView,
    Decision,
    GameChoice,
    GameRef,
    HandView,
    HistoryView,
    KnownView,
    LobbyView,
    MoreTools,
    PlayerView,
    PlayerViews,
    Position,
    Prompt,
    TableView,
)

HISTORY_PAGE = 8
COUNTDOWN_UNDER_SECONDS = 3600
_NAMES_IN_A_TITLE = 2


def game_ref(room: Room, table: Table) -> GameRef:
    if not room.policy.by_link:
        return GameRef(room.address, table.number, room.title)
    named = ", ".join(names(table)[:_NAMES_IN_A_TITLE])
    others = len(table.players) - _NAMES_IN_A_TITLE
    return GameRef(room.address, table.number, f"{named} +{others}" if others > 0 else named)


def game_choice(room: Room, table: Table) -> GameChoice:
    return GameChoice(game_ref(room, table), tuple(p.name for p in table.players if not p.left))


def names(table: Table) -> tuple[str, ...]:
    return tuple([player.name for player in table.players])


def pause_of(table: Table) -> Pause | None:
    return next(reason for reason in Pause if reason in table.pauses) if table.pauses else None


def at_the_table(room: Room, table: Table) -> LobbyView | TableView | ClosedView:
    if table.game:
        return _table(room, table)
    if table.ending:
        return ClosedView(game_ref(room, table), table.ending)
    is_seated = table.host is not None and table.player(table.host)
    opener = "" if is_seated else table.host_name
    ref, players = game_ref(room, table), _player_views(table)
    return LobbyView(ref, players, opener, table.pace, table.level, table.variant, table.token)


def in_private(
    room: Room, table: Table, player: Player
) -> HandView | HistoryView | KnownView | ClosedView | LobbyView | TableView:
    ref = game_ref(room, table)
    if player.left:
        return ClosedView(ref, None, removed=player.removed)
    if table.game is None:
        return at_the_table(room, table)
    seat = table.seat_of(player)
    if table.ending:
        turns = log.catching_up(table, seat, player.acted_in)
        return ClosedView(ref, table.ending, names(table), seat, turns)
    if player.history:
        return _history(ref, table, player)
    if player.shows_known:
        game = table.game
        known = tuple((other, game.known[other]) for other in game.seats if other != seat)
        return KnownView(ref, names(table), known)
    return _hand(room, table, player)


def _table(room: Room, table: Table, reader: Seat | None = None) -> TableView:
    """Whether the bot drew for someone tells what they hold, so no plain draw shows here."""
    game = table.dealt
    position, actions = _position(game), engine.view(game).actions
    if table.unseen_draw is not None:
        to_draw = position.to_draw + table.unseen_draw
        position = position._replace(phase=Choosing(game.current), to_draw=to_draw)
    actions = tuple(action for action in actions if action.verb is not Verb.DRAW)
    # Whoever can read the message proves that the table is not cut off.
    pause = next((p for p in (Pause.ASKED, Pause.UNATTENDED) if p in table.pauses), None)
    prompt = None if pause else _prompt(room, table)
    return TableView(
        game_ref(room, table),
        _player_views(table),
        position,
        actions,
        log.for_the_table(table) if reader is None else _last_round(table, reader),
        prompt._replace(number=0) if prompt and not actions else prompt,
        pause,
        table.aiming,
        table.ending,
        table.pace.live,
    )


def _last_round(table: Table, reader: Seat) -> tuple[Turn, ...]:
    game = table.dealt
    return tuple(log.turns_from(table, game.turn - len(game.seats), reader))


def _hand(room: Room, table: Table, player: Player) -> HandView:
    game, seat = table.dealt, table.seat_of(player)
    clock = table.clock if table.waits_for(player) else None
    prompt = _prompt(room, table) if (clock or player.shows_more) and not table.pauses else None
    decision = None
    if clock and prompt:
        actions = engine.legal_actions(game, seat)
        decision = Decision(
            _position(game),
            actions,
            prompt,
            player.aiming,
            clock.reminded,
            table.tip,
            clock.news_after,
        )
    more = None
    if player.shows_more:
        # A group's table has the buttons for others' clocks, and would cost this message an edit.
        is_shown = decision or not room.policy.shared_table
        shown = prompt._replace(number=0) if prompt and is_shown else None  # it counts secret draws
        by_hand = player.by_hand if table.pace.brisk else None
        more = MoreTools(shown, by_hand, table.host == player.id, table.pace.live)
    return HandView(
        game_ref(room, table),
        names(table),
        seat,
        game.hands[seat],
        game.fresh[seat],
        player.profile.colour,
        log.catching_up(table, seat, decision.news_after)
        if decision
        else log.last_part(table, seat),
        decision,
        pause_of(table),
        player.away,
        table.on_holiday(player),
        table.variant,
        tuple(player.lost),
        player.offer if player.offer and table.would_help(player, player.offer) else None,
        more,
        _table(room, table, seat) if room.policy.by_link else None,
    )


def _history(ref: GameRef, table: Table, player: Player) -> HistoryView:
    page = player.history
    first, last = page[0].number, page[-1].number
    oldest = 0 if table.moves is not None else log.turns_from(table, 0)[0].number
    return HistoryView(
        ref,
        names(table),
        table.seat_of(player),
        tuple(page),
        older=first - 1 if first > oldest else None,
        newer=last + HISTORY_PAGE if last < table.dealt.turn else None,
    )


def _player_views(table: Table) -> PlayerViews:
    known = table.game.known if table.game else [()] * len(table.players)
    return tuple(
        PlayerView(
            p.name,
            p.is_computer,
            p.awaited,
            p.blocked,
            p.away,
            p.left,
            p.id == table.host,
            _seen(cards, table.variant),
        )
        for p, cards in zip(table.players, known, strict=True)
    )


@lru_cache(maxsize=256)  # most moves change it for one seat at most
def _seen(known: Cards, variant: Variant) -> tuple[Colour, int] | None:
    colour = best_colour(known, variant)
    letters = progress(known, colour, variant)
    return (colour, letters) if letters else None


def _position(game: Game) -> Position:
    top, to_draw = game.discards[-1] if game.discards else None, len(game.draw_pile)
    return Position(
        game.seats,
        game.cheater,
        game.turn,
        game.current,
        game.dice,
        game.phase,
        top,
        to_draw,
        game.variant,
    )


def _prompt(room: Room, table: Table) -> Prompt | None:
    if not (clock := table.clock):
        return None
    timed = room.policy.timed
    countdown = table.pace.live or clock.length < COUNTDOWN_UNDER_SECONDS
    deadline = clock.announced if timed else None
    return Prompt(table.prompt, deadline, countdown, timed and not clock.extended, clock.name)
