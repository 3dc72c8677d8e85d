"""A game before its deal."""

from engine import MAX_PLAYERS, MIN_PLAYERS, Seat
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.policy import policy_of
from tgbot.domain.state import Level
from tgbot.domain.views.types import LobbyView
from tgbot.languages import phrase
from tgbot.screens.buttons import game_button, primary, private_chat_button, rules_button
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Keyboard, Screen, escape, lines, paragraphs
from tgbot.screens.times import clocks, pace_name

_PLAYERS_ON_THE_BOX = 4
_LEVELS = {
    Level.STEADY: phrase("🤖 Steady computers: an easier game"),
    Level.SHARP: phrase("🧠 Sharp computers: a harder game"),
}


def lobby(view: LobbyView, locale: Locale) -> Screen:
    pace = pace_name(view.pace, locale) + ": " + clocks(view.pace, locale)
    long_game = locale.gettext("⚠️ More than 4 players make a long game.")
    text = paragraphs(
        lines(
            heading(view.ref, locale),
            locale.gettext("Be the first to spell CHEATER in one colour."),
        ),
        lines(*[_seat(view, seat, locale) for seat in range(len(view.players))]),
        lines(
            locale.gettext("No clock: take your time.") if _is_alone(view) else pace,
            locale.gettext(_LEVELS[view.level]) if _has_computer(view) else "",
            long_game if len(view.players) > _PLAYERS_ON_THE_BOX else "",
        ),
        _next_step(view, locale),
    )
    return Screen(text, _keyboard(view, locale))


def _has_computer(view: LobbyView) -> bool:
    return any(player.is_computer for player in view.players)


def _has_person(view: LobbyView) -> bool:
    return not all(player.is_computer for player in view.players)


def _seat(view: LobbyView, seat: Seat, locale: Locale) -> str:
    player = view.players[seat]
    line = ("⏳ " if player.awaited else "✅ ") + escape(player.name)
    return (
        line + " · " + locale.gettext("host") if seat == view.host and not _is_alone(view) else line
    )


def _next_step(view: LobbyView, locale: Locale) -> str:
    if awaited := [escape(player.name) for player in view.players if player.awaited]:
        return locale.gettext(
            "<b>Waiting for {names}.</b> Open the private chat and tap Start, "
            "so that I can send you your cards.",
            names=", ".join(awaited),
        )
    if not _has_person(view):
        return locale.gettext("<b>Tap Join to take a seat.</b>")
    if len(view.players) < MIN_PLAYERS:
        if _is_alone(view):
            return locale.gettext("<b>Add a computer to play against.</b>")
        return locale.gettext(
            "<b>One more player is needed.</b>\nWait for a friend, or add a computer."
        )
    if _is_alone(view) or len(view.players) == MAX_PLAYERS:
        return locale.gettext("<b>Tap Deal to begin.</b>")
    return locale.gettext("<b>Tap Deal when everyone is in.</b>")


def _keyboard(view: LobbyView, locale: Locale) -> Keyboard:
    ref, has_room = view.ref, len(view.players) < MAX_PLAYERS
    seating, computers, options, start = [], [], [], []
    if has_room and not (_is_alone(view) and _has_person(view)):
        seating.append(primary(game_button(locale.gettext("🙋 Join"), ref, CallbackKind.JOIN)))
    if _has_person(view) and not _is_alone(view):
        seating.append(game_button(locale.gettext("🚪 Leave"), ref, CallbackKind.LEAVE))
    if has_room and _has_person(view):
        computers.append(
            game_button(locale.gettext("🤖 Add computer"), ref, CallbackKind.ADD_COMPUTER)
        )
    if _has_computer(view):
        computers.append(
            game_button(locale.gettext("➖ Drop computer"), ref, CallbackKind.REMOVE_COMPUTER)
        )
        if view.level is Level.STEADY:
            options.append(
                game_button(
                    locale.gettext("🧠 Make it sharp"), ref, CallbackKind.LEVEL, Level.SHARP
                )
            )
        else:
            options.append(
                game_button(
                    locale.gettext("🤖 Make it steady"), ref, CallbackKind.LEVEL, Level.STEADY
                )
            )
    if _is_alone(view):
        options.append(rules_button(locale))
    elif view.pace.live:
        options.append(game_button(locale.gettext("🐢 Play slow"), ref, CallbackKind.PACE, "slow"))
    else:
        options.append(game_button(locale.gettext("⚡ Play live"), ref, CallbackKind.PACE, "live"))
    if any(player.awaited for player in view.players):
        start.append(private_chat_button("join", locale))
    deal = game_button(locale.gettext("🃏 Deal"), ref, CallbackKind.DEAL)
    ready = len(view.players) >= MIN_PLAYERS and not start
    keyboard = [seating, start, computers, options, [primary(deal) if ready else deal]]
    return [row for row in keyboard if row]


def _is_alone(view: LobbyView) -> bool:
    return not policy_of(view.ref.room).timed
