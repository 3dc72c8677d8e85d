"""The people whom the benchmarks imagine: when they look at the phone, and what they tap."""

import random
from itertools import count

import engine
from engine.strategy import sharp
from tgbot.domain.callback_data import CallbackKind, aim_of
from tgbot.domain.pace import DAY, HOUR
from tgbot.store.keys import Keys
from tgbot.store.states import read_state

LOOKS_A_DAY = 4
AWAKE = (8 * HOUR, 23 * HOUR)


class Calendar:
    """Everyone looks at four random times a day. Times are seconds from the first midnight."""

    def __init__(self, players, seed, zones=(0,) * 8):
        self.dealt_at = random.Random(f"deal {seed}").uniform(*AWAKE)
        self._looks = [_looks(random.Random(f"looks {seed} {n}"), zones[n]) for n in range(players)]
        self._next = [0] * players

    def next_look(self, seat, now):
        """Whoever is looking now answers all that waits."""
        while self._next[seat] < now:
            self._next[seat] = next(self._looks[seat])
        return self._next[seat]


def _looks(dice, zone):
    for day in count():
        yield from sorted(
            day * DAY - zone * HOUR + dice.uniform(*AWAKE) for _ in range(LOOKS_A_DAY)
        )


def sharp_action(table):
    return sharp(engine.view(table.game, table.game.phase.seat))


def button_for(action, table, shown):
    """Among the buttons shown, the one that makes the move or else lists its targets."""
    current = {(b.kind, b.value): b for b in shown if b.prompt == table.play.prompt}
    move = current.get((CallbackKind.MOVE, str(action)))
    return move or current.get((CallbackKind.AIM, str(aim_of(action))))


class Sharp:
    """Chooses for `keep_playing`. It reads the game from Redis, and uses only the mover's view."""

    def __init__(self, client, bot_id):
        self._client, self._keys = client, Keys(bot_id)

    def table(self, button):
        stored = self._client.hget(self._keys.mailbox(button.room).box, "state")
        return read_state(button.room, stored).table_numbered(button.game)

    def __call__(self, offered, dice=None):
        if offered[0].button.kind is CallbackKind.SHOUT:
            return offered[0]
        table, by_button = self.table(offered[0].button), {c.button: c for c in offered}
        return by_button[button_for(sharp_action(table), table, by_button)]


def is_plain(verbs):
    """Whether the taps of a turn drew one card, unless the bot did, and discarded one."""
    return set(verbs) - {engine.Verb.DRAW} == {engine.Verb.DISCARD}
