"""A remark, as a toast for a tap or as a reply to a command."""

from engine import Action, Verb
from engine.actions import ATTACK_CARDS
from engine.cards import best_colour
from tgbot.domain.notices import Remark, Say
from tgbot.domain.parsing.durations import LONGEST, SHORTEST
from tgbot.domain.parsing.names import tidy
from tgbot.screens.buttons import help_key, private_chat_key, ways_to_start
from tgbot.screens.cards import attack_name, card_name, slots, sorted_out
from tgbot.screens.locales import Voice, phrase
from tgbot.screens.notice_texts import SAYINGS
from tgbot.screens.screen import Keyboard, Screen, Toast, escape, length
from tgbot.screens.times import duration

_LONGEST_TOAST = 200
_LONGEST_QUOTE = 30
# A toast fades within seconds, which is too soon for these.
_ALERTS = {
    Say.YOUR_HAND,
    Say.HINT,
    Say.STILL_AWAITED,
    Say.DISCARD_FIRST,
    Say.IS_CUT_OFF,
    Say.IS_UNATTENDED,
    Say.ADMINS_UNKNOWN,
    Say.HOST_ONLY_TAP,
    Say.TOO_MANY_TABLES,
}
_HINTS = {
    Verb.DRAW: phrase("I would draw."),
    Verb.DRAW_TWO: phrase("I would draw two."),
    Verb.TAKE_DISCARD: phrase("I would take the top discard."),
    Verb.STEAL: phrase("I would steal from {name}."),
    **dict.fromkeys(ATTACK_CARDS, phrase("I would play {card} on {name}.")),
    Verb.HIDE: phrase("I would block it with {card}."),
    Verb.ALLOW: phrase("I would let them look."),
    Verb.PICK: phrase("I would pick {card}."),
    Verb.DONE: phrase("I would stop here: tap Done."),
    Verb.DISCARD: phrase("I would discard {card}."),
}


def toast(remark: Remark, voice: Voice) -> Toast:
    if remark.start:  # Telegram's apps follow a link only when no text comes with it
        return Toast("", False, voice.link(remark.start))
    text = _words(remark, voice)
    while length(text) > _LONGEST_TOAST:
        text = text[:-2] + "…"
    return Toast(text, remark.say in _ALERTS, None)


def reply(remark: Remark, voice: Voice) -> Screen:
    keyboard: Keyboard = []
    if remark.start:
        keyboard = [[private_chat_key(remark.start, voice)]]
    elif remark.say in (Say.NO_GAME, Say.NO_GAMES, Say.DAMAGED, Say.GROUPS_ONLY):
        keyboard = ways_to_start(voice)
    elif remark.say is Say.UNKNOWN_COMMAND:
        keyboard = [[help_key(voice)]]
    return Screen(escape(_words(remark, voice)), keyboard)


def _words(remark: Remark, voice: Voice) -> str:
    if remark.say is Say.YOUR_HAND:
        colour = best_colour(remark.cards)
        return f"{slots(remark.cards, colour)}\n\n{sorted_out(remark.cards, colour, voice)}"
    return voice.say(
        SAYINGS[remark.say],
        name=remark.name,
        text=tidy(remark.text, width=_LONGEST_QUOTE) if remark.text else "",
        advice=_hint(remark.action, remark.name, voice) if remark.action else "",
        kick=voice.command("kick"),
        settings=voice.command("settings"),
        new=voice.command("new"),
        table=voice.command("table"),
        resume=voice.command("resume"),
        shortest=duration(SHORTEST),
        longest=duration(LONGEST),
    )


def _hint(action: Action, target: str, voice: Voice) -> str:
    if action.verb in ATTACK_CARDS:
        card = attack_name(action.verb, action.card, voice)
    else:
        card = card_name(action.card, voice) if action.card else ""
    return voice.say(_HINTS[action.verb], card=card, name=target)
