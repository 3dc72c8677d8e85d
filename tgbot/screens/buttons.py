"""Inline keyboard buttons. Their labels are plain text, so names go in unescaped."""

from itertools import groupby

import regex

from engine import Variant
from tgbot.domain.callback_data import Callback, CallbackKind, Consent, Switch
from tgbot.domain.pace import PACES, Pace
from tgbot.domain.views.types import GameRef, Page, Prompt
from tgbot.screens.locales import Locale
from tgbot.screens.screen import PICK_A_CHAT, Button, Keyboard
from tgbot.screens.times import pace_name

_HALF_A_ROW = 19  # characters


def game_button(
    text: str, ref: GameRef, kind: CallbackKind, value: str = "", prompt: int = 0
) -> Button:
    button = Callback(kind, value, ref.room, ref.game, prompt)
    return {"text": text, "callback_data": button.encode()}


def chat_button(text: str, kind: CallbackKind, value: str = "") -> Button:
    """For the chat that it is tapped in."""
    return {"text": text, "callback_data": Callback(kind, value).encode()}


def link_button(text: str, url: str) -> Button:
    return {"text": text, "url": url}


def primary(button: Button) -> Button:
    return button | {"style": "primary"}


def dangerous(button: Button) -> Button:
    return button | {"style": "danger"}


def rows(buttons: list[Button], most: int) -> Keyboard:
    """As few rows as will do, evenly filled."""
    if not buttons:
        return []
    needed = -(-len(buttons) // most)
    width = -(-len(buttons) // needed)
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def pairs(buttons: list[Button], longest: int = _HALF_A_ROW) -> Keyboard:
    """Two in a row and in order, but a label too long for half a phone has the row to itself."""
    keyboard: Keyboard = []
    for is_long, run in groupby(buttons, lambda button: len(button["text"]) > longest):
        keyboard += rows(list(run), 1 if is_long else 2)
    return keyboard


def ways_to_start(locale: Locale) -> Keyboard:
    if locale.in_group:
        return [[primary(chat_button(locale.gettext("🃏 New game"), CallbackKind.NEW_GAME))]]
    in_a_chat = {"text": locale.gettext("💬 Play in a chat"), PICK_A_CHAT: ""}
    return [
        [primary(chat_button(locale.gettext("🤖 Play the computer"), CallbackKind.NEW_GAME))],
        [invite_button(locale)],
        *([[in_a_chat]] if locale.has_inline_mode else []),
        [link_button(locale.gettext("👥 Add me to a group"), add_to_group_link(locale.bot))],
    ]


def invite_button(locale: Locale) -> Button:
    return chat_button(locale.gettext("✉️ Invite friends"), CallbackKind.INVITE)


def add_to_group_link(bot: str) -> str:
    """Asking for a right would hide every group in which the person cannot appoint admins."""
    return f"https://t.me/{bot}?startgroup"


def rules_button(locale: Locale) -> Button:
    return chat_button(locale.gettext("📖 Rules"), CallbackKind.SEND, Page.RULES)


def settings_button(locale: Locale) -> Button:
    return chat_button(locale.gettext("⚙️ Settings"), CallbackKind.SEND, Page.SETTINGS)


def help_button(locale: Locale) -> Button:
    return chat_button(locale.gettext("❓ Help"), CallbackKind.SEND, Page.HELP)


def private_chat_button(start: str, locale: Locale) -> Button:
    return link_button(locale.gettext("💬 Open private chat"), locale.link(start))


def back_button(ref: GameRef, locale: Locale, prompt: int = 0) -> Button:
    return game_button(locale.gettext("↩️ Back"), ref, CallbackKind.BACK, prompt=prompt)


def table_more_button(ref: GameRef, switch: Switch, locale: Locale) -> Button:
    text = locale.gettext("⋯ More") if switch is Switch.ON else locale.gettext("↩️ Back")
    return game_button(text, ref, CallbackKind.TABLE_MORE, switch)


def return_button(ref: GameRef, locale: Locale) -> Button:
    return game_button(locale.gettext("👋 I’m here again"), ref, CallbackKind.RETURN)


def option_button(text: str, setting: str, chosen: bool) -> Button:
    """The tick takes the place of a label's own emoji, since a row has no room for both."""
    if chosen:
        text = "✅ " + regex.sub(r"^\p{Extended_Pictographic}\S* ", "", text)
    return chat_button(text, CallbackKind.SET, setting)


def clock_buttons(ref: GameRef, prompt: Prompt, locale: Locale, *, nudge: bool) -> list[Button]:
    more_time = game_button(
        locale.gettext("⏳ More time"), ref, CallbackKind.MORE_TIME, str(prompt.question)
    )
    nudging = game_button(locale.gettext("👋 Nudge"), ref, CallbackKind.NUDGE, str(prompt.question))
    return [more_time] * prompt.can_extend + [nudging] * nudge


def deal_button(ref: GameRef, locale: Locale, *, without: bool) -> Button:
    """`without` those who have yet to open the private chat."""
    if without:
        return game_button(
            locale.gettext("🃏 Deal without them"), ref, CallbackKind.DEAL, Consent.NOW
        )
    return game_button(locale.gettext("🃏 Deal"), ref, CallbackKind.DEAL)


def pace_button(ref: GameRef, locale: Locale, *, is_live: bool, consent: str = "") -> Button:
    """From live to slow, or from slow to brisk."""
    if is_live:
        return game_button(locale.gettext("🐢 Go slow"), ref, CallbackKind.SLOW_DOWN, consent)
    return game_button(locale.gettext("🐇 Speed up"), ref, CallbackKind.SPEED_UP, consent)


def play_here_button(ref: GameRef, locale: Locale) -> Button:
    return game_button(locale.gettext("🃏 Play here"), ref, CallbackKind.PLAY_HERE)


def resume_button(ref: GameRef, locale: Locale) -> Button:
    return primary(game_button(locale.gettext("▶️ Resume"), ref, CallbackKind.RESUME))


def by_hand_button(ref: GameRef, locale: Locale) -> Button:
    text = locale.gettext("🖐 I’ll play every turn myself")
    return game_button(text, ref, CallbackKind.BY_HAND, "on")


def pace_choices(ref: GameRef, chosen: Pace, locale: Locale) -> list[Button]:
    return [
        game_button(
            "• " * (name == chosen.name) + pace_name(pace, locale), ref, CallbackKind.PACE, name
        )
        for name, pace in PACES.items()
    ]


def variant_button(ref: GameRef, chosen: Variant, locale: Locale) -> Button:
    """To the other one."""
    if chosen is Variant.STANDARD:
        return game_button(locale.gettext("Short game"), ref, CallbackKind.VARIANT, Variant.SHORT)
    return game_button(locale.gettext("Full game"), ref, CallbackKind.VARIANT, Variant.STANDARD)
