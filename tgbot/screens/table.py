"""The table: who sits where, what just happened, and who must act."""

from engine import Did, Event, Seat
from engine.phases import Busting, Choosing, Defending, Discarding, Picking
from tgbot.domain.table.log import ATTACKS
from tgbot.domain.table.state import Pause, Turn
from tgbot.domain.views.types import PlayerView, Position, TableView
from tgbot.screens import prompts
from tgbot.screens.cards import letters_held, piles
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.result import how_it_ended
from tgbot.screens.screen import (
    Photo,
    Screen,
    bold,
    caption,
    escape,
    folded,
    lines,
    paragraphs,
    quoted,
)
from tgbot.screens.story import Narrator
from tgbot.screens.table_buttons import table_buttons
from tgbot.screens.tabletop import attack_of, numbered_names, tabletop
from tgbot.screens.times import deadline

_ROOM_FOR_THE_STORY = 2200
_SEATS_IN_SIGHT = 4  # with more, the first seats can be above the top of a phone's screen
_EARLIER_ATTACKS = 2
_COSTS = {Did.TOOK, Did.BUSTED}


def table(view: TableView, locale: Locale) -> Screen:
    """A picture with a caption, and the same as text."""
    if view.ending:
        story = _narrator(view, None, locale).tell_all(view.turns, _ROOM_FOR_THE_STORY)
        ending = how_it_ended(view.ending, locale)
        text = paragraphs(heading(view.ref, locale), folded(story), ending)
        return Screen(text, [], _photo(view, ending, locale))
    text = lines(table_text(view, None, locale), status(view, locale))
    return Screen(
        text, table_buttons(view, locale), _photo(view, _whose_turn(view, locale), locale)
    )


def _photo(view: TableView, state: str, locale: Locale) -> Photo:
    *past, current = view.turns
    game, seats = view.game, len(view.players)
    attack = attack_of(current, seats, locale, is_over=view.ending is not None)
    if past and not attack:
        attack = attack_of(past[-1], seats, locale, is_over=True)
    turn = None if view.ending else game.current
    notes = [
        " · ".join([escape(player.name), *absence])
        for player in view.players
        if not player.left and (absence := _absence(player, locale))
    ]
    news = latest_news(view.turns, _narrator(view, None, locale))
    middle = lines(numbered_names(view.players), "; ".join(notes), news)
    picture = tabletop(view.players, game, turn, attack, locale)
    return Photo(picture, caption(_heading(view, locale), middle, state))


def latest_news(turns: tuple[Turn, ...], narrator: Narrator) -> str:
    """The last thing that happened, and before it any attack that cost somebody a card."""
    stories = [(turn, story) for turn in turns if (story := narrator.in_brief(turn))]
    *earlier, (_, latest) = stories or [(turns[-1], "")]
    costly = [turn for turn, _ in earlier if any(event.did in _COSTS for event in turn.events)]
    before = [narrator.tell(turn, set(Did) - _COSTS - ATTACKS) for turn in costly]
    if not before and earlier and "\n" not in earlier[-1][1] + latest:  # there is room for both
        before = [earlier[-1][1]]
    return lines(*before[-_EARLIER_ATTACKS:], latest)


def _whose_turn(view: TableView, locale: Locale) -> str:
    """With all that a move at the table needs, for one whose picture has not loaded."""
    game, prompt = view.game, view.prompt
    turn = f"▶️ {bold(escape(view.players[game.current].name))}"
    turn += " 🎭" if game.cheater == game.current else ""
    if view.pause or (
        prompt and (view.aiming or not isinstance(game.phase, Choosing | Discarding))
    ):
        return lines(turn, status(view, locale))
    until = deadline(prompt.deadline, locale, countdown=prompt.countdown) if prompt else ""
    return lines(piles(game, locale) * bool(view.actions), f"{turn} · {until}" if until else turn)


def _heading(view: TableView, locale: Locale) -> str:
    turn = locale.gettext("turn {number}", number=view.game.turn)
    return f"{heading(view.ref, locale)} · {turn}"


def table_text(view: TableView, reader: Seat | None, locale: Locale) -> str:
    narrator = _narrator(view, reader, locale)
    *past, current = view.turns
    far_from_the_seats = len(view.players) > _SEATS_IN_SIGHT
    # A shown hand and its buttons can push the start of the turn off the screen too.
    in_sight = () if isinstance(view.game.phase, Picking | Busting) else current.events
    return paragraphs(
        _heading(view, locale),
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
    if player.known:
        letters = letters_held(player.known, view.game.variant, locale)
        # Translators: the letters of the word that everyone has seen a player hold.
        parts.append(locale.gettext("seen {letters}", letters=letters))
    return " · ".join([*parts, *_absence(player, locale)])


def _absence(player: PlayerView, locale: Locale) -> list[str]:
    away, blocked = locale.gettext("🏖 on holiday"), locale.gettext("🔕 blocked the bot")
    return [away] * player.away + [blocked] * player.blocked
