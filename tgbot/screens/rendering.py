"""Which screen shows which view."""

from collections.abc import Callable
from typing import Any

from tgbot.screens import (
    games,
    hand,
    history,
    lobby,
    pages,
    questions,
    remarks,
    result,
    settings,
    stats,
    table,
)
from tgbot.screens.screen import Screen
from tgbot.screens.voice import Voice
from tgbot.table import views
from tgbot.table.remarks import Remark

_SCREENS: dict[type, Callable[[Any, Voice], Screen]] = {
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
    Remark: remarks.reply,
}


def render(view: object, voice: Voice) -> Screen:
    """The message for any view that a `Post` carries. The same view gives the same message."""
    return _SCREENS[type(view)](view, voice)
