"""The buttons of a decision: one for each legal action, with an attack's targets a tap further."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import Action, Card, Cards, Colour, Verb
from engine.actions import ATTACK_CARDS
from engine.cards import without
from engine.phases import Busting, Choosing, Picking
from engine.strategy.collecting import spares
from tgbot.domain.callback_data import CallbackKind, aim_of
from tgbot.domain.views.types import GameRef, Position
from tgbot.languages import phrase
from tgbot.screens.buttons import back_button, game_button, primary, rows
from tgbot.screens.cards import card_name, in_a_line
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard

_LONGEST_LABEL = {5: 4, 4: 5, 3: 9}  # the letters that a phone shows, by the buttons in a row
WILD_MARK = "🌈"
_LABELS = {
    Verb.DRAW: phrase("🃏 Draw"),
    Verb.DRAW_TWO: phrase("🃏 Draw two"),
    Verb.STEAL: phrase("🎭 Steal"),
    Verb.HIDE: phrase("🛡 Hide"),
    Verb.ALLOW: phrase("👀 Let them look"),
    Verb.DONE: phrase("✅ Done"),
}


def aimed(actions: Sequence[Action], aim: Action) -> list[Action]:
    """The actions that an Aim button stands for: one attack, at each opponent."""
    return [a for a in actions if a.target is not None and aim_of(a) == aim]


def _fitted(buttons: list[Button]) -> Keyboard:
    longest = max((len(button["text"]) for button in buttons), default=0)
    return rows(buttons, next((n for n, room in _LONGEST_LABEL.items() if longest <= room), 2))


class Choices(NamedTuple):
    ref: GameRef
    game: Position
    actions: Sequence[Action]
    prompt: int
    names: Sequence[str]
    locale: Locale

    def discards(self, hand: Cards, colour: Colour) -> Keyboard:
        """Every card, the spare ones first. The word gets its own row, unless that adds one."""
        spare = spares(hand, colour, self.game.variant)
        first, word = (
            [self._move(Action(Verb.DISCARD, card)) for card in cards]
            for cards in (spare, without(hand, spare))
        )
        return min(_fitted(first) + _fitted(word), _fitted(first + word), key=len)

    def keyboard(self) -> Keyboard:
        actions = self.actions
        match self.game.phase:
            case Choosing():
                return self._openings()
            case Picking() | Busting():
                done = [[self._move(action)] for action in actions if not action.card]
                return _fitted([self._move(action) for action in actions if action.card]) + done
        side_by_side = all(action.card is not Card.WILD for action in actions)
        return rows([self._move(action) for action in actions], 2 if side_by_side else 1)

    def targets(self, attacks: Sequence[Action]) -> Keyboard:
        buttons = [
            self._move(attack, f"🎯 {self.names[attack.target]}")
            for attack in attacks
            if attack.target is not None
        ]
        return [*rows(buttons, 2), [back_button(self.ref, self.locale, self.prompt)]]

    def _openings(self) -> Keyboard:
        lone_opponent = len(self.game.seats) == 2
        gains: list[Button] = []
        cards: list[Button] = []
        wild: list[Button] = []
        for action in {(action.verb, action.card): action for action in self.actions}.values():
            if action.target is None or lone_opponent:
                button = self._move(action)
            else:
                aim = str(aim_of(action))
                button = game_button(
                    self._text(action), self.ref, CallbackKind.AIM, aim, self.prompt
                )
            row = wild if action.card is Card.WILD else gains if action.target is None else cards
            row.append(button)
        draw, *others = gains
        return [*_fitted(cards), *_fitted(wild), [primary(draw), *others]]

    def _move(self, action: Action, text: str = "") -> Button:
        return game_button(
            text or self._text(action), self.ref, CallbackKind.MOVE, str(action), self.prompt
        )

    def _text(self, action: Action) -> str:
        locale = self.locale
        if action.card and action.verb in (Verb.DISCARD, Verb.PICK):
            return card_name(action.card, locale)
        if action.verb is Verb.TAKE_DISCARD:
            top = self.game.top_discard
            if not (top and top.colour):  # "Take SHOW" would read as playing it
                return locale.gettext("♻️ Take the discard")
            return locale.gettext("♻️ Take {card}", card=in_a_line((top,), locale))
        if action.verb is Verb.HIDE and action.card is Card.WILD:
            return locale.gettext("🛡 Hide with WILD")
        if action.verb in _LABELS:
            return locale.gettext(_LABELS[action.verb])
        attack = card_name(ATTACK_CARDS[action.verb], locale)
        return f"{WILD_MARK if action.card is Card.WILD else '⚔️'} {attack}"
