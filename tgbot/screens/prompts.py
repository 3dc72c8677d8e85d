"""What a player is being asked, in the group's words and in private."""

from collections.abc import Sequence

from engine import Action, Card, Cards, Colour, Did, Verb
from engine.cards import HAND_SIZE, missing, without
from engine.phases import Busting, Defending, Discarding, Picking
from tgbot.domain.views.types import Decision, HandView, Position
from tgbot.languages import phrase
from tgbot.screens.cards import cards_of_the_word, in_a_line, letters_held, piles
from tgbot.screens.choices import NEEDED_MARK, THEIRS_MARK, WILD_MARK
from tgbot.screens.locales import Locale
from tgbot.screens.screen import escape, lines

_MOST_EFFECTS_LISTED = 2  # with more, the hand would leave the screen

# By whether the player is the Cheater, and whether they hold a card to attack with.
_OPENINGS = {
    (False, False): phrase("<b>Draw a card.</b>"),
    (False, True): phrase("<b>Draw, or play an action card.</b>"),
    (True, False): phrase("<b>Use a Cheater power.</b>"),
    (True, True): phrase("<b>Use a Cheater power, or play an action card.</b>"),
}
_EFFECTS = {
    Verb.STEAL: phrase("Steal: see a hand, take a card"),
    Verb.TAKE: phrase("TAKE: see a hand, keep a card"),
    Verb.SHOW: phrase("SHOW: see a hand, then draw"),
    Verb.BUST: phrase("BUST: see a hand, bust 1 to 6 cards"),
}
_TAKES_A_CARD = phrase("Otherwise everyone sees it, and {name} takes a card.")
_THREATS = {
    Verb.STEAL: _TAKES_A_CARD,
    Verb.TAKE: _TAKES_A_CARD,
    Verb.SHOW: phrase("Otherwise everyone sees it, but you keep every card."),
    Verb.BUST: phrase("Otherwise everyone sees it, and {name} discards up to 6 of your cards."),
}


def at_the_table(game: Position, names: Sequence[str], aiming: bool, locale: Locale) -> str:
    name = names[game.phase.seat]
    match game.phase:
        case Discarding():
            return locale.gettext("<b>{name}</b> is discarding", name=name)
        case Defending(attack=attack):
            question = locale.gettext("🛡 <b>{name}</b>, hide your hand?", name=name)
            return lines(question, locale.gettext(_THREATS[attack], name=names[game.current]))
        case Picking():
            return locale.gettext("<b>{name}</b>, tap the card to take", name=name)
        case Busting() as busting:
            roll = locale.gettext("🎲 <b>{name}</b> rolled {dice}", name=name, dice=busting.roll)
            return lines(roll, _bust(busting, locale))
    if aiming:
        return locale.gettext("🎯 <b>{name}</b>, steal from whom?", name=name)
    return locale.gettext("🎲 <b>{name}</b> rolled {dice}", name=name, dice=dice(game))


def in_private(
    view: HandView, decision: Decision, colour: Colour, aim: Sequence[Action], locale: Locale
) -> str:
    game, names = decision.game, [escape(name) for name in view.names]
    needed = missing(view.hand, colour, view.variant)
    match game.phase:
        case Discarding():
            return lines(
                _gain(view, locale),
                locale.plural(
                    "<b>Tap a card to discard.</b>",
                    "<b>Discard {n} cards, one at a time.</b>",
                    len(view.hand) - HAND_SIZE,
                ),
            )
        case Defending(attack=attack):
            return lines(
                locale.gettext("<b>Spend a card to hide your hand?</b>"),
                locale.gettext(_THREATS[attack], name=names[game.current]),
                "" if attack is Verb.SHOW else _at_stake(view, colour, locale),
                locale.gettext("<i>If you don’t answer, I play your HIDE.</i>")
                * decision.hides_if_late,
            )
        case Picking(target=target):
            return lines(
                _marks(decision.players[target].known, needed, game, locale),
                locale.gettext("<b>Tap the card to take from {name}.</b>", name=names[target]),
            )
        case Busting() as busting:
            return lines(
                _marks(decision.players[busting.target].known, needed, game, locale),
                locale.gettext("🎲 You rolled {dice}", dice=busting.roll),
                _bust(busting, locale),
            )
    if aim:
        return lines(locale.gettext(_EFFECTS[aim[0].verb]), locale.gettext("<b>Against whom?</b>"))
    return _opening(game, decision.actions, locale)


def _at_stake(view: HandView, colour: Colour, locale: Locale) -> str:
    word = without(view.variant.words[colour], missing(view.hand, colour, view.variant))
    return locale.gettext("You could lose: {cards}", cards=in_a_line(word or view.hand, locale))


def _marks(shown: Cards, needed: Cards, game: Position, locale: Locale) -> str:
    """What the marks on the cards of a shown hand mean."""
    wanted = tuple(dict.fromkeys(card for card in shown if card in needed))
    theirs = cards_of_the_word(shown, game.variant)
    yours = locale.gettext(
        "{mark} For your word: {cards}", mark=NEEDED_MARK, cards=in_a_line(wanted, locale)
    )
    letters = letters_held(shown, game.variant, locale)
    return lines(
        yours * bool(wanted),
        locale.gettext("{mark} Sets their word back: {letters}", mark=THEIRS_MARK, letters=letters)
        * bool(theirs),
    )


def _gain(view: HandView, locale: Locale) -> str:
    """A card that was taken in sight has been told already."""
    was_taken = any(event.did in (Did.TOOK, Did.TOOK_DISCARD) for event in view.turns[-1].events)
    if was_taken or not view.fresh:
        return ""
    return locale.gettext("You drew {cards}", cards=in_a_line(view.fresh, locale))


def _opening(game: Position, actions: Sequence[Action], locale: Locale) -> str:
    held = {action.verb: None for action in actions if action.card}
    effects = [locale.gettext(_EFFECTS[attack]) for attack in held]
    notes = effects if len(effects) <= _MOST_EFFECTS_LISTED else []
    if any(action.card is Card.WILD for action in actions):
        notes = [locale.gettext("{mark} plays your WILD as that card", mark=WILD_MARK)]
    is_cheater, top = game.cheater == game.current, game.top_discard
    return lines(
        # The button names a letter, but not an action card.
        piles(game, locale) if is_cheater and top and not top.colour else "",
        locale.gettext(_OPENINGS[is_cheater, bool(held)]),
        *[f"<i>{note}</i>" for note in notes],
    )


def dice(game: Position) -> str:
    return "·".join(map(str, game.dice))


def _bust(phase: Busting, locale: Locale) -> str:
    left = phase.roll - phase.removed
    if phase.removed:
        return locale.plural(
            "<b>Bust one more card, or tap Done.</b>",
            "<b>Bust up to {n} more, or tap Done.</b>",
            left,
        )
    return locale.plural(
        "<b>Tap the card to bust.</b>", "<b>Tap up to {n} cards to bust.</b>", left
    )
