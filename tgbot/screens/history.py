"""What anyone who watched the whole game would know, so that scrolling back gives no edge."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.table.state import Turn
from tgbot.domain.views.types import HistoryView, KnownView
from tgbot.screens.buttons import back_button, game_button, rows
from tgbot.screens.cards import in_rows
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs
from tgbot.screens.story import Narrator, latest_that_fit

_ROOM_FOR_THE_STORY = 3800


def history(view: HistoryView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    turns = latest_that_fit([_turn(turn, narrator) for turn in view.turns], _ROOM_FOR_THE_STORY)
    pages = [
        game_button(text, view.ref, CallbackKind.HISTORY, str(last))
        for text, last in (
            (locale.gettext("⬅️ Older"), view.older),
            (locale.gettext("Newer ➡️"), view.newer),
        )
        if last is not None
    ]
    text = paragraphs(lines(locale.gettext("📜 <b>History</b>"), heading(view.ref, locale)), *turns)
    return Screen(text, [*rows(pages, 2), [back_button(view.ref, locale)]])


def _turn(turn: Turn, narrator: Narrator) -> str:
    if not turn.number:
        return narrator.tell(turn)
    first = turn.events[0]
    title = narrator.locale.gettext(
        "<i>Turn {number} · {name} · 🎲 {dice}</i>",
        number=turn.number,
        name=narrator.names[first.seat],
        dice="·".join(map(str, first.numbers)),
    )
    return lines(title, narrator.tell(turn) or narrator.locale.gettext("In play…"))


def known(view: KnownView, locale: Locale) -> Screen:
    hands = [
        lines(bold(escape(view.names[seat])), in_rows(cards, locale))
        for seat, cards in view.known
        if cards
    ]
    unseen = ", ".join(escape(view.names[seat]) for seat, cards in view.known if not cards)
    text = paragraphs(
        lines(locale.gettext("🔎 <b>Known cards</b>"), heading(view.ref, locale)),
        locale.gettext("Cards that everyone has seen, and who still holds them."),
        *hands,
        locale.gettext("Nothing known of {names}.", names=unseen) if unseen else "",
    )
    return Screen(text, [[back_button(view.ref, locale)]])
