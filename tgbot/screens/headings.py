"""Which game a message belongs to."""

from tgbot.domain.addresses import is_solo
from tgbot.domain.views.types import Label
from tgbot.screens.locales import Voice
from tgbot.screens.screen import escape


def place(label: Label, voice: Voice) -> str:
    """Plain text."""
    if is_solo(label.room):
        return voice.say("Solo play")
    return label.title or voice.say("Your group")


def heading(label: Label, voice: Voice) -> str:
    """A private message names its group, since one person can play in many."""
    where = voice.say("Cheater") if voice.in_group else escape(place(label, voice))
    return voice.say("🃏 <b>{place}</b> · game {number}", place=where, number=label.game)


def replaced(voice: Voice) -> str:
    """What stays of a table or a hand that has been sent anew and cannot be deleted."""
    return voice.say("🃏 This game has moved to a newer message.")
