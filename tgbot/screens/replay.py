"""One turn of a finished game, with every hand face up."""

from engine import Cards
from engine.cards import best_colour, progress
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import ReplayView
from tgbot.screens.buttons import game_button
from tgbot.screens.cards import in_a_line, letters_held
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator


def replay(view: ReplayView, locale: Locale) -> Screen:
    names, number = [escape(name) for name in view.names], view.turn.number
    hands = [
        lines(f"{bold(name)} {_progress(hand, view, locale)}", in_a_line(hand, locale))
        for name, hand in zip(names, view.hands, strict=True)
        if hand
    ]
    place = locale.gettext("The deal")
    if number:
        place = locale.gettext("Turn {number} of {last}", number=number, last=view.last)
    text = paragraphs(
        lines(locale.gettext("🎞 <b>Replay</b>") + " · " + place, heading(view.ref, locale)),
        lines(*hands),
        quoted(Narrator([escape(name) for name in view.holders], None, locale).tell(view.turn)),
    )

    def to(label: str, turn: int) -> Button:
        turn = min(max(turn, 0), view.last)
        return game_button(label, view.ref, CallbackKind.REPLAY, str(turn))

    # Every button stays in its place at both ends, so that a thumb can keep tapping.
    steps = [to("⏮", 0), to("◀️", number - 1), to("▶️", number + 1), to("⏭", view.last)]
    turning_points = [
        to(locale.gettext("⏪ Key moment"), view.earlier),
        to(locale.gettext("Key moment ⏩"), view.later),
    ]
    return Screen(text, [steps, turning_points])


def _progress(hand: Cards, view: ReplayView, locale: Locale) -> str:
    colour = best_colour(hand, view.variant)
    return letters_held(colour, progress(hand, colour, view.variant), view.variant, locale)
