"""The only code that knows Redis: its keys, its scripts and the stored formats."""

from typing import NamedTuple

from tgbot.errors import StartupError
from tgbot.settings import Settings
from tgbot.store import codec
from tgbot.store.budgets import Budgets
from tgbot.store.connection import Client
from tgbot.store.keys import Keys
from tgbot.store.mailboxes import Mailboxes
from tgbot.store.schedule import Schedule
from tgbot.store.surfaces import Surfaces


class Store(NamedTuple):
    mailboxes: Mailboxes
    surfaces: Surfaces
    budgets: Budgets
    schedule: Schedule


async def open_store(client: Client, settings: Settings) -> Store:
    keys = Keys(settings.bot_id)
    if (newest := int(await client.get(keys.format) or 0)) > codec.FORMAT:
        raise StartupError(
            f"The stored games are in format {newest}, and this release reads up to format "
            f"{codec.FORMAT}. Nothing was changed. Run the newer release, or restore a backup."
        )
    await client.set(keys.format, codec.FORMAT)
    return Store(
        Mailboxes(client, keys),
        Surfaces(client, keys),
        Budgets(client, keys, settings),
        Schedule(client, keys),
    )
