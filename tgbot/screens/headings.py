"""Which game a message belongs to."""

from tgbot.domain.addresses import WITH_FRIENDS, Venue
from tgbot.domain.table.state import FINAL
from tgbot.domain.views.types import GameRef
from tgbot.screens.locales import Locale
from tgbot.screens.screen import escape


def place(ref: GameRef, locale: Locale) -> str:
    """Plain text."""
    if ref.venue is Venue.SOLO:
        return locale.gettext("Solo play")
    if ref.venue in WITH_FRIENDS:
        return ref.title or locale.gettext("With friends")
    return ref.title or locale.gettext("Your group")


def game_name(ref: GameRef, locale: Locale) -> str:
    """Plain text."""
    return locale.gettext("{place} · game {n}", place=_where(ref, locale), n=ref.game)


def heading(ref: GameRef, locale: Locale) -> str:
    """A private message names its group, since one person can play in many."""
    where = escape(_where(ref, locale))
    return locale.gettext("🃏 <b>{place}</b> · game {number}", place=where, number=ref.game)


def _where(ref: GameRef, locale: Locale) -> str:
    if ref.round is None:
        return locale.gettext("Cheater") if locale.in_group else place(ref, locale)
    name = round_name(ref.round, locale)
    return name if locale.in_group else f"{place(ref, locale)} · {name}"


def round_name(number: int, locale: Locale) -> str:
    if number == FINAL:
        return locale.gettext("Final")
    return locale.gettext("Round {number}", number=number)


def replaced(locale: Locale) -> str:
    """What stays of a table or a hand that has been sent anew and cannot be deleted."""
    return locale.gettext("🃏 This game has moved to a newer message.")
