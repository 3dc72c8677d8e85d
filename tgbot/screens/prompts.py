"""What a player is being asked, in the group's words and in private."""

from collections.abc import Sequence

from engine import Action, Card, Did, Verb
from engine.cards import HAND_SIZE
from engine.phases import Busting, Defending, Discarding, Picking
from tgbot.domain.views.types import Decision, HandView, Position
from tgbot.languages import phrase
from tgbot.screens.cards import in_a_line, piles
from tgbot.screens.choices import WILD_MARK
from tgbot.screens.locales import Locale
from tgbot.screens.screen import lines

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
    view: HandView, decision: Decision, names: Sequence[str], aim: Sequence[Action], locale: Locale
) -> str:
    game = decision.game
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
                locale.gettext("<i>If you don’t answer, I play your HIDE.</i>")
                * decision.hides_if_late,
            )
        case Picking(target=target):
            return locale.gettext("<b>Tap the card to take from {name}.</b>", name=names[target])
        case Busting() as busting:
            return lines(
                locale.gettext("🎲 You rolled {dice}", dice=busting.roll), _bust(busting, locale)
            )
    if aim:
        return lines(locale.gettext(_EFFECTS[aim[0].verb]), locale.gettext("<b>Against whom?</b>"))
    return _opening(game, decision.actions, locale)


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
    is_cheater = game.cheater == game.current
    return lines(
        piles(game, locale) if is_cheater else "",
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
