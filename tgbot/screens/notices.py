"""A notice, as a toast for a tap or as a reply to a command."""

from engine import Action, Verb
from engine.actions import ATTACK_CARDS
from engine.strategy import Reason
from engine.strategy.collecting import colour_to_collect
from tgbot.domain.commands import ROOM_COMMANDS
from tgbot.domain.notices import HandAlert, HintAlert, Notice, NoticeKind
from tgbot.domain.parsing.durations import LONGEST, SHORTEST
from tgbot.domain.parsing.names import tidy
from tgbot.languages import phrase
from tgbot.screens.buttons import help_button, private_chat_button, ways_to_start
from tgbot.screens.cards import attack_name, card_name, sorted_out, word_progress
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Keyboard, Screen, Toast, escape, length
from tgbot.screens.times import duration

_LONGEST_TOAST = 200
_LONGEST_QUOTE = 30
# A toast fades within seconds, which is too soon for these.
_ALERTS = {
    NoticeKind.STILL_AWAITED,
    NoticeKind.DISCARD_FIRST,
    NoticeKind.IS_CUT_OFF,
    NoticeKind.IS_UNATTENDED,
    NoticeKind.ADMINS_UNKNOWN,
    NoticeKind.HOST_ONLY_TAP,
    NoticeKind.ADMINS_ONLY_TAP,
    NoticeKind.TOO_MANY_TABLES,
    NoticeKind.SECOND_TABLE,
    NoticeKind.JOIN_IN_GROUP,
    NoticeKind.OLD_LINK,
    NoticeKind.TOO_LATE,
}
_REASONS = {
    Reason.ONLY_MOVE: phrase("It is the only move."),
    Reason.WINS: phrase("It wins the game."),
    Reason.NEEDED: phrase("A letter that you need is there."),
    Reason.SETS_BACK: phrase("That rival is close to winning."),
    Reason.BEST_ODDS: phrase("It has the best odds."),
    Reason.FREE_LOOK: phrase("You see a hand and still draw."),
    Reason.REPEATED: phrase("You have another of it."),
    Reason.FURTHEST: phrase("It is the least use to your word."),
    Reason.WEAKEST_ACTION_CARD: phrase("It is your weakest action card."),
    Reason.DEAREST: phrase("They will miss it most."),
    Reason.NOTHING_WORTH_IT: phrase("More would only bring them better cards."),
    Reason.MUCH_TO_LOSE: phrase("You have much to lose."),
    Reason.SPARE_DEFENCE: phrase("You have another defence."),
    Reason.LITTLE_TO_LOSE: phrase("You have little to lose."),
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


def toast(response: Notice | HandAlert | HintAlert, locale: Locale) -> Toast:
    match response:
        case HandAlert(cards, preferred, variant):
            colour = colour_to_collect(cards, preferred, variant)
            word = word_progress(cards, colour, variant, locale)
            text = f"{word}\n\n{sorted_out(cards, colour, variant, locale)}"
        case HintAlert(action, target, reason):
            advice = locale.gettext("💡 Hint: {advice}", advice=_hint(action, target, locale))
            text = f"{advice}\n{locale.gettext(_REASONS[reason])}"
        case Notice(start=start) if start:
            # Telegram's apps follow a link only when no text comes with it.
            return Toast("", False, locale.link(start))
        case _:
            text = _words(response, locale)
    text = locale.directed(text)
    while length(text) > _LONGEST_TOAST:
        text = text[:-2] + "…"
    return Toast(text, not isinstance(response, Notice) or response.kind in _ALERTS, None)


def reply(notice: Notice, locale: Locale) -> Screen:
    keyboard: Keyboard = []
    if notice.start:
        keyboard = [[private_chat_button(notice.start, locale)]]
    elif notice.kind in (
        NoticeKind.NO_GAME,
        NoticeKind.NO_GAMES,
        NoticeKind.DAMAGED,
        NoticeKind.GROUPS_ONLY,
        NoticeKind.TOO_FEW_ENTRANTS,
    ):
        keyboard = ways_to_start(locale)
    elif notice.kind is NoticeKind.UNKNOWN_COMMAND:
        keyboard = [[help_button(locale)]]
    return Screen(escape(_words(notice, locale)), keyboard)


def _words(notice: Notice, locale: Locale) -> str:
    values = {
        **{name: locale.command(name) for name in ROOM_COMMANDS},
        "name": notice.name,
        "text": tidy(notice.text, width=_LONGEST_QUOTE) if notice.text else "",
        "shortest": duration(SHORTEST, locale),
        "longest": duration(LONGEST, locale),
    }
    return locale.gettext(notice.kind.value, **values)


def _hint(action: Action, target: str, locale: Locale) -> str:
    if action.verb in ATTACK_CARDS:
        card = attack_name(action.verb, action.card, locale)
    else:
        card = locale.ltr(card_name(action.card, locale)) if action.card else ""
    return locale.gettext(_HINTS[action.verb], card=card, name=target)
