"""`cheater-bot stats`."""

import json
import time

from tgbot.ops.metrics import FIGURE_LABELS
from tgbot.ops.redis_access import bots_redis, refuse_newer_format
from tgbot.settings import Settings
from tgbot.store.keys import Keys
from tgbot.store.restore import refuse_unfinished_restore
from tgbot.store.stats import read_figures, total
from tgbot.store.upgrade import Upgrade


async def stats(settings: Settings, *, as_json: bool = False) -> None:
    async with bots_redis(settings) as client:
        keys = Keys(settings.bot_id)
        await refuse_newer_format(client, keys)
        await refuse_unfinished_restore(client, keys)
        shares = [await read_figures(client, keys, time.time())]
        if not await client.exists(keys.upgraded):
            shares.append(await Upgrade(client, keys, time.time()).uncounted())
    figures = total(shares)._asdict()
    if as_json:
        print(json.dumps(figures))
        return
    width = max(map(len, FIGURE_LABELS.values()))
    for name, value in figures.items():
        print(f"{FIGURE_LABELS[name]:<{width}}  {value:>9,}")
