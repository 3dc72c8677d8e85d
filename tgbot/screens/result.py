"""The end of a game: its result, and what stays of its other messages."""

from engine.cards import WORDS
from engine.titles import Title
from tgbot.domain.addresses import is_solo
from tgbot.domain.callback_data import Do
from tgbot.domain.state import Ending
from tgbot.domain.views.types import ClosedView, Page, ResultView, Win
from tgbot.screens.buttons import chat_key, game_key, primary
from tgbot.screens.cards import in_a_line
from tgbot.screens.headings import heading
from tgbot.screens.locales import Voice, phrase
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


def title_name(title: Title, voice: Voice) -> str:
    return voice.say(_TITLES[title]) if title else ""


def streak_length(wins: int, voice: Voice) -> str:
    return voice.plural("🔥 {n} win", "🔥 {n} wins in a row", wins)


def how_it_ended(ending: Ending, voice: Voice) -> str:
    return voice.say(_ENDINGS[ending])


def closed(view: ClosedView, voice: Voice) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, voice)
    last_turns = sorted(view.turns)[-_LAST_TURNS_TOLD:]
    away_from_the_result = view.ending and not (voice.in_group or is_solo(view.label.room))
    gone = voice.say("👋 You are no longer in this game.")
    if view.removed:
        gone = voice.say("🚪 The host or an admin removed you from this game.")
    text = paragraphs(
        heading(view.label, voice),
        quoted(narrator.tell_all(last_turns, _ROOM_FOR_THE_STORY)),
        lines(
            how_it_ended(view.ending, voice) if view.ending else gone,
            voice.say("Tap Rematch in the group to play again.") if away_from_the_result else "",
        ),
    )
    return Screen(text, [])


def result(view: ResultView, voice: Voice) -> Screen:
    rematch = primary(game_key(voice.say("🔁 Rematch"), view.label, Do.REMATCH))
    if not (win := view.win):
        return Screen(
            lines(heading(view.label, voice), how_it_ended(view.ending, voice)), [[rematch]]
        )
    title = title_name(win.title, voice)
    text = paragraphs(
        lines(
            f"🏆 {bold(escape(view.names[win.seat]))} {_headline(win, voice)}",
            in_a_line(WORDS[win.colour], voice),
        ),
        lines(
            streak_length(win.streak, voice) if win.streak > 1 else "",
            f"👑 {bold(title)}" if title else "",
        ),
        heading(view.label, voice),
    )
    trophy = Trophy(
        colour=win.colour,
        winner=win.seat,
        names=view.names,
        progress=win.progress,
        headline=_headline(win, voice),
        title=title,
        chart_label=voice.say("Letters of the word"),
        turn_label=voice.say("turn"),
        turns=win.turns,
    )
    stats = chat_key(voice.say("📊 Stats"), Do.SEND, Page.STATS)
    return Screen(text, [[rematch, stats]], trophy)


def _headline(win: Win, voice: Voice) -> str:
    """Follows the winner's name."""
    if not win.turns:
        return voice.say("wins on the deal")
    return voice.plural("wins in {n} turn", "wins in {n} turns", win.turns)
