"""A player's private message: all that their turn needs, with the question next to its buttons."""

from engine import Colour, Did, Seat
from engine.phases import Busting, Choosing, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect, spares
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.log import gave_a_card, is_against
from tgbot.domain.state import Pause, Tip
from tgbot.domain.views.types import Decision, HandView, Page, Position, Turn
from tgbot.languages import phrase
from tgbot.screens import prompts
from tgbot.screens.buttons import chat_button, game_button, primary, return_button, rows
from tgbot.screens.cards import in_a_line, piles, sorted_out, word_progress
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.headings import heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator, awaits_defence
from tgbot.screens.times import deadline
from tgbot.screens.tips import tip

_ROOM_FOR_EACH_STORY = 1100
_PAUSES = {
    Pause.ASKED: phrase("⏸ <b>Paused.</b> The host or an admin can resume it in the group."),
    Pause.CUT_OFF: phrase("⏸ <b>Paused</b> until I can write in the group again."),
    Pause.UNATTENDED: phrase("⏸ <b>Paused</b> while everyone is on holiday."),
}


def hand(view: HandView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    colour = colour_to_collect(view.hand, view.colour)
    if view.decision:
        return _deciding(view, view.decision, narrator, colour, locale)
    return _waiting(view, narrator, colour, locale)


def _deciding(
    view: HandView, decision: Decision, narrator: Narrator, colour: Colour, locale: Locale
) -> Screen:
    game, prompt = decision.game, decision.prompt
    *past, current = view.turns
    if isinstance(game.phase, Picking | Busting):
        past = []  # read before the attack was chosen
    aim = aimed(decision.actions, decision.aiming) if decision.aiming else []
    first_move = game.turn <= len(game.seats) and isinstance(game.phase, Choosing) and not aim
    attacks = [turn for turn in past if is_against(turn, view.seat)]
    gained = isinstance(game.phase, Discarding) or gave_a_card(attacks, view.seat)
    text = paragraphs(
        lines(_call(decision, locale), heading(view.ref, locale)),
        _news(past, view.seat, narrator, locale),
        lines(piles(game, locale), _cheater(game, current, narrator, locale)),
        _cards(view, colour, gained, locale),
        narrator.tell(current),
        tip(decision.tip or (Tip.DRAW if first_move else None), locale),
        lines(
            prompts.in_private(game, decision.actions, len(view.hand), narrator.names, aim, locale),
            deadline(prompt.deadline, locale, countdown=prompt.countdown),
        ),
    )
    choices = Choices(view.ref, game, decision.actions, prompt.number, view.names, locale)
    if aim:
        return Screen(text, choices.targets(aim))
    hint = game_button(locale.gettext("💡 Hint"), view.ref, CallbackKind.HINT, prompt=prompt.number)
    tools = [hint, *_tools(view, locale), *([choices.more_time()] if prompt.can_extend else [])]
    spare = spares(view.hand, colour) if isinstance(game.phase, Discarding) else ()
    return Screen(text, choices.keyboard(spare) + rows(tools, 3))


def _waiting(view: HandView, narrator: Narrator, colour: Colour, locale: Locale) -> Screen:
    keyboard = [_tools(view, locale)]
    status = "" if view.pause else locale.gettext("I’ll write when it’s your turn.")
    target = awaits_defence(view.turns[-1]) if view.turns else None
    if view.away:
        status = locale.gettext(
            "🏖 Your time ran out three times in a row, so I’m playing for you until you return."
        )
        keyboard.insert(0, [primary(return_button(view.ref, locale))])
    elif view.on_holiday:
        status = locale.gettext("🏖 The autopilot is playing all your turns.")
        if view.pause is Pause.UNATTENDED:
            status = locale.gettext("To play, turn your autopilot off.")
        keyboard.insert(
            0, [chat_button(locale.gettext("🤖 Autopilot"), CallbackKind.SEND, Page.AUTOPILOT)]
        )
    elif target is not None and not view.pause:
        status = locale.gettext("Waiting for {name} to answer.", name=narrator.names[target])
    text = paragraphs(
        heading(view.ref, locale),
        quoted(narrator.tell_all(view.turns, _ROOM_FOR_EACH_STORY)),
        _cards(view, colour, gave_a_card(view.turns, view.seat), locale),
        "" if view.turns or view.fresh else tip(Tip.DRAW, locale),
        lines(locale.gettext(_PAUSES[view.pause]) if view.pause else "", status),
    )
    return Screen(text, keyboard)


def _call(decision: Decision, locale: Locale) -> str:
    """The first line, which is what a notification shows."""
    if decision.reminded:
        return locale.gettext("⏰ <b>Your time is running out</b>")
    if isinstance(decision.game.phase, Defending):
        return locale.gettext("🛡 <b>You are under attack</b>")
    return locale.gettext("🔔 <b>Your turn</b>")


def _news(past: list[Turn], seat: Seat, narrator: Narrator, locale: Locale) -> str:
    played = [turn for turn in past if turn.number]
    if not played:  # at most the opening roll
        return quoted(narrator.tell_all(past, _ROOM_FOR_EACH_STORY))
    to_you = [turn for turn in played if is_against(turn, seat)]
    others = [turn for turn in played if turn not in to_you]
    return paragraphs(
        _titled(locale.gettext("Done to you"), narrator.tell_all(to_you, _ROOM_FOR_EACH_STORY)),
        _titled(locale.gettext("Meanwhile"), narrator.tell_all(others, _ROOM_FOR_EACH_STORY)),
    )


def _cheater(game: Position, current: Turn, narrator: Narrator, locale: Locale) -> str:
    just_told = any(event.did is Did.BECAME_CHEATER for event in current.events)
    if game.cheater is None or just_told:
        return ""
    if game.cheater == narrator.reader:
        return locale.gettext("🎭 You are the Cheater")
    return locale.gettext("🎭 {name} is the Cheater", name=narrator.names[game.cheater])


def _titled(title: str, story: str) -> str:
    return quoted(f"{bold(title)}\n{story}") if story else ""


def _cards(view: HandView, colour: Colour, gained: bool, locale: Locale) -> str:
    new = ""
    if gained and view.fresh:
        new = locale.gettext("✨ New: {cards}", cards=in_a_line(view.fresh, locale))
    word = locale.gettext("<b>Your hand: {word}</b>", word=word_progress(view.hand, colour))
    return lines(word, sorted_out(view.hand, colour, locale), new)


def _tools(view: HandView, locale: Locale) -> list[Button]:
    return [
        game_button(locale.gettext("📜 History"), view.ref, CallbackKind.HISTORY),
        game_button(locale.gettext("🔎 Known"), view.ref, CallbackKind.KNOWN),
        chat_button(locale.gettext("⚙️ Orders"), CallbackKind.SEND, Page.SETTINGS),
    ]
