"""Messages that call someone to a game."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.table.state import Call
from tgbot.domain.views.types import DealtWithout, Invitation, LobbyCall, Nudge
from tgbot.languages import phrase
from tgbot.screens.buttons import (
    deal_button,
    game_button,
    play_here_button,
    primary,
    private_chat_button,
)
from tgbot.screens.headings import heading
from tgbot.screens.lobby import waiting_for
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, escape, lines, mention, paragraphs

_CALLS = {
    Call.FIRST_FRIEND: phrase("🙋 <b>{name} has sat down.</b> Deal when everyone is in."),
    Call.FULL: phrase("🙋 <b>{name} took the last seat.</b> You can deal."),
    Call.WAITING: phrase("🔔 <b>{name}, your game is ready to deal.</b>"),
}


def nudge(view: Nudge, locale: Locale) -> Screen:
    text = locale.gettext(
        "👋 {name}, {other} is waiting for your move.",
        name=mention(view.user, view.name) if locale.in_group else escape(view.name),
        other=escape(view.by),
    )
    if locale.in_group:
        button = play_here_button(view.ref, locale)
    else:
        button = game_button(locale.gettext("👁 My hand"), view.ref, CallbackKind.SEND_HAND)
    return Screen(lines(text, heading(view.ref, locale)), [[button]])


def dealt_without(view: DealtWithout, locale: Locale) -> Screen:
    text = locale.gettext(
        "{names}: game {number} began without you, because I could not send you cards. "
        "Tap Start in our private chat, and I’ll tell you when the next one opens.",
        names=", ".join(mention(user, name) for user, name in view.people),
        number=view.ref.game,
    )
    return Screen(text, [[private_chat_button("join", locale)]])


def invitation(view: Invitation, locale: Locale) -> Screen:
    if view.is_rematch:
        call = locale.gettext("🔁 <b>{name} wants a rematch.</b>", name=escape(view.by))
    else:
        call = locale.gettext("🔔 <b>{name} has opened a game.</b>", name=escape(view.by))
    join = game_button(locale.gettext("🙋 Join"), view.ref, CallbackKind.JOIN, view.token)
    return Screen(lines(call, heading(view.ref, locale)), [[primary(join)]])


def lobby_call(view: LobbyCall, locale: Locale) -> Screen:
    name = mention(view.host, view.name) if locale.in_group else escape(view.name)
    button = deal_button(view.ref, locale, without=bool(view.awaited))
    if not view.is_seated:
        button = game_button(locale.gettext("🙋 Join"), view.ref, CallbackKind.JOIN)
    text = lines(locale.gettext(_CALLS[view.call], name=name), heading(view.ref, locale))
    return Screen(paragraphs(text, waiting_for(view.awaited, locale)), [[primary(button)]])
