"""Turns, told as a player would tell them: what changed, without each roll and draw."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from engine import Did, Event, Seat, Verb
from tgbot.domain.table.log import ATTACKS
from tgbot.domain.table.state import Turn
from tgbot.languages import phrase
from tgbot.screens.cards import attack_name, in_a_line, in_rows
from tgbot.screens.locales import Locale
from tgbot.screens.screen import length, lines, paragraphs


class _Telling(NamedTuple):
    of_others: str
    by_you: str
    to_you: str = ""


_PLAYED = _Telling(
    phrase("⚔️ {name} played {cards} on {other}"),
    phrase("⚔️ You played {cards} on {other}"),
    phrase("⚔️ {name} played {cards} on you"),
)
_STOLE = _Telling(
    phrase("🎭 {name} stole {cards} from {other}"),
    phrase("🎭 You stole {cards} from {other}"),
    phrase("🎭 {name} stole your {cards}"),
)
_STEALING = _Telling(
    phrase("🎭 {name} is stealing from {other}"),
    phrase("🎭 You are stealing from {other}"),
    phrase("🎭 {name} wants to steal from you"),
)
_TRIED_STEAL = _Telling(
    phrase("🎭 {name} tried to steal from {other}"),
    phrase("🎭 You tried to steal from {other}"),
    phrase("🎭 {name} tried to steal from you"),
)
_DREW_TWO = _Telling(
    phrase("{name} drew two, discarded {cards}"), phrase("You drew two, discarded {cards}")
)
_SWAPPED = _Telling(
    phrase("{name} picked up {taken}, discarded {cards}"),
    phrase("You picked up {taken}, discarded {cards}"),
)
_OPENED = _Telling(phrase("🎲 {name} won the opening roll"), phrase("🎲 You won the opening roll"))
_TELLINGS = {
    Did.BECAME_CHEATER: _Telling(
        phrase("🎭 Doubles! {name} is the Cheater"), phrase("🎭 Doubles! You are the Cheater")
    ),
    Did.LOST_MARKER: _Telling(
        phrase("🚨 Doubles again: {name} loses the turn and is no longer the Cheater"),
        phrase("🚨 Doubles again: you lose the turn and are no longer the Cheater"),
    ),
    Did.TOOK_DISCARD: _Telling(phrase("{name} picked up {cards}"), phrase("You picked up {cards}")),
    Did.DISCARDED: _Telling(phrase("{name} discarded {cards}"), phrase("You discarded {cards}")),
    Did.HID: _Telling(
        phrase("🛡 {name} blocked it with {cards}"), phrase("🛡 You blocked it with {cards}")
    ),
    Did.REVEALED: _Telling(
        phrase("👀 {name} showed:\n{cards}"), phrase("👀 Everyone saw your hand")
    ),
    Did.TOOK: _Telling(
        phrase("{name} took {cards}"),
        phrase("You took {cards}"),
        phrase("{name} took your {cards}"),
    ),
    Did.BUSTED: _Telling(
        phrase("💥 {other} lost {cards}"),
        phrase("💥 {other} lost {cards}"),
        phrase("💥 You lost {cards}"),
    ),
    Did.RESHUFFLED: _Telling(
        phrase("🔀 The discards were reshuffled"), phrase("🔀 The discards were reshuffled")
    ),
    Did.LEFT: _Telling(phrase("👋 {name} left the game"), phrase("👋 You left the game")),
    Did.REMOVED: _Telling(*[phrase("🚪 {name} was removed from the game.")] * 2),
    Did.HANDED_ON: _Telling(*[phrase("🤖 A seat passed to a computer")] * 2),
    Did.TOOK_SEAT: _Telling(*[phrase("🪑 Somebody took a computer’s seat")] * 2),
    Did.RAN_OUT_OF_TIME: _Telling(
        phrase("⏰ {name} ran out of time"), phrase("⏰ You ran out of time")
    ),
    Did.WON: _Telling(phrase("🏆 {name} spelt {word}!"), phrase("🏆 You spelt {word}!")),
}
CARD_ATTACKS = {Did.PLAYED_TAKE: Verb.TAKE, Did.PLAYED_SHOW: Verb.SHOW, Did.PLAYED_BUST: Verb.BUST}
_TOLD = {*_TELLINGS, *ATTACKS}
_EXITS = {Did.LEFT, Did.REMOVED}
_ONE_BY_ONE = {Did.DISCARDED, Did.BUSTED}
_LINES_OF_A_LONG_TURN = 3


def awaits_defence(turn: Turn) -> Seat | None:
    """The target of an attack that has yet to be answered."""
    last = turn.events[-1]
    return last.other if last.did in ATTACKS else None


def latest_that_fit(stories: Iterable[str], room: int) -> list[str]:
    """Only a run of attacks between the longest of names ever loses its start."""
    kept = [story for story in stories if story]
    while length("".join(kept)) > room:
        del kept[0]
    return kept


class Narrator(NamedTuple):
    names: Sequence[str]  # escaped
    reader: Seat | None
    locale: Locale

    def tell_all(self, turns: Iterable[Turn], room: int) -> str:
        """A long turn is a paragraph of its own, or a round of attacks would run together."""
        stories = latest_that_fit(map(self.tell, turns), room)
        runs = groupby(stories, lambda story: len(story.splitlines()) >= _LINES_OF_A_LONG_TURN)
        return paragraphs(*[paragraphs(*run) if long else lines(*run) for long, run in runs])

    def tell(self, turn: Turn, leaving_out: Collection[Did] = ()) -> str:
        gathered = _gathered(turn.events)
        events = [event for event, _ in gathered]
        did = {event.did: event for event in events}
        ordered = {event.did for event, by_order in gathered if by_order}
        told = []
        if Did.ROLLED_TO_START in did:
            told.append(self._line(_OPENED, _highest_opening_roll(events)))
        if ordered == {Did.DREW}:  # and left the discard to them
            told.append(self.locale.gettext("🤖 Your orders chose to draw"))
        for event, by_order in gathered:
            is_told = event.did in _TOLD and event.did not in leaving_out
            if is_told and (line := self._tell_event(event, did)):
                told.append(self._by_order(line) if by_order else line)
        return "\n".join(told)

    def in_brief(self, turn: Turn) -> str:
        """Without a hand that was shown on the way to losing cards."""
        has_loss = any(event.did in (Did.TOOK, Did.BUSTED) for event in turn.events)
        return self.tell(turn, {Did.REVEALED} if has_loss else ())

    def _by_order(self, line: str) -> str:
        # Translators: {move} is a line such as "You discarded ⭐E".
        return self.locale.gettext("{move} · 🤖 by your orders", move=line)

    def _tell_event(self, event: Event, turn: dict[Did, Event]) -> str:
        if attack := CARD_ATTACKS.get(event.did):
            return self._line(_PLAYED, event, attack_name(attack, event.cards[0], self.locale))
        if event.did is Did.TRIED_STEAL:
            if Did.TOOK in turn and not turn.keys() & {Did.RAN_OUT_OF_TIME, *_EXITS}:
                return ""  # the theft itself tells it
            is_over = turn.keys() & {Did.HID, Did.TOOK, *_EXITS}
            return self._line(_TRIED_STEAL if is_over else _STEALING, event)
        if event.did is Did.TOOK and Did.TRIED_STEAL in turn:
            return self._line(_STOLE, event)
        if Did.TOOK_DISCARD in turn and Did.DISCARDED in turn:
            if event.did is Did.TOOK_DISCARD:
                return ""  # told with the discard
            if event.did is Did.DISCARDED:
                taken = in_a_line(turn[Did.TOOK_DISCARD].cards, self.locale)
                return self._line(_SWAPPED, event, taken=taken)
        if event.did is Did.REVEALED:
            return self._line(_TELLINGS[event.did], event, in_rows(event.cards, self.locale))
        if event.did is Did.DISCARDED and Did.DREW in turn and _drew_two(turn, event):
            return self._line(_DREW_TWO, event)
        return self._line(_TELLINGS[event.did], event)

    def _line(self, telling: _Telling, event: Event, cards: str = "", taken: str = "") -> str:
        if event.seat == self.reader:
            english = telling.by_you
        elif telling.to_you and event.other == self.reader:
            english = telling.to_you
        else:
            english = telling.of_others
        return self.locale.gettext(
            english,
            name=self.names[event.seat],
            other="" if event.other is None else self.names[event.other],
            cards=cards or in_a_line(event.cards, self.locale),
            taken=taken,
            word="".join(card.letter or "" for card in event.cards),
        )


def _drew_two(turn: dict[Did, Event], discarded: Event) -> bool:
    if Did.WON in turn and len(discarded.cards) < 2:  # the first card won, and ended the draw
        return False
    return turn[Did.DREW].numbers == (2,) and Did.PLAYED_BUST not in turn


def _gathered(events: Sequence[Event]) -> list[tuple[Event, bool]]:
    """Cards that went one by one, as one event. With each, whether an order made it."""
    gathered: list[tuple[Event, bool]] = []
    by_order = False
    for event in events:
        if event.did is Did.BY_ORDER:
            by_order = True
        elif event.did is Did.RESHUFFLED:  # it comes between an order and its draw
            gathered.append((event, False))
        else:
            if event.did in _ONE_BY_ONE and gathered:
                before, was_by_order = gathered[-1]
                if (before[:2], was_by_order) == (event[:2], by_order):
                    event = event._replace(cards=gathered.pop()[0].cards + event.cards)
            gathered.append((event, by_order))
            by_order = False
    return gathered


def _highest_opening_roll(events: Sequence[Event]) -> Event:
    last_round: list[Event] = []
    for event in events:
        if event.did is Did.ROLLED_TO_START:
            if last_round and event.seat <= last_round[-1].seat:  # those tied roll again
                last_round = []
            last_round.append(event)
    return max(last_round, key=lambda event: sum(event.numbers))
