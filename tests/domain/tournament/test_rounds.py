"""From the first round to the champion, whoever stops answering."""

import pytest

from tests.support.keyboards import labels
from tests.support.tournaments import Championship
from tests.support.world import ANA, CHAT, DAY, GROUP, HOUR, LUIS, MARTA, MINUTE, OMAR, START
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.inputs import MemberLeft, Migrated, Receipt, Restored, Suspended, WritingChanged
from tgbot.domain.notices import NoticeKind
from tgbot.domain.tournament import standings
from tgbot.domain.views.types import HandView, TableView, TournamentNews


def wins(world):
    tournament = world.tournament
    scores = standings.scores(len(tournament.entrants), tournament.matches)
    return {
        entrant.id: score.wins for entrant, score in zip(tournament.entrants, scores, strict=True)
    }


def in_the_group(world):
    return [message for message in world.writes if message.spec.chat_id == CHAT]


def test_rounds_are_played_in_private_and_the_final_in_the_group():
    world = Championship(9, "rounds=2")
    assert sorted(map(len, world.seating())) == [4, 5]
    assert "Round 1" in world.game_screen(LUIS).text
    world.writes.clear()
    for _ in range(2):
        assert not any(isinstance(m.spec.view, TableView | HandView) for m in in_the_group(world))
        world.play_round()
    assert [type(m.spec.view) for m in in_the_group(world) if m.rang] == [TournamentNews] * 2

    [finalists], won = world.seating(), wins(world)
    assert sorted(won[user] for user in finalists) == sorted(won.values())[-4:]
    assert "Final" in world.game_screen(CHAT).photo.caption
    world.play_round()

    assert f"🏆 <b>{world.podium[0]}</b> wins the tournament" in world.card.text
    assert world.say(ANA, CHAT, "/stats").count("Tournaments won: 1") == 1
    assert not world.state().tournaments and not world.open_slots
    assert not any("Rematch" in label for m in world.writes for label in labels(m.screen))


@pytest.mark.parametrize("pace", ["live", "brisk", "slow full"])
def test_with_nobody_answering_there_is_a_champion(pace):
    world = Championship(10, pace, lazy=True)
    world.wait(28 * DAY)
    assert len(world.podium) == 3 and not world.state().tables


def test_at_the_limit_the_autopilot_plays_the_game_out():
    world = Championship(5, "live")
    while world.table.number == 2 and world.now < START + 20 * MINUTE - 80:
        world.wait(80)
        assert world.table.game.turn < 20
        world.tap(world.mover, world.mover, world.button(world.mover, "History"))
        world.press(world.mover, world.mover, "Back")
    assert not world.tournament.matches[0].letters
    world.wait(START + 20 * MINUTE + 30 - world.now)
    assert world.tournament.matches[0].winner is not None and not world.state().tables
    assert "Starts" in world.card.text


def test_one_who_missed_their_turns_sits_out_and_can_come_back():
    world = Championship(6, "slow full", lazy=True)
    world.play_round(absent={LUIS})
    assert not world.table_of(LUIS) and "Luis 🏖" in world.card.text

    assert world.press(LUIS, LUIS, "here again").kind is NoticeKind.WELCOME_BACK
    world.play_round()
    assert world.table_of(LUIS)


def test_one_who_chose_the_autopilot_stays_in_the_rounds_but_not_for_the_final():
    world = Championship(5, "live rounds=2", start=False)
    for user in (LUIS, MARTA):
        world.say(user, user, "/autopilot everything")
    world.press(ANA, CHAT, "Start now")
    for _ in range(2):
        assert world.table_of(LUIS)
        world.play_round(absent={LUIS, MARTA})
        world.wait(MINUTE)
    assert sorted(*world.seating()) == [ANA, OMAR, 5]


def leave_in_private(world, user):
    world.say(user, user, "/leave")
    world.press(user, user, "Leave for good")


WAYS_OUT = {
    "leave": lambda world, user: world.leave(user),
    "leave in private": leave_in_private,
    "kick": lambda world, user: world.kick(OMAR, name := world.people[user].name, name),
    "ban": lambda world, user: world.step(GROUP, MemberLeft(user)),
    "forget": lambda world, user: world.tap(user, user, Callback(CallbackKind.FORGET)),
    "deleted": lambda world, user: world.step(
        GROUP, Receipt(world.table_of(user).number, user, 0, delivered=False, gone=True)
    ),
}


@pytest.mark.parametrize("way", WAYS_OUT)
def test_the_last_one_at_a_table_wins_it_and_the_scores_stand(way):
    world = Championship(6)
    stayer, *leavers = next(table for table in world.seating() if OMAR not in table)
    for user in leavers:
        WAYS_OUT[way](world, user)

    assert wins(world)[stayer] == 1 and "Only one player was left" in world.text(stayer)
    assert "1 win in 1 game" in world.say(stayer, stayer, "/stats")
    world.play_round()
    assert sorted(*world.seating()) == sorted(set(world.people) - set(leavers))
    assert wins(world)[stayer] == 1
    if way == "forget":
        assert not any(world.people[user].name.encode() in world.stored[GROUP] for user in leavers)


def test_if_nobody_is_left_to_play_against_the_leader_wins():
    world = Championship(5)
    for user in range(2, 6):
        world.leave(user)
    assert world.podium == ("Ana",)


def test_no_player_rules_their_table():
    world = Championship(5)
    number = world.table.number
    for command in ("/end", "/pause", "/kick Marta", f"/end #{number} yes"):
        assert "Only the host, Ana" in world.say(LUIS, CHAT, command)
    for kind, value in (("end", ""), ("kick", str(MARTA)), ("faster", "yes"), ("resume", "")):
        assert world.tap(LUIS, LUIS, Callback(CallbackKind(kind), value, GROUP, number))
    assert len(world.table.people) == 5 and not world.table.pauses


def test_a_pause_an_outage_a_restore_and_a_closed_chat_each_move_the_limit():
    world = Championship(8)
    limit = world.tournament.stage.until

    world.say(ANA, CHAT, "/pause")
    world.wait(10 * DAY)
    assert all(table.pauses for table in world.state().tables)
    world.press(OMAR, CHAT, "Resume")
    world.start_outage(8 * DAY)
    world.end_outage()
    world.step(GROUP, WritingChanged(False))
    world.wait(8 * DAY)
    world.step(GROUP, WritingChanged(True))
    backed_up_at = world.now
    world.now = world.polled_until = world.now + 8 * DAY
    world.step(GROUP, Suspended(backed_up_at, world.downtime), Restored())

    assert world.tournament.stage.until == limit + 34 * DAY
    assert [table.pauses for table in world.state().tables] == [set(), set()]


def test_ending_it_ends_its_games_and_no_other():
    world = Championship(5)
    world.say(LUIS, CHAT, "/new")
    assert "Which game?" in world.say(LUIS, CHAT, "/table")
    world.say(ANA, CHAT, "/end")
    world.press(ANA, CHAT, "🏆 Tournament")
    world.press(ANA, CHAT, "End the tournament")
    assert "called off" in world.card.text and "called off" in world.text(MARTA)
    assert [table.host for table in world.state().tables] == [LUIS]


def test_anyone_in_the_group_can_look_at_a_table_and_nobody_outside():
    world = Championship(8)
    look = world.button(CHAT, "👁")
    world.tap(99, CHAT, look)
    assert [row.face_down for row in world.screen(CHAT).photo.picture.rows].count(7) >= 2
    assert not world.screen(CHAT).keyboard
    assert world.tap(99, 99, look).kind is NoticeKind.NOT_SEATED
    assert world.tap(99, -5, look).kind is NoticeKind.STALE


def test_the_card_follows_a_group_that_becomes_a_supergroup():
    world = Championship(5, "rounds=1")
    world.step(GROUP, Migrated(CHAT - 1))
    assert "Round 1" in world.text(CHAT - 1)
    world.wait(HOUR)
    world.play_round()
    assert "Final" in world.game_screen(CHAT - 1).text


def test_any_word_from_the_group_ends_a_cut_off():
    world = Championship(5)
    world.step(GROUP, WritingChanged(False))
    assert world.table.pauses
    world.say(LUIS, CHAT, "/stats")
    assert not world.table.pauses and not world.tournament.pause


def test_a_final_that_is_cut_off_is_not_played_out_meanwhile():
    world = Championship(5, "live rounds=1")
    world.play_round()
    world.unwritable.add((CHAT, 0))
    world.wait(HOUR)
    assert world.table.pauses and not world.table.play.is_played_out

    world.unwritable.clear()
    world.say(LUIS, CHAT, "/table")
    assert not world.table.pauses and world.tournament.stage.until > world.now + 19 * MINUTE
    world.play_round()
    assert world.podium


def test_nothing_takes_the_title_from_one_who_has_yet_to_shout():
    world = Championship(5, "rounds=1")
    world.play_round()
    world.shouts_at_once = False
    for _ in world.play(1000):
        if winner := world.table.winner:
            break
    assert "something to say" in world.say(OMAR, CHAT, "/end yes")
    world.say(OMAR, CHAT, "/pause")
    world.say(OMAR, CHAT, f"/kick {winner.name} yes")
    assert world.podium[0] == winner.name


def test_an_admin_who_has_signed_up_is_asked_which_game():
    world = Championship(5)
    world.say(7, CHAT, "/new")
    assert "Which game?" in world.say(OMAR, CHAT, "/end yes")


def test_choosing_the_autopilot_ends_sitting_out_and_brings_a_warning_about_the_final():
    world = Championship(6, "slow full", lazy=True)
    world.play_round(absent={LUIS})
    world.say(LUIS, LUIS, "/autopilot everything")
    world.play_round()
    assert world.table_of(LUIS)
    assert any("To play in the final" in m.screen.text for m in world.shown(LUIS))
