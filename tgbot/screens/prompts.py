"""What a player is being asked, in the group's words and in private."""

from collections.abc import Sequence

from engine import Action, Verb
from engine.cards import HAND_SIZE
from engine.phases import Busting, Defending, Discarding, Picking
from tgbot.domain.views.types import Position
from tgbot.languages import phrase
from tgbot.screens.locales import Locale
from tgbot.screens.screen import lines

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
            return locale.gettext("<b>{name}</b> is discarding in private", name=name)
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
    roll = locale.gettext("🎲 <b>{name}</b> rolled {dice}", name=name, dice=_dice(game))
    if game.cheater == game.current:
        return lines(
            roll, locale.gettext("Use a Cheater power here, or play an action card in private.")
        )
    return lines(roll, locale.gettext("Draw here, or attack in private."))


def in_private(
    game: Position,
    actions: Sequence[Action],
    held: int,
    names: Sequence[str],
    aim: Sequence[Action],
    locale: Locale,
) -> str:
    match game.phase:
        case Discarding():
            return locale.plural(
                "<b>Tap a card to discard it.</b>\nSpare cards come first.",
                "<b>Discard {n} cards, one at a time.</b>\nSpare cards come first.",
                held - HAND_SIZE,
            )
        case Defending(attack=attack):
            return lines(
                locale.gettext("<b>Spend a card to hide your hand?</b>"),
                locale.gettext(_THREATS[attack], name=names[game.current]),
            )
        case Picking(target=target):
            return locale.gettext("<b>Tap the card to take from {name}.</b>", name=names[target])
        case Busting() as busting:
            return lines(
                locale.gettext("🎲 You rolled {dice}", dice=busting.roll), _bust(busting, locale)
            )
    if aim:
        return lines(locale.gettext(_EFFECTS[aim[0].verb]), locale.gettext("<b>Against whom?</b>"))
    return _opening(game, actions, locale)


def _opening(game: Position, actions: Sequence[Action], locale: Locale) -> str:
    held = {action.verb: None for action in actions if action.card}
    task = _OPENINGS[game.cheater == game.current, bool(held)]
    return lines(
        locale.gettext("🎲 You rolled {dice}", dice=_dice(game)),
        locale.gettext(task),
        *["<i>" + locale.gettext(_EFFECTS[attack]) + "</i>" for attack in held],
    )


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


def _dice(game: Position) -> str:
    return "·".join(map(str, game.dice))
