"""What typing the bot's name offers in any chat."""

from collections.abc import Callable
from typing import NamedTuple

from engine import MIN_PLAYERS, Variant
from tgbot.domain.addresses import inline_address
from tgbot.domain.callback_data import CallbackKind, Posted
from tgbot.domain.inputs import Sender
from tgbot.domain.lengths import usual_length
from tgbot.domain.pace import Pace
from tgbot.domain.table.state import Level
from tgbot.domain.views.types import GameRef, LobbyView
from tgbot.screens.buttons import chat_button, primary
from tgbot.screens.lobby import lobby
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen
from tgbot.screens.times import about, clocks, pace_name


class Offer(NamedTuple):
    title: str
    description: str
    screen: Screen


def offer(
    host: Sender, pace: Pace, variant: Variant, sign: Callable[[str], str], locale: Locale
) -> Offer:
    view = LobbyView(GameRef(inline_address(""), 1, ""), (), host.name, pace, Level.STEADY, variant)
    join, deal = (
        chat_button(
            label,
            CallbackKind.POSTED,
            sign(str(Posted(kind, host.id, pace.name, variant, locale.language))),
        )
        for label, kind in (
            (locale.gettext("🙋 Join"), CallbackKind.JOIN),
            (locale.gettext("🃏 Deal"), CallbackKind.DEAL),
        )
    )
    word = locale.gettext("Short game" if variant is Variant.SHORT else "Full game")
    length = about(usual_length(pace, variant, MIN_PLAYERS), pace, locale)
    return Offer(
        f"{pace_name(pace, locale)} · {word}",
        f"{length} · {clocks(pace, locale)}",
        Screen(locale.directed(lobby(view, locale).text), [[primary(join), deal]]),
    )
