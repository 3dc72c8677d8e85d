"""Which screen shows which view."""

from tgbot.domain.notices import Notice
from tgbot.domain.views import types as views
from tgbot.domain.views.types import AnyView
from tgbot.screens import (
    games,
    group_settings,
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


def render(view: AnyView, locale: Locale) -> Screen:
    """The same view gives the same message. mypy names any view that has no case here."""
    match view:
        case views.LobbyView():
            return lobby.lobby(view, locale)
        case views.TableView():
            return table.table(view, locale)
        case views.HandView():
            return hand.hand(view, locale)
        case views.HistoryView():
            return history.history(view, locale)
        case views.KnownView():
            return history.known(view, locale)
        case views.ClosedView():
            return result.closed(view, locale)
        case views.ResultView():
            return result.result(view, locale)
        case views.EndQuestion():
            return questions.end(view, locale)
        case views.KickQuestion():
            return questions.kick(view, locale)
        case views.GroupSettings():
            return group_settings.of_group(view, locale)
        case views.SettingsView():
            return settings.of_person(view, locale)
        case views.GroupStats():
            return stats.of_group(view, locale)
        case views.PersonStats():
            return stats.of_person(view, locale)
        case views.GamesView():
            return games.games(view, locale)
        case views.Page():
            return pages.page(view, locale)
        case Notice():
            return notices.reply(view, locale)
