"""The group's message: who sits where, what just happened, and who must act."""

from engine import Seat, Verb
from tgbot.domain.callback_data import CallbackKind, hand_link
from tgbot.domain.state import Pause
from tgbot.domain.views.types import TableView
from tgbot.screens import prompts
from tgbot.screens.buttons import game_button, link_button, primary, return_button
from tgbot.screens.cards import piles
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.result import how_it_ended
from tgbot.screens.screen import Keyboard, Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator
from tgbot.screens.times import deadline

_ROOM_FOR_THE_STORY = 2200


def table(view: TableView, locale: Locale) -> Screen:
    names = [escape(player.name) for player in view.players]
    narrator = Narrator(names, None, locale)
    top = heading(view.ref, locale)
    if view.ending:
        story = narrator.tell_all(view.turns, _ROOM_FOR_THE_STORY)
        return Screen(paragraphs(top, quoted(story), how_it_ended(view.ending, locale)), [])
    *past, current = view.turns
    text = paragraphs(
        top + " · " + locale.gettext("turn {number}", number=view.game.turn),
        lines(*[_seat(view, seat, name, locale) for seat, name in enumerate(names)]),
        quoted(narrator.tell_all(past, _ROOM_FOR_THE_STORY)),
        piles(view.game, locale),
        narrator.tell(current),
        _status(view, names, locale),
    )
    return Screen(text, _keyboard(view, locale))


def _seat(view: TableView, seat: Seat, name: str, locale: Locale) -> str:
    player = view.players[seat]
    if player.left:
        return f"▫️ <s>{name}</s>"
    line = f"▶️ {bold(name)}" if seat == view.game.current else f"▫️ {name}"
    if seat == view.game.cheater:
        line += " " + locale.gettext("🎭 the Cheater")
    if player.away:
        line += " " + locale.gettext("🏖 on holiday")
    if player.blocked:
        line += " " + locale.gettext("🔕 blocked the bot")
    return line


def _status(view: TableView, names: list[str], locale: Locale) -> str:
    if view.pause is Pause.UNATTENDED:
        return locale.gettext(
            "⏸ <b>Paused:</b> everyone is on holiday. The game goes on when a player returns "
            "or turns their autopilot off."
        )
    if view.pause:
        return locale.gettext("⏸ <b>Paused.</b> The host or an admin can resume the game.")
    if not view.prompt:
        return locale.gettext("<b>{name}</b> is playing…", name=names[view.game.phase.seat])
    return lines(
        prompts.at_the_table(view.game, names, view.aiming, locale),
        deadline(view.prompt.deadline, locale, countdown=view.prompt.countdown),
    )


def _keyboard(view: TableView, locale: Locale) -> Keyboard:
    ref, prompt = view.ref, view.prompt
    keyboard: Keyboard = []
    extras = []
    if prompt:
        choices = Choices(
            ref, view.game, view.actions, prompt.number, [f.name for f in view.players], locale
        )
        steals = aimed(view.actions, Verb.STEAL) if view.aiming else []
        keyboard = choices.targets(steals) if steals else choices.keyboard()
        if prompt.can_extend:
            extras.append(choices.more_time())
    elif view.pause is Pause.ASKED:
        keyboard = [[primary(game_button(locale.gettext("▶️ Resume"), ref, CallbackKind.RESUME))]]
    if any(player.away and not player.left for player in view.players):
        extras.append(return_button(ref, locale))
    peek = game_button(locale.gettext("👁 My hand"), ref, CallbackKind.PEEK)
    private = link_button(
        locale.gettext("💬 Play in private"), locale.link(hand_link(ref.room, ref.game))
    )
    keyboard.append([peek, private])
    return [*keyboard, extras] if extras else keyboard
