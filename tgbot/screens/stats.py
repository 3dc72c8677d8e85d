"""Records: a group's, and one person's in each of their groups."""

from collections.abc import Sequence

from engine.titles import Title
from tgbot.domain.documents import Standing
from tgbot.domain.views.types import GroupStats, PersonStats, Versus
from tgbot.screens.buttons import ways_to_start
from tgbot.screens.cards import SUITS
from tgbot.screens.headings import place
from tgbot.screens.locales import Locale
from tgbot.screens.result import streak_length, title_name
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs

_MOST_LISTED = 12
_MOST_IN_A_MONTH = 5


def of_group(view: GroupStats, locale: Locale) -> Screen:
    if not view.all_time:
        return _no_records(locale)
    champion = ""
    if view.champion:
        champion = locale.gettext(
            "🏅 Last month’s champion: <b>{name}</b>", name=escape(view.champion.name)
        )
    in_month = [
        _ranked(rank, row, locale) for rank, row in enumerate(view.in_month[:_MOST_IN_A_MONTH], 1)
    ]
    all_time = [
        lines(_ranked(rank, row, locale), _honours(row, locale))
        for rank, row in enumerate(view.all_time, 1)
    ]
    text = paragraphs(
        lines(locale.gettext("📊 <b>This group’s records</b>"), champion),
        lines(locale.gettext("<b>This month</b>"), *in_month or [locale.gettext("No games yet.")]),
        lines(locale.gettext("<b>All time</b>"), *all_time),
        lines(
            locale.gettext("<b>{name}’s wins and losses</b>", name=escape(view.reader)),
            _versus(view.opponents, locale),
        )
        if view.opponents
        else "",
        locale.gettext("<i>A win earns a point for each opponent at the table.</i>"),
    )
    return Screen(text, [])


def of_person(view: PersonStats, locale: Locale) -> Screen:
    if not view.rooms:
        return _no_records(locale)
    scores = [standing.score for _, standing, _ in view.rooms]
    total = _score(sum(s.wins for s in scores), sum(s.games for s in scores), locale)
    rooms = [
        lines(
            bold(escape(place(ref, locale))),
            _score(standing.score.wins, standing.score.games, locale),
            _honours(standing, locale),
            _versus(opponents, locale),
        )
        for ref, standing, opponents in view.rooms[:_MOST_LISTED]
    ]
    unlisted = len(view.rooms) - _MOST_LISTED
    text = paragraphs(
        lines(locale.gettext("📊 <b>Your records</b>"), total if len(scores) > 1 else ""),
        *rooms,
        locale.gettext("…and {number} more", number=unlisted) if unlisted > 0 else "",
    )
    return Screen(text, [])


def _ranked(rank: int, row: Standing, locale: Locale) -> str:
    points = locale.plural("{n} point", "{n} points", row.score.points)
    score = _score(row.score.wins, row.score.games, locale)
    return f"{rank}. {bold(escape(row.name))}: {points} · {score}"


def _honours(row: Standing, locale: Locale) -> str:
    streak, current = row.streak, ""
    if streak and streak.wins > 1:
        suit = f" {SUITS[streak.colour]}" if streak.in_colour == streak.wins else ""
        current = f"{streak_length(streak.wins, locale)}{suit} · {title_name(streak.title, locale)}"
    return lines(current, _best(row.best, locale) if not streak or row.best > streak.title else "")


def _versus(opponents: Sequence[Versus], locale: Locale) -> str:
    return lines(
        *[
            locale.gettext(
                "against {name}: {score}", name=escape(name), score=locale.ltr(f"{won}–{lost}")
            )
            for name, won, lost in opponents
        ]
    )


def _no_records(locale: Locale) -> Screen:
    text = locale.gettext(
        "📊 No records yet. They begin with the first game that is played to a win."
    )
    return Screen(text, ways_to_start(locale))


def _score(wins: int, games: int, locale: Locale) -> str:
    played = locale.plural("{n} game", "{n} games", games)
    return locale.plural("{n} win in {games}", "{n} wins in {games}", wins, games=played)


def _best(title: Title, locale: Locale) -> str:
    return locale.gettext("👑 Best: {title}", title=title_name(title, locale)) if title else ""
