"""Which screen shows which view."""

from collections.abc import Callable
from typing import Any

from tgbot.domain.notices import Notice
from tgbot.domain.views import types as views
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
    shout,
    stats,
    summons,
    table,
    tournament,
    zones,
)
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen

SCREENS: dict[type, Callable[[Any, Locale], Screen]] = {
    views.LobbyView: lobby.lobby,
    views.TableView: table.table,
    views.HandView: hand.hand,
    views.HistoryView: history.history,
    views.KnownView: history.known,
    views.ClosedView: result.closed,
    views.ResultView: result.result,
    views.EndQuestion: questions.end,
    views.KickQuestion: questions.kick,
    views.LeaveQuestion: questions.leave,
    views.PaceQuestion: questions.change_pace,
    views.SpedUp: questions.sped_up,
    views.ShoutView: shout.awaited,
    views.WordView: shout.word,
    views.LobbyCall: summons.lobby_call,
    views.TimeQuestion: zones.time_question,
    views.WhichGame: questions.which_game,
    views.ReplayView: replay.replay,
    views.Highlight: highlights.highlight,
    views.Nudge: summons.nudge,
    views.DealtWithout: summons.dealt_without,
    views.Invitation: summons.invitation,
    views.LanguageOffer: pages.language_offer,
    views.GroupSettings: group_settings.of_group,
    views.SettingsView: settings.of_person,
    views.GroupStats: stats.of_group,
    views.PersonStats: stats.of_person,
    views.GamesView: games.games,
    views.SignUpView: tournament.sign_up,
    views.StandingsView: tournament.standings,
    views.TournamentNews: tournament.news,
    views.ChampionView: tournament.champion,
    views.TournamentQuestion: questions.about_a_tournament,
    views.ZoneQuestion: zones.zone_question,
    views.Page: pages.page,
    Notice: notices.reply,
}


def render(view: views.AnyView, locale: Locale) -> Screen:
    """The same view gives the same message."""
    screen = SCREENS[type(view)](view, locale)
    photo = screen.photo and screen.photo._replace(caption=locale.directed(screen.photo.caption))
    return Screen(locale.directed(screen.text), screen.keyboard, photo)
