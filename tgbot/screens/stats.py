"""Records: a group's, and one person's in each of their groups."""

from engine.titles import Title
from tgbot.domain.views.types import GroupStats, PersonStats
from tgbot.screens.buttons import ways_to_start
from tgbot.screens.cards import SUITS
from tgbot.screens.headings import place
from tgbot.screens.locales import Voice
from tgbot.screens.result import streak_length, title_name
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs

_MOST_LISTED = 15


def of_group(view: GroupStats, voice: Voice) -> Screen:
    if not view.records:
        return _no_records(voice)
    ranking = [
        lines(
            f"{rank}. {bold(escape(record.name))}: {_score(record.wins, record.games, voice)}",
            _best(record.best, voice),
        )
        for rank, record in enumerate(view.records, start=1)
    ]
    current = ""
    if streak := view.streak:
        title = title_name(streak.title, voice)
        suit = f" {SUITS[streak.colour]}" if streak.in_colour == streak.wins else ""
        current = lines(
            voice.say("Current streak: <b>{name}</b>", name=escape(view.holder)),
            streak_length(streak.wins, voice) + suit,
            f"👑 {title}" if title else "",
        )
    return Screen(
        paragraphs(voice.say("📊 <b>This group’s records</b>"), lines(*ranking), current), []
    )


def of_person(view: PersonStats, voice: Voice) -> Screen:
    if not view.rooms:
        return _no_records(voice)
    records = [record for _, record, _ in view.rooms]
    total = _score(sum(r.wins for r in records), sum(r.games for r in records), voice)
    rooms = [
        lines(
            bold(escape(place(label, voice))),
            _score(record.wins, record.games, voice),
            streak_length(streak, voice) if streak > 1 else "",
            _best(record.best, voice),
        )
        for label, record, streak in view.rooms[:_MOST_LISTED]
    ]
    unlisted = len(view.rooms) - _MOST_LISTED
    text = paragraphs(
        lines(voice.say("📊 <b>Your records</b>"), total if len(records) > 1 else ""),
        *rooms,
        voice.say("…and {number} more", number=unlisted) if unlisted > 0 else "",
    )
    return Screen(text, [])


def _no_records(voice: Voice) -> Screen:
    text = voice.say("📊 No records yet. They begin with the first game that is played to a win.")
    return Screen(text, ways_to_start(voice))


def _score(wins: int, games: int, voice: Voice) -> str:
    played = voice.plural("{n} game", "{n} games", games)
    return voice.plural("{n} win in {games}", "{n} wins in {games}", wins, games=played)


def _best(title: Title, voice: Voice) -> str:
    return voice.say("👑 Best: {title}", title=title_name(title, voice)) if title else ""
