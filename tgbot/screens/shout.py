"""Between the winning card and the result."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import ShoutView, WordView
from tgbot.screens.buttons import game_button, play_here_button, primary
from tgbot.screens.cards import in_a_line
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Photo, Screen, bold, caption, escape, folded, lines, paragraphs
from tgbot.screens.story import Narrator
from tgbot.screens.table import latest_news
from tgbot.screens.tabletop import numbered_names, tabletop
from tgbot.screens.times import deadline

SHOUT = "📣 CHEATER!"  # the word on the cards, in every language
_ROOM_FOR_THE_STORY = 2200


def about_to_shout(name: str, locale: Locale) -> str:
    return locale.gettext("🤫 <b>{name}</b> has something to say…", name=escape(name))


def awaited(view: ShoutView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], None, locale)
    status = lines(
        about_to_shout(view.winner, locale), deadline(view.deadline, locale, countdown=True)
    )
    text = paragraphs(
        heading(view.ref, locale),
        folded(narrator.tell_all(view.turns, _ROOM_FOR_THE_STORY)),
        status,
    )
    if not locale.in_group:  # a hand's message stays text
        return Screen(text, [])
    picture = tabletop(view.players, view.game, view.game.current, None, locale)
    middle = lines(numbered_names(view.players), latest_news(view.turns, narrator))
    photo = Photo(picture, caption(heading(view.ref, locale), middle, status))
    keyboard = [[primary(play_here_button(view.ref, locale))]] if view.ref.has_board else []
    return Screen(text, keyboard, photo)


def word(view: WordView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    text = paragraphs(
        lines(locale.gettext("🎉 <b>You have the word!</b>"), heading(view.ref, locale)),
        narrator.tell(view.turn),
        bold(in_a_line(view.word, locale)),
        locale.gettext("The win is yours. Shout it to the table!"),
    )
    return Screen(text, [[primary(game_button(SHOUT, view.ref, CallbackKind.SHOUT))]])
