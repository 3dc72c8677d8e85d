"""A game before its deal."""

from collections.abc import Sequence
from urllib.parse import quote

from engine import MAX_PLAYERS, MIN_PLAYERS, Variant
from tgbot.domain.addresses import Venue
from tgbot.domain.callback_data import CallbackKind, Switch, invite_link
from tgbot.domain.lengths import usual_length
from tgbot.domain.pace import PACES
from tgbot.domain.table.state import Level
from tgbot.domain.views.types import LobbyView, PlayerView
from tgbot.languages import phrase
from tgbot.screens import buttons
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard, Screen, escape, lines, paragraphs
from tgbot.screens.times import about, how_it_goes, pace_name

_PLAYERS_ON_THE_BOX = 4
_TO_LEVEL = {Level.SHARP: phrase("🧠 Make it sharp"), Level.STEADY: phrase("🤖 Make it steady")}
_LEVELS = {
    Level.STEADY: phrase("🤖 Steady computers: an easier game"),
    Level.SHARP: phrase("🧠 Sharp computers: a harder game"),
}


def lobby(view: LobbyView, locale: Locale) -> Screen:
    goal = locale.gettext("Be the first to spell {word} in one colour.", word=view.variant.word)
    long_game = locale.gettext("⚠️ More than 4 players make a long game.")
    is_long = len(view.players) > _PLAYERS_ON_THE_BOX and view.variant is Variant.STANDARD
    text = paragraphs(
        lines(heading(view.ref, locale), goal),
        lines(
            *[_seat(view, player, locale) for player in view.players],
            locale.gettext("Opened by {name}, the host", name=escape(view.opener))
            if view.opener
            else "",
        ),
        locale.gettext("No clock: take your time.") if _is_alone(view) else _paces(view, locale),
        lines(
            locale.gettext(_LEVELS[view.level]) if _computers(view) else "",
            long_game if is_long else "",
        ),
        lines(locale.gettext("Send this link to your friends:"), _link(view, locale))
        if view.token
        else "",
        _next_step(view, locale),
    )
    return Screen(text, [row for row in _keyboard(view, locale) if row])


def _is_alone(view: LobbyView) -> bool:
    return view.ref.venue is Venue.SOLO


def _computers(view: LobbyView) -> int:
    return sum(player.is_computer for player in view.players)


def _link(view: LobbyView, locale: Locale) -> str:
    return locale.link(invite_link(view.ref.room, view.ref.game, view.token))


def _seat(view: LobbyView, player: PlayerView, locale: Locale) -> str:
    line = ("⏳ " if player.awaited else "✅ ") + escape(player.name)
    return line + " · " + locale.gettext("host") if player.is_host and not _is_alone(view) else line


def _paces(view: LobbyView, locale: Locale) -> str:
    listed = []
    for pace in PACES.values():
        usual = usual_length(pace, view.variant, len(view.players))
        line = f"{pace_name(pace, locale)}: {about(usual, pace, locale)}"
        listed.append(f"<b>{line}</b> ◂" if pace.name == view.pace.name else line)
    return lines(*listed, how_it_goes(view.pace, locale))


def waiting_for(names: Sequence[str], locale: Locale) -> str:
    return bool(names) * locale.gettext(
        "<b>Waiting for {names}.</b> Open the private chat and tap Start, "
        "so that I can send you your cards.",
        names=escape(", ".join(names)),
    )


def _next_step(view: LobbyView, locale: Locale) -> str:
    if awaited := [player.name for player in view.players if player.awaited]:
        return waiting_for(awaited, locale)
    if _computers(view) == len(view.players):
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
    ref = view.ref
    paces = buttons.pace_choices(ref, view.pace, locale)
    awaited = sum(player.awaited for player in view.players)
    is_ready = len(view.players) - awaited >= MIN_PLAYERS
    deal = buttons.deal_button(ref, locale, without=bool(awaited and is_ready))
    deal = buttons.primary(deal) if is_ready and not awaited else deal
    seating, (common, rare) = _seating(view, locale), _options(view, locale)
    if view.token or _is_alone(view):  # a message of one's own has room for them all
        return [seating, [] if _is_alone(view) else paces, common, *rare, [deal]]
    is_full, last = len(view.players) == MAX_PLAYERS, [*common, deal]
    beside_back = seating[:1]
    if awaited:  # the way to the private chat takes the place of the options
        last = [buttons.private_chat_button("join", locale), deal]
        beside_back = [*seating[1:], *common] if is_full else common
    if view.shows_more:
        return [[*beside_back, buttons.table_more_button(ref, Switch.OFF, locale)], *rare]
    more = [buttons.table_more_button(ref, Switch.ON, locale)] * bool(rare or awaited)
    if not is_full:
        return [seating + more, paces, last]
    # Second table needs half a row.
    return [seating[:1] + more, paces, last] if awaited else [seating, paces, more + last]


def _seating(view: LobbyView, locale: Locale) -> list[Button]:
    ref, is_full = view.ref, len(view.players) == MAX_PLAYERS
    leave = buttons.game_button(locale.gettext("🚪 Leave"), ref, CallbackKind.LEAVE)
    if _is_alone(view):
        return []
    if view.token:
        url = f"https://t.me/share/url?url={quote(_link(view, locale), safe='')}"
        return (
            [leave]
            if is_full
            else [buttons.primary(buttons.link_button(locale.gettext("✉️ Share"), url)), leave]
        )
    if is_full and not ref.has_board:  # an inline message holds one table
        return [leave]
    if is_full:
        way_in = buttons.game_button(locale.gettext("➕ Second table"), ref, CallbackKind.NEW_GAME)
    else:
        way_in = buttons.primary(
            buttons.game_button(locale.gettext("🙋 Join"), ref, CallbackKind.JOIN)
        )
    return [way_in, leave] if _computers(view) < len(view.players) else [way_in]


def _options(view: LobbyView, locale: Locale) -> tuple[list[Button], Keyboard]:
    """The row of those that are often wanted, and the others."""

    def option(text: str, kind: CallbackKind, value: str = "") -> Button:
        return buttons.game_button(text, view.ref, kind, value)

    common = [buttons.variant_button(view.ref, view.variant, locale)]
    has_people, rare = _computers(view) < len(view.players), []
    if has_people and len(view.players) < MAX_PLAYERS:
        common.append(option(locale.gettext("Add computer"), CallbackKind.ADD_COMPUTER))
    if _computers(view):
        other = Level.SHARP if view.level is Level.STEADY else Level.STEADY
        level = option(locale.gettext(_TO_LEVEL[other]), CallbackKind.LEVEL, other)
        rare.append(
            [level, option(locale.gettext("➖ Drop computer"), CallbackKind.REMOVE_COMPUTER)]
        )
    if _is_alone(view):
        rare.append([buttons.rules_button(locale)])
    elif view.pace.brisk and has_people:
        rare.append([buttons.by_hand_button(view.ref, locale)])
    return common, rare
