"""Views of a table: the only way from a stored game to a screen."""

import engine
from engine import Cards, Game, Seat, Verb
from engine.cards import HAND_SIZE, best_colour
from engine.phases import Choosing, Defending
from tgbot.domain.callback_data import QuestionId
from tgbot.domain.table import log, state
from tgbot.domain.table.orders import late_defence
from tgbot.domain.views import types as views

HISTORY_PAGE = 8
COUNTDOWN_UNDER_SECONDS = 3600

OwnView = (
    views.HandView
    | views.HistoryView
    | views.KnownView
    | views.ClosedView
    | views.LobbyView
    | views.TableView
    | views.ShoutView
    | views.WordView
)


def names(table: state.Table) -> tuple[str, ...]:
    return tuple(player.name for player in table.players)


def holders(table: state.Table) -> tuple[str, ...]:
    """The names for a story, in the order of `log.by_holder`."""
    return (*names(table), *(player.name for player in reversed(table.replaced)))


def at_the_table(
    ref: views.GameRef, table: state.Table
) -> views.LobbyView | views.TableView | views.ShoutView | views.ClosedView:
    match table.stage:
        case state.Lobby(opener, token):
            setup, opener = table.setup, "" if table.player(table.host or 0) else opener
            players = _player_views(table)
            return views.LobbyView(
                ref,
                players,
                opener,
                setup.pace,
                setup.level,
                setup.variant,
                token,
                bool(table.board.more_until),
            )
        case state.Ended(ending, None):
            return views.ClosedView(ref, ending)
        case state.Won() if prompt := _prompt(table):
            return _shout(ref, table, None if table.pauses else prompt.deadline)
    return _table(ref, table)


def in_private(
    ref: views.GameRef, table: state.Table, player: state.Player, *, with_table: bool
) -> OwnView:
    if player.exit:
        return views.ClosedView(ref, None, removed=player.exit is state.Exit.REMOVED)
    if (game := table.game) is None or table.winner not in (None, player):
        return at_the_table(ref, table)
    seat = table.seat_of(player)
    if table.winner:
        [turn], variant = log.turns_from(table.play, game.turn, seat), game.variant
        word = variant.words[best_colour(game.hands[seat], variant)]
        return views.WordView(ref, holders(table), seat, turn, word)
    if table.ending:
        turns = log.catching_up(table.play, seat, player.acted_in)
        return views.ClosedView(ref, table.ending, holders(table), seat, turns)
    match player.message.menu:
        case state.History(page):
            return _history(ref, table, seat, page)
        case state.Known():
            known = tuple((other, game.known[other]) for other in game.seats if other != seat)
            return views.KnownView(ref, names(table), known)
    return _hand(ref, table, player, with_table)


def _shout(ref: views.GameRef, table: state.Table, deadline: int | None) -> views.ShoutView:
    """Without the word, its colour, and the spare card that it has put on the discards."""
    play, seat = table.play, table.play.game.phase.seat
    players = list(_player_views(table))
    players[seat] = players[seat]._replace(known=(), hidden=HAND_SIZE)
    game = position_of(play.game)._replace(current=seat, phase=Choosing(seat), top_discard=None)
    turns = log.for_the_table(play, table.board.log_from)
    winner = players[seat].name
    return views.ShoutView(ref, holders(table), winner, turns, deadline, tuple(players), game)


def _table(ref: views.GameRef, table: state.Table, reader: Seat | None = None) -> views.TableView:
    """Whether the bot drew for someone tells what they hold, so no plain draw shows here."""
    play, game = table.play, table.play.game
    position, actions = position_of(game), engine.view(game).actions
    if play.unseen_draw:
        to_draw = position.to_draw + play.unseen_draw.cards
        position = position._replace(phase=Choosing(game.current), to_draw=to_draw)
    actions = tuple(action for action in actions if action.verb is not Verb.DRAW)
    # Whoever can read the message proves that the table is not cut off.
    pause = next(
        (p for p in (state.Pause.ASKED, state.Pause.UNATTENDED) if p in table.pauses), None
    )
    prompt = None if pause else _prompt(table)
    if reader is None:
        turns = log.for_the_table(play, table.board.log_from)
    else:
        turns = tuple(log.turns_from(play, game.turn - len(game.seats), reader))
    return views.TableView(
        ref,
        _player_views(table),
        position,
        actions,
        turns,
        prompt._replace(number=0) if prompt and not actions else prompt,
        pause,
        table.board.aiming_at == play.prompt,
        table.ending,
        table.setup,
        holders(table),
        bool(table.board.more_until),
    )


def _hand(
    ref: views.GameRef, table: state.Table, player: state.Player, with_table: bool
) -> views.HandView:
    play, game, seat, menu = table.play, table.play.game, table.seat_of(player), player.message.menu
    prompt, decision, more = None if table.pauses else _prompt(table), None, None
    turns = log.last_part(play, seat)
    if prompt and (question := table.question) and question.seat == seat:
        turns = log.catching_up(play, seat, question.news_after)
        decision = views.Decision(
            position_of(game),
            tuple(views.PlayerView(p.name, known=p.known) for p in _player_views(table)),
            engine.legal_actions(game, seat),
            prompt,
            menu.attack if isinstance(menu, state.Targets) else None,
            question.reminded,
            question.tip,
            player.played_for,
            isinstance(game.phase, Defending) and late_defence(table, player).verb is Verb.HIDE,
        )
    if isinstance(menu, state.More):
        # Another message with the table has the buttons for others' clocks, which spares an edit.
        is_shown = decision or with_table
        shown = prompt._replace(number=0) if prompt and is_shown else None  # it counts secret draws
        by_hand = player.by_hand if table.setup.pace.brisk else None
        more = views.MoreTools(shown, by_hand, table.host == player.id, table.setup)
    suggestion = player.suggestion
    return views.HandView(
        ref,
        holders(table),
        seat,
        game.hands[seat],
        game.fresh[seat],
        player.profile.colour,
        turns,
        decision,
        table.pause,
        player.absence.is_away,
        table.on_holiday(player),
        game.variant,
        tuple(player.lost),
        suggestion.offer if suggestion and table.would_help(player, suggestion.offer) else None,
        more,
        _table(ref, table, seat) if with_table else None,
    )


def _history(
    ref: views.GameRef, table: state.Table, seat: Seat, page: tuple[state.Turn, ...]
) -> views.HistoryView:
    play, first, last = table.play, page[0].number, page[-1].number
    oldest = 0 if play.moves is not None else log.turns_from(play, 0)[0].number
    older = first - 1 if first > oldest else None
    newer = last + HISTORY_PAGE if last < play.game.turn else None
    return views.HistoryView(ref, holders(table), seat, page, older, newer)


def _player_views(table: state.Table) -> views.PlayerViews:
    return tuple(
        views.PlayerView(
            p.name,
            p.is_computer,
            p.reach is state.Reach.AWAITED,
            p.reach is state.Reach.BLOCKED,
            p.absence.is_away,
            p.exit is not None,
            p.id == table.host,
            *_cards_seen(table, seat),
        )
        for seat, p in enumerate(table.players)
    )


def _cards_seen(table: state.Table, seat: Seat) -> tuple[Cards, int]:
    if not (game := table.game):
        return (), 0
    has_drawn = seat == game.current and table.play.unseen_draw is not None
    return game.known[seat], len(game.hands[seat]) - has_drawn - len(game.known[seat])


def position_of(game: Game) -> views.Position:
    top, to_draw = game.discards[-1] if game.discards else None, len(game.draw_pile)
    turn = game.turn, game.current, game.dice, game.phase
    return views.Position(game.seats, game.cheater, *turn, top, to_draw, game.variant)


def _prompt(table: state.Table) -> views.Prompt | None:
    if not (question := table.question):
        return None
    number, clock = table.play.prompt, question.clock
    name = QuestionId(question.turn, question.seat)
    if not clock:
        return views.Prompt(number, None, False, False, name)
    countdown = table.setup.pace.live or clock.length < COUNTDOWN_UNDER_SECONDS
    return views.Prompt(number, clock.announced, countdown, not question.extended, name)
