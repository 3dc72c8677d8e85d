"""The buttons under a hand that make no move: its tools, those behind More, and an offer."""

from tgbot.domain.addresses import WITH_FRIENDS
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.profile import Offer
from tgbot.domain.views.types import GameRef, HandView, MoreTools, Page
from tgbot.languages import phrase
from tgbot.screens.buttons import (
    back_button,
    by_hand_button,
    chat_button,
    clock_buttons,
    game_button,
    pace_button,
    rows,
    settings_button,
)
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard

_OFFER_TEXTS = {
    Offer.QUIET: phrase("🌙 I can stop your clock and stay silent while you sleep."),
    Offer.ROUTINE: phrase("🤖 I can play turns like that one, and call you for any real choice."),
    Offer.HIDE: phrase("🛡 I can spend your HIDE at once, so that nobody waits for you."),
    Offer.HIDE_AFTER_MISS: phrase("🛡 You missed a chance to hide. I can do it for you next time."),
}


def tools(view: HandView, locale: Locale) -> Keyboard:
    ref, in_a_group = view.ref, view.ref.has_board
    history = game_button(locale.gettext("📜 History"), ref, CallbackKind.HISTORY)
    more = game_button(locale.gettext("⋯ More"), ref, CallbackKind.MORE)
    picture = game_button(locale.gettext("🖼 Table"), ref, CallbackKind.PICTURE)
    if not view.decision:
        return [[_known(ref, locale) if in_a_group else picture, history, more]]
    number = view.decision.prompt.number
    hint = game_button(locale.gettext("💡 Hint"), ref, CallbackKind.HINT, prompt=number)
    return [[hint, history, more]] if in_a_group else [[hint, picture], [history, more]]


def more(view: HandView, tools: MoreTools, locale: Locale) -> Keyboard:
    ref = view.ref

    def command(text: str, name: str) -> Button:
        return game_button(text, ref, CallbackKind.COMMAND, name)

    buttons = [_known(ref, locale), settings_button(locale)]
    if tools.prompt and tools.prompt.deadline:
        buttons += clock_buttons(ref, tools.prompt, locale, nudge=not view.decision)
    if ref.venue in WITH_FRIENDS and tools.is_host:
        if not (pace := tools.setup.pace).brisk:
            buttons.append(pace_button(ref, locale, is_live=pace.live))
        buttons += [] if view.pause else [command(locale.gettext("⏸ Pause"), "pause")]
        buttons += [
            command(locale.gettext("🚪 Remove"), "kick"),
            command(locale.gettext("🏁 End the game"), "end"),
        ]
    if not ref.has_board:
        buttons.append(command(locale.gettext("🚪 Leave"), "leave"))
    keyboard = rows(buttons, 2)
    if tools.by_hand:
        text = locale.gettext("🤖 Play my dull turns")
        keyboard.append([game_button(text, ref, CallbackKind.BY_HAND, "off")])
    elif tools.by_hand is not None:
        keyboard.append([by_hand_button(ref, locale)])
    return [*keyboard, [back_button(ref, locale)]]


def offer_text(offer: Offer | None, locale: Locale) -> str:
    return f"<i>{locale.gettext(_OFFER_TEXTS[offer])}</i>" if offer else ""


def offer_rows(offer: Offer | None, locale: Locale) -> Keyboard:
    if offer is None:
        return []
    if offer is Offer.QUIET:  # their zone is never guessed, so this one opens a page
        return [[chat_button(locale.gettext("🌙 Quiet hours"), CallbackKind.SEND, Page.QUIET)]]
    if offer is Offer.ROUTINE:
        return [[chat_button(locale.gettext("🤖 Play my dull turns"), CallbackKind.ACCEPT, offer)]]
    return [[chat_button(locale.gettext("🛡 Always hide for me"), CallbackKind.ACCEPT, Offer.HIDE)]]


def _known(ref: GameRef, locale: Locale) -> Button:
    return game_button(locale.gettext("🔎 Known"), ref, CallbackKind.KNOWN)
