import asyncio
from types import SimpleNamespace

import pytest
from redis.exceptions import ResponseError

from tests.support.servers import RedisServer
from tgbot.domain.inputs import MemberLeft
from tgbot.store import mailboxes, open_store, schedule
from tgbot.store.connection import OUTAGES, connect
from tgbot.store.keys import Keys
from tgbot.store.mailboxes import Change, Envelope, Outcome
from tgbot.store.message_slots import LATE_WRITE_SECONDS, LEASE_SECONDS, MessageSlot, Removal
from tgbot.store.messages import DesiredMessage, SentMessage
from tgbot.store.rate_limits import MOST_WAITING, Priority
from tgbot.store.schedule import PollStatus
from tgbot.store.scripts import Script

ROOM, NOW = "g-1", 1000.0
TABLE = MessageSlot(ROOM, "table:1")


async def push(store, *numbers):
    envelopes = [Envelope(ROOM, str(number), MemberLeft(number)) for number in numbers]
    return await store.mailboxes.push(envelopes, NOW, may_refuse=True)


def change(consumed=0, text=None, timed_out=False, wake_at=None):
    desired_messages = (
        {TABLE.name: DesiredMessage(-1, text, [], NOW, NOW, last=False)} if text else {}
    )
    return Change(b"state", consumed, desired_messages, [], timed_out, wake_at, None)


async def commit(store, **what):
    return await store.mailboxes.commit(await store.mailboxes.load(ROOM), change(**what))


async def test_an_input_is_pushed_once_even_after_it_was_played(store):
    await push(store, 1, 2, 1)
    await commit(store, consumed=2)
    await push(store, 2, 3)

    assert len((await store.mailboxes.load(ROOM, 10)).inputs) == 1


async def test_a_load_says_whether_more_inputs_wait(store):
    await commit(store)

    await push(store, *range(mailboxes.INPUTS_PER_STEP + 1))

    snapshot = await store.mailboxes.load(ROOM)
    assert (snapshot.state, len(snapshot.inputs)) == (b"state", mailboxes.INPUTS_PER_STEP)
    assert not snapshot.is_whole


async def test_a_full_inbox_refuses_more(store):
    assert await push(store, *range(mailboxes.INBOX_CAPACITY))
    assert not await push(store, -1)


async def test_of_two_steps_from_one_revision_only_the_first_commits(store):
    await push(store, 1, 2)
    snapshot = await store.mailboxes.load(ROOM, 1)

    assert await store.mailboxes.commit(snapshot, change(1)) == Outcome.MORE_WAITING
    assert await store.mailboxes.commit(snapshot, change(1)) == Outcome.OVERTAKEN
    assert len((await store.mailboxes.load(ROOM, 10)).inputs) == 1


async def test_an_input_that_arrives_during_a_timeout_beats_it(store):
    snapshot = await store.mailboxes.load(ROOM, 10)
    await push(store, 1)

    outcome = await store.mailboxes.commit(snapshot, change(timed_out=True))
    assert outcome is Outcome.OVERTAKEN


async def test_a_mailbox_is_due_until_its_outbox_is_cleared_and_then_keeps_its_deadline(store):
    snapshot, envelope = await store.mailboxes.load(ROOM), Envelope("u1", "a", MemberLeft(1))
    sending = change(wake_at=NOW)._replace(envelopes=[envelope])
    await store.mailboxes.commit(snapshot, sending)
    assert (await store.mailboxes.load(ROOM)).due == 0

    assert await store.mailboxes.clear_outbox(snapshot, sending) is Outcome.DONE

    cleared = await store.mailboxes.load(ROOM)
    assert (cleared.outbox, cleared.state, cleared.due) == (b"", b"state", NOW)


async def test_clearing_an_outbox_undoes_no_later_step_and_misses_no_input(store):
    envelope = Envelope("u1", "a", MemberLeft(1))
    sending = change(wake_at=NOW)._replace(envelopes=[envelope])
    first = await store.mailboxes.load(ROOM)
    await store.mailboxes.commit(first, sending)
    second = await store.mailboxes.load(ROOM)
    await store.mailboxes.commit(second, sending)
    await push(store, 1)

    assert await store.mailboxes.clear_outbox(first, sending) is Outcome.OVERTAKEN
    assert (await store.mailboxes.load(ROOM)).outbox
    assert await store.mailboxes.clear_outbox(second, sending) is Outcome.MORE_WAITING


async def test_a_deadline_is_due_only_once_telegram_has_been_heard_that_far(store):
    await commit(store, wake_at=NOW)

    assert (await store.schedule.due(polled_until=NOW - 1, now=NOW + 60)).mailboxes == []
    assert (await store.schedule.due(polled_until=NOW, now=NOW + 60)).mailboxes == [ROOM]


async def test_posters_that_wait_merge_and_one_made_during_a_lease_is_painted_next(store):
    for text in ("one", "two"):
        await commit(store, text=text)
    lease = await store.slots.claim(TABLE, NOW)
    await commit(store, text="three")

    assert lease.desired.text == "two"
    assert await store.slots.claim(TABLE, NOW) is None
    assert await store.slots.release(lease, retry_at=None) == NOW
    assert (await store.slots.claim(TABLE, NOW)).desired.text == "three"


async def test_a_lease_lapses_unless_it_is_renewed_and_then_its_holder_changes_nothing(store):
    await commit(store, text="one")
    lease = await store.slots.claim(TABLE, NOW)
    await store.slots.renew(lease, NOW + 2)
    assert await store.slots.claim(TABLE, NOW + LEASE_SECONDS + 1) is None

    later = NOW + LEASE_SECONDS + 3
    assert await store.slots.claim(TABLE, later)
    assert await store.slots.release(lease, retry_at=None) is None

    assert (await store.schedule.due(0, later + LEASE_SECONDS)).slots


async def test_a_claimed_slot_falls_due_if_its_process_dies(store):
    await commit(store, text="one")
    await store.slots.claim(TABLE, NOW)
    later = NOW + LEASE_SECONDS

    assert (await store.schedule.due(0, later)).slots == [(TABLE, later)]
    await commit(store, text="two")
    lease = await store.slots.claim(TABLE, later)
    assert (lease.desired.text, lease.sent.recheck_at) == ("two", later + LATE_WRITE_SECONDS)


async def test_a_replaced_message_is_removed_even_if_its_process_dies(store):
    await commit(store, text="one")
    lease = await store.slots.claim(TABLE, NOW)
    old, desired = MessageSlot(ROOM, "old"), DesiredMessage(-1, "", [], NOW, NOW, delete=True)

    removal = Removal(old, desired, SentMessage(-1, 7))
    await store.slots.release(lease, retry_at=None, removal=removal)

    assert (await store.schedule.due(0, NOW + LEASE_SECONDS)).slots == [(old, NOW)]
    assert (await store.slots.claim(old, NOW + LEASE_SECONDS)).sent.message == (-1, 7)


async def test_a_pause_that_telegram_asked_for_outlives_redis_and_a_booking_writes_no_log(settings):
    with RedisServer(durable=True, unix=True) as server:
        async with connect(server.url) as client:
            limits = (await open_store(client, settings)).rate_limits
            await limits.hold(-1, 100)
            size = (await client.info("persistence"))["aof_current_size"]
            assert (await limits.book(-2)).granted
            assert (await client.info("persistence"))["aof_current_size"] == size

            server.kill()
            await asyncio.to_thread(server.start)

            assert (await limits.book(-1)).wait > 60


async def test_a_group_has_a_burst_of_four_and_a_429_holds_one_chat_alone(store):
    bookings = [await store.rate_limits.book(-1) for _ in range(6)]
    await store.rate_limits.hold(-2, 100)

    assert [booking.granted for booking in bookings] == [True] * 4 + [False] * 2
    assert 2 * bookings[4].wait > 5  # so the sixth write falls outside the first 5 s
    assert (await store.rate_limits.book(-2)).wait > 90
    assert (await store.rate_limits.book(-3)).granted


async def queue_order(store, writers):
    """The order in which those who wait in one chat are told to come back."""
    await store.rate_limits.hold(-1, 100)
    for _ in range(2):  # the second time, each knows of all the others
        waits = {
            name: (await store.rate_limits.book(-1, name, rank)).wait for name, rank in writers
        }
    return sorted(waits, key=waits.get)


async def test_tables_take_turns_ahead_of_replies_and_minor_posts_come_last(store):
    writers = [("minor", Priority.MINOR), ("help", Priority.REPLY), ("rules", Priority.REPLY)]
    writers += [(table, Priority.GAME) for table in "dcba"]

    assert await queue_order(store, writers) == [*"dcba", "help", "rules", "minor"]


async def test_a_table_that_has_been_written_goes_behind_the_others(store, client):
    await queue_order(store, [(table, Priority.GAME) for table in "abcdef"])
    await client.delete(Keys(1).budget(-1))

    granted = [(await store.rate_limits.book(-1, table)).granted for table in "faabcde"]

    assert granted == [False, True, False, True, True, True, False]


async def test_busy_tables_let_one_reply_through_once_it_has_waited(store, client):
    replies = [("help", Priority.REPLY), ("rules", Priority.REPLY)]
    await queue_order(store, replies)
    queue = f"{Keys(1).budget(-1)}:queue"
    for name, entry in (await client.hgetall(queue)).items():  # as if they had waited for 15 s
        priority, rank, expires = entry.split()
        await client.hset(queue, name, b"%s %d %s" % (priority, int(rank) - 15_000_000, expires))

    order = await queue_order(store, [("table", Priority.GAME), *replies])

    assert order == ["help", "table", "rules"]


async def test_a_minor_post_leaves_some_of_the_burst_for_others(store):
    minor = [await store.rate_limits.book(-1, str(n), Priority.MINOR) for n in range(5)]

    assert [booking.granted for booking in minor] == [True] * 2 + [False] * 3
    assert (await store.rate_limits.book(-1, "table")).granted


async def test_a_full_queue_drops_a_new_reply_but_no_waiting_one_and_no_table(store):
    await store.rate_limits.hold(-1, 100)
    names = [*range(MOST_WAITING + 1), 0]

    replies = [
        await store.rate_limits.book(-1, str(n), Priority.REPLY, may_drop=True) for n in names
    ]

    assert [reply.dropped for reply in replies] == [False] * MOST_WAITING + [True, False]
    assert not (await store.rate_limits.book(-1, "table")).dropped


async def test_a_reply_that_is_asked_for_again_while_it_is_sent_is_a_new_message(store):
    again = Change(
        b"state", 0, {"note": DesiredMessage(-1, "help", [], NOW, NOW)}, [], False, None, None
    )
    await store.mailboxes.commit(await store.mailboxes.load(ROOM, 1), again)
    lease = await store.slots.claim(MessageSlot(ROOM, "note"), NOW)
    await store.mailboxes.commit(await store.mailboxes.load(ROOM, 1), again)
    lease.sent.message_id = 5
    await store.slots.release(lease, retry_at=None)

    assert not (await store.slots.claim(lease.slot, NOW)).sent.message_id


async def test_the_shared_budget_spaces_writes_to_fit_in_any_second(store):
    waits = [(await store.rate_limits.book(chat)).wait for chat in range(1, 281)]

    assert waits[:3] == [0, 0, 0]
    assert 280 / 28 - 3 < waits[-1] < 280 / 25  # less the time that the bookings took


async def test_one_process_polls_and_a_change_of_poller_counts_as_downtime(store, client, settings):
    first, second = store.schedule, (await open_store(client, settings)).schedule
    assert (await first.heartbeat(PollStatus(True, False, None))).may_poll
    assert not (await second.heartbeat(PollStatus(True, False, None))).may_poll
    for heard in (NOW, NOW + 50):
        await first.heartbeat(PollStatus(True, True, heard))
    await first.heartbeat(PollStatus(False, True, NOW + 51))

    assert (await second.heartbeat(PollStatus(True, False, None))).may_poll
    heartbeat = await second.heartbeat(PollStatus(True, True, NOW + 81))

    assert (heartbeat.polled_until, heartbeat.downtime) == (NOW + 81, (30, NOW + 81))


async def test_a_poll_that_hung_counts_as_downtime_from_its_start(store):
    for poll_status in [
        (False, None),
        (True, NOW),
        (True, NOW + 14),
        (False, NOW),
        (True, NOW + 20),
    ]:
        heartbeat = await store.schedule.heartbeat(PollStatus(True, *poll_status))

    assert heartbeat.downtime.total == 20


async def test_a_redis_that_hung_counts_as_downtime(store, monkeypatch):
    """The report that was sent as it froze is run when it wakes, just before the next one."""
    for at in (NOW, NOW + 0.5, NOW + 25):
        monkeypatch.setattr(schedule, "time", SimpleNamespace(time=lambda at=at: at))
        heartbeat = await store.schedule.heartbeat(PollStatus(True, True, at))

    assert heartbeat.downtime.total == 24.5


async def test_a_refusal_that_an_old_redis_quotes_inside_a_script_error_is_an_outage():
    async def as_redis_6(*_, **__):
        raise ResponseError("Error running script: @user_script:3: -OOM command not allowed")

    with pytest.raises(OUTAGES):
        await Script("format")(SimpleNamespace(execute_command=as_redis_6), ["key"], 1)
