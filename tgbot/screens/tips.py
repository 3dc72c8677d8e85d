"""The tutorial: a line for the first time that each situation comes up."""

from engine import Variant
from tgbot.domain.table.state import Tip
from tgbot.languages import phrase
from tgbot.screens.locales import Locale

_TIPS = {
    Tip.DRAW: phrase("Collect {word} in one colour. The gaps are the letters you lack."),
    Tip.DISCARD: phrase("A turn ends with 7 cards. Let go of one that your word can spare."),
    Tip.ACTION_CARD: phrase("An action card is played instead of drawing, against an opponent."),
    Tip.CHEATER: phrase(
        "As the Cheater you draw two, take the top discard or steal, until anyone rolls doubles."
    ),
    Tip.DEFEND: phrase("HIDE or WILD stops an attack, and you draw a card in its place."),
    Tip.PICK: phrase("Take a letter that you lack, or one that they will miss."),
    Tip.BUST: phrase("Bust the letters of their best colour. They draw back to 7."),
}


def tip(first_time: Tip | None, variant: Variant, locale: Locale) -> str:
    if not first_time:
        return ""
    return "💡 <i>" + locale.gettext(_TIPS[first_time], word=" ".join(variant.word)) + "</i>"
