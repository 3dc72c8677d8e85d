"""What anyone who watched the whole game would know, so that scrolling back gives no edge."""

from tgbot.domain.callback_data import Do
from tgbot.domain.views.types import HistoryView, KnownView, Turn
from tgbot.screens.buttons import back_key, game_key, rows
from tgbot.screens.cards import in_rows
from tgbot.screens.headings import heading
from tgbot.screens.locales import Voice
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs
from tgbot.screens.story import Narrator, latest_that_fit

_ROOM_FOR_THE_STORY = 3800


def history(view: HistoryView, voice: Voice) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, voice)
    turns = latest_that_fit([_turn(turn, narrator) for turn in view.turns], _ROOM_FOR_THE_STORY)
    pages = [
        game_key(text, view.label, Do.HISTORY, str(last))
        for text, last in ((voice.say("⬅️ Older"), view.older), (voice.say("Newer ➡️"), view.newer))
        if last is not None
    ]
    text = paragraphs(lines(voice.say("📜 <b>History</b>"), heading(view.label, voice)), *turns)
    return Screen(text, [*rows(pages, 2), [back_key(view.label, voice)]])


def _turn(turn: Turn, narrator: Narrator) -> str:
    if not turn.number:
        return narrator.tell(turn)
    first = turn.events[0]
    title = narrator.voice.say(
        "<i>Turn {number} · {name} · 🎲 {dice}</i>",
        number=turn.number,
        name=narrator.names[first.seat],
        dice="·".join(map(str, first.numbers)),
    )
    return lines(title, narrator.tell(turn) or narrator.voice.say("In play…"))


def known(view: KnownView, voice: Voice) -> Screen:
    hands = [
        lines(bold(escape(view.names[seat])), in_rows(cards, voice))
        for seat, cards in view.known
        if cards
    ]
    unseen = ", ".join(escape(view.names[seat]) for seat, cards in view.known if not cards)
    text = paragraphs(
        lines(voice.say("🔎 <b>Known cards</b>"), heading(view.label, voice)),
        voice.say("Cards that everyone has seen, and who still holds them."),
        *hands,
        voice.say("Nothing known of {names}.", names=unseen) if unseen else "",
    )
    return Screen(text, [[back_key(view.label, voice)]])
