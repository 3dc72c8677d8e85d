"""The table: who sits where, what just happened, and who must act."""

from engine import Action, Did, Event, Seat, Verb
from engine.phases import Busting, Defending, Picking
from tgbot.domain.callback_data import CallbackKind, hand_link
from tgbot.domain.table.state import Pause, Turn
from tgbot.domain.views.types import Position, TableView
from tgbot.screens import buttons, prompts
from tgbot.screens.cards import letters_held, piles
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.result import how_it_ended
from tgbot.screens.screen import Keyboard, Screen, bold, escape, folded, lines, paragraphs, quoted
from tgbot.screens.story import Narrator
from tgbot.screens.times import deadline

_ROOM_FOR_THE_STORY = 2200
_SEATS_IN_SIGHT = 4  # with more, the first seats can be above the top of a phone's screen


def table(view: TableView, locale: Locale) -> Screen:
    if view.ending:
        story = _narrator(view, None, locale).tell_all(view.turns, _ROOM_FOR_THE_STORY)
        ending = how_it_ended(view.ending, locale)
        return Screen(paragraphs(heading(view.ref, locale), folded(story), ending), [])
    return Screen(
        lines(table_text(view, None, locale), status(view, locale)), _keyboard(view, locale)
    )


def table_text(view: TableView, reader: Seat | None, locale: Locale) -> str:
    narrator = _narrator(view, reader, locale)
    *past, current = view.turns
    turn = locale.gettext("turn {number}", number=view.game.turn)
    far_from_the_seats = len(view.players) > _SEATS_IN_SIGHT
    # A shown hand and its buttons can push the start of the turn off the screen too.
    in_sight = () if isinstance(view.game.phase, Picking | Busting) else current.events
    return paragraphs(
        f"{heading(view.ref, locale)} · {turn}",
        seats(view, locale),
        _story(past, narrator),
        lines(
            narrator.tell(current),
            cheater_line(view.game, in_sight, narrator) if far_from_the_seats else "",
            piles(view.game, locale),
        ),
    )


def seats(view: TableView, locale: Locale) -> str:
    return lines(*[_seat(view, seat, locale) for seat in range(len(view.players))])


def cheater_line(game: Position, in_sight: tuple[Event, ...], narrator: Narrator) -> str:
    just_told = any(event.did is Did.BECAME_CHEATER for event in in_sight)
    if game.cheater is None or just_told:
        return ""
    if game.cheater == narrator.reader:
        return narrator.locale.gettext("🎭 You are the Cheater")
    return narrator.locale.gettext("🎭 {name} is the Cheater", name=narrator.names[game.cheater])


def status(view: TableView, locale: Locale, *, to_onlooker: bool = False) -> str:
    names = [escape(player.name) for player in view.players]
    if view.pause is Pause.UNATTENDED:
        return locale.gettext(
            "⏸ <b>Paused:</b> everyone is on holiday. The game goes on when a player returns "
            "or turns their autopilot off."
        )
    if view.pause:
        return locale.gettext("⏸ <b>Paused.</b> The host or an admin can resume the game.")
    name = names[view.game.phase.seat]
    playing = locale.gettext("<b>{name}</b> is playing…", name=name)
    if not view.prompt:
        return playing
    if to_onlooker and isinstance(view.game.phase, Defending):
        question = locale.gettext("Waiting for {name} to answer.", name=bold(name))
    elif to_onlooker and isinstance(view.game.phase, Picking | Busting):
        question = playing
    else:
        question = prompts.at_the_table(view.game, names, view.aiming, locale)
    return lines(question, deadline(view.prompt.deadline, locale, countdown=view.prompt.countdown))


def _story(past: list[Turn], narrator: Narrator) -> str:
    """The last turn is always open, and a long run before it is folded."""
    older, latest = (
        narrator.tell_all(part, _ROOM_FOR_THE_STORY) for part in (past[:-1], past[-1:])
    )
    if folded(older) == quoted(older):
        return quoted(lines(older, latest))
    return lines(folded(older), latest)


def _narrator(view: TableView, reader: Seat | None, locale: Locale) -> Narrator:
    return Narrator([escape(name) for name in view.names], reader, locale)


def _seat(view: TableView, seat: Seat, locale: Locale) -> str:
    player = view.players[seat]
    name = escape(player.name)
    if player.left:
        return f"▫️ <s>{name}</s>"
    name = f"▶️ {bold(name)}" if seat == view.game.current else f"▫️ {name}"
    parts = [f"{name} 🎭" if seat == view.game.cheater else name]
    if player.is_host:
        parts.append(locale.gettext("host"))
    if player.seen:
        letters = letters_held(*player.seen, view.game.variant, locale)
        # Translators: the letters of the word that everyone has seen a player hold.
        parts.append(locale.gettext("seen {letters}", letters=letters))
    if player.away:
        parts.append(locale.gettext("🏖 on holiday"))
    if player.blocked:
        parts.append(locale.gettext("🔕 blocked the bot"))
    return " · ".join(parts)


def _keyboard(view: TableView, locale: Locale) -> Keyboard:
    ref, prompt = view.ref, view.prompt
    keyboard: Keyboard = []
    tools = []
    if prompt:
        if view.actions:
            names = [player.name for player in view.players]
            choices = Choices(ref, view.game, view.actions, prompt.number, names, locale)
            steals = aimed(view.actions, Action(Verb.STEAL)) if view.aiming else []
            keyboard = choices.targets(steals) if steals else choices.keyboard()
        play_here = buttons.play_here_button(ref, locale)
        keyboard.insert(0, [play_here if view.actions else buttons.primary(play_here)])
        tools = buttons.clock_buttons(ref, prompt, locale, nudge=True)
    elif view.pause is Pause.ASKED:
        keyboard = [[buttons.resume_button(ref, locale)]]
    if not view.setup.pace.brisk:
        tools.append(buttons.pace_button(ref, locale, is_live=view.setup.pace.live))
    peek = buttons.game_button(locale.gettext("👁 My hand"), ref, CallbackKind.PEEK)
    link = locale.link(hand_link(ref.room, ref.game))
    keyboard.append([peek, buttons.link_button(locale.gettext("💬 Play in private"), link)])
    comings = []
    if any(player.away and not player.left for player in view.players):
        comings.append(buttons.return_button(ref, locale))
    if free := [seat for seat in view.game.seats if view.players[seat].is_computer]:
        text = locale.gettext("🪑 Take a seat")
        comings.append(buttons.game_button(text, ref, CallbackKind.TAKE_SEAT, str(free[0])))
    else:
        tools.append(
            buttons.game_button(locale.gettext("🔔 Next game"), ref, CallbackKind.NEXT_GAME)
        )
    return [*keyboard, *buttons.rows(tools, 3), *buttons.rows(comings, 2)]
