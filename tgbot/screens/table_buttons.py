"""The buttons under a table, in three rows at most. Any that do not fit are behind More."""

from engine import Action, Verb
from engine.phases import Defending
from tgbot.domain.callback_data import CallbackKind, Switch, hand_link
from tgbot.domain.table.state import FINAL, Pause
from tgbot.domain.views.types import TableView
from tgbot.screens import buttons
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard

MOST_ROWS = 3


def table_buttons(view: TableView, locale: Locale) -> Keyboard:
    ref = view.ref
    if not locale.in_group:
        return [[buttons.chat_button(locale.gettext("↩️ Back"), CallbackKind.CLOSE)]]
    if ref.round not in (None, FINAL):  # the group has asked for a look at a round's table
        return []
    link, moves = locale.link(hand_link(ref.room, ref.game)), _moves(view, locale)
    # An inline message's chat cannot show a hand.
    play_here = (
        buttons.play_here_button(ref, locale) if ref.has_board else buttons.link_button("💬", link)
    )
    if view.shows_more:
        private = buttons.link_button(locale.gettext("💬 Play in private"), link)
        next_game = buttons.game_button(locale.gettext("🔔 Next game"), ref, CallbackKind.NEXT_GAME)
        last = [
            *(_free_seat(view, locale) or [next_game]),
            buttons.table_more_button(ref, Switch.OFF, locale),
        ]
        # Anyone can open it, and a live defence has only seconds.
        is_defence = moves and isinstance(view.game.phase, Defending)
        first = moves[0] if is_defence else [play_here] * ref.has_board + [private]
        return [row for row in (first, _clock(view, locale), last) if row]
    first = [play_here]
    if len(moves) == MOST_ROWS:
        return moves
    if view.pause is Pause.ASKED:
        first = [buttons.resume_button(ref, locale)]
    elif not view.actions:
        first = [buttons.primary(play_here)]
    first += [
        buttons.game_button(locale.gettext("👁 My hand"), ref, CallbackKind.PEEK),
        buttons.table_more_button(ref, Switch.ON, locale),
    ]
    is_anyone_away = any(player.away and not player.left for player in view.players)
    comings = [buttons.return_button(ref, locale)] * is_anyone_away + _free_seat(view, locale)
    return [row for row in (first, *moves, comings, _clock(view, locale)) if row][:MOST_ROWS]


def _moves(view: TableView, locale: Locale) -> Keyboard:
    if not (view.prompt and view.actions):
        return []
    choices = Choices(view.ref, view.game, view.actions, view.prompt.number, view.players, locale)
    steals = aimed(view.actions, Action(Verb.STEAL)) if view.aiming else []
    return choices.targets(steals) if steals else choices.keyboard()


def _clock(view: TableView, locale: Locale) -> list[Button]:
    row = buttons.clock_buttons(view.ref, view.prompt, locale, nudge=True) if view.prompt else []
    # The question that follows cannot be sent to an inline message's chat.
    if view.ref.has_board and not ((pace := view.setup.pace).brisk or view.setup.must_finish):
        row.append(buttons.pace_button(view.ref, locale, is_live=pace.live))
    return row


def _free_seat(view: TableView, locale: Locale) -> list[Button]:
    text, seats = locale.gettext("🪑 Take a seat"), view.game.seats
    free = [seat for seat in seats if view.players[seat].is_computer]
    return [buttons.game_button(text, view.ref, CallbackKind.TAKE_SEAT, str(s)) for s in free[:1]]
