import asyncio

import pytest

from tests.support.club import hand_of
from tests.support.faults import Fault
from tests.support.players import prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tgbot.demo.fake_api.people import ANONYMOUS_ADMIN, CHANNEL_ACCOUNT

STEPS = {
    "choosing": [],
    "discarding": [(0, "Draw two")],
    "aiming": [(0, "TAKE")],
    "defending": [(0, "TAKE"), (0, "Luis")],
    "picking": [(0, "Steal"), (0, "Luis"), (1, "Let them look")],
    "busting": [(0, "BUST"), (0, "Luis"), (1, "Let them look")],
}


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("who", ["the host, attacker and Cheater", "the target"])
async def test_a_player_can_leave_at_any_step(club, telegram, step, who):
    chat, table, people = await club.game(ATTACKER, DEFENDER, YELLOW, cheater=0)
    for seat, label in STEPS[step]:
        await club.tap(people[seat], prompt_in(people[seat].chat), label)

    if who == "the target":
        telegram.leave(leaver := people.pop(1), chat)
        await club.settle()
    else:
        await club.leave(leaver := people.pop(0), chat)

    assert "no longer in this game" in leaver.chat.last.text
    assert not hand_of(leaver)
    assert (await club.table(chat)).host == people[0].id
    await club.finish_turn(club.on_turn(people))
    assert club.on_turn(people)
    assert not (await club.table(chat)).player(leaver.id) and table.button("My hand")


async def test_rejoining_gives_no_new_hand(club, telegram):
    chat, people = await club.group(3)
    table = await club.lobby(chat, people)
    join = table.button("Join").data
    await club.tap(people[0], table, "Deal")
    telegram.leave(people[2], chat)
    telegram.join(people[2], chat)

    assert "cards are dealt" in (await club.tap_data(people[2], table, join)).text
    assert "not in this game" in (await club.say(people[2], chat, "/hand")).text


async def test_the_last_player_left_wins_nothing(club):
    chat, _, (ana, luis) = await club.game(RED, BLUE)

    assert "without a winner" in (await club.leave(ana, chat)).text
    records = [await club.record(chat, person) for person in (ana, luis)]
    assert [(record.score.wins, record.score.games) for record in records] == [(0, 1), (0, 0)]


@pytest.mark.parametrize("command", ["/end", "/kick", "/pause"])
async def test_only_the_host_and_admins_rule_a_game(club, command):
    chat, _, (ana, luis, marta) = await club.game(RED, BLUE, YELLOW)
    chat.admins = [marta]

    for sender in (luis, CHANNEL_ACCOUNT):
        assert "Only the host, Ana" in (await club.say(sender, chat, command)).text
    for sender in (ana, marta, ANONYMOUS_ADMIN):
        assert "Only" not in (await club.say(sender, chat, command)).text


async def test_end_asks_first_and_checks_the_right_at_the_tap(club):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    chat.admins = [luis]
    question = await club.say(luis, chat, "/end")
    assert table.button("Play here")

    chat.admins = [ana]
    assert "Only the host, Ana" in (await club.tap(luis, question, "End the game")).text
    await club.tap(ana, question, "End the game")

    assert "called off" in question.text
    assert not table.buttons
    assert not prompt_in(ana.chat)


async def test_an_admin_kicks_a_player_by_button(club):
    chat, table, (ana, luis, marta) = await club.game(RED, BLUE, YELLOW)
    chat.admins = [marta]

    await club.kick(marta, chat, "Ana")

    assert "Ana was removed" in table.text
    assert club.on_turn([ana, luis, marta]) is luis


async def test_settings_are_for_admins_and_a_failed_check_says_so(club, telegram):
    chat, (ana, luis) = await club.group(2)
    settings = await club.say(luis, chat, "/settings")
    assert "Only a group admin" in (await club.tap(luis, settings, "Live")).text
    telegram.faults.append(Fault(method="getChatAdministrators", status=502))
    assert "Try again" in (await club.tap(ana, settings, "Live")).text

    telegram.faults.clear()
    await club.tap(ana, settings, "Live")

    assert "90 s a turn" in (await club.say(luis, chat, "/new")).text


@pytest.mark.parametrize("account", [ANONYMOUS_ADMIN, CHANNEL_ACCOUNT])
async def test_a_shared_account_is_never_seated_or_host(club, account):
    chat, (ana, _) = await club.group(2)
    lobby = await club.say(account, chat, "/new")

    await club.tap(ana, lobby, "Join")

    assert "Ana · host" in lobby.text
    assert len((await club.table(chat)).players) == 1
    assert "can’t tell who you are" in (await club.say(account, chat, "/leave")).text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("/new LIVE", "90 s a turn"),
        ("/NEW@Cheater_Bot   live  hide=30", "30 s to hide"),
        ("/new turn=1h30m", "90 min a turn"),
        ("/new turn = 2 days", "2 d a turn"),
        ("/nueva turno=1,5h", "90 min a turn"),
        ("/new\nlenta", "24 h a turn"),
        ("/new turn=2s", "out of range"),
        ("/new turn=12", "needs a unit"),
        ("/new live slow", "contradicts"),
        ("/new <b>now", "I don’t know"),
        ("/estadísticas", "No records"),
        ("/dance@cheater_bot", "didn’t understand"),
    ],
)
async def test_commands_work_as_people_type_them(club, typed, shown):
    chat, (ana, _) = await club.group(2)
    assert shown in (await club.say(ana, chat, typed)).text


async def test_talk_and_commands_for_other_bots_are_ignored(club, telegram):
    chat, (ana, _) = await club.group(2)
    welcome = chat.last

    for text in ("/new@other_bot", "/dance", "new game?", "/start@cheater_bot true"):
        telegram.say(ana, chat, text)
    await club.settle()

    assert chat.bot_messages == [welcome]


async def test_a_flood_from_one_person_is_refused_and_leaves_the_group_its_budget(club, telegram):
    chat, table, (ana, luis) = await club.game(RED, BLUE)
    await club.restart(after=60, group_writes_per_minute=19, private_writes_per_minute=60)
    before = len(chat.bot_messages)

    for _ in range(300):
        telegram.say(luis, chat, "/rules")
    answers = await asyncio.gather(
        *(telegram.tap(luis, table, "My hand").answered() for _ in range(100))
    )
    await club.tap(ana, table, "My hand")
    await club.wait(60)

    assert all("too much at once" in answer.text for answer in answers)
    pending = [f for f in await club.redis.hkeys(club.box(chat)) if f.startswith(b"wanted")]
    assert len(chat.bot_messages) - before + len(pending) <= 7
