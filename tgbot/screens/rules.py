"""The rules, in one message that a newcomer can learn the game from."""

from engine import Colour
from engine.cards import WORDS
from tgbot.screens.buttons import ways_to_start
from tgbot.screens.cards import in_a_line
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, paragraphs


def rules(locale: Locale) -> Screen:
    text = paragraphs(
        locale.gettext(
            "📖 <b>How to play Cheater</b>\n"
            "You hold 7 cards. Be the first to spell CHEATER in one colour:\n{word}\n"
            "The colours are ❤️ ⭐ 🟣 🟦. You win the moment you hold the word, even out of turn.",
            word=in_a_line(WORDS[Colour.BLUE], locale),
        ),
        locale.gettext("📣 Then shout CHEATER! Only you get the button, and the win is safe."),
        locale.gettext(
            "🎲 <b>Your turn</b>\n"
            "I roll two dice for you. Then do one of these:\n"
            "• draw a card and discard one\n"
            "• play an action card"
        ),
        locale.gettext(
            "🎭 <b>The Cheater</b>\n"
            "Roll doubles and you are the Cheater. From that turn on, a power replaces your draw:\n"
            "• draw two and discard two\n"
            "• take the top discard and discard one\n"
            "• steal: a player shows their hand, you take a card and discard one\n"
            "It lasts until someone else rolls doubles. "
            "Roll doubles again yourself and you lose both the role and that turn."
        ),
        locale.gettext(
            "⚔️ <b>Action cards</b>\n"
            "Each of these makes an opponent show their hand to everyone.\n"
            "<b>TAKE</b>: you keep one of their cards.\n"
            "<b>SHOW</b>: you only look.\n"
            "<b>BUST</b>: you roll a die and discard up to that many of their cards."
        ),
        locale.gettext(
            "🛡 <b>Defence</b>\n"
            "<b>HIDE</b> stops a steal, TAKE, SHOW or BUST, and your hand stays secret. "
            "I ask you when you can use it.\n"
            "<b>WILD</b> stands for any action card, HIDE included, but never for a letter."
        ),
        locale.gettext(
            "🃏 <b>Good to know</b>\n"
            "• Whoever is short of cards draws back to 7 as the turn ends.\n"
            "• Each colour has two of every letter, and four Es.\n"
            "• If your time runs out, I finish your turn and play none of your action cards."
        ),
        locale.gettext(
            "✂️ <b>The short game</b>\n"
            "The word is CHEAT, and all else stays. It takes under half the turns, "
            "and neither extends nor ends a streak."
        ),
        locale.gettext(
            "👑 <b>Titles, for wins in a row</b>\n"
            "2: Excellent Cheater\n"
            "2 in one colour: Ultimate Cheater\n"
            "3 in one colour: Infinite Cheater\n"
            "4 in one colour: Incredible Cheater"
        ),
    )
    return Screen(text, ways_to_start(locale))
