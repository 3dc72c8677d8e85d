"""What a player is told must be exactly so."""

from msgspec.structs import replace

from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.town import ANA, CHAT, GROUP, HOUR, LUIS, MARTA, Town
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import Pace

ONE_SHORT = "rC rH rE rA rT rE TAKE"


def test_an_attacker_who_leaves_during_the_wait_shows_nothing_and_wins_nothing():
    town = Town().game(ONE_SHORT, "rR bH bE bA yR pR HIDE", YELLOW)
    town.press(ANA, ANA, "TAKE")
    town.press(ANA, ANA, "Luis")

    town.say(ANA, CHAT, "/leave")

    assert "HIDE" in town.table.game.hands[1]
    assert not any("🟦H" in screen.text for spec, screen in town.painted if spec.chat_id == CHAT)
    assert "Your turn" in town.last(LUIS)


def test_a_clock_stands_still_until_the_next_question_can_be_seen():
    town = Town().game(ATTACKER, BLUE, pace="live")
    town.wait(80)
    town.paints_at_once = False
    town.press(ANA, ANA, "Draw")
    town.wait(HOUR)
    town.paints_at_once = True
    town.paint()

    town.wait(7)
    assert town.table.game.turn == 1
    town.wait(4)
    assert town.table.game.turn == 2


def test_tapping_through_the_menus_wins_no_time():
    town = Town().game(ATTACKER, BLUE, YELLOW, pace="live")
    for _ in range(46):
        for label in ("TAKE", "Back"):
            if town.table.game.turn == 1:
                town.paints_at_once = False
                town.press(ANA, ANA, label)
                town.wait(1)
                town.paints_at_once = True
                town.paint()
    assert town.table.game.turn == 2


def test_a_button_that_is_ahead_of_the_stored_game_brings_fresh_ones():
    town = Town().game(ATTACKER, BLUE)
    backup = town.stored[GROUP]
    town.press(ANA, ANA, "Draw")
    town.stored[GROUP] = backup

    assert town.press(ANA, ANA, "❤️C").kind is NoticeKind.REFRESHED

    assert "Draw" in town.labels(ANA)[0]


def test_an_outages_backlog_is_no_flood():
    town = Town(writes_per_minute=19).game(RED, BLUE)
    town.go_deaf(8 * HOUR)
    typed = [town.command(ANA, CHAT, line)[1] for line in ["/table"] * 6 + ["/pause"]]

    town.step(GROUP, *(replace(c, sent_at=town.now - (7 - n) * HOUR) for n, c in enumerate(typed)))

    assert town.table.pauses


def test_start_brings_back_the_hand_of_someone_who_cleared_the_chat():
    town = Town().game(RED, BLUE)
    assert "Your hand" in town.say(LUIS, LUIS, "/start")


def test_the_pace_button_keeps_clocks_that_were_chosen():
    town = Town()
    town.say(ANA, CHAT, "/new hide=30s")
    town.press(ANA, CHAT, "ive")
    assert town.table.pace == Pace(live=True, turn=90, hide=30)


def test_a_clock_of_seconds_counts_down_in_a_slow_game():
    town = Town().game(RED, BLUE, pace="turn=40s")
    assert 'format="r"' in town.last(ANA)


def test_an_attack_that_gave_no_card_shows_none_as_new():
    town = Town().game(RED, "bC bH bE bA yR pR SHOW")
    for user in (ANA, ANA):
        town.step(*town.tap(user, user, town.button(user, town.labels(user)[0])))
    town.press(LUIS, LUIS, "SHOW")
    assert "✨" not in town.last(ANA)


def test_a_steal_that_was_not_answered_is_told_in_order():
    town = Town().game(RED, DEFENDER, pace="live", cheater=0)
    town.press(ANA, ANA, "Steal")
    town.wait(25)
    town.press(ANA, ANA, "🟦C")
    story = town.last(CHAT)
    places = [story.index(part) for part in ("to steal", "ran out", "showed", "stole")]
    assert places == sorted(places)


def test_the_list_of_games_tells_an_attack_from_a_turn_and_leads_to_a_solo_lobby():
    town = Town().game(ATTACKER, DEFENDER)
    town.press(ANA, ANA, "TAKE")
    town.say(LUIS, LUIS, "/new")

    assert "under attack" in town.say(LUIS, LUIS, "/games")
    town.press(LUIS, LUIS, "Solo")
    assert "Deal" in town.labels(LUIS)[-1]


def test_leaving_a_game_against_the_computer_calls_it_off():
    town = Town()
    town.say(ANA, ANA, "/new")
    town.press(ANA, ANA, "Deal")
    assert "called off" in town.say(ANA, ANA, "/leave")


def test_a_removed_player_is_told_so():
    town = Town().game(RED, BLUE, YELLOW)
    town.say(ANA, CHAT, "/kick marta")
    assert "removed you" in town.last(MARTA)
