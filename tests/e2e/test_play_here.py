"""A turn played in the group, by Play here."""

import pytest

from tests.support.club import hand_of
from tests.support.players import choices, prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER


def everything_posted(telegram, chat):
    """Fills with the text and the labels of each write that the whole group can see."""
    posted = []

    def note(_, message):
        if message.chat is chat:
            posted.append(" ".join([message.text, *(key.text for key in message.buttons)]))

    telegram.on_write.append(note)
    return posted


async def play_here(club, person, table, *labels):
    """Makes sure that no tap leads out of the group."""
    assert not (await club.tap(person, table, "Play here")).url
    for label in labels:
        answer = await club.tap(person, table.chat.ephemeral_for(person), label)
        assert not (answer.url or answer.text), label


@pytest.mark.parametrize("taps_have_chat", [True, False])
async def test_live_turns_are_played_with_no_switch_of_chat(club, telegram, taps_have_chat):
    chat, table, (ana, luis) = await club.game(ATTACKER, BLUE, pace="live", draws="pE yC")
    telegram.ephemeral_taps_have_chat = taps_have_chat
    posted = everything_posted(telegram, chat)

    await play_here(club, ana, table, "Draw", "🟣E")
    await play_here(club, luis, table, "⭐R")

    assert "turn 3" in table.text
    assert "Luis discarded ⭐R" in table.text
    assert not chat.ephemeral
    assert club.on_turn([ana, luis]) is ana
    assert not [text for text in posted for card in ("❤️C", "BUST", "🟦C", "⭐C") if card in text]


async def test_an_attack_and_its_defence_are_played_with_no_switch_of_chat(club):
    chat, table, (ana, luis, _) = await club.game(ATTACKER, DEFENDER, YELLOW, pace="live")

    await play_here(club, ana, table, "TAKE", "Luis")
    await play_here(club, luis, table, "Let them look")
    await play_here(club, ana, table, "🟦C")

    assert "bC" in (await club.table(chat)).game.hands[0]
    assert "turn 2" in table.text


async def test_each_tapper_gets_their_own_hand_and_an_onlooker_none(club, telegram):
    chat, table, (ana, luis) = await club.game(ATTACKER, DEFENDER, pace="live")
    telegram.join(vera := await club.person("Vera"), chat)

    await play_here(club, luis, table)
    refusal = await club.tap(vera, table, "Play here")

    hand = chat.ephemeral_for(luis)
    assert "HIDE" in hand.text
    assert "BUST" not in hand.text
    assert not choices(hand)
    assert "not in this game" in refusal.text
    assert not (chat.ephemeral_for(ana) or chat.ephemeral_for(vera))


@pytest.mark.parametrize("support", ["10.2", "none"])
async def test_an_older_server_leads_to_the_private_chat_and_shows_the_group_no_card(
    club, telegram, support
):
    chat, table, (ana, luis) = await club.game(RED, BLUE, pace="live")
    telegram.ephemeral_support = support
    posted = everything_posted(telegram, chat)

    answer = await club.tap(ana, table, "Play here")

    assert not (posted or chat.ephemeral)
    assert await club.follow(ana, answer.url) is prompt_in(ana.chat)
    await club.finish_turn(ana)
    assert club.on_turn([ana, luis]) is luis
    assert not [text for text in posted if "❤️C" in text]


async def test_a_hand_here_is_out_of_date_after_a_move_in_private(club):
    chat, table, (ana, _) = await club.game(RED, BLUE, pace="live", draws="pE")
    await play_here(club, ana, table)
    await club.tap(ana, hand_of(ana), "🟣E")
    game = (await club.table(chat)).game

    answer = await club.tap(ana, chat.ephemeral_for(ana), "⭐T")

    assert "Luis’s move" in answer.text
    assert (await club.table(chat)).game == game
