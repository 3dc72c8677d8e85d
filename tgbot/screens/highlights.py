"""A moment worth talking about, told to the group in one of a few ways."""

from engine.cards import best_colour
from tgbot.domain.views.types import Highlight, HighlightKind
from tgbot.languages import phrase
from tgbot.screens.cards import in_rows, word_progress
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, escape

# Translators: {name} attacked and {other} was the target. Keep these lively.
_WORDINGS = {
    HighlightKind.BUST: (
        phrase("💥 <b>BUST!</b> {name} blows a hole in {other}’s hand:\n{cards}"),
        phrase("💥 {name} plays <b>BUST</b>, and {other} waves goodbye to:\n{cards}"),
    ),
    HighlightKind.FULL_BUST: (
        phrase("💥 No mercy from {name}. {other} sees this hit the discards:\n{cards}"),
    ),
    HighlightKind.ONE_SHORT: (
        phrase("👀 {name} turns {other}’s hand over, and it is <b>one letter short</b>:\n{cards}"),
        phrase("🚨 {other} needs just <b>one more letter</b>. Somebody do something!\n{cards}"),
        phrase("😱 So that is what {other} was sitting on. <b>One letter to go:</b>\n{cards}"),
    ),
    HighlightKind.THEFT: (
        phrase("🎭 So close, {other}! {name} has pocketed your {cards}"),
        phrase("🎭 {other} needed that {cards}, and {name} has walked off with it."),
    ),
    HighlightKind.LATE_BLOCK: (
        phrase("🛡 <b>Blocked!</b> {other} stops {name} at the last moment."),
        phrase("🛡 {name} goes for it, and {other} slams the door just in time."),
    ),
    HighlightKind.ESCAPE: (
        phrase("🛡 A narrow escape: {other} is one letter short, and blocks {name}."),
    ),
}


def highlight(view: Highlight, locale: Locale) -> Screen:
    cards = in_rows(view.cards, locale)
    if view.kind is HighlightKind.ONE_SHORT:
        colour = best_colour(view.cards, view.variant)
        cards = word_progress(view.cards, colour, view.variant, locale)
    wordings = _WORDINGS[view.kind]
    text = locale.gettext(
        wordings[view.wording % len(wordings)],
        name=escape(view.attacker),
        other=escape(view.target),
        cards=cards,
    )
    return Screen(text, [])
