"""Updates that the fake API never sends."""

import pytest

from tgbot.domain.inputs import MemberLeft, Retitled, WritingChanged
from tgbot.telegram.updates import read_update

ANA = {"id": 7001, "first_name": "Ana"}
GROUP = {"id": -4000, "type": "supergroup", "title": "Club"}


def read(kind, **body):
    incoming = read_update({"update_id": 1, kind: {"from": ANA, "chat": GROUP} | body}, "bot")
    return incoming and incoming.item


@pytest.mark.parametrize(
    ("member", "left"),
    [
        ({"status": "left"}, True),
        ({"status": "kicked"}, True),
        ({"status": "restricted", "is_member": False}, True),
        ({"status": "restricted", "is_member": True}, False),
        ({"status": "administrator"}, False),
    ],
)
def test_a_large_group_tells_of_a_leaver_by_their_status(member, left):
    old, new = {"user": ANA, "status": "member"}, {"user": ANA} | member
    item = read("chat_member", old_chat_member=old, new_chat_member=new)
    assert item == (MemberLeft(ANA["id"]) if left else None)


@pytest.mark.parametrize(
    ("message", "item"),
    [
        ({"new_chat_title": " Monday\nclub "}, Retitled("Monday club")),
        ({"forum_topic_closed": {}}, WritingChanged(allowed=False, topic=0)),
        ({"text": "/end", "forward_origin": {"type": "user"}}, None),
        ({"text": "/end", "from": ANA | {"is_bot": True}}, None),
        ({"text": "/new", "chat": GROUP | {"type": "channel"}}, None),
    ],
)
def test_a_message_is_read_for_what_it_is(message, item):
    assert read("message", message_id=1, **message) == item


@pytest.mark.parametrize("room", ["u7001", "s7002", "g5", "g-0"])
def test_a_button_cannot_name_a_mailbox_that_is_not_its_tappers(room):
    message = {"message_id": 1, "chat": GROUP}
    assert read("callback_query", id="q", message=message, data=f"end||{room}|1|0").callback is None


@pytest.mark.parametrize("chat", [{"chat": GROUP, "is_topic_message": True}, {}])
def test_a_tap_on_an_ephemeral_message_counts_as_private(chat):
    message = {"message_id": 0, "ephemeral_message_id": 9, "message_thread_id": 4} | chat
    tap = read("callback_query", id="q", message=message, data="end||g-4000|1|0")
    assert (tap.chat_id, tap.ephemeral_id, tap.topic) == (ANA["id"], 9, 0)
    assert tap.callback.room == "g-4000"


@pytest.mark.parametrize(("given", "language"), [({}, ""), ({"language_code": "es-MX"}, "es")])
def test_a_language_that_is_not_given_is_not_guessed(given, language):
    command = read("message", message_id=1, text="/new", **{"from": ANA | given})
    assert command.sender.language == language
