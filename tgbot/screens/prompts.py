"""What a player is being asked, in the group's words and in private."""

from collections.abc import Sequence

from engine import Action, Verb, View
from engine.cards import HAND_SIZE
from engine.phases import Busting, Defending, Discarding, Picking
from tgbot.screens.locales import Voice, phrase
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


def at_the_table(game: View, names: Sequence[str], aiming: bool, voice: Voice) -> str:
    name = names[game.phase.seat]
    match game.phase:
        case Discarding():
            return voice.say("<b>{name}</b> is discarding in private", name=name)
        case Defending(attack=attack):
            question = voice.say("🛡 <b>{name}</b>, hide your hand?", name=name)
            return lines(question, voice.say(_THREATS[attack], name=names[game.current]))
        case Picking():
            return voice.say("<b>{name}</b>, tap the card to take", name=name)
        case Busting() as busting:
            roll = voice.say("🎲 <b>{name}</b> rolled {dice}", name=name, dice=busting.roll)
            return lines(roll, _bust(busting, voice))
    if aiming:
        return voice.say("🎯 <b>{name}</b>, steal from whom?", name=name)
    roll = voice.say("🎲 <b>{name}</b> rolled {dice}", name=name, dice=_dice(game))
    if game.cheater == game.current:
        return lines(
            roll, voice.say("Use a Cheater power here, or play an action card in private.")
        )
    return lines(roll, voice.say("Draw here, or attack in private."))


def in_private(game: View, names: Sequence[str], aim: Sequence[Action], voice: Voice) -> str:
    match game.phase:
        case Discarding():
            return voice.plural(
                "<b>Tap a card to discard it.</b>\nSpare cards come first.",
                "<b>Discard {n} cards, one at a time.</b>\nSpare cards come first.",
                len(game.hand) - HAND_SIZE,
            )
        case Defending(attack=attack):
            return lines(
                voice.say("<b>Spend a card to hide your hand?</b>"),
                voice.say(_THREATS[attack], name=names[game.current]),
            )
        case Picking(target=target):
            return voice.say("<b>Tap the card to take from {name}.</b>", name=names[target])
        case Busting() as busting:
            return lines(
                voice.say("🎲 You rolled {dice}", dice=busting.roll), _bust(busting, voice)
            )
    if aim:
        return lines(voice.say(_EFFECTS[aim[0].verb]), voice.say("<b>Against whom?</b>"))
    return _opening(game, voice)


def _opening(game: View, voice: Voice) -> str:
    held = {action.verb: None for action in game.actions if action.card}
    task = _OPENINGS[game.cheater == game.seat, bool(held)]
    return lines(
        voice.say("🎲 You rolled {dice}", dice=_dice(game)),
        voice.say(task),
        *["<i>" + voice.say(_EFFECTS[attack]) + "</i>" for attack in held],
    )


def _bust(phase: Busting, voice: Voice) -> str:
    left = phase.roll - phase.removed
    if phase.removed:
        return voice.plural(
            "<b>Bust one more card, or tap Done.</b>",
            "<b>Bust up to {n} more, or tap Done.</b>",
            left,
        )
    return voice.plural("<b>Tap the card to bust.</b>", "<b>Tap up to {n} cards to bust.</b>", left)


def _dice(game: View) -> str:
    return "·".join(map(str, game.dice))
