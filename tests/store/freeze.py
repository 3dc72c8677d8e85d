"""Freeze today's stored format: its types, and a whole Redis with a game in every phase.

Run it after each change to what is stored. The files of a released format are never rewritten.
"""

import argparse
import asyncio
import json

from tests.store.schema import SAMPLES, describe
from tests.support.club import ONE_SHORT, Clock, Club
from tests.support.players import choices, prompt_in
from tests.support.positions import BLUE, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.servers import RedisServer
from tgbot.demo.fake_api import FakeTelegram, Fault
from tgbot.domain.inputs import Retitled
from tgbot.store import codec
from tgbot.store.connection import connect
from tgbot.store.mailboxes import Envelope, Mailboxes

LAST_RELEASED_FORMAT = 1  # raise it with each release that has a new format
TAPS_TO_REACH = {
    "choosing": [],
    "discarding": [(0, "Draw two")],
    "defending": [(0, "TAKE"), (0, "Luis")],
    "picking": [(0, "Steal"), (0, "Luis"), (1, "Let them look")],
    "busting": [(0, "BUST"), (0, "Luis"), (1, "Let them look")],
}


async def play(club):
    """Returns a button that each game is waiting for."""
    buttons = []
    for phase, taps in TAPS_TO_REACH.items():
        group = {"title": phase}
        _, _, people = await club.game(ATTACKER, DEFENDER, YELLOW, cheater=0, group=group)
        for seat, label in taps:
            await club.tap(people[seat], prompt_in(people[seat].chat), label)
        player = club.on_turn(people)
        buttons.append([player.id, choices(prompt_in(player.chat))[0].data])

    old, _, (ana, luis) = await club.game(ONE_SHORT, BLUE, draws="rR", group={"kind": "group"})
    await club.order(luis, "Hiding", "Always", "Spend WILD")
    await club.order(luis, "Quiet hours", "23:00", "Time zone", "Madrid")
    await club.tap(luis, await club.say(luis, luis.chat, "/new"), "Deal")
    club.telegram.faults.append(Fault(method="sendPhoto", retry_after=60))  # stays unpainted
    await club.move(ana)
    chat = club.telegram.migrate(old)
    await club.lobby(chat, [ana, luis], "turn=2h")
    await club.stop()
    unread = Envelope(f"g{old.id}", "unread", Retitled("over"))
    await Mailboxes(club.redis, club.keys).push([unread], club.clock(), may_refuse=False)
    return buttons


def dump(server):
    readers = {
        b"string": lambda key: server.call("GET", key).decode(),
        b"list": lambda key: [item.decode() for item in server.call("LRANGE", key, 0, -1)],
        b"hash": lambda key: {
            k.decode(): v.decode() for k, v in server.call("HGETALL", key).items()
        },
        b"zset": lambda key: {
            member.decode(): float(server.call("ZSCORE", key, member))
            for member in server.call("ZRANGE", key, 0, -1)
        },
    }
    keys = [key for key in sorted(server.call("KEYS", "*")) if b":budget" not in key]
    return {
        key.decode(): [kind.decode(), readers[kind](key)]
        for key in keys
        for kind in [server.call("TYPE", key)]
    }


async def sample():
    clock = Clock()
    with RedisServer() as server:
        async with (
            FakeTelegram(flood_limits=False, clock=clock) as telegram,
            connect(server.url) as redis,
        ):
            club = Club(telegram, clock, redis, server.url)
            await club.start()
            return {"buttons": await play(club), "time": clock(), "keys": dump(server)}


def freeze(*, types_only=False):
    if codec.FORMAT <= LAST_RELEASED_FORMAT:
        raise SystemExit(f"Format {codec.FORMAT} is released. Raise FORMAT, and add a migration.")
    frozen = {"types": describe()}
    if not types_only:
        frozen["format"] = asyncio.run(sample())
    for name, data in frozen.items():
        text = json.dumps(data, indent=1, ensure_ascii=False) + "\n"
        (SAMPLES / f"{name}-{codec.FORMAT}.json").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--types-only", action="store_true", help="keep the sample of Redis")
    freeze(types_only=parser.parse_args().types_only)
