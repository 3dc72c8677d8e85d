"""A person's games, each a tap from its hand."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import GameSummary, GamesView
from tgbot.screens.buttons import game_button, ways_to_start
from tgbot.screens.headings import game_name, heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Screen, lines, paragraphs
from tgbot.screens.shout import about_to_shout
from tgbot.screens.times import deadline

_MOST_LISTED = 15


def games(view: GamesView, locale: Locale) -> Screen:
    if not view.games:
        return Screen(locale.gettext("You are not in any game yet."), ways_to_start(locale))
    listed, unlisted = view.games[:_MOST_LISTED], len(view.games) - _MOST_LISTED
    keyboard = [[_button(game, locale)] for game in listed if game.turn or not game.ref.has_board]
    text = paragraphs(
        locale.gettext("<b>Your games</b>"),
        *[lines(heading(game.ref, locale), _state(game, locale)) for game in listed],
        locale.gettext("…and {number} more", number=unlisted) if unlisted > 0 else "",
        locale.gettext("Tap a game to get your hand.") if keyboard else "",
    )
    return Screen(text, keyboard)


def _state(game: GameSummary, locale: Locale) -> str:
    if game.winner and game.waiting:
        return locale.gettext("🎉 <b>You have the word!</b>")
    if game.winner:
        return about_to_shout(game.winner, locale)
    if game.waiting:
        until = deadline(game.deadline, locale, countdown=True)
        if game.defending:
            return lines(locale.gettext("🛡 <b>You are under attack</b>"), until)
        return lines(locale.gettext("🔔 <b>Your turn</b>"), until)
    if not game.turn:
        return locale.gettext("Not dealt yet")
    if game.paused:
        return locale.gettext("⏸ Paused")
    return locale.gettext("Turn {number} · others to play", number=game.turn)


def _button(game: GameSummary, locale: Locale) -> Button:
    name = game_name(game.ref, locale)
    return game_button(f"{'🔔' if game.waiting else '🃏'} {name}", game.ref, CallbackKind.SEND_HAND)
