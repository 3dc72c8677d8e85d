"""Freeze a sample of today's stored format: a whole Redis, with a game in every phase."""

import asyncio
import json
from pathlib import Path

from tests.e2e.club import ONE_SHORT, Clock, Club
from tests.engine.tables import BLUE, YELLOW
from tests.players import choices, prompt_in
from tests.rigging import ATTACKER, DEFENDER
from tests.servers import RedisServer
from tgbot.playground import Fault, Playground
from tgbot.store import codec
from tgbot.store.connection import connect
from tgbot.store.mailboxes import Letter, Mailboxes
from tgbot.table.inputs import Retitled

SAMPLES = Path(__file__).with_name("samples")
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
    unread = Letter(f"g{old.id}", "unread", Retitled("over"))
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


async def freeze():
    clock = Clock()
    with RedisServer() as server:
        async with (
            Playground(flood_limits=False, clock=clock) as telegram,
            connect(server.url) as redis,
        ):
            club = Club(telegram, clock, redis, server.url)
            await club.start()
            sample = {"buttons": await play(club), "time": clock(), "keys": dump(server)}
    # "x": a released sample is never rewritten.
    with (SAMPLES / f"format-{codec.FORMAT}.json").open("x") as file:
        json.dump(sample, file, indent=1, ensure_ascii=False)


if __name__ == "__main__":
    asyncio.run(freeze())
