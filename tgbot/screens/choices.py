"""The buttons of a decision: one for each legal action, with an attack's targets a tap further."""

from collections.abc import Sequence
from typing import NamedTuple

from engine import Action, Card, Cards, Colour, Verb
from engine.actions import ATTACK_CARDS
from engine.cards import without
from engine.phases import Busting, Choosing, Picking
from engine.strategy.collecting import spares
from tgbot.domain.callback_data import CallbackKind, aim_of
from tgbot.domain.parsing.names import tidy
from tgbot.domain.views.types import GameRef, PlayerViews, Position
from tgbot.languages import phrase
from tgbot.screens.buttons import back_button, game_button, pairs, primary, rows
from tgbot.screens.cards import card_name, cards_of_the_word, in_a_line, letters_held
from tgbot.screens.locales import Locale
from tgbot.screens.screen import Button, Keyboard

_LONGEST_LABEL = {5: 4, 4: 5, 3: 9}  # the letters that a phone shows, by the buttons in a row
ROOM_FOR_A_NAME = {2: 11, 3: 5}  # by the buttons in a row
_SHORT_TARGET = 17  # characters, of which emoji are wide
WILD_MARK, NEEDED_MARK, THEIRS_MARK = "🌈", "✅", "💔"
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
    players: PlayerViews
    locale: Locale
    needed: Cards = ()  # the letters that the reader lacks. None at the table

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
            case Picking(target=target) | Busting(target=target):
                return self._picks(self.players[target].known)
        side_by_side = all(action.card is not Card.WILD for action in actions)
        return rows([self._move(action) for action in actions], 2 if side_by_side else 1)

    def targets(self, attacks: Sequence[Action]) -> Keyboard:
        back = back_button(self.ref, self.locale, self.prompt)
        names = [f"🎯 {player.name}" for player in self.players]
        if not self.locale.in_group:
            targets = [self._target(attack, names) for attack in attacks]
            return [
                *(pairs(targets, _SHORT_TARGET) if len(targets) > 4 else rows(targets, 1)),
                [back],
            ]
        in_a_row = 2 if len(attacks) <= 5 else 3  # the table has three rows
        names = [tidy(player.name, width=ROOM_FOR_A_NAME[in_a_row]) for player in self.players]
        names = [f"#{n}" if names.count(name) > 1 else name for n, name in enumerate(names, 1)]
        return rows([*(self._target(attack, names) for attack in attacks), back], in_a_row)

    def _target(self, attack: Action, names: Sequence[str]) -> Button:
        assert attack.target is not None
        known, locale = self.players[attack.target].known, self.locale
        text = f"{names[attack.target]} {letters_held(known, self.game.variant, locale)}"
        if wanted := [card for card in self.needed if card in known]:
            text += " · " + locale.gettext("has your {card}", card=in_a_line((wanted[0],), locale))
        return self._move(attack, text)

    def _picks(self, shown: Cards) -> Keyboard:
        theirs, picks, done = cards_of_the_word(shown, self.game.variant), [], []
        for action in self.actions:
            if card := action.card:
                marks = NEEDED_MARK * (card in self.needed) + THEIRS_MARK * (card in theirs)
                picks.append(self._move(action, f"{self._text(action)}{marks}"))
            else:
                done.append(self._move(action))
        if self.locale.in_group:  # two rows are all that the table has for them
            return rows(picks + done, 4)
        return [*rows(picks, 4), *rows(done, 1)]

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
