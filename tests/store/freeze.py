"""Freeze today's stored format: its types, and a whole Redis with games of every kind and phase.

Run it after each change to what is stored. The files of a released format are never rewritten.
"""

import argparse
import asyncio
import json
from unittest.mock import patch

from tests.store.schema import SAMPLES, describe
from tests.support.club import ONE_SHORT, Clock, Club
from tests.support.faults import Fault
from tests.support.players import choices, play_out, prompt_in
from tests.support.positions import BLUE, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.servers import RedisServer
from tests.support.telegram import FakeTelegram
from tgbot.domain.inputs import Retitled
from tgbot.domain.table.settling import BREATHER_SECONDS
from tgbot.runtime import decisions
from tgbot.store import codec
from tgbot.store.connection import connect
from tgbot.store.mailboxes import Envelope, Mailboxes

LAST_RELEASED_FORMAT = 2  # raise it with each release that has a new format
TAPS_TO_REACH = {
    "choosing": [],
    "discarding": [(0, "Draw two")],
    "defending": [(0, "TAKE"), (0, "Luis")],
    "picking": [(0, "Steal"), (0, "Luis"), (1, "Let them look")],
    "busting": [(0, "BUST"), (0, "Luis"), (1, "Let them look")],
}


async def next_move(club, people):
    """Who is asked, and their first button."""
    while not any(prompt_in(person.chat) for person in people):
        await club.wait(BREATHER_SECONDS)
    player = club.on_turn(people)
    return [player.id, choices(prompt_in(player.chat))[0].data]


async def scene(club, people, **rest):
    """A game some turns in, which no rigging has touched, so that it keeps its moves."""
    for _ in range(3):
        await next_move(club, people)
        await club.finish_turn(club.on_turn(people))
    return {"people": [p.id for p in people], "move": await next_move(club, people), **rest}


async def by_link(club):
    ana, luis = await club.person("Ana"), await club.person("Luis")
    [link] = (await club.say(ana, ana.chat, "/invite")).urls
    await club.follow(luis, link)
    await club.tap(ana, ana.chat.with_button("Deal"), "Deal")
    return await scene(club, [ana, luis], chat=ana.id)


async def short_and_brisk(club):
    chat, people = await club.group(3, title="short and brisk")
    await club.deal(chat, people, "brisk short")
    return {
        "people": [p.id for p in people],
        "move": await next_move(club, people),
        "chat": chat.id,
    }


async def handed_on(club):
    chat, (*people, leaver) = await club.group(3, title="handed on")
    await club.deal(chat, [*people, leaver])
    await club.leave(leaver, chat, "Hand my seat on")
    seat = chat.with_button("Take a seat").button("Take a seat").data
    return await scene(club, people, chat=chat.id, leaver=leaver.id, seat=seat)


async def finished(club):
    chat, people = await club.group(2, title="finished")
    await club.deal(chat, people)
    result = await play_out(club.telegram, chat, people)
    await club.settle()
    last = people[0].chat.with_button("Replay")
    return {
        "people": [person.id for person in people],
        "chat": chat.id,
        "result": result.text,
        "replay": last.button("Replay").data,
        "rematch": last.button("Rematch").data,
    }


async def invitation(club):
    ana = await club.person("Ana")
    [link] = (await club.say(ana, ana.chat, "/invite")).urls
    return {"people": [ana.id], "link": link}


SCENES = (by_link, short_and_brisk, handed_on, finished, invitation)


async def play(club):
    """Returns a button that each game is waiting for."""
    buttons = []
    for phase, taps in TAPS_TO_REACH.items():
        group = {"title": phase}
        _, _, people = await club.game(ATTACKER, DEFENDER, YELLOW, cheater=0, group=group)
        for seat, label in taps:
            await club.tap(people[seat], prompt_in(people[seat].chat), label)
        buttons.append(await next_move(club, people))

    old, _, (ana, luis) = await club.game(ONE_SHORT, BLUE, draws="rR", group={"kind": "group"})
    await club.order(luis, "Hiding", "Always", "Spend WILD")
    await club.order(luis, "Quiet hours", "23:00", "Madrid")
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
    with RedisServer() as server, patch.object(decisions, "new_seed", lambda: "frozen"):
        async with (
            FakeTelegram(flood_limits=False, clock=clock) as telegram,
            connect(server.url) as redis,
        ):
            club = Club(telegram, clock, redis, server.url)
            await club.start()
            scenes = {make.__name__: await make(club) for make in SCENES}
            buttons = await play(club)
            return {"buttons": buttons, "scenes": scenes, "time": clock(), "keys": dump(server)}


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
