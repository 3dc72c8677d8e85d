"""A player's own message: the question, the hand and the moves, together on one screen."""

from collections import Counter

from engine import Card, Colour, Did
from engine.cards import best_progress, missing, without
from engine.phases import Busting, Choosing, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect
from tgbot.domain.callback_data import CallbackKind
from tgbot.domain.profile import Offer
from tgbot.domain.table.log import attack_in, gave_a_card, is_against
from tgbot.domain.table.state import Pause, Tip, Turn
from tgbot.domain.views.types import Decision, HandView, Page, Position
from tgbot.languages import phrase
from tgbot.screens import hand_tools, prompts
from tgbot.screens import table as table_screen
from tgbot.screens.buttons import chat_button, primary, resume_button, return_button
from tgbot.screens.cards import in_a_line, letters_held, sorted_out, word_progress
from tgbot.screens.choices import Choices, aimed
from tgbot.screens.headings import game_name, heading
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Screen, bold, escape, lines, paragraphs, quoted
from tgbot.screens.story import Narrator, awaits_defence
from tgbot.screens.times import deadline
from tgbot.screens.tips import tip

_ROOM_FOR_THE_STORY = 2000
_MOST_TURNS_TOLD, _MOST_OTHERS_LISTED = 2, 3
_UNTOLD = {Did.BECAME_CHEATER, Did.RESHUFFLED, Did.DISCARDED}  # of an attack that is over
_PAUSES = {
    Pause.ASKED: phrase("⏸ <b>Paused.</b> The host or an admin can resume the game."),
    Pause.CUT_OFF: phrase("⏸ <b>Paused</b> until I can write in the group again."),
    Pause.UNATTENDED: phrase("⏸ <b>Paused</b> while everyone is on holiday."),
}


def hand(view: HandView, locale: Locale) -> Screen:
    narrator = Narrator([escape(name) for name in view.names], view.seat, locale)
    colour = colour_to_collect(view.hand, view.colour, view.variant)
    if view.decision:
        screen = _deciding(view, view.decision, narrator, colour)
    else:
        screen = _waiting(view, narrator, colour)
    if view.more:
        return screen._replace(keyboard=hand_tools.more(view, view.more, locale))
    return screen


def _deciding(view: HandView, decision: Decision, narrator: Narrator, colour: Colour) -> Screen:
    game, prompt, locale = decision.game, decision.prompt, narrator.locale
    *past, current = view.turns
    aim = aimed(decision.actions, decision.aiming) if decision.aiming else []
    discarding = isinstance(game.phase, Discarding)
    picking = isinstance(game.phase, Picking | Busting)  # the news was read before the attack
    is_plain = game.current == view.seat != game.cheater and not (aim or picking)
    first_move = is_plain and game.turn <= len(game.seats)
    gained = gave_a_card([turn for turn in past if is_against(turn, view.seat)], view.seat)
    spare = in_a_line(without(view.hand, view.variant.words[colour]), locale)
    text = paragraphs(
        lines(
            # A lock screen shows these two lines, so neither names a card.
            _call(view, decision, locale),
            _subject(view, game, past, narrator),
            _lost(view, locale),
            "" if picking or aim else _news(decision, past, narrator),
        ),
        lines(
            bold(word_progress(view.hand, colour, view.variant, locale)),
            # When discarding, the buttons are the hand. When aiming, they are the others.
            "" if discarding or aim else locale.gettext("Spare: {cards}", cards=spare),
            "" if discarding or aim else _new(view, gained, locale),
            "" if aim else _others(view, decision, locale),
        ),
        lines(
            narrator.in_brief(current),
            tip(decision.tip or (Tip.DRAW if first_move else None), view.variant, locale),
            prompts.in_private(view, decision, colour, aim, locale),
            deadline(prompt.deadline, locale, countdown=prompt.countdown),
        ),
    )
    needed = missing(view.hand, colour, view.variant)
    choices = Choices(
        view.ref, game, decision.actions, prompt.number, decision.players, locale, needed
    )
    if aim:
        return Screen(text, choices.targets(aim))
    tools = hand_tools.tools(view, locale)
    if isinstance(game.phase, Choosing):
        # Draw is the last row here and the tools are next time, so a second tap discards nothing.
        return Screen(text, [*tools, *choices.keyboard()])
    moves = choices.discards(view.hand, colour) if discarding else choices.keyboard()
    # Accepting answers this very attack, and the order would not spend a WILD on it.
    can_hide = isinstance(game.phase, Defending) and Card.HIDE in view.hand
    offer = view.offer if can_hide and view.offer in (Offer.HIDE, Offer.HIDE_AFTER_MISS) else None
    return Screen(text, [*moves, *hand_tools.offer_rows(offer, locale), *tools])


def _waiting(view: HandView, narrator: Narrator, colour: Colour) -> Screen:
    locale = narrator.locale
    keyboard = [*hand_tools.offer_rows(view.offer, locale), *hand_tools.tools(view, locale)]
    status = "" if view.pause or view.table else locale.gettext("I’ll write when it’s your turn.")
    target = awaits_defence(view.turns[-1]) if view.turns else None
    if view.away:
        status = locale.gettext(
            "🏖 Your time kept running out, so I’m playing for you until you return."
        )
        keyboard.insert(0, [primary(return_button(view.ref, locale))])
    elif view.on_holiday:
        status = locale.gettext("🏖 The autopilot is playing all your turns.")
        if view.pause is Pause.UNATTENDED:
            status = locale.gettext("To play, turn your autopilot off.")
        keyboard.insert(
            0, [chat_button(locale.gettext("🤖 Autopilot"), CallbackKind.SEND, Page.AUTOPILOT)]
        )
    elif target is not None and status:
        status = locale.gettext("Waiting for {name} to answer.", name=narrator.names[target])
    if view.table:
        top = lines(
            table_screen.table_text(view.table, view.seat, locale),
            table_screen.status(view.table, locale, to_onlooker=True),
        )
        if view.pause is Pause.ASKED:
            keyboard.insert(0, [resume_button(view.ref, locale)])
    else:
        status = lines(locale.gettext(_PAUSES[view.pause]) if view.pause else "", status)
        story = quoted(narrator.tell_all(view.turns, _ROOM_FOR_THE_STORY))
        top = paragraphs(lines(heading(view.ref, locale), status), story)
    text = paragraphs(
        top,
        lines(
            locale.gettext(
                "<b>Your hand: {word}</b>",
                word=word_progress(view.hand, colour, view.variant, locale),
            ),
            sorted_out(view.hand, colour, view.variant, locale),
            _new(view, gave_a_card(view.turns, view.seat), locale),
            _lost(view, locale),
        ),
        "" if view.turns or view.fresh else tip(Tip.DRAW, view.variant, locale),
        status if view.table else "",
        hand_tools.offer_text(view.offer, locale),
    )
    return Screen(text, keyboard)


def _call(view: HandView, decision: Decision, locale: Locale) -> str:
    if decision.reminded:
        call = locale.gettext("⏰ <b>Your time is running out</b>")
    elif isinstance(decision.game.phase, Defending):
        call = locale.gettext("🛡 <b>You are under attack</b>")
    else:
        call = locale.gettext("🔔 <b>Your turn</b>")
    return f"{call} · {escape(game_name(view.ref, locale))}"


def _subject(view: HandView, game: Position, past: list[Turn], narrator: Narrator) -> str:
    """What is being done to the player, or was, or else where the game stands."""
    locale = narrator.locale
    if isinstance(game.phase, Defending):
        return locale.gettext("{name} wants to see your hand", name=narrator.names[game.current])
    losses = [e for turn in past for e in turn.events if e.did in (Did.TOOK, Did.BUSTED)]
    if loss := next((event for event in reversed(losses) if event.other == view.seat), None):
        if loss.did is Did.BUSTED:
            return locale.gettext("{name} busted your hand", name=narrator.names[loss.seat])
        return locale.gettext("{name} took a card from you", name=narrator.names[loss.seat])
    return locale.gettext("turn {number}", number=game.turn) + f" · 🎲 {prompts.dice(game)}"


def _news(decision: Decision, past: list[Turn], narrator: Narrator) -> str:
    """What happened to the player. The rest is under History."""
    locale, seat, told = narrator.locale, narrator.reader, []
    for turn in past:
        did, attack = {event.did for event in turn.events}, attack_in(turn)
        is_own, has_loss = turn.events[0].seat == seat, bool(did & {Did.TOOK, Did.BUSTED})
        if attack and not has_loss and (is_own or attack.other == seat):
            told.append(narrator.tell(turn, _UNTOLD if is_own else {*_UNTOLD, Did.REVEALED}))
        elif is_own if turn.number else decision.game.turn == 1:
            told.append(narrator.tell(turn, set(Did) - {Did.RAN_OUT_OF_TIME, Did.LOST_MARKER}))
    played = locale.plural(
        "🤖 I played {n} turn for you", "🤖 I played {n} turns for you", decision.played_for
    )
    return lines(*list(filter(None, told))[-_MOST_TURNS_TOLD:], played * bool(decision.played_for))


def _others(view: HandView, decision: Decision, locale: Locale) -> str:
    """Those who are furthest first."""
    game, players = decision.game, decision.players
    others = [seat for seat in game.seats if seat != view.seat]
    others.sort(key=lambda seat: -best_progress(players[seat].known, game.variant))
    listed = [
        f"{escape(players[seat].name)}{' 🎭' * (seat == game.cheater)} "
        + letters_held(players[seat].known, game.variant, locale)
        for place, seat in enumerate(others)
        if place < _MOST_OTHERS_LISTED or seat == game.cheater
    ]
    return locale.gettext("Seen: {players}", players=locale.in_a_row(listed))


def _lost(view: HandView, locale: Locale) -> str:
    counted = [
        in_a_line((card,), locale) + (f"×{times}" if times > 1 else "")
        for card, times in Counter(view.lost).items()
    ]
    return locale.gettext("Taken from you: {cards}", cards=" ".join(counted)) if counted else ""


def _new(view: HandView, gained: bool, locale: Locale) -> str:
    cards = in_a_line(view.fresh, locale) if gained else ""
    return cards and locale.gettext("✨ New: {cards}", cards=cards)
