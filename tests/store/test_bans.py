"""What `ban` refuses, and whom it tells. tests/e2e/test_bans.py has the games."""

from dataclasses import replace

import pytest

from tests.support.servers import RedisServer
from tgbot.domain.inputs import Input, MemberLeft
from tgbot.domain.state import Person
from tgbot.errors import StartupError
from tgbot.ops.bans import ban, unban
from tgbot.store import codec
from tgbot.store.bans import Bans
from tgbot.store.keys import Keys

KEYS = Keys(1)


@pytest.mark.parametrize("command", [ban, unban])
@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ({}, "holds nothing of bot 1"),
        ({KEYS.format: 1}, "older release"),
        ({KEYS.format: codec.FORMAT + 1}, "newer release"),
        ({KEYS.format: codec.FORMAT, KEYS.restoring: 1}, "has not finished"),
    ],
)
async def test_a_ban_that_could_not_hold_is_refused(settings, command, stored, cause):
    with RedisServer(unix=True) as server:
        for key, value in stored.items():
            server.call("SET", key, value)
        with pytest.raises(StartupError, match=cause):
            await command(replace(settings, redis_url=server.url), 7)
        assert server.call("DBSIZE") == len(stored)


async def test_a_room_is_told_even_if_the_person_has_no_seat_there(client, store):
    person = Person(7, rooms={"g-1": True, "g-2": False, "i3": True})
    await client.hset(KEYS.mailbox("u7").box, "state", codec.encode(person))

    assert await Bans(client, KEYS).unseat(7, now=1) == {"g-1", "i3"}

    for room in person.rooms:
        [stored] = (await store.mailboxes.load(room, 9)).inputs
        assert codec.decode(stored, Input) == MemberLeft(7)
