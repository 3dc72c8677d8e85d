"""Each button that the first release left in people's chats still does its own job.

Ana hosts every game. In those that are dealt it is her turn, against Luis and Marta, and she holds
red C H E A, TAKE, SHOW and BUST. The lobby has Ana, Luis and one computer.
"""

import re
from typing import NamedTuple

import pytest

from tests.e2e.restoring import load_chats, load_redis
from tests.store.schema import read_sample

SAMPLE = read_sample("buttons-1")


class Seen(NamedTuple):
    """What a tap changed. Messages are given as their text, then their buttons in brackets."""

    toast: str
    tapped: str  # the message with the button, if it was edited
    here: str  # every message that was sent or edited in that chat
    sent: str  # the new ones among them


def has(text, pattern):
    return re.search(pattern, text, re.IGNORECASE) is not None


OUTCOMES = {
    "join": lambda seen: has(seen.here, "✅ Marta"),
    "leave": lambda seen: has(seen.here, "✅ Ana") and not has(seen.here, "✅ Luis"),
    "pace": lambda seen: has(seen.here, "90 s a turn, 20 s to hide"),
    "add": lambda seen: has(seen.here, "🤖 ?Bit"),
    "remove": lambda seen: has(seen.here, "(?s)✅ Ana.*✅ Luis") and not has(seen.here, r"\bAce\b"),
    "level": lambda seen: has(seen.here, "Sharp computers"),
    "deal": lambda seen: has(seen.here, r"\[[^]]*My hand"),
    "move": lambda seen: has(seen.here, r"\[[^]]*🟣T\]"),
    "aim": lambda seen: has(seen.tapped, r"\[[^]]*Luis[^]]*\].*\[[^]]*Marta"),
    "back": lambda seen: all(has(seen.tapped, rf"\[[^]]*{key}\]") for key in ("Draw", "BUST")),
    "peek": lambda seen: has(seen.toast, "HIDE"),
    "hand": lambda seen: has(seen.sent, r"\[[^]]*BUST"),
    "hint": lambda seen: has(seen.toast, "Hint"),
    "history": lambda seen: has(seen.tapped, r"^[^[]*History"),
    "known": lambda seen: has(seen.tapped, r"^[^[]*(Known|seen)"),
    "time": lambda seen: has(seen.toast, "Ana has more time"),
    "return": lambda seen: has(seen.toast, "Welcome back"),
    "resume": lambda seen: has(seen.toast, "goes on"),
    "kick": lambda seen: has(seen.tapped, "Marta was removed"),
    "end": lambda seen: has(seen.here, r"\[[^]]*Rematch"),
    "keep": lambda seen: has(seen.tapped, "Nothing has changed"),
    "new": lambda seen: has(seen.sent, r"(?s)game 1.*✅ Luis.*\[[^]]*Deal"),
    "rematch": lambda seen: has(seen.sent, r"(?s)game 2.*✅ Luis.*\[[^]]*Deal"),
    "send": lambda seen: has(seen.sent, "(?s)doubles.*BUST|BUST.*doubles"),
    "open": lambda seen: has(seen.tapped, r"\[[^]]*23:00"),
    "set": lambda seen: has(seen.tapped, "Ajustes"),
    "forget": lambda seen: has(seen.tapped, "deleted your data"),
}


@pytest.fixture
async def upgraded(club, telegram):
    await load_redis(club, SAMPLE)
    load_chats(telegram, SAMPLE)
    await club.start()
    return club


def messages_in(chat):
    return {
        message.id: message.text + "\n" + "".join(f"[{key.text}]" for key in message.buttons)
        for message in chat.bot_messages
    }


async def tap(club, button, data):
    user, chat = club.telegram.users[button["user"]], club.telegram.chats[button["chat"]]
    before = messages_in(chat)
    answer = await club.tap_data(user, chat.by_id[button["message"]], data)
    changed = {id: text for id, text in messages_in(chat).items() if text != before.get(id)}
    return Seen(
        answer.text,
        changed.get(button["message"], ""),
        "\n".join(changed.values()),
        "\n".join(text for id, text in changed.items() if id not in before),
    )


@pytest.mark.parametrize("kind", SAMPLE["buttons"])
async def test_a_released_button_does_its_job(upgraded, kind):
    button = SAMPLE["buttons"][kind]
    # The same tap with an unknown kind shows that the outcome is this button's doing.
    assert not OUTCOMES[kind](await tap(upgraded, button, "x" + button["data"]))

    seen = await tap(upgraded, button, button["data"])

    assert OUTCOMES[kind](seen), seen


async def test_every_released_page_and_setting_is_still_known(upgraded):
    button = SAMPLE["buttons"]["open"]
    for data in SAMPLE["pages"]:
        seen = await tap(upgraded, button, data)
        assert has(seen.toast, "^(Saved|Guardado)" if data.startswith("set|") else "^$"), data
