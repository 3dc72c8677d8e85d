"""Which screen shows which view."""

from collections.abc import Callable
from typing import Any

from tgbot.domain.notices import Notice
from tgbot.domain.views import types as views
from tgbot.screens import (
    games,
    hand,
    history,
    lobby,
    notices,
    pages,
    questions,
    result,
    settings,
    stats,
    table,
)
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen

_SCREENS: dict[type, Callable[[Any, Locale], Screen]] = {
    views.LobbyView: lobby.lobby,
    views.TableView: table.table,
    views.HandView: hand.hand,
    views.HistoryView: history.history,
    views.KnownView: history.known,
    views.ClosedView: result.closed,
    views.ResultView: result.result,
    views.EndQuestion: questions.end,
    views.KickQuestion: questions.kick,
    views.GroupSettings: settings.of_group,
    views.SettingsView: settings.of_person,
    views.GroupStats: stats.of_group,
    views.PersonStats: stats.of_person,
    views.GamesView: games.games,
    views.Page: pages.page,
    Notice: notices.reply,
}


def render(view: object, locale: Locale) -> Screen:
    """The same view gives the same message."""
    return _SCREENS[type(view)](view, locale)
