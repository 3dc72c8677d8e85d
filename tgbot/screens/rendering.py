"""Which screen shows which view."""

from tgbot.domain.notices import Notice
from tgbot.domain.views import types as views
from tgbot.domain.views.types import AnyView
from tgbot.screens import (
    games,
    group_settings,
    hand,
    highlights,
    history,
    lobby,
    notices,
    pages,
    questions,
    replay,
    result,
    settings,
    stats,
    summons,
    table,
)
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen


def render(view: AnyView, locale: Locale) -> Screen:
    """The same view gives the same message."""
    screen = _screen(view, locale)
    return screen._replace(text=locale.directed(screen.text))


def _screen(view: AnyView, locale: Locale) -> Screen:
    """mypy names any view that has no case here."""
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
        case views.LeaveQuestion():
            return questions.leave(view, locale)
        case views.SlowDownQuestion():
            return questions.slow_down(view, locale)
        case views.WhichGame():
            return questions.which_game(view, locale)
        case views.ReplayView():
            return replay.replay(view, locale)
        case views.Highlight():
            return highlights.highlight(view, locale)
        case views.Nudge():
            return summons.nudge(view, locale)
        case views.DealtWithout():
            return summons.dealt_without(view, locale)
        case views.Invitation():
            return summons.invitation(view, locale)
        case views.LanguageOffer():
            return pages.language_offer(locale)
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
