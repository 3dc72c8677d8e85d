"""Whether a move costs more in a group that has many people's records.

Two bots, each with its own Redis, serve one group each at the same time, so that the machine's
drift is shared. They play whole short games, in which deals and results weigh most. The bytes are
the growth of Redis's append-only file.
"""

import asyncio
import time

from tests.bench.report import Figure
from tests.bench.rig import cpu_seconds, dealt_groups, running_bot
from tests.support.players import open_game, play_out
from tgbot.domain.addresses import group_address
from tgbot.domain.documents import STANDINGS, LabelHolder, Record, Score, Standings, record_name
from tgbot.domain.room import labels, standings
from tgbot.domain.state import Room
from tgbot.store import codec
from tgbot.store.keys import Keys

FEW, MANY = 50, 5000
WITHIN = 1.25
PLAYERS = 4


async def figures(quick):
    games = 2 if quick else 24
    async with running_bot() as small, running_bot() as large:
        groups = await asyncio.gather(with_records(small, FEW), with_records(large, MANY))
        few, many = await asyncio.gather(
            *(cost(rig, *group, games) for rig, group in zip((small, large), groups, strict=True))
        )
    found = []
    for what, digits in (("Bytes written", 0), ("Bot + Redis CPU (ms)", 2)):
        ratio = many[what] / few[what]
        found.append(
            Figure(
                f"{what} for a move in {games} games: {MANY:,} records over {FEW}",
                f"{many[what]:,.{digits}f} / {few[what]:,.{digits}f} = {ratio:.2f}",
                "within 25%",
                None if quick else 1 / WITHIN <= ratio <= WITHIN,
            )
        )
    return found


async def with_records(rig, number):
    """A group that has played one real game, and whose other records are written directly."""
    [(chat, people)] = await dealt_groups(rig.telegram, 1, PLAYERS, "short")
    await play_out(rig.telegram, chat, people)
    await asyncio.sleep(1)
    keys, address, now = Keys(rig.telegram.bot.id), group_address(chat.id), time.time()
    month, others = standings.month_of(now), range(10**9, 10**9 + number - PLAYERS)
    records = {
        user: Record(f"Member {user}", Score(1, 1, 9), month=month, in_month=Score(1, 1, 9))
        for user in others
    }
    with rig.client() as client:
        client.config_set("auto-aof-rewrite-percentage", 0)
        box = keys.mailbox(address).box
        room = codec.decode(client.hget(box, "state"), Room)
        ranked = codec.decode(client.get(keys.document(address, STANDINGS)), Standings)
        assert room.recorded == PLAYERS
        room.recorded = number
        documents = {STANDINGS: standings.updated(ranked, records, now)}
        for user, record in records.items():
            documents[record_name(user)] = record
            documents[labels.document_name(record.name)] = LabelHolder(user)
        client.mset({keys.document(address, n): codec.encode(d) for n, d in documents.items()})
        client.hset(box, "state", codec.encode(room))
    return chat, people


async def cost(rig, chat, people, games):
    def read():
        written = rig.redis.call("INFO", "persistence")["aof_current_size"]
        return written, cpu_seconds(rig.bot.process) + cpu_seconds(rig.redis.process)

    moves, before = [], read()
    for _ in range(games):
        await open_game(rig.telegram, chat, people, "short")
        await play_out(rig.telegram, chat, people, on_tap=lambda _, choice: moves.append(choice))
    await asyncio.sleep(0.3)
    written, cpu = ((now - then) / len(moves) for now, then in zip(read(), before, strict=True))
    return {"Bytes written": written, "Bot + Redis CPU (ms)": 1000 * cpu}
