"""One turn of a finished game, with every hand face up."""

from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.views.types import ReplayView
from tgbot.screens.buttons import game_button
from tgbot.screens.cards import in_a_line, letters_held
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import (
    ROOM_IN_A_CAPTION,
    Button,
    Photo,
    Screen,
    bold,
    caption,
    escape,
    folded,
    length,
    lines,
    paragraphs,
    quoted,
)
from tgbot.screens.story import Narrator
from tgbot.screens.tabletop import attack_of, numbered_names, tabletop


def replay(view: ReplayView, locale: Locale) -> Screen:
    game, number = view.game, view.turn.number
    narrator = Narrator([escape(name) for name in view.holders], None, locale)
    hands = lines(
        *(
            f"{bold(escape(player.name))} {letters_held(player.known, game.variant, locale)}\n"
            + in_a_line(player.known, locale)
            for player in view.players
            if player.known
        )
    )
    place = locale.gettext("The deal")
    if number:
        place = locale.gettext("Turn {number} of {last}", number=number, last=view.last)
    top = lines(locale.gettext("🎞 <b>Replay</b>") + " · " + place, heading(view.ref, locale))
    text = paragraphs(top, hands, quoted(narrator.tell(view.turn)))
    told = caption(top, lines(numbered_names(view.players), narrator.in_brief(view.turn)), "")
    if length(told + hands) < ROOM_IN_A_CAPTION:  # for a screen reader
        told = lines(told, folded(hands))
    attack = attack_of(view.turn, len(view.players), locale, is_over=False)
    picture = tabletop(view.players, game, game.current if number else None, attack, locale)

    def to(label: str, turn: int) -> Button:
        turn = min(max(turn, 0), view.last)
        return game_button(label, view.ref, CallbackKind.REPLAY, str(turn))

    # Every button stays in its place at both ends, so that a thumb can keep tapping.
    steps = [to("⏮", 0), to("◀️", number - 1), to("▶️", number + 1), to("⏭", view.last)]
    turning_points = [
        to(locale.gettext("⏪ Key moment"), view.earlier),
        to(locale.gettext("Key moment ⏩"), view.later),
    ]
    return Screen(text, [steps, turning_points], Photo(picture, told))
