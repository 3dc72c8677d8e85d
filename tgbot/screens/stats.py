"""Records: a group's, and one person's in each of their groups."""

from engine.titles import Title
from tgbot.domain.views.types import GroupStats, PersonStats
from tgbot.screens.buttons import ways_to_start
from tgbot.screens.cards import SUITS
from tgbot.screens.headings import place
from tgbot.screens.locales import Locale
from tgbot.screens.result import streak_length, title_name
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs

_MOST_LISTED = 15


def of_group(view: GroupStats, locale: Locale) -> Screen:
    if not view.records:
        return _no_records(locale)
    ranking = [
        lines(
            f"{rank}. {bold(escape(record.name))}: {_score(record.wins, record.games, locale)}",
            _best(record.best, locale),
        )
        for rank, record in enumerate(view.records, start=1)
    ]
    current = ""
    if streak := view.streak:
        title = title_name(streak.title, locale)
        suit = f" {SUITS[streak.colour]}" if streak.in_colour == streak.wins else ""
        current = lines(
            locale.gettext("Current streak: <b>{name}</b>", name=escape(view.holder)),
            streak_length(streak.wins, locale) + suit,
            f"👑 {title}" if title else "",
        )
    return Screen(
        paragraphs(locale.gettext("📊 <b>This group’s records</b>"), lines(*ranking), current), []
    )


def of_person(view: PersonStats, locale: Locale) -> Screen:
    if not view.rooms:
        return _no_records(locale)
    records = [record for _, record, _ in view.rooms]
    total = _score(sum(r.wins for r in records), sum(r.games for r in records), locale)
    rooms = [
        lines(
            bold(escape(place(ref, locale))),
            _score(record.wins, record.games, locale),
            streak_length(streak, locale) if streak > 1 else "",
            _best(record.best, locale),
        )
        for ref, record, streak in view.rooms[:_MOST_LISTED]
    ]
    unlisted = len(view.rooms) - _MOST_LISTED
    text = paragraphs(
        lines(locale.gettext("📊 <b>Your records</b>"), total if len(records) > 1 else ""),
        *rooms,
        locale.gettext("…and {number} more", number=unlisted) if unlisted > 0 else "",
    )
    return Screen(text, [])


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
