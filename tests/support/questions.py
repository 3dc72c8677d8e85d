"""When each player at a table could see their question, by what the fake API showed."""

import time
from collections import defaultdict
from dataclasses import dataclass

from tests.support.players import choices

RACE_SECONDS = 3  # a tap can lose to its timer, and the timeout be noticed later still
ROUNDING_SECONDS = 1


@dataclass
class _Question:
    prompt: int
    answers: list[str]
    shown_at: float
    begins_a_turn: bool  # nobody asked this person the question before it
    tapped_at: float | None = None


class Questions:
    """Of one game."""

    def __init__(self, game, turn_seconds, clock=time.monotonic):
        self._game, self._turn_seconds, self._clock = game, turn_seconds, clock
        self._asked = defaultdict(list)  # by person, since they last ran out of time
        self._known = set()
        self.newest_prompt = 0

    def shown(self, message):
        offered = choices(message)
        if offered and offered[0].button.game == self._game and offered[0].data not in self._known:
            self._known.add(offered[0].data)
            prompt, answers = offered[0].button.prompt, [choice.data for choice in offered]
            asked = self._asked[message.chat.id]
            begins_a_turn = not asked or asked[-1].prompt < self.newest_prompt
            asked.append(_Question(prompt, answers, self._clock(), begins_a_turn))
            self.newest_prompt = max(self.newest_prompt, prompt)

    def tapped(self, person_id, data):
        for question in self._asked[person_id]:
            if data in question.answers and question.tapped_at is None:
                question.tapped_at = self._clock()

    def timed_out(self, person_id):
        """Why that was unfair, if it was."""
        now, asked = self._clock(), self._asked.pop(person_id, [])
        if not asked:
            return "was never shown the question"
        last = asked[-1]
        if last.tapped_at is not None and now - last.tapped_at > RACE_SECONDS:
            return f"answered {now - last.tapped_at:.1f} s ago, and was shown nothing since"
        if last.begins_a_turn and now - last.shown_at < self._turn_seconds - ROUNDING_SECONDS:
            return f"saw the question for only {now - last.shown_at:.1f} s"
        return None
