"""Seats that change hands."""

import pytest

import engine
from engine.phases import Busting, Choosing, Defending, Discarding, Picking
from tests.domain.room.seating import Seating
from tests.support.keyboards import buttons
from tests.support.positions import BLUE, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, LUIS, MARTA, NAMES, OMAR
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.notices import Notice, NoticeKind
from tgbot.domain.views.types import ClosedView, HandView

PIA = 5
PHASES = {
    Choosing: "",
    Discarding: "draw",
    Defending: "take TAKE 1",
    Picking: "take TAKE 2",
    Busting: "bust BUST 2",
}
FOR_ANYONE = (Kind.NEXT_GAME, Kind.TABLE_MORE)


def in_phase(phase):
    world = Seating(NAMES[:5])
    world.start(ANA, LUIS, MARTA)
    world.rig(1, ATTACKER, DEFENDER, YELLOW)
    if PHASES[phase]:
        world.tap(
            ANA, ANA, Callback(Kind.MOVE, PHASES[phase], world.address, 1, world.table.play.prompt)
        )
    assert isinstance(world.table.game.phase, phase)
    return world


@pytest.mark.parametrize("paused", [False, True])
@pytest.mark.parametrize("leaver", [ANA, LUIS, MARTA])
@pytest.mark.parametrize("phase", PHASES)
def test_a_seat_changes_hands_in_every_phase(phase, leaver, paused):
    world = in_phase(phase)
    world.press(leaver, CHAT, "Play here")
    old_buttons = [
        b for m in world.writes if m.spec.chat_id in (leaver, CHAT) for b in buttons(m.screen)
    ]
    if paused:
        world.say(OMAR, CHAT, "/pause")
    before, since, seat = world.table.game, len(world.writes), leaver - 1

    world.say(leaver, CHAT, "/leave")
    world.press(leaver, CHAT, "Hand my seat on")
    assert world.table.players[seat].is_computer
    world.press_at_table(PIA, "Take a seat")

    game = world.table.game
    engine.check(game)
    assert game == before or not (paused or before.phase.seat != seat)
    assert world.view(PIA).hand == game.hands[seat]
    assert world.table.host == (LUIS if leaver == ANA else ANA)
    for button in old_buttons:
        for chat in (leaver, CHAT) if button.room and button.kind not in FOR_ANYONE else ():
            assert isinstance(world.tap(leaver, chat, button), Notice)
    world.say(leaver, CHAT, "/hand")
    world.say(leaver, leaver, f"/start hand_{world.address}_1")
    if paused:
        world.say(OMAR, CHAT, "/resume")
    for _ in range(12):
        world.move(1)
        engine.check(world.table.game)
    world.say(OMAR, CHAT, "/end yes")

    assert not world.written(leaver, HandView, since)
    assert not [m for m in world.writes[since:] if m.only_for == leaver]
    assert [m.spec.view.turns for m in world.written(leaver, ClosedView, since)] == [()]
    replay = Callback(Kind.REPLAY, "", world.address, 1)
    assert world.refuses(leaver, leaver, replay) is NoticeKind.NOT_YOUR_GAME


def test_only_the_one_who_was_asked_answers_and_only_once():
    world = in_phase(Choosing)
    world.say(LUIS, CHAT, "/leave")
    hand_on, for_good = world.button(CHAT, "Hand my seat on"), world.button(CHAT, "Leave for good")
    assert world.refuses(ANA, CHAT, for_good) is NoticeKind.NOT_YOUR_QUESTION
    assert world.refuses(LUIS, CHAT, for_good._replace(value="2.x")) is NoticeKind.UNKNOWN_BUTTON
    world.tap(LUIS, CHAT, hand_on)
    for button in (hand_on, for_good):
        assert world.refuses(LUIS, CHAT, button) is NoticeKind.NOT_SEATED
    assert world.record(LUIS).score.games == 1


def test_a_seat_is_taken_once_by_one_who_has_had_none():
    world = in_phase(Choosing)
    world.say(ANA, CHAT, "/kick")
    world.press(ANA, CHAT, "Luis")
    world.press(ANA, CHAT, "Hand the seat on")
    take = world.button(CHAT, "Take a seat")
    for user in (LUIS, MARTA):
        assert world.refuses(user, CHAT, take) is NoticeKind.HAD_A_SEAT
    for value in ("0", "9", "-1"):
        assert world.refuses(PIA, CHAT, take._replace(value=value)) is NoticeKind.SEAT_TAKEN
    assert world.refuses(PIA, CHAT, take._replace(value="")) is NoticeKind.UNKNOWN_BUTTON
    assert world.refuses(PIA, PIA, take) is NoticeKind.STALE
    world.tap(PIA, CHAT, take)
    assert world.refuses(PIA, CHAT, take) is NoticeKind.HAD_A_SEAT
    assert world.refuses(OMAR, CHAT, take) is NoticeKind.SEAT_TAKEN


def test_one_who_has_never_written_gets_the_hand_when_they_do():
    world = Seating()
    world.start(ANA, LUIS, computers=1)
    link = world.press(PIA, CHAT, "Take a seat").start
    world.say(PIA, PIA, f"/start {link}")
    assert world.view(PIA).hand == world.table.game.hands[2]


def test_the_last_person_cannot_leave_the_game_to_computers():
    world = Seating()
    world.start(ANA, computers=2)
    world.tap_on(OMAR, 1, Kind.KICK, f"{ANA}.seat")
    assert not world.state().tables
    assert not any("a computer plays" in m.screen.text for m in world.shown(CHAT))


def test_a_win_as_the_last_rival_leaves_has_a_result():
    world = Seating()
    world.start(ANA, LUIS)
    world.rig(1, "rC rH rE rA rT rE TAKE", BLUE)
    world.tap(
        ANA, ANA, Callback(Kind.MOVE, "take TAKE 1", world.address, 1, world.table.play.prompt)
    )
    world.tap_on(LUIS, 1, Kind.QUIT, f"{LUIS}.out")
    assert any("Ana</b> wins" in m.screen.text for m in world.shown(CHAT))
    assert (world.record(ANA).score.wins, world.record(LUIS).score.games) == (1, 1)
