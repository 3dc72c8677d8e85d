"""The end of a game: its result, and what stays of its other messages."""

from engine.cards import WORDS
from engine.titles import Title
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.policy import policy_of
from tgbot.domain.state import Ending
from tgbot.domain.views.types import ClosedView, Page, ResultView, Win
from tgbot.languages import phrase
from tgbot.screens.buttons import chat_button, game_button, primary
from tgbot.screens.cards import in_a_line
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.picture import Trophy
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator

_ROOM_FOR_THE_STORY = 3000
_LAST_TURNS_TOLD = 4
_TITLES = {
    Title.EXCELLENT: phrase("Excellent Cheater"),
    Title.ULTIMATE: phrase("Ultimate Cheater"),
    Title.INFINITE: phrase("Infinite Cheater"),
    Title.INCREDIBLE: phrase("Incredible Cheater"),
}
_ENDINGS = {
    Ending.WON: phrase("🏁 The game is over."),
    Ending.DESERTED: phrase("🏁 Too few players were left, so the game ended without a winner."),
    Ending.CANCELLED: phrase("🏁 The game was called off."),
    Ending.IDLE: phrase("💤 Nobody played for a long time, so I closed the game."),
}


def title_name(title: Title, locale: Locale) -> str:
    return locale.gettext(_TITLES[title]) if title else ""


def streak_length(wins: int, locale: Locale) -> str:
    return locale.plural("🔥 {n} win", "🔥 {n} wins in a row", wins)


def how_it_ended(ending: Ending, locale: Locale) -> str:
    return locale.gettext(_ENDINGS[ending])


def closed(view: ClosedView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    last_turns = sorted(view.turns)[-_LAST_TURNS_TOLD:]
    away_from_the_result = view.ending and not (
        locale.in_group or not policy_of(view.ref.room).shared_table
    )
    gone = locale.gettext("👋 You are no longer in this game.")
    if view.removed:
        gone = locale.gettext("🚪 The host or an admin removed you from this game.")
    text = paragraphs(
        heading(view.ref, locale),
        quoted(narrator.tell_all(last_turns, _ROOM_FOR_THE_STORY)),
        lines(
            how_it_ended(view.ending, locale) if view.ending else gone,
            locale.gettext("Tap Rematch in the group to play again.")
            if away_from_the_result
            else "",
        ),
    )
    return Screen(text, [])


def result(view: ResultView, locale: Locale) -> Screen:
    rematch = primary(game_button(locale.gettext("🔁 Rematch"), view.ref, CallbackKind.REMATCH))
    if not (win := view.win):
        return Screen(
            lines(heading(view.ref, locale), how_it_ended(view.ending, locale)), [[rematch]]
        )
    title = title_name(win.title, locale)
    text = paragraphs(
        lines(
            f"🏆 {bold(escape(view.names[win.seat]))} {_headline(win, locale)}",
            in_a_line(WORDS[win.colour], locale),
        ),
        lines(
            streak_length(win.streak, locale) if win.streak > 1 else "",
            f"👑 {bold(title)}" if title else "",
        ),
        heading(view.ref, locale),
    )
    trophy = Trophy(
        colour=win.colour,
        winner=win.seat,
        names=view.names,
        progress=win.progress,
        headline=_headline(win, locale),
        title=title,
        chart_label=locale.gettext("Letters of the word"),
        turn_label=locale.gettext("turn"),
        turns=win.turns,
    )
    stats = chat_button(locale.gettext("📊 Stats"), CallbackKind.SEND, Page.STATS)
    return Screen(text, [[rematch, stats]], trophy)


def _headline(win: Win, locale: Locale) -> str:
    """Follows the winner's name."""
    if not win.turns:
        return locale.gettext("wins on the deal")
    return locale.plural("wins in {n} turn", "wins in {n} turns", win.turns)
