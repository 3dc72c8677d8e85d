"""Records: a group's, and one person's in each of their groups."""

from collections.abc import Sequence

from engine.titles import Title
from tgbot.domain.documents import Score, Standing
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
    if names := escape(", ".join(row.name for row in view.champions)):
        champion = locale.gettext("🏅 Last month’s champion: <b>{name}</b>", name=names)
    if len(view.champions) > 1:
        champion = locale.gettext("🏅 Last month’s champions: <b>{names}</b>", names=names)
    in_month = [_ranked(row, view.in_month, locale) for row in view.in_month[:_MOST_IN_A_MONTH]]
    all_time = [
        lines(_ranked(r, view.all_time, locale), _honours(r, locale)) for r in view.all_time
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
        locale.gettext("<i>A win earns a point for each other person who was dealt in.</i>"),
    )
    return Screen(text, [])


def of_person(view: PersonStats, locale: Locale) -> Screen:
    if not view.rooms:
        return _no_records(locale)
    scores = [standing.score for _, standing, _ in view.rooms]
    total = _score(sum(scores, Score()), locale)
    rooms = [
        lines(
            bold(escape(place(ref, locale))),
            _score(standing.score, locale),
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


def _ranked(row: Standing, ranking: Sequence[Standing], locale: Locale) -> str:
    """Equal records share a place."""
    rank = 1 + [each.score for each in ranking].index(row.score)
    return f"{rank}. {bold(escape(row.name))}: {_score(row.score, locale)}"


def _honours(row: Standing, locale: Locale) -> str:
    streak, current = row.streak, ""
    if streak and streak.wins > 1:
        suit = f" {SUITS[streak.colour]}" if streak.in_colour == streak.wins else ""
        current = f"{streak_length(streak.wins, locale)}{suit} · {title_name(streak.title, locale)}"
    best = _best(row.best, locale) if not streak or row.best > streak.title else ""
    cups = locale.gettext("🏆 Tournaments won: {n}", n=row.tournaments) if row.tournaments else ""
    return lines(current, best, cups)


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


def _score(score: Score, locale: Locale) -> str:
    points = locale.plural("{n} point", "{n} points", score.points)
    played = locale.plural("{n} game", "{n} games", score.games)
    wins = locale.plural("{n} win in {games}", "{n} wins in {games}", score.wins, games=played)
    return f"{points} · {wins}"


def _best(title: Title, locale: Locale) -> str:
    return locale.gettext("👑 Best: {title}", title=title_name(title, locale)) if title else ""
