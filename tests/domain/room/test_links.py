"""Games that have no group."""

import re

import pytest
from msgspec.structs import replace

from engine import Did, Event
from tests.domain.room.seating import Seating
from tests.support.keyboards import labels
from tests.support.rigging import ATTACKER
from tests.support.world import ANA, CHAT, DAY, HOUR, LUIS, MARTA, NAMES, OMAR, World
from tgbot.domain.addresses import person_address
from tgbot.domain.callback_data import Callback, QuestionId
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.documents import FinishedGame, game_name
from tgbot.domain.facts import DocumentOf
from tgbot.domain.inputs import Damaged, Forget, WritingChanged
from tgbot.domain.notices import NoticeKind
from tgbot.domain.table.clock import Running
from tgbot.domain.table.state import Pause
from tgbot.domain.views.types import Invitation, LobbyView, Nudge, ResultView
from tgbot.store import codec


def dealt(*guests, line="/invite"):
    world = Seating()
    link = world.invite(*guests, line=line)
    world.press(ANA, ANA, "Deal")
    return world, link


def lobbies(world):
    return [a for a in world.stored if a[0] == "i" and world.state(a).tables]


@pytest.mark.parametrize("pace", ["live", "brisk", "slow"])
def test_a_game_runs_in_the_private_chats_at_every_pace(pace):
    world, _ = dealt(LUIS, MARTA, line=f"/invite {pace} short")
    assert world.table.setup.pace.name == pace
    assert all("Ana" in world.text(user) and "/5" in world.text(user) for user in world.people)

    world.finish(1)

    assert {message.spec.chat_id for message in world.writes} == {ANA, LUIS, MARTA}
    for user in world.people:
        [result] = world.written(user, ResultView)
        assert "wins" in result.screen.text
        assert labels(result.screen)[:2] == ["🔁 Rematch", "🎞 Replay"]


def test_the_clock_that_was_typed_runs_out():
    world, _ = dealt(LUIS, line="/invite turn=2h")
    turn = world.table.game.turn
    world.wait(2 * HOUR - 5)
    assert world.table.game.turn == turn
    world.wait(10)
    assert world.table.game.turn > turn


@pytest.mark.parametrize("line", ["/invite", "/new @luis", "/new @luis, @marta live"])
def test_the_lobby_has_a_link_to_share_and_no_computer(line):
    world = Seating()
    world.invite(line=line)
    assert "✉️ Share" in world.labels(ANA)
    assert [player.id for player in world.table.players] == [ANA]


def test_a_link_seats_eight_and_nobody_twice():
    world = Seating(NAMES)
    link = world.invite(*range(2, 9), LUIS)
    assert "All 8 seats" in world.say(9, 9, f"/start {link}")
    assert [player.id for player in world.table.players] == list(range(1, 9))


def test_a_wrong_or_old_link_seats_nobody():
    world = Seating()
    link = world.invite(LUIS)
    for wrong in (link[:-1], link.rpartition("_")[0], f"in_g{CHAT}_1_", "in_i5_1_x", "in_u1_1_"):
        assert "no longer open" in world.say(MARTA, MARTA, f"/start {wrong}")
    world.press(ANA, ANA, "Deal")
    assert "no longer open" in world.say(MARTA, MARTA, f"/start {link}")
    assert "Luis" in world.say(LUIS, LUIS, f"/start {link}")
    assert len(world.table.players) == 2


@pytest.mark.parametrize("stage", ["lobby", "game", "over"])
def test_a_stranger_who_knows_the_address_can_do_nothing(stage):
    world = Seating()
    world.invite(LUIS)
    world.press(ANA, ANA, "Add computer")
    if stage != "lobby":
        world.press(ANA, ANA, "Deal")
    if stage == "over":
        world.say(ANA, ANA, "/end yes")
    for kind in Kind:
        for value in ("", "2", "end", "yes", f"{OMAR}.out"):
            for chat, game in ((OMAR, 0), (OMAR, 1), (CHAT, 1)):
                world.refuses(OMAR, chat, Callback(kind, value, world.address, game))


def test_only_the_host_pauses_kicks_and_ends():
    world, link = dealt(LUIS, MARTA)
    for line in ("/pause", "/kick", "/end yes"):
        assert "Only the host, Ana, can" in world.say(LUIS, LUIS, line)
    world.say(ANA, ANA, "/pause")
    assert world.table.pauses
    world.press(ANA, ANA, "Resume")
    assert not world.table.pauses
    world.say(ANA, ANA, "/kick")
    world.press(ANA, ANA, "Marta")
    world.press(ANA, ANA, "Remove for good")
    assert "removed you" in world.text(MARTA)
    assert "no longer open" in world.say(MARTA, MARTA, f"/start {link}")
    world.say(ANA, ANA, "/end")
    world.press(ANA, ANA, "End the game")
    assert all(world.written(user, ResultView) for user in (ANA, LUIS))


def test_a_live_game_goes_slow_once():
    world, _ = dealt(LUIS, line="/invite live")
    world.press(ANA, ANA, "More")
    world.press(ANA, ANA, "Go slow")
    confirm = Callback(Kind.SLOW_DOWN, "yes", world.address, 1)
    assert world.refuses(LUIS, LUIS, confirm) is NoticeKind.HOST_ALONE
    assert world.refuses(ANA, ANA, confirm._replace(value="no")) is NoticeKind.UNKNOWN_BUTTON
    world.tap(ANA, ANA, confirm)
    assert world.table.clock.length >= 16 * HOUR
    assert world.refuses(ANA, ANA, confirm) is NoticeKind.STALE


def test_one_who_leaves_a_lobby_may_return_and_one_who_was_kicked_may_not():
    world = Seating()
    link = world.invite(LUIS, MARTA)
    world.press(ANA, ANA, "Leave")
    world.kick(LUIS, "Marta")
    assert "You were removed" in world.say(MARTA, MARTA, f"/start {link}")
    world.say(ANA, ANA, f"/start {link}")
    assert isinstance(world.view(ANA), LobbyView)
    assert [player.id for player in world.table.players] == [LUIS, ANA]


def test_a_person_has_five_lobbies_at_most_also_in_one_batch():
    world = Seating()
    address, invite = world.command_input(ANA, ANA, "/invite")
    world.step(address, *[invite] * 7)
    assert len(lobbies(world)) == 5
    world.wait(HOUR)
    assert "5 invitations" in world.say(ANA, ANA, "/invite")

    world.press(ANA, ANA, "Leave")
    world.invite()
    assert len(lobbies(world)) == 5


def test_a_doubled_invite_opens_one_lobby():
    world = Seating()
    world.press(ANA, ANA, "Invite friends")
    assert world.press(ANA, ANA, "Invite friends").kind is NoticeKind.JUST_INVITED
    assert len(lobbies(world)) == 1


def test_a_private_command_asks_which_game():
    world, _ = dealt(LUIS)
    first = world.address
    world.invite(MARTA)
    assert "Which game?" in world.say(ANA, ANA, "/pause")
    world.press(ANA, ANA, "Ana, Luis")
    assert world.state(first).tables[0].pauses


def test_a_lobby_that_nobody_came_to_offers_a_new_one():
    world = Seating()
    world.invite()
    world.wait(4 * DAY)
    [result] = world.written(ANA, ResultView)
    assert labels(result.screen) == ["✉️ Invite friends"]


def test_a_rematch_invites_the_others_and_keeps_the_setup():
    world, _ = dealt(LUIS, MARTA, line="/invite live short")
    setup = world.table.setup.pace, world.table.setup.variant
    world.finish(1)
    world.press(LUIS, LUIS, "Rematch")
    world.press(ANA, ANA, "Join")
    world.press(MARTA, MARTA, "Rematch")
    assert [len(world.written(user, Invitation)) for user in world.people] == [1, 0, 1]

    world.press(LUIS, LUIS, "Deal")

    assert [player.id for player in world.table.players] == [LUIS, ANA, MARTA]
    assert (world.table.setup.pace, world.table.setup.variant) == setup
    assert world.refuses(ANA, ANA, world.button(ANA, "Join")) is NoticeKind.ALREADY_DEALT


@pytest.mark.parametrize("how", ["leaves", "is kicked", "is forgotten"])
def test_the_lobby_of_one_who_blocked_the_bot_is_closed_when_they_go(how):
    world = Seating()
    world.invite(LUIS)
    world.step(person_address(LUIS), WritingChanged(allowed=False))
    if how == "leaves":
        world.tap_on(LUIS, 1, Kind.LEAVE)
    elif how == "is kicked":
        world.kick(ANA, "Luis")
    else:
        world.step(world.address, Forget(LUIS))
    assert list(world.open_slots) == [(world.address, f"hand:1:{ANA}")]


def test_each_player_is_told_when_their_game_was_damaged():
    world, _ = dealt(LUIS, MARTA)
    world.kick(ANA, "Marta")
    world.stored[world.address] = codec.encode(replace(world.state(), tables=[]))
    step = world.step(world.address, Damaged(0))
    assert [spec.chat_id for spec in step.messages] == [ANA, LUIS]
    assert "could not read" in world.text(LUIS)


def test_a_nudge_goes_to_the_topic_that_holds_the_hand():
    world, link = dealt(LUIS)
    awaited, other = (ANA, LUIS) if world.mover == ANA else (LUIS, ANA)
    world.say(awaited, awaited, f"/start {link}", topic=7)
    question = world.table.question
    world.tap_on(other, 1, Kind.NUDGE, QuestionId(question.turn, question.seat))
    assert [message.spec.topic for message in world.written(awaited, Nudge)] == [7]


def test_a_brisk_game_plays_dull_turns_for_all_but_those_who_opt_out():
    world = Seating()
    world.invite(LUIS, MARTA, line="/invite brisk")
    world.press(ANA, ANA, "every turn myself")
    world.press(ANA, ANA, "Deal")
    world.finish(1)
    game = world.look_up(DocumentOf(world.address, game_name(1), FinishedGame))
    assert set(re.findall(r"Q(\d)", game.moves)) == {"1", "2"}  # the seats that orders played


def test_an_order_hides_at_once_and_only_its_owner_is_told_so():
    world = World(by_link=True).deal_hands(ATTACKER, "bC bH bE bA yT pR HIDE")
    world.set_preference(LUIS, "hide=always")
    first = len(world.writes)

    world.press(ANA, ANA, "TAKE")

    assert Event(Did.BY_ORDER, 1) in world.table.play.log
    assert any(event.did is Did.HID for event in world.table.play.log)
    told = {m.spec.chat_id for m in world.writes[first:] if "BY_ORDER" in repr(m.spec.view)}
    assert told == {LUIS}


def test_a_game_waits_while_everyone_is_on_autopilot():
    world, _ = dealt(LUIS)
    for user in (ANA, LUIS):
        world.set_preference(user, "autopilot=everything")
    assert world.table.pauses == {Pause.UNATTENDED}
    world.set_preference(ANA, "autopilot=off")
    world.wait(10)
    assert world.mover == ANA
    assert isinstance(world.table.clock, Running)


def test_a_holiday_for_missed_turns_ends_with_one_tap():
    world, _ = dealt(LUIS, line="/invite slow")
    world.wait(6 * DAY)
    assert world.table.pauses == {Pause.UNATTENDED}
    world.press(LUIS, LUIS, "here again")
    assert not world.table.pauses
    assert [player.absence.is_away for player in world.table.players] == [True, False]
