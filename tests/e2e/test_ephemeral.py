"""An answer that carries an ephemeral message, against each kind of server."""

import asyncio

import pytest
from telegram.error import BadRequest

from tests.support.club import hand_of
from tests.support.faults import Fault
from tests.support.players import choices, prompt_in
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER
from tgbot.domain.audience import audience_of
from tgbot.domain.effects import Answer, Ephemeral
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.step import take_step
from tgbot.runtime import answers
from tgbot.store import open_store
from tgbot.telegram import transport
from tgbot.telegram.api import open_api

PRIVATE_CHAT = "https://t.me/cheater_bot?start=hand"


@pytest.fixture
async def scene(club, monkeypatch):
    """A game in which every tap is answered with Ana's hand, or closes it, and changes nothing."""
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    room = await club.room(chat)
    view = audience_of(room).own_view(room.tables[0], room.tables[0].players[0])
    taps = []

    def answer_with_the_hand(state, inputs, moment, facts):
        step = take_step(state, [i for i in inputs if not isinstance(i, Tap)], moment, facts)
        for tap in (i for i in inputs if isinstance(i, Tap)):
            taps.append(tap)
            wanted = view if tap.callback else None
            hand = Ephemeral(chat.id, ana.id, wanted, "UTC", tap.ephemeral_id, "hand", True)
            step.answers.append(Answer(tap.query, Notice(NoticeKind.TOO_FAST), "en", hand))
        return step

    monkeypatch.setattr("tgbot.runtime.decisions.take_step", answer_with_the_hand)

    async def tap(message=table, data=table.buttons[0].data):
        return await club.tap_data(ana, message, data)

    return chat, ana, luis, tap, taps


def public(chat):
    return [(message.id, message.text, message.keyboard) for message in chat.messages]


@pytest.mark.parametrize("with_chat", [True, False])
async def test_the_hand_is_shown_to_its_tapper_then_edited_then_closed(telegram, scene, with_chat):
    chat, ana, luis, tap, taps = scene
    telegram.ephemeral_taps_have_chat, before = with_chat, public(chat)

    answer = await tap()
    hand = chat.ephemeral_for(ana)
    assert answer.text and not answer.url
    assert hand.buttons == hand_of(ana).buttons
    assert chat.ephemeral_for(luis) is None

    assert (await tap(hand)).text  # unchanged, which is no failure
    hand.keyboard = ()
    await tap(hand)
    assert list(chat.ephemeral.values()) == [hand] and hand.buttons
    assert (taps[-1].chat_id, taps[-1].ephemeral_id) == (ana.id, hand.ephemeral_id)

    await tap(hand, "close")
    assert hand.deleted and public(chat) == before


async def test_one_that_has_vanished_is_sent_again(scene):
    chat, ana, _, tap, _ = scene
    await tap()
    old = chat.ephemeral_for(ana)
    chat.ephemeral.clear()

    assert not (await tap(old)).url
    assert chat.ephemeral_for(ana).text == old.text


@pytest.mark.parametrize("support", ["10.4", "10.2", "none"])
@pytest.mark.parametrize("trouble", [{}, {"drop": True}, {"retry_after": 5}, {"slow": 30}])
async def test_no_card_reaches_the_group_and_a_refusal_opens_the_private_chat(
    telegram, scene, monkeypatch, support, trouble
):
    chat, _, _, tap, _ = scene
    telegram.ephemeral_support, before = support, public(chat)
    if "slow" in trouble:
        monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.2)
    telegram.faults.append(fault := Fault(method="sendMessage", **trouble))

    answer = await tap()

    works = support == "10.4" and not trouble
    assert (answer.url, len(chat.ephemeral)) == ((None, 1) if works else (PRIVATE_CHAT, 0))
    assert (fault.hits, public(chat)) == (1, before)


@pytest.mark.parametrize("support", ["10.2", "none"])
async def test_no_card_reaches_the_group_after_a_change_to_an_older_server(
    telegram, scene, support
):
    chat, ana, _, tap, _ = scene
    await tap()
    hand, before = chat.ephemeral_for(ana), public(chat)
    chat.ephemeral.clear()
    telegram.ephemeral_support = support

    assert (await tap(hand)).url == PRIVATE_CHAT
    assert public(chat) == before


async def test_a_dropped_one_looks_like_success_and_the_private_hand_remains(telegram, scene):
    chat, ana, _, tap, _ = scene
    telegram.drops_ephemeral = True

    assert not (await tap()).url
    assert not chat.ephemeral and hand_of(ana)


@pytest.mark.parametrize("support", ["10.2", "none"])
async def test_an_older_server_posts_to_everyone_if_the_chat_is_named(club, telegram, support):
    chat, [ana] = await club.group(1)
    await club.stop()
    telegram.ephemeral_support = support
    tap = telegram.tap_data(ana, chat.last, "x")
    only_ana = {"ephemeral_message_parameters": {"callback_query_id": tap.id}}

    async with open_api(club.settings) as api:
        with pytest.raises(BadRequest, match=r"(?i)chat_id is empty"):
            await api.do_api_request("sendMessage", {"text": "cards"} | only_ana)
        await api.send_message(chat.id, "cards", api_kwargs=only_ana)

    assert chat.last.text == "cards"


async def test_a_flood_wait_that_comes_as_a_slow_reply_opens_no_private_chat(telegram, scene):
    chat, _, _, tap, _ = scene
    telegram.faults.append(Fault(method="sendMessage", slow=4.5))

    assert not (await tap()).url
    assert len(chat.ephemeral) == 1


async def test_closing_one_that_has_vanished_opens_no_private_chat(scene):
    chat, ana, _, tap, _ = scene
    await tap()
    hand = chat.ephemeral_for(ana)
    chat.ephemeral.clear()

    assert not (await tap(hand, "close")).url


async def test_sixty_taps_on_play_here_neither_meet_telegrams_limit_nor_hold_up_the_table(
    club, telegram, monkeypatch
):
    monkeypatch.setattr(answers, "LONGEST_WAIT_SECONDS", 1)
    chat, table, (_, luis) = await club.game(RED, BLUE)
    await club.restart(group_writes_per_minute=19)
    telegram.flood_limits = True

    taps = [telegram.tap(luis, table, "Play here") for _ in range(60)]
    await asyncio.gather(*(tap.answered() for tap in taps))

    assert len(chat.ephemeral) <= 2 and not telegram.count(status=429)
    limits = (await open_store(club.redis, club.settings)).rate_limits
    assert (await limits.book(chat.id, "table")).granted


async def test_an_edit_that_waits_is_dropped_once_the_hand_has_been_closed(club, telegram, scene):
    chat, ana, _, tap, _ = scene
    await tap()
    hand = chat.ephemeral_for(ana)
    await (await open_store(club.redis, club.settings)).rate_limits.hold(chat.id, 1)

    slow = telegram.tap_data(ana, hand, hand.buttons[0].data)
    await tap(hand, "close")

    assert not (await slow).url and not chat.ephemeral


async def test_a_turn_in_the_group_waits_for_the_rate_limit(club, telegram, scene):
    chat, _, _, tap, _ = scene
    await (await open_store(club.redis, club.settings)).rate_limits.hold(chat.id, 1)

    answer = await tap()

    assert answer.latency > 0.5 and not answer.url


@pytest.mark.parametrize("support", ["10.4", "10.2", "none"])
async def test_play_here_gives_a_whole_turn_or_the_private_chat(club, telegram, support):
    chat, table, (ana, luis) = await club.game(ATTACKER, BLUE)
    telegram.ephemeral_support, telegram.ephemeral_taps_have_chat = support, False
    in_group = []
    telegram.on_write.append(
        lambda _, message: message.chat is chat and in_group.append(message.text)
    )

    answer = await club.tap(ana, table, "Play here")
    if support == "10.4":
        hand = chat.ephemeral_for(ana)
        for _ in ("draw", "discard"):
            assert not (await club.tap_data(ana, hand, choices(hand)[0].data)).url
        assert hand.deleted
    else:
        await club.follow(ana, answer.url)
        await club.finish_turn(ana)
    await club.wait(10)

    assert prompt_in(luis.chat)
    assert in_group and not any("❤️" in text for text in in_group)  # she keeps her red cards
    assert "❤️" in hand_of(ana).text
