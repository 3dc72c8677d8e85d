"""Between the winning card and the result."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import ShoutView, WordView
from tgbot.screens.buttons import game_button, play_here_button, primary
from tgbot.screens.cards import in_a_line
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, bold, escape, folded, lines, paragraphs
from tgbot.screens.story import Narrator
from tgbot.screens.times import deadline

SHOUT = "📣 CHEATER!"  # the word on the cards, in every language
_ROOM_FOR_THE_STORY = 2200


def about_to_shout(name: str, locale: Locale) -> str:
    return locale.gettext("🤫 <b>{name}</b> has something to say…", name=escape(name))


def awaited(view: ShoutView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], None, locale)
    status = about_to_shout(view.winner, locale)
    text = paragraphs(
        heading(view.ref, locale),
        folded(narrator.tell_all(view.turns, _ROOM_FOR_THE_STORY)),
        lines(status, deadline(view.deadline, locale, countdown=True)),
    )
    return Screen(text, [[primary(play_here_button(view.ref, locale))]] if locale.in_group else [])


def word(view: WordView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    text = paragraphs(
        lines(locale.gettext("🎉 <b>You have the word!</b>"), heading(view.ref, locale)),
        narrator.tell(view.turn),
        bold(in_a_line(view.word, locale)),
        locale.gettext("The win is yours. Shout it to the table!"),
    )
    return Screen(text, [[primary(game_button(SHOUT, view.ref, CallbackKind.SHOUT))]])
