"""Telegram as it is: privacy mode, the Start button, admin rights, threads and upgrades."""

import re

import pytest

from tests.support.club import DAY, HOUR, MINUTE, ONE_SHORT, hand_of
from tests.support.players import NAMES, play_out, prompt_in
from tests.support.positions import BLUE, RED, YELLOW
from tgbot.demo.fake_api.people import ANONYMOUS_ADMIN

NO_ADMIN = {"admin": False}
MOVED = "This game has moved to a newer message"


def table_in(chat):
    [table] = [message for message in chat.messages if message.button("My hand")]
    return table


def welcomes_in(chat):
    return [message for message in chat.messages if message.button("New game")]


def examples_in(message):
    """What a message tells its reader to type."""
    return re.findall("<code>(/.*?)</code>", message.html)


async def type_exactly(club, user, chat, text):
    club.telegram.say(user, chat, text)
    await club.settle()


async def play_turns(club, people, turns, seconds_each=0):
    for _ in range(turns):
        await club.wait(seconds_each)
        await club.finish_turn(club.on_turn(people))


# Newcomers


@pytest.mark.parametrize(("kind", "size"), [("group", 2), ("supergroup", 4), ("forum", 3)])
async def test_newcomers_join_play_and_finish_where_the_bot_is_no_admin(club, telegram, kind, size):
    people = [telegram.user(name) for name in NAMES[:size]]
    chat = telegram.group("Friday club", people, kind=kind)
    telegram.add_bot(chat)
    await club.settle()
    [welcome] = welcomes_in(chat)

    for person in people:
        lobby = chat.with_button("Join")
        answer = await club.tap(person, lobby or welcome, "Join" if lobby else "New game")
        assert not telegram.open_link(person, answer.url)
        await club.settle()
        assert f"Waiting for {person.first_name}" in chat.last.text
        telegram.tap_start(person)
        await club.settle()
        assert "You’re in" in person.chat.last.text
        telegram.say(person, chat, "I’m in!")
    await club.tap(people[0], chat.with_button("Deal"), "Deal")
    result = await play_out(telegram, chat, people)
    await club.settle()

    assert any(f"{person.first_name} wins" in result.text for person in people)
    assert not chat.with_button("My hand")
    assert telegram.privacy_mode
    assert [call for call in telegram.calls if call.status != 200] == []


async def test_a_first_start_without_a_language_keeps_that_of_the_tap(club, telegram):
    chat, [ana] = await club.group(1, **NO_ADMIN)
    luis = telegram.user("Luis", "es")
    telegram.join(luis, chat)
    answer = await club.tap(luis, await club.lobby(chat, [ana]), "Join")

    luis.language_code = None
    await club.follow(luis, answer.url)
    await club.tap(ana, chat.with_button("Deal"), "Deal")

    assert luis.chat.with_button("Historial")


async def test_people_whose_updates_have_no_language_play_in_english(club):
    chat, people = await club.group(2, language=None, **NO_ADMIN)
    await club.deal(chat, people)
    assert table_in(chat)
    assert all(hand_of(person) for person in people)


async def test_start_in_a_cleared_chat_brings_the_hand_back(club, telegram):
    _, _, (ana, luis) = await club.game(RED, BLUE, group=NO_ADMIN)
    telegram.clear_history(ana)

    telegram.tap_start(ana)
    await club.settle()
    await club.finish_turn(ana)

    assert club.on_turn([ana, luis]) is luis


# Links


async def test_the_tables_link_opens_the_hand_and_a_turn_rings_once(club, telegram):
    chat, _, people = await club.game(RED, BLUE, pace="live", group=NO_ADMIN)
    rung = []
    telegram.on_write.append(
        lambda method, m: method == "sendMessage" and not m.silent and rung.append(m.chat)
    )

    for person in people * 2:
        await club.tap(person, table_in(chat), "⋯ More")
        link = chat.with_button("Play in private").button("Play in private").url
        assert await club.follow(person, link) is prompt_in(person.chat)
        await club.finish_turn(person)

    assert rung == [person.chat for person in reversed(people * 2)]


# Pins


async def test_the_link_that_adds_the_bot_offers_the_groups_of_someone_who_is_no_admin(club):
    chat, (_, luis) = await club.group(2)
    assert luis not in chat.admins

    link = luis.chat.last.button("Add me to a group").url

    assert club.telegram.groups_offered(luis, link) == [chat]


async def test_the_table_is_pinned_silently_until_the_result(club):
    chat, people = await club.group(2)
    table = await club.lobby(chat, people)

    await club.tap(people[0], table, "Deal")
    assert chat.pinned is table
    assert table.pinned_silently

    await club.rig(chat, ONE_SHORT, BLUE, draws="rR")
    await club.move(people[0])
    assert not chat.pinned


async def test_a_promotion_in_the_middle_of_a_game_pins_the_table(club, telegram):
    chat, _, _ = await club.game(RED, BLUE, group=NO_ADMIN)
    assert not chat.pinned

    telegram.promote(chat)
    await club.settle()

    assert chat.pinned is table_in(chat)


async def test_a_group_can_turn_pinning_off_and_on(club):
    chat, _, (ana, _) = await club.game(RED, BLUE)
    settings = await club.say(ana, chat, "/settings")

    await club.tap(ana, settings, "Never pin")
    assert not chat.pinned
    await club.say(ana, chat, "/table")
    assert not chat.pinned

    await club.tap(ana, settings, "Pin the table")
    assert chat.pinned is table_in(chat)


@pytest.mark.parametrize("demoted", [False, True])
async def test_an_unpinned_live_table_is_posted_again_about_once_a_minute(club, telegram, demoted):
    chat, people = await club.group(2, admin=demoted)
    if demoted:
        telegram.demote(chat)
    await club.deal(chat, people, "live")
    await club.rig(chat, RED, BLUE)
    sent = []
    telegram.on_write.append(
        lambda method, m: method == "sendPhoto" and m.chat is chat and sent.append(m)
    )

    await play_turns(club, people, 9, seconds_each=20)

    assert 2 <= len(sent) <= 4
    assert all(table.silent for table in sent)
    assert table_in(chat) is sent[-1]


async def test_the_notices_of_pins_are_deleted_where_the_bot_may(club, telegram):
    chat, _, (ana, _) = await club.game(RED, BLUE)

    for _ in range(3):
        await club.wait(MINUTE)
        await club.say(ana, chat, "/table")

    assert chat.pinned is table_in(chat)
    assert telegram.count("pinChatMessage", 200) == 4
    assert not chat.pin_notices


async def test_where_its_notices_would_stay_a_table_is_pinned_once_an_hour(club, telegram):
    chat, people = await club.group(2, **NO_ADMIN)
    telegram.promote(chat, can_delete_messages=False)
    await club.deal(chat, people)

    for _ in range(3):
        await club.wait(MINUTE)
        await club.say(people[0], chat, "/table")
    assert len(chat.pin_notices) == 1

    await club.wait(HOUR)
    await club.say(people[0], chat, "/table")
    assert len(chat.pin_notices) == 2
    assert chat.pinned is table_in(chat)
    assert telegram.count(status=400) == 0


# Tables that cannot be deleted


@pytest.mark.parametrize("admin", [False, True])
@pytest.mark.parametrize("join_event", ["first", "last"])
async def test_an_upgrade_brings_one_new_table_and_no_welcome(club, telegram, join_event, admin):
    group = {"kind": "group", "admin": admin}
    old, _, (ana, luis) = await club.game(RED, BLUE, group=group)
    left_behind = table_in(old)
    await club.wait(HOUR)

    new = telegram.migrate(old, join_event=join_event)
    await club.settle()
    await club.wait(MINUTE)

    assert new.bot_messages == [table_in(new)]
    assert bool(new.pinned) == admin
    assert MOVED in left_behind.text
    assert not left_behind.buttons
    await club.tap(ana, table_in(new), "Play here")
    assert new.ephemeral_for(ana).buttons == hand_of(ana).buttons
    await club.finish_turn(ana)
    assert club.on_turn([ana, luis]) is luis
    assert "without a winner" in (await club.leave(ana, new)).text


async def test_a_group_that_upgrades_between_games_keeps_its_records(club, telegram):
    old, _, (ana, _) = await club.game(ONE_SHORT, BLUE, draws="rR", group={"kind": "group"})
    await club.move(ana)
    await club.wait(HOUR)

    new = telegram.migrate(old)
    await club.settle()
    await club.wait(MINUTE)

    assert not new.bot_messages
    assert "Ana" in (await club.say(ana, new, "/stats")).text


async def test_a_promotion_that_upgrades_the_group_pins_the_table(club, telegram):
    old, _, _ = await club.game(RED, BLUE, group={"kind": "group", "admin": False})

    new = telegram.migrate(old)
    telegram.promote(new)
    await club.settle()

    assert new.pinned is table_in(new)


async def test_a_table_and_a_hand_too_old_to_delete_say_that_the_game_has_moved(club):
    chat, _, (ana, _) = await club.game(RED, BLUE, pace="turn=7d", group=NO_ADMIN)
    stale = [table_in(chat), hand_of(ana)]
    await club.wait(2 * DAY + HOUR)

    await club.say(ana, chat, "/table")
    await club.say(ana, ana.chat, "/hand")

    assert all(MOVED in message.text and not message.buttons for message in stale)
    assert table_in(chat).button("Play here")
    assert prompt_in(ana.chat)


# Anonymous admins


@pytest.fixture
async def hidden_admin(club):
    """A game of three, in a group whose only admin is anonymous and plays no part in it."""
    chat, _, people = await club.game(RED, BLUE, YELLOW, group=NO_ADMIN)
    admin = club.telegram.user("Vera")
    club.telegram.join(admin, chat)
    chat.admins, chat.anonymous_admins = [admin], [admin]
    return chat, admin, people


async def test_an_anonymous_admin_is_told_why_a_tap_fails_and_ends_by_typing(club, hidden_admin):
    chat, admin, _ = hidden_admin
    question = await club.say(ANONYMOUS_ADMIN, chat, "/end")
    answer = await club.tap(admin, question, "End the game")
    assert "anonymous admins" in answer.text.lower()
    assert table_in(chat)

    await type_exactly(club, ANONYMOUS_ADMIN, chat, *examples_in(question))

    assert "called off" in chat.last.text
    assert not chat.with_button("My hand")


async def test_an_anonymous_admin_kicks_by_typing(club, hidden_admin):
    chat, _, (_, luis, _) = hidden_admin
    question = await club.say(ANONYMOUS_ADMIN, chat, "/kick")

    await type_exactly(club, ANONYMOUS_ADMIN, chat, examples_in(question)[1])

    assert re.search("Luis (left|was removed)", table_in(chat).text)
    assert "removed you" in luis.chat.last.text


async def test_an_anonymous_admin_pauses_resumes_and_changes_settings(club, hidden_admin):
    chat, _, _ = hidden_admin
    paused = await club.say(ANONYMOUS_ADMIN, chat, "/pause")
    assert "Paused" in table_in(chat).text
    await type_exactly(club, ANONYMOUS_ADMIN, chat, *paused.commands)
    assert table_in(chat).button("Play here")

    settings = await club.say(ANONYMOUS_ADMIN, chat, "/settings")
    await type_exactly(club, ANONYMOUS_ADMIN, chat, examples_in(settings)[0])

    assert chat.with_button("Mi mano")


@pytest.mark.parametrize("command", ["/end yes", "/kick 1", "/settings pin=off"])
async def test_a_typed_answer_takes_the_same_right_as_its_button(club, hidden_admin, command):
    chat, _, (ana, luis, _) = hidden_admin
    assert "Only the host, Ana" in (await club.say(luis, chat, command)).text
    assert prompt_in(ana.chat)


# Large groups, threads and direct messages


@pytest.mark.parametrize("admin", [False, True])
async def test_in_a_large_group_a_leaver_is_unseated_by_an_admin_bot_or_by_kick(club, admin):
    chat, _, (ana, luis, _) = await club.game(RED, BLUE, YELLOW, group={"admin": admin})
    chat.is_large = True

    club.telegram.leave(luis, chat)
    await club.settle()
    if not admin:
        await club.kick(ana, chat, "Luis")

    assert re.search("Luis (left|was removed)", table_in(chat).text)


async def test_a_large_group_is_welcomed_without_a_service_message(club, telegram):
    chat = telegram.group("Everyone", [telegram.user("Ana")])
    chat.is_large = True

    telegram.add_bot(chat)
    await club.settle()
    await club.wait(MINUTE)

    assert len(welcomes_in(chat)) == 1


async def test_a_game_among_comments_stays_there_to_its_result_and_rematch(club, telegram):
    chat, people = await club.group(2, **NO_ADMIN)
    post, threads = telegram.channel_post(chat, "Cards tonight"), set()
    telegram.on_write.append(lambda _, m: m.chat is chat and threads.add(m.thread_id))
    await club.deal(chat, people, topic=post.id)

    result = await play_out(telegram, chat, people)
    await club.tap(people[0], result, "Rematch")

    assert chat.with_button("Deal")
    assert threads == {post.id}


async def test_a_game_asked_for_in_a_reply_to_a_comment_stays_among_the_comments(club, telegram):
    chat, (ana, luis) = await club.group(2, **NO_ADMIN)
    post = telegram.channel_post(chat, "Cards tonight")
    comment = telegram.say(luis, chat, "Anyone?", thread_id=post.id)

    lobby = await club.say(ana, chat, "/new", reply_to=comment)

    assert lobby.button("Join")
    assert lobby.thread_id == post.id


async def test_a_command_in_reply_to_a_table_among_comments_is_answered_there(club, telegram):
    chat, people = await club.group(2, **NO_ADMIN)
    first, second = (telegram.channel_post(chat, text) for text in ("Cards", "More cards"))
    await club.deal(chat, people, topic=first.id)
    table = await club.deal(chat, people, topic=second.id)

    question = await club.say(people[0], chat, "/end", reply_to=table)
    await club.tap(people[0], question, "End the game")

    assert question.thread_id == second.id
    assert table_in(chat).thread_id == first.id


async def test_a_new_game_button_among_comments_opens_its_lobby_there(club, telegram):
    chat, (ana, _) = await club.group(2, **NO_ADMIN)
    post = telegram.channel_post(chat, "Cards tonight")

    await club.tap(ana, await club.say(ana, chat, "/table", thread_id=post.id), "New game")

    assert chat.with_button("Join").thread_id == post.id


@pytest.mark.parametrize("from_inside", [True, False])
async def test_a_game_among_comments_can_be_ended(club, telegram, from_inside):
    chat, people = await club.group(2, **NO_ADMIN)
    post = telegram.channel_post(chat, "Cards tonight")
    await club.deal(chat, people, topic=post.id)
    thread = post.id if from_inside else None

    question = await club.say(people[0], chat, "/end", thread_id=thread)
    await club.tap(people[0], question, "End the game")

    assert question.thread_id == thread
    assert not chat.with_button("My hand")


async def test_a_game_in_a_private_topic_stays_there_and_can_be_ended(club, telegram):
    ana = await club.person("Ana")
    topic, threads = telegram.create_topic(ana.chat, "Cards"), set()
    telegram.on_write.append(lambda _, message: threads.add(message.thread_id))
    await club.tap(ana, await club.say(ana, ana.chat, "/new", thread_id=topic), "Deal")
    await telegram.until(lambda: prompt_in(ana.chat))
    await club.move(ana)

    question = await club.say(ana, ana.chat, "/end", thread_id=topic)
    await club.tap(ana, question, "End the game")

    assert not prompt_in(ana.chat)
    assert threads == {topic}


@pytest.mark.parametrize("command", ["/new", "/start", "/help"])
async def test_a_direct_messages_chat_is_told_that_no_game_runs_there(club, telegram, command):
    ana = telegram.user("Ana")
    chat = telegram.group("A channel", [ana], kind="direct")
    telegram.add_bot(chat, admin=True)

    await club.say(ana, chat, command)
    await club.wait(MINUTE)

    [reply] = chat.bot_messages
    assert "can’t run a game" in reply.text
    assert (reply.direct_topic, reply.buttons) == (ana.id, [])
    assert telegram.count(status=400) == 0


# Accounts that change


async def test_the_game_stops_waiting_for_a_deleted_account(club):
    chat, _, (ana, luis, marta) = await club.game(RED, BLUE, YELLOW, group=NO_ADMIN)
    luis.deactivated = True

    await club.finish_turn(ana)

    assert re.search("Luis (left|was removed)", table_in(chat).text)
    assert prompt_in(marta.chat)


@pytest.mark.parametrize("by", ["a tap in private", "a tap at the table", "a command"])
async def test_a_new_first_name_reaches_the_table_and_the_records(club, telegram, by):
    chat, _, (ana, luis) = await club.game(ONE_SHORT, BLUE, draws="rR", group=NO_ADMIN)
    await club.move(ana)
    await club.deal(chat, [ana, luis])

    telegram.rename(ana, "Anabel")
    if by == "a tap in private":
        await club.tap(ana, hand_of(ana), "History")
    elif by == "a tap at the table":
        await club.tap(ana, table_in(chat), "My hand")
    else:
        await club.say(ana, chat, "/help")

    assert (await club.table(chat)).player(ana.id).name == "Anabel"
    assert "Anabel" in (await club.say(luis, chat, "/stats")).text
