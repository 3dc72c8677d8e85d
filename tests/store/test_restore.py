"""Records that are hard to come by in a real backup. tests/e2e/test_backups.py has the rest."""

import asyncio

from tgbot.store import codec
from tgbot.store.dump import Header, KeyRecord, MailboxRecord
from tgbot.store.keys import Keys
from tgbot.store.restore import Restore


async def test_what_was_read_in_its_last_millisecond_still_expires(client):
    keys = Keys(1)
    await Restore(client, Header(codec.FORMAT, 1, 0, 0, 0)).add(
        [
            KeyRecord(keys.document("g-1", "expiring"), "string", [b"a"], lifetime=0),
            KeyRecord(keys.document("g-1", "lasting"), "string", [b"a"], lifetime=-1),
            MailboxRecord("g-1", {"revision": b"1"}, [], lifetime=0, due=None, slots_due={}),
        ]
    )
    await asyncio.sleep(0.01)

    assert not await client.exists(keys.document("g-1", "expiring"), keys.mailbox("g-1").box)
    assert await client.ttl(keys.document("g-1", "lasting")) == -1
