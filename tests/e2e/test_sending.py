"""What reaches Telegram when chats are noisy, replies are lost and messages cannot be deleted."""

import asyncio

import pytest

from tests.support.club import DAY, hand_of
from tests.support.faults import Fault
from tests.support.players import choices, prompt_in
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER, DEFENDER
from tgbot import screens
from tgbot.demo.fake_api.markup import parse_plain
from tgbot.domain.inputs import Receipt
from tgbot.domain.step import take_step
from tgbot.store import codec, open_store
from tgbot.store.mailboxes import Change
from tgbot.store.message_slots import LATE_WRITE_SECONDS, MessageSlot
from tgbot.store.messages import DesiredMessage
from tgbot.store.rate_limits import MOST_WAITING
from tgbot.store.states import read_state

MOVED = "🃏 This game has moved to a newer message."


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
async def store(club):
    return await open_store(club.redis, club.settings)


@pytest.fixture
def commit(club, store):
    """Commit a desired message as a step would, in a mailbox that has no game."""

    async def commit(chat, name, text, **fields):
        now = club.clock()
        desired = DesiredMessage(chat.id, text, [], now, now, **fields)
        snapshot = await store.mailboxes.load("g-1", 1)
        state = snapshot.state or codec.encode(read_state("g-1", None))
        await store.mailboxes.commit(
            snapshot, Change(state, 0, {name: desired}, [], False, None, None)
        )

    return commit


@pytest.fixture
def receipts(monkeypatch):
    seen = []

    def spy(room, inputs, moment, facts):
        seen.extend(item for item in inputs if isinstance(item, Receipt) and item.game == 99)
        return take_step(room, inputs, moment, facts)

    monkeypatch.setattr("tgbot.runtime.decisions.take_step", spy)
    return seen


async def test_a_reply_among_comments_stays_there(club, telegram):
    chat, [ana] = await club.group(1)
    news = telegram.channel_post(chat, "News")

    reply = await club.say(ana, chat, "/rules@cheater_bot", thread_id=news.id)

    assert (reply.from_bot, reply.thread_id) == (True, news.id)


async def test_a_message_is_sent_though_its_post_is_gone_and_to_a_direct_topic(
    club, telegram, commit
):
    chat, [ana] = await club.group(1)
    direct = telegram.group("Channel", [ana], kind="direct", with_bot=True)

    await commit(chat, "a", "comment", thread=12345)
    await commit(direct, "b", "direct", direct_topic=ana.id)
    await club.settle()

    assert chat.last.text == "comment"
    assert (direct.last.text, direct.last.direct_topic) == ("direct", ana.id)


@pytest.mark.parametrize("may_delete", [True, False])
async def test_a_pin_notice_is_deleted_if_it_can_be_and_is_tried_once(
    club, telegram, commit, may_delete
):
    chat, _ = await club.group(1)
    telegram.promote(chat, can_delete_messages=may_delete)
    chat.pin_notices[notice := chat.next_message_id()] = club.clock()
    await club.settle()
    calls = len(telegram.calls)

    await commit(chat, "a", "", message_id=notice, delete=True)
    await club.wait(60)

    assert (notice not in chat.pin_notices) == may_delete
    assert [c.method for c in list(telegram.calls)[calls:] if c.chat_id] == ["deleteMessage"]


async def test_a_tables_pin_leaves_no_notice(club, telegram):
    chat, people = await club.group(2)
    telegram.promote(chat, can_delete_messages=True)

    table = await club.deal(chat, people)

    assert (chat.pinned, chat.pin_notices) == (table, {})


@pytest.mark.parametrize("gone", [True, False])
async def test_a_receipt_tells_a_deleted_account_from_a_block(club, commit, receipts, gone):
    ana = await club.person("Ana")
    ana.deactivated, ana.chat.bot_status = gone, "member" if gone else "kicked"

    await commit(ana.chat, "hand", "cards", receipt=Receipt(99, ana.id, 0, prompt=7))
    await club.settle()

    assert [(r.delivered, r.gone, r.prompt) for r in receipts] == [(False, gone, 7)]


async def test_a_receipt_waits_until_the_message_is_up_to_date(club, telegram, commit, receipts):
    ana = await club.person("Ana")
    await commit(ana.chat, "hand", "draw", last=False)
    await club.settle()
    telegram.delete(ana.chat.last)
    telegram.faults.append(outage := Fault(method="sendMessage", status=502))

    receipt = Receipt(99, ana.id, 0, prompt=2)
    await commit(ana.chat, "hand", "discard", last=False, receipt=receipt, receipt_wait=0)
    await until(lambda: outage.hits > 1)
    assert not receipts

    telegram.faults.clear()
    await club.settle()
    assert ana.chat.last.text == "discard"
    assert [(r.delivered, r.prompt) for r in receipts] == [(True, 2)]


@pytest.mark.parametrize("why", ["age", "supergroup"])
async def test_a_table_that_cannot_be_deleted_says_that_the_game_has_moved(club, telegram, why):
    chat, _, (ana, _) = await club.game(RED, BLUE, group={"kind": "group"})
    telegram.promote(chat)
    await club.settle()
    old = chat.pinned
    telegram.faults.append(Fault(method="deleteMessage", status=502, times=1))

    if why == "age":
        old.date -= 3 * DAY
        await club.say(ana, chat, "/table")
        assert not old.pinned
    else:
        chat = telegram.migrate(chat)
        await club.settle()

    assert (old.text, old.buttons) == (MOVED, [])
    assert chat.with_button("My hand") not in (None, old)


async def test_the_notice_is_in_the_chats_language(club):
    chat, people = await club.group(2, language="es")
    await club.deal(chat, people)
    old = chat.last
    old.date -= 3 * DAY

    await club.say(people[0], chat, "/table")

    assert old.text == screens.replaced(screens.Locale("es", "", in_group=True))


def test_a_waiting_message_of_format_1_has_the_notice_in_english():
    stored = b'{"format":1,"data":{"chat_id":-1,"text":"a","keyboard":[],"made":0,"due":0}}'
    assert codec.decode(stored, DesiredMessage).replaced == MOVED


async def test_back_works_after_an_edit_whose_reply_was_lost(club, telegram):
    _, _, (ana, _, _) = await club.game(ATTACKER, DEFENDER, "yC yH yE yA yT pC pH")
    hand = hand_of(ana)
    before = hand.text, [button.text for button in hand.buttons]
    lost = Fault(method="editMessageText", chat_id=ana.id, drop=True, after_effect=True, times=1)
    telegram.faults += [lost, Fault(method="editMessageText", chat_id=ana.id, status=502)]

    await telegram.tap(ana, hand, "TAKE")
    await until(lambda: hand.button("Back"))
    await telegram.tap(ana, hand, "Back")
    telegram.faults.clear()
    await club.settle()

    assert (hand.text, [button.text for button in hand.buttons]) == before


@pytest.mark.parametrize("lands", ["at once", "after the next edit"])
async def test_an_edit_under_a_lease_that_lapsed_is_not_trusted(club, store, commit, lands):
    ana = await club.person("Ana")
    await commit(ana.chat, "hand", "menu", last=False, lasting=True)
    await club.settle()
    await club.stop()
    await commit(ana.chat, "hand", "targets", last=False, lasting=True)
    assert await store.slots.claim(MessageSlot("g-1", "hand"), club.clock())
    await commit(ana.chat, "hand", "menu", last=False, lasting=True)

    if lands == "at once":
        ana.chat.last.content = parse_plain("targets")
        await club.restart(after=5)
    else:
        await club.restart(after=5)
        ana.chat.last.content = parse_plain("targets")
        await club.wait(LATE_WRITE_SECONDS)

    assert ana.chat.last.text == "menu"


async def test_a_pin_whose_reply_was_lost_is_taken_down_at_the_end(club, telegram, commit):
    chat, _ = await club.group(1)
    telegram.promote(chat)
    telegram.faults.append(Fault(method="pinChatMessage", drop=True, after_effect=True))

    await commit(chat, "table", "playing", last=False, pin=True)
    await until(lambda: chat.pinned)
    await commit(chat, "table", "over")
    await club.settle()

    assert (chat.last.text, chat.pinned) == ("over", None)


async def test_identical_replies_that_wait_become_one_behind_the_table(club, telegram):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    await club.restart(group_writes_per_minute=60)
    await club.stop()
    for number in range(40):
        telegram.say(telegram.user(f"Fan {number}"), chat, "/help@cheater_bot")
    start = telegram.say(ana, chat, "/table@cheater_bot")
    await (await open_store(club.redis, club.settings)).rate_limits.hold(chat.id, 3)

    await club.start()
    await until(lambda: any("/new" in m.text for m in chat.bot_messages if m.id > start.id))
    await club.wait(30)

    table, _ = [message for message in chat.bot_messages if message.id > start.id]
    assert table.button("My hand")


async def test_a_flood_of_replies_is_capped_and_put_off_until_its_turn(
    club, telegram, store, commit
):
    chat, _ = await club.group(1)
    _, _, (ana, luis) = await club.game(RED, BLUE)
    await store.rate_limits.hold(chat.id, 60)
    for number in range(30):
        await commit(chat, f"note:{number}", f"reply {number}")
    await club.settle()

    await club.finish_turn(ana)

    assert prompt_in(luis.chat)
    due = await club.redis.zrange(club.keys.mailbox("g-1").slots_due, 0, -1, withscores=True)
    waits = [at - club.clock() for job, at in due if job.startswith(b"g-1 ")]
    assert len(waits) == MOST_WAITING
    assert min(waits) > 30


async def test_a_prompt_is_sent_before_the_messages_that_were_waiting(club, telegram, commit):
    _, _, (ana, luis) = await club.game(RED, BLUE)
    fan = await club.person("Fan")
    await club.restart(total_writes_per_second=5)
    for number in range(100):
        await commit(fan.chat, f"news:{number}", "news", lasting=True)

    async with asyncio.timeout(60):
        while not prompt_in(luis.chat):
            if prompt := prompt_in(ana.chat):
                await telegram.tap_data(ana, prompt, choices(prompt)[0].data)
            await asyncio.sleep(0.2)

    assert len(fan.chat.bot_messages) < 80
