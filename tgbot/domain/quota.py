"""How many writes one person can cause in a chat by anything but playing."""

from msgspec import Struct

WINDOW_SECONDS = 60
MESSAGE, EDIT, FREE = 2, 1, 0  # an edit costs less, because quick ones merge
_MARKS = 2**20  # thousands of Telegram accounts share each one


class Quota(Struct, omit_defaults=True):
    """It outlasts /forgetme, which must not refill it, so it holds only the end of an id."""

    opened: float = 0
    spent: dict[int, int] = {}
    warned: set[int] = set()

    def spend(self, user: int, cost: int, writes_per_minute: int, now: float) -> bool:
        """Whether the person is still within a third of the chat's write budget."""
        if abs(now - self.opened) >= WINDOW_SECONDS:  # Telegram's clock may be behind ours
            self.opened, self.spent, self.warned = now, {}, set()
        spent = self.spent.get(user % _MARKS, 0) + cost
        if spent > max(2, writes_per_minute // 3) * MESSAGE:
            return False
        self.spent[user % _MARKS] = spent
        return True

    def warn_once(self, user: int) -> bool:
        first = user % _MARKS not in self.warned
        self.warned.add(user % _MARKS)
        return first
