"""What the loops of one process share."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from tgbot.runtime.background import Background
from tgbot.runtime.steady_clock import SteadyClock
from tgbot.screens import Locale
from tgbot.settings import Settings
from tgbot.store import Store
from tgbot.store.schedule import Heartbeat
from tgbot.telegram.api import Api


@dataclass
class Context:
    settings: Settings
    api: Api
    store: Store
    username: str
    clock: SteadyClock
    other_usernames: Sequence[str] = ()  # a command may name any of them
    has_inline_mode: bool = False
    heartbeat: Heartbeat = field(default_factory=Heartbeat)  # the latest
    # A deadline has passed, and waits for a poll to confirm that no tap came before it.
    deadline_waits: asyncio.Event = field(default_factory=asyncio.Event)
    # By chat and user: the latest tap whose ephemeral message is on its way.
    newest_ephemeral: dict[tuple[int, int], str] = field(default_factory=dict)
    background: Background = field(default_factory=Background)

    def locale(self, language: str, zone: str = "UTC", *, in_group: bool) -> Locale:
        return Locale(
            language or "en",
            self.username,
            in_group,
            zone,
            int(self.clock.ahead),
            self.has_inline_mode,
        )
