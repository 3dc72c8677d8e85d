import asyncio

import pytest

from tests.support.club import hand_of
from tests.support.players import prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER


async def test_a_plain_turn_is_one_tap_and_notifies_only_the_next_player(club, telegram):
    chat, table, (ana, luis, marta) = await club.game(RED, BLUE, YELLOW, draws="pE")
    writes = []
    telegram.on_write.append(lambda method, message: writes.append((method, message)))

    assert "You drew 🟣E" in hand_of(ana).text
    await club.tap(ana, hand_of(ana), "🟣E")

    [sent] = [message for method, message in writes if method == "sendMessage"]
    assert (sent.chat, sent.silent) == (luis.chat, False)
    assert [message for _, message in writes if message.chat is chat] == [table]
    assert not [message for _, message in writes if message.chat is marta.chat]
    assert len([message for message in luis.chat.messages if message.button("History")]) == 1
    assert "Ana discarded 🟣E" in table.text


async def test_my_hand_shows_the_tapper_their_own_cards_alone(club):
    _, table, (ana, luis) = await club.game(RED, DEFENDER)

    mine, theirs = [await club.tap(person, table, "My hand") for person in (ana, luis)]

    assert mine.alert
    assert "❤️C" in mine.text
    assert "HIDE" not in mine.text
    assert "HIDE" in theirs.text


async def test_a_steal_and_its_defence_can_be_played_in_the_group(club):
    chat, table, (ana, luis, _) = await club.game(RED, DEFENDER, YELLOW, cheater=0)
    for label in ("Steal", "Back", "Steal", "Luis"):
        await club.tap(ana, table, label)
    assert "🟦C" not in table.text

    await club.tap(luis, table, "Let them look")
    await club.tap(ana, table, "🟦C")

    assert chat.ephemeral_for(ana).button("🟦C")
    assert prompt_in(ana.chat).button("🟦C")


async def test_a_lone_opponent_is_attacked_without_asking_and_can_hide(club):
    _, table, (ana, luis) = await club.game(ATTACKER, DEFENDER)

    await club.tap(ana, hand_of(ana), "SHOW")
    await club.tap(luis, table, "Hide")

    assert "Luis blocked it with HIDE" in table.text
    assert "🟦C" not in table.text


async def test_a_wrong_tap_changes_nothing_costs_no_message_and_says_why(club, telegram):
    chat, table, (ana, luis) = await club.game(ATTACKER, BLUE)
    vera = await club.person("Vera")
    telegram.join(vera, chat)
    draw = hand_of(ana).button("Draw").data
    room, game, prompt = draw.split("|")[2:]
    before, writes = (await club.table(chat)).game, []
    telegram.on_write.append(lambda *write: writes.append(write))

    for person, data, reason in [
        (luis, draw, "It’s Ana’s move"),
        (vera, draw, "not in this game"),
        (vera, table.button("My hand").data, "not in this game"),
        (ana, f"move|draw|{room}|{game}|{int(prompt) - 1}", "moved on"),
        (ana, f"move|draw-two|{room}|{game}|{prompt}", "not possible"),
        (ana, f"move|take WILD 1|{room}|{game}|{prompt}", "not possible"),
        (ana, f"move|show SHOW 0|{room}|{game}|{prompt}", "not possible"),
        (ana, f"aim|show SHOW|{room}|{game}|{prompt}", "not possible"),  # it would show a card
        (ana, f"move|draw|{room}|9|{prompt}", "game is over"),
        (ana, f"move|draw|g-1|{game}|{prompt}", "moved on"),
        (vera, f"forget||u{ana.id}|0|0", "no longer works"),
        (vera, f"deal||s{ana.id}|1|0", "no longer works"),
        (vera, f"join||{room}|{game}|0", "cards are dealt"),
        (ana, "", "no longer works"),
        (ana, "💥|" * 4, "no longer works"),
        (ana, f"move|draw|{room}|{game}|{'9' * 30}", "no longer works"),
    ]:
        assert reason in (await club.tap_data(person, table, data)).text, data

    assert (await club.table(chat)).game == before
    assert not writes


async def test_a_doubled_tap_draws_one_card(club, telegram):
    chat, _, (ana, _) = await club.game(ATTACKER, BLUE)

    taps = [telegram.tap(ana, hand_of(ana), "Draw") for _ in range(2)]
    first, second = await asyncio.gather(*(tap.answered() for tap in taps))

    assert not first.text
    assert "must discard" in second.text
    assert len((await club.table(chat)).game.hands[0]) == 8


async def test_a_button_taken_to_another_chat_seats_nobody(club, telegram):
    chat, people = await club.group(2)
    lobby = await club.lobby(chat, people)
    vera = await club.person("Vera")

    await club.tap_data(vera, vera.chat.last, lobby.button("Join").data)

    assert "Vera" not in lobby.text


@pytest.mark.parametrize(
    "name",
    ["<3", "a_b*[", "</b>&amp;", "\u2800\u200b", "שלום", "😀" * 64, "/end", "@someone", "Ana"],
)
async def test_a_name_stays_text_pings_nobody_and_can_be_told_apart(club, telegram, name):
    written = []
    telegram.on_write.append(lambda _, message: written.append(message.content))
    group = {"names": ("Ana", name, name), "title": name}
    _, table, (ana, *_) = await club.game(ATTACKER, BLUE, YELLOW, group=group)

    await club.tap(ana, hand_of(ana), "SHOW")

    targets = [key.text for key in prompt_in(ana.chat).buttons if "🎯" in key.text]
    assert len({*targets, "🎯 Ana"}) == 3
    assert all(len(line) <= 48 for line in table.text.splitlines())
    assert not [
        text for text in written if text.spans("mention") or "/end" in text.spans("bot_command")
    ]
    assert telegram.count(status=400) == 0
