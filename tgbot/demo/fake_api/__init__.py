"""A strict Bot API server on loopback, for the tests, the benchmark and the demo.

    async with FakeTelegram(flood_limits=False) as telegram:
        ...  # start the bot with BOT_API_URL=telegram.url and BOT_TOKEN=telegram.token
        ana = telegram.user("Ana", "es", started=True)
        club = telegram.group("Friday club", [ana], kind="forum")
        telegram.add_bot(club)
        welcome = await telegram.until(lambda: club.with_button("New game"))
        answer = await telegram.tap(ana, welcome, "New game")  # .text .alert .url .latency
        telegram.say(ana, ana.chat, "/hand")

As on Telegram: privacy mode is on, only an admin with the right can pin, an answer with a text
opens no url, a link leaves a newcomer before the Start button, and a migration brings a join event.

Options (world.py): token, username, clock, flood_limits, privacy_mode, answer_within,
    keep_messages (per chat), keep_calls. `stop()` and `start()` keep the port and the state.
Groups (groups.py): user, group, add_bot, remove_bot, mute_bot, unmute_bot, join, leave, migrate,
    create_topic, close_topic, reopen_topic, delete_topic. Set `chat.photos_allowed`, `.deleted`,
    `.is_large`, `.anonymous_admins`, `user.deactivated`, `.language_code` or `webhook_url`.
Rights: `add_bot(chat, admin=True)`, `promote(chat, can_delete_messages=True)`, `demote(chat)`.
    my_chat_member and getChatMember report them. A pin sends the bot a service message, which
    stays in `chat.pin_notices` until it is deleted; that takes can_delete_messages.
    Nothing can be deleted in the old chat of a migrated group.
People (people.py): say, edit, delete, open_link, tap_start, tap, tap_data, block, unblock,
    rename, clear_history.
Threads: `post = channel_post(chat, text)`, then `say(..., thread_id=post.id)` comments on it, and
    the bot stays there only by replying. `create_topic(user.chat, name)` is a private topic.
    In `group(..., kind="direct")` every send needs direct_messages_topic_id, the writer's id.
Ephemeral messages (ephemeral.py): `chat.ephemeral_for(user)`, which only they can tap; `on_write`
    hears nothing of them. Set `ephemeral_support` to "10.2" or "none" for a server that ignores
    newer parameters, `drops_ephemeral`, or `ephemeral_taps_have_chat`.
Updates (updates.py): `updates.put(raw)`, `.restart_ids()`, `.twice = True`, `.pending`.
Reading (model.py): `chat.messages`, `.bot_messages`, `.last`, `.pinned`, `.with_button(label)`;
    `message.text`, `.html`, `.buttons`, `.keyboard`, `.thread_id`, `.silent`, `.pinned`, `.photo`,
    `.pings`, `.commands`, `.urls`; the bot's `commands[scope, language]` and `descriptions`.
Watching: `await until(predicate, timeout, chat=...)`, `calls`, `count(method, status)`,
    `on_write.append(lambda method, message: ...)`.
Faults (faults.py): `delay` in seconds, or a function of the method;
    `faults.append(Fault(method="sendMessage", times=2, retry_after=3))`.
    `Fault(status=404, html=True)` answers with a proxy's page.
The demo page (web.py): `add_page(telegram)` before starting serves it at `telegram.url`.
"""

from tgbot.demo.fake_api.faults import Fault
from tgbot.demo.fake_api.keyboards import Button
from tgbot.demo.fake_api.model import Answer, Call, Chat, Message, Tap, User
from tgbot.demo.fake_api.people import ANONYMOUS_ADMIN, CHANNEL_ACCOUNT
from tgbot.demo.fake_api.server import FakeTelegram

__all__ = [
    "ANONYMOUS_ADMIN",
    "CHANNEL_ACCOUNT",
    "Answer",
    "Button",
    "Call",
    "Chat",
    "FakeTelegram",
    "Fault",
    "Message",
    "Tap",
    "User",
]
