import pytest

from tests.support.club import DAY, ONE_SHORT, hand_of
from tests.support.players import choices, play_out, prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER

CLOSE = "bC bH bE bA bT pR HIDE"
WILD_ONLY = "bC bH bE bA yR pR WILD"


@pytest.mark.parametrize(
    ("labels", "hand", "hides"),
    [
        (["Always"], DEFENDER, True),
        (["Never"], CLOSE, False),
        (["With 5+"], DEFENDER, False),
        (["With 5+"], CLOSE, True),
        (["Always"], WILD_ONLY, False),
        (["Always", "Spend WILD"], WILD_ONLY, True),
    ],
)
async def test_a_hide_order_answers_at_once(club, labels, hand, hides):
    _, table, (ana, luis) = await club.game(ATTACKER, hand)
    await club.order(luis, "Hiding", *labels)

    await club.tap(ana, hand_of(ana), "SHOW")

    assert "turn 2" in table.text
    assert ("blocked it" in table.text) == hides


async def test_orders_are_private_and_remembered_for_the_next_game(club, telegram):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    edits = table.edits
    await club.order(luis, "Hiding", "Always")
    assert table.edits == edits
    await club.leave(ana, chat)
    await club.restart(after=30 * DAY)

    other = telegram.group("The office", [ana, luis], with_bot=True)
    await club.deal(other, [ana, luis])
    await club.rig(other, ATTACKER, DEFENDER)
    await club.tap(ana, hand_of(ana), "SHOW")

    assert "blocked it" in other.with_button("My hand").text


async def test_routine_autopilot_plays_a_plain_turn_and_wakes_its_player_for_a_choice(club):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    await club.order(luis, "Autopilot", "Routine")
    newest = luis.chat.last_message_id

    await club.rig(chat, RED, BLUE, draws="pE pC")
    await club.finish_turn(ana)
    assert "turn 3" in table.text
    assert luis.chat.last_message_id == newest
    assert {"bC", "bH", "bE", "bA"} <= set((await club.table(chat)).game.hands[1])

    await club.rig(chat, "rC rH rE rA yT pT bE", "bC bH bE bA bT bR TAKE", shown=[0], draws="pE")
    await club.tap(ana, hand_of(ana), "🟣E")
    assert not prompt_in(luis.chat).silent


async def test_a_table_of_people_on_holiday_pauses_and_does_not_play_itself_out(club):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    await club.order(luis, "Autopilot", "Everything")
    await club.finish_turn(ana)
    assert club.on_turn([ana, luis]) is ana

    await club.order(ana, "Autopilot", "Everything")
    turn = (await club.table(chat)).game.turn
    await club.wait(5 * DAY)
    assert "everyone is on holiday" in table.text
    assert (await club.table(chat)).game.turn == turn

    await club.order(luis, "Autopilot", "Off")
    assert prompt_in(luis.chat)


async def test_a_turn_message_tells_first_what_was_done_to_its_reader(club):
    _, _, (ana, luis, marta) = await club.game(RED, ATTACKER.replace("r", "p"), BLUE, draws="yC")
    await club.finish_turn(ana)
    for label in ("TAKE", "Ana", "❤️C"):
        await club.tap(luis, prompt_in(luis.chat), label)
    await club.finish_turn(marta)

    text = prompt_in(ana.chat).text
    assert text.splitlines()[1] == "Luis took a card from you"
    assert text.index("Taken from you: ❤️C") < text.index("Marta")


async def test_history_pages_through_the_log_and_known_lists_shown_cards(club):
    _, _, people = await club.game(ATTACKER, BLUE)
    ana = people[0]
    await club.tap(ana, hand_of(ana), "SHOW")
    page = hand_of(ana)
    await club.tap(ana, page, "Known")
    assert "🟦C 🟦H 🟦E 🟦A" in page.text.replace("\n", " ")
    await club.tap(ana, page, "Back")
    for _ in range(10):
        await club.finish_turn(club.on_turn(people))

    page = hand_of(ana)
    await club.tap(ana, page, "History")
    assert "Turn 1 ·" not in page.text
    await club.tap(ana, page, "Older")
    assert "Turn 1 ·" in page.text
    await club.tap(ana, page, "Back")
    assert hand_of(ana) is page


async def test_games_lists_those_that_wait_first_each_a_tap_from_its_hand(club, telegram):
    _, _, (ana, luis) = await club.game(RED, BLUE)
    office = telegram.group("The office", [ana, luis], with_bot=True)
    await club.deal(office, [luis, ana])
    await club.rig(office, YELLOW, RED)

    games = await club.say(luis, luis.chat, "/games")
    assert [key.text[0] for key in games.buttons] == ["🔔", "🃏"]
    await club.tap_data(luis, games, games.buttons[0].data)

    assert "The office" in luis.chat.last.text
    assert choices(luis.chat.last)


async def test_a_game_against_the_computer_teaches_each_thing_once(club, telegram):
    ana = await club.person("Ana")
    await club.tap(ana, await club.say(ana, ana.chat, "/new"), "Deal")
    tips = set()

    def note_tips(_, message):
        lines = message.text.splitlines()
        tips.update((line, choices(message)[0].button.prompt) for line in lines if "💡" in line)

    telegram.on_write.append(note_tips)
    assert "I would" in (await club.tap(ana, prompt_in(ana.chat), "Hint")).text
    await club.wait(20 * DAY)

    result = await play_out(telegram, ana.chat, [ana])

    assert 3 <= len(tips) == len({line for line, _ in tips})
    await club.tap(ana, result, "Rematch")
    assert choices(prompt_in(ana.chat))[0].button.game == 2


async def test_wins_in_a_row_earn_a_title_that_the_statistics_keep(club):
    chat, (ana, luis) = await club.group(2)
    for seats in ([ana, luis], [ana, luis], [luis, ana]):
        await club.deal(chat, seats)
        await club.rig(chat, ONE_SHORT, BLUE, draws="rR")
        await club.move(seats[0])
    results = [message.text for message in chat.messages if message.button("Rematch")]
    assert ["Ultimate Cheater" in text for text in results] == [False, True, False]

    group = (await club.say(luis, chat, "/stats")).text
    own = (await club.say(ana, ana.chat, "/stats")).text

    assert (await club.record(chat, luis)).streak.wins == 1
    assert "in a row" not in group
    for text in (group, own):
        assert "2 wins in 3 games" in text
        assert "Best: Ultimate Cheater" in text


async def test_forgetme_asks_first_and_then_leaves_nothing_of_a_person(club, telegram):
    chat, _, (ana, luis, marta) = await club.game(ONE_SHORT, BLUE, YELLOW, draws="rR")
    await club.move(ana)
    table = await club.deal(chat, [ana, luis, marta])
    await club.tap(ana, await club.say(ana, ana.chat, "/new"), "Deal")
    await club.order(ana, "Hiding", "Never")
    question = await club.say(ana, ana.chat, "/forgetme")
    assert (await club.table(chat)).player(ana.id)

    await club.tap_data(ana, question, question.buttons[0].data)
    await club.wait(120)

    assert "Ana" not in table.text
    assert club.on_turn([luis, marta])
    kept = {key: await club.redis.hvals(key) async for key in club.redis.scan_iter("*:box:*")}
    documents = {key: [await club.redis.get(key)] async for key in club.redis.scan_iter("*:doc:*")}
    assert documents
    for key, values in (kept | documents).items():
        stored = b" ".join([key, *values])
        assert b"Ana" not in stored
        assert str(ana.id).encode() not in stored or 0 < await club.redis.ttl(key) <= 600, stored
