"""The buttons of a decision: one for each legal action, with an attack's targets a tap further."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import Action, Card, Cards, Verb
from engine.phases import Busting, Choosing, Discarding, Picking
from tgbot.domain.callback_data import CallbackKind, aim_of
from tgbot.domain.views.types import GameRef, Position
from tgbot.languages import phrase
from tgbot.screens.buttons import back_button, game_button, primary, rows
from tgbot.screens.cards import attack_name, card_name
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard

_LONGEST_LABEL = {4: 5, 3: 9}  # the letters that a phone shows, by the buttons in a row
_LABELS = {
    Verb.DRAW: phrase("🃏 Draw"),
    Verb.DRAW_TWO: phrase("🃏 Draw two"),
    Verb.STEAL: phrase("🎭 Steal"),
    Verb.HIDE: phrase("🛡 Hide"),
    Verb.ALLOW: phrase("👀 Let them look"),
    Verb.DONE: phrase("✅ Done"),
}


def aimed(actions: Sequence[Action], aim: str) -> list[Action]:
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

    def keyboard(self, spare: Cards = ()) -> Keyboard:
        actions = self.actions
        match self.game.phase:
            case Choosing():
                return self._openings()
            case Discarding():
                # Rows of their own, so that a slip of the thumb costs no letter of the word.
                first = self._cards([action for action in actions if action.card in spare])
                return first + self._cards([a for a in actions if a.card not in spare])
            case Picking() | Busting():
                done = [[self._move(action)] for action in actions if not action.card]
                return self._cards([action for action in actions if action.card]) + done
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
        free: list[Button] = []
        cards: list[Button] = []
        wild: list[Button] = []
        for action in {(action.verb, action.card): action for action in self.actions}.values():
            if action.target is None or lone_opponent:
                button = self._move(action)
            else:
                aim = aim_of(action)
                button = game_button(
                    self._text(action), self.ref, CallbackKind.AIM, aim, self.prompt
                )
            (wild if action.card is Card.WILD else cards if action.card else free).append(button)
        draw, *powers = free
        return [[primary(draw)], *rows(powers, 2), *_fitted(cards), *rows(wild, 1)]

    def _cards(self, actions: Sequence[Action]) -> Keyboard:
        return _fitted([self._move(action) for action in actions])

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
            return locale.gettext("♻️ Take {card}", card=card_name(top, locale))
        if action.verb is Verb.HIDE and action.card is Card.WILD:
            return locale.gettext("🛡 Hide with WILD")
        if action.verb in _LABELS:
            return locale.gettext(_LABELS[action.verb])
        return "⚔️ " + attack_name(action.verb, action.card, locale)

    def more_time(self) -> Button:
        clock = f"{self.game.turn}.{self.game.phase.seat}"
        return game_button(
            self.locale.gettext("⏳ More time"), self.ref, CallbackKind.MORE_TIME, clock
        )
