"""How many writes one person can cause in a chat by anything but playing."""

from msgspec import Struct

WINDOW_SECONDS = 60
MESSAGE, EDIT, FREE = 2, 1, 0  # an edit costs less, because quick ones merge


class Quota(Struct, omit_defaults=True):
    opened: float = 0
    spent: dict[int, int] = {}
    warned: set[int] = set()

    def spend(self, user: int, cost: int, writes_per_minute: int, now: float) -> bool:
        """Whether the person is still within a third of the chat's write budget."""
        if abs(now - self.opened) >= WINDOW_SECONDS:  # Telegram's clock may be behind ours
            self.opened, self.spent, self.warned = now, {}, set()
        spent = self.spent.get(user, 0) + cost
        if spent > max(2, writes_per_minute // 3) * MESSAGE:
            return False
        self.spent[user] = spent
        return True

    def warn_once(self, user: int) -> bool:
        first = user not in self.warned
        self.warned.add(user)
        return first
