"""Putting a frozen sample back, as if the bot had been stopped for an hour to be upgraded."""

from tgbot.demo.fake_api.markup import parse_plain
from tgbot.demo.fake_api.model import Chat, Message


async def load_redis(club, sample):
    """Leaves the bot stopped."""
    await club.stop()
    await club.redis.flushall()
    writers = {
        "string": club.redis.set,
        "list": lambda key, items: club.redis.rpush(key, *items),
        "hash": lambda key, fields: club.redis.hset(key, mapping=fields),
        "zset": club.redis.zadd,
    }
    for key, (kind, value) in sample["keys"].items():
        await writers[kind](key, value)
    await club.redis.hset(club.keys.heartbeat, "lease", 0)
    club.clock.offset += sample["time"] - club.clock() + 3600


def load_chats(telegram, sample):
    """The people and the groups, with the text of the bot's messages."""
    for frozen in sorted(sample["chats"], key=lambda frozen: frozen["id"] < 0):
        if frozen["id"] > 0:
            chat = telegram.user(frozen["title"], id=frozen["id"], started=True).chat
        else:
            chat = telegram.chats[frozen["id"]] = Chat(frozen["id"], "supergroup", frozen["title"])
            chat.members = {user: telegram.users[user] for user in frozen["members"]}
            chat.bot_status = "member"
        chat.last_message_id = frozen["last_message"]
        for number, text in frozen["messages"].items():
            chat.by_id[int(number)] = Message(
                int(number), chat, telegram.bot, sample["time"], text, parse_plain(text), True
            )
