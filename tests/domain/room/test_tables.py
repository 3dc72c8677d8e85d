"""Several tables in one chat, and the ways to a seat before the deal."""

from tests.domain.room.seating import Seating
from tests.support.world import ANA, CHAT, LUIS, MARTA, NAMES, OMAR
from tgbot.domain.callback_data import Callback
from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.notices import NoticeKind
from tgbot.domain.views.types import DealtWithout, Invitation

PIA = 5


def seated(table):
    return [player.id for player in table.people]


def test_new_opens_up_to_four_tables_and_leads_to_an_open_lobby():
    world = Seating()
    world.admins |= {ANA}
    for _ in range(3):
        world.start(ANA, LUIS)
    world.say(ANA, CHAT, "/new")
    world.say(LUIS, CHAT, "/new")
    assert len(world.state().tables) == 4
    world.start(ANA, LUIS)
    assert "4 games already" in world.say(MARTA, CHAT, "/new")
    world.say(MARTA, CHAT, "/new", topic=7)
    assert len(world.state().tables) == 5


def test_a_command_acts_on_the_senders_game_or_asks_which():
    world = Seating()
    world.start(ANA, LUIS)
    world.start(MARTA, LUIS)
    world.say(MARTA, CHAT, "/pause")
    assert [bool(table.pauses) for table in world.state().tables] == [False, True]

    assert "Which game?" in world.say(LUIS, CHAT, "/leave")
    world.press(LUIS, CHAT, "game 2")
    world.press(LUIS, CHAT, "Leave for good")
    assert [table.number for table in world.state().tables] == [1]


def test_the_host_of_one_table_does_not_rule_another():
    world = Seating()
    world.start(ANA, LUIS)
    world.start(LUIS, MARTA)
    assert "Only the host, Ana," in world.say(LUIS, CHAT, "/end #1 yes")
    for game in (0, 1):
        for kind, value in ((Kind.END, ""), (Kind.KICK, str(ANA)), (Kind.COMMAND, "pause")):
            button = Callback(kind, value, world.address, game)
            assert world.refuses(LUIS, CHAT, button) is NoticeKind.HOST_ONLY_TAP


def test_a_ninth_person_is_offered_a_second_table():
    world = Seating((*NAMES, "Uma", "Vera"))
    world.lobby(*range(1, 9), arguments="live")
    assert world.tap_on(9, 1, Kind.JOIN).kind is NoticeKind.SECOND_TABLE
    second = world.button(CHAT, "Second table")
    assert world.refuses(ANA, CHAT, second) is NoticeKind.ALREADY_SEATED
    world.tap(9, CHAT, second)
    assert world.refuses(9, CHAT, second) is NoticeKind.ALREADY_SEATED
    world.tap(10, CHAT, second)
    assert seated(world.numbered(2)) == [9, 10]
    assert world.numbered(2).setup.pace.live
    world.tap_on(ANA, 1, Kind.DEAL)
    assert world.refuses(11, CHAT, second) is NoticeKind.STALE


def test_anyone_seated_deals_without_an_awaited_host_who_hears_of_the_next_game():
    world = Seating()
    world.lobby(PIA, ANA, LUIS)
    deal = world.button(CHAT, "Deal without them")
    world.wait(100)
    assert world.refuses(MARTA, CHAT, deal) is NoticeKind.JOIN_FIRST
    assert world.refuses(ANA, CHAT, deal._replace(value="")) is NoticeKind.STILL_AWAITED
    world.tap(LUIS, CHAT, deal)
    assert world.refuses(LUIS, CHAT, deal) is NoticeKind.ALREADY_DEALT

    assert (seated(world.table), world.table.host) == ([ANA, LUIS], ANA)
    [mention] = world.written(CHAT, DealtWithout)
    assert mention.rang
    assert f"tg://user?id={PIA}" in mention.screen.text
    assert "dealt before" in world.say(PIA, PIA, "/start join")
    world.say(MARTA, CHAT, "/new")
    world.press(PIA, PIA, "Join")
    assert seated(world.numbered(2)) == [PIA]


def test_a_kick_holds_for_that_game_alone():
    world = Seating()
    world.lobby(ANA, LUIS, MARTA)
    world.say(ANA, CHAT, "/kick")
    kick = world.button(CHAT, "Luis")
    forged = kick._replace(value=f"{LUIS}.x")
    assert world.refuses(ANA, CHAT, forged) is NoticeKind.UNKNOWN_BUTTON
    world.tap(ANA, CHAT, kick)
    assert world.refuses(ANA, CHAT, kick) is NoticeKind.STALE
    assert world.refuses(LUIS, CHAT, world.button(CHAT, "Join")) is NoticeKind.WAS_REMOVED
    world.press(ANA, CHAT, "Add computer")
    world.press(ANA, CHAT, "Deal")
    assert world.refuses(LUIS, CHAT, world.button(CHAT, "Take a seat")) is NoticeKind.HAD_A_SEAT
    assert seated(world.numbered(world.lobby(LUIS))) == [LUIS]


def test_one_who_is_too_late_is_told_of_the_next_game_once():
    world = Seating()
    world.start(ANA, LUIS)
    world.press(MARTA, CHAT, "⋯ More")
    ask = world.button(CHAT, "Next game")
    assert world.refuses(ANA, CHAT, ask) is NoticeKind.ALREADY_DEALT
    world.tap(MARTA, CHAT, ask)
    assert world.refuses(MARTA, CHAT, ask) is NoticeKind.WILL_TELL
    world.admins |= {ANA}
    world.say(ANA, CHAT, "/new", topic=7)
    assert not world.written(MARTA, Invitation)
    world.start(ANA, LUIS)
    world.start(ANA, LUIS)
    [call] = world.written(MARTA, Invitation)
    assert "Ana has opened a game" in call.screen.text


def test_a_rematch_invites_once_by_quiet_hours_and_seats_only_members():
    world = Seating(NAMES[:4])
    world.set_preference(MARTA, "hours=8-12")
    world.win(world.start(ANA, LUIS, MARTA, OMAR), ANA)
    rematch = world.button(ANA, "Rematch")
    assert world.refuses(PIA, PIA, rematch) is NoticeKind.NOT_YOUR_GAME
    world.tap(ANA, ANA, rematch)
    assert world.refuses(ANA, ANA, rematch) is NoticeKind.ALREADY_SEATED
    world.outsiders.add(OMAR)
    assert world.press(OMAR, OMAR, "Join").kind is NoticeKind.JOIN_IN_GROUP
    assert world.press(OMAR, OMAR, "Rematch").kind is NoticeKind.JOIN_IN_GROUP
    world.press(LUIS, LUIS, "Join")

    assert seated(world.table) == [ANA, LUIS]
    rings = [[m.rang for m in world.written(user, Invitation)] for user in world.people]
    assert rings == [[], [True], [False], [True]]


def test_a_rematch_button_leads_to_one_game():
    world = Seating()
    world.win(world.start(ANA, LUIS, MARTA), ANA)
    rematch = world.button(CHAT, "Rematch")
    world.tap(ANA, CHAT, rematch)
    world.tap(LUIS, CHAT, rematch)
    world.press(ANA, CHAT, "Deal")
    assert world.refuses(ANA, CHAT, rematch) is NoticeKind.ALREADY_DEALT
    assert world.refuses(MARTA, CHAT, rematch) is NoticeKind.TOO_LATE
    world.win(2, ANA)
    assert world.refuses(ANA, CHAT, rematch) is NoticeKind.REMATCH_PLAYED


def test_one_who_plays_at_another_table_can_ask_for_a_rematch():
    world = Seating()
    first, _ = world.start(ANA, LUIS), world.start(ANA, MARTA)
    world.win(first, LUIS)
    world.press(ANA, CHAT, "Rematch")
    assert seated(world.numbered(3)) == [ANA]
    assert world.written(LUIS, Invitation)
