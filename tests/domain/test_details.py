"""What a player is told must be exactly so."""

from msgspec.structs import replace

from tests.support.keyboards import labels
from tests.support.positions import BLUE, RED, YELLOW
from tests.support.rigging import ATTACKER, DEFENDER
from tests.support.world import ANA, CHAT, GROUP, HOUR, LUIS, MARTA, NAMES, World
from tgbot.domain.notices import NoticeKind
from tgbot.domain.pace import Pace

ONE_SHORT = "rC rH rE rA rT rE TAKE"


def test_an_attacker_who_leaves_during_the_wait_shows_nothing_and_wins_nothing():
    world = World().deal_hands(ONE_SHORT, "rR bH bE bA yR pR HIDE", YELLOW)
    world.press(ANA, ANA, "TAKE")
    world.press(ANA, ANA, "Luis")

    world.leave(ANA)

    assert "HIDE" in world.table.game.hands[1]
    assert not any("🟦H" in m.screen.text for m in world.writes if m.spec.chat_id == CHAT)
    assert "Your turn" in world.text(LUIS)


def test_a_clock_stands_still_until_the_next_question_can_be_seen():
    world = World().deal_hands(ATTACKER, BLUE, pace="live")
    world.wait(80)
    world.sends_at_once = False
    world.press(ANA, ANA, "Draw")
    world.wait(HOUR)
    world.sends_at_once = True
    world.send()

    world.wait(7)
    assert world.table.game.turn == 1
    world.wait(4)
    assert world.table.game.turn == 2


def test_tapping_through_the_menus_wins_no_time():
    world = World().deal_hands(ATTACKER, BLUE, YELLOW, pace="live")
    for _ in range(46):
        for label in ("TAKE", "Back"):
            if world.table.game.turn == 1:
                world.sends_at_once = False
                world.press(ANA, ANA, label)
                world.wait(1)
                world.sends_at_once = True
                world.send()
    assert world.table.game.turn == 2


def test_a_button_that_is_ahead_of_the_stored_game_brings_fresh_ones():
    world = World().deal_hands(ATTACKER, BLUE)
    backup = world.stored[GROUP]
    world.press(ANA, ANA, "Draw")
    world.stored[GROUP] = backup

    assert world.press(ANA, ANA, "❤️C").kind is NoticeKind.REFRESHED

    assert "Draw" in world.labels(ANA)[-1]


def test_an_outages_backlog_is_no_flood():
    world = World(writes_per_minute=19).deal_hands(RED, BLUE)
    world.start_outage(8 * HOUR)
    typed = [world.command_input(ANA, CHAT, line)[1] for line in ["/table"] * 6 + ["/pause"]]

    world.step(
        GROUP, *(replace(c, sent_at=world.now - (7 - n) * HOUR) for n, c in enumerate(typed))
    )

    assert world.table.pauses


def test_start_brings_back_the_hand_of_someone_who_cleared_the_chat():
    world = World().deal_hands(RED, BLUE)
    assert "Your hand" in world.say(LUIS, LUIS, "/start")


def test_the_pace_button_keeps_clocks_that_were_chosen():
    world = World()
    world.say(ANA, CHAT, "/new hide=30s")
    world.press(ANA, CHAT, "ive")
    assert world.table.setup.pace == Pace(live=True, turn=90, hide=30)


def test_a_clock_of_seconds_counts_down_in_a_slow_game():
    world = World().deal_hands(RED, BLUE, pace="turn=40s")
    assert 'format="r"' in world.text(ANA)


def test_an_attack_that_gave_no_card_shows_none_as_new():
    world = World().deal_hands(RED, "bC bH bE bA yR pR SHOW")
    world.press(ANA, ANA, "⭐T")
    world.press(LUIS, LUIS, "SHOW")
    assert "✨" not in world.text(ANA)


def test_a_steal_that_was_not_answered_is_told_in_order():
    world = World().deal_hands(RED, DEFENDER, pace="live", cheater=0)
    world.press(ANA, ANA, "Steal")
    world.wait(25)
    world.press(ANA, ANA, "🟦C")
    story = world.text(CHAT)
    places = [story.index(part) for part in ("to steal", "ran out", "showed", "stole")]
    assert places == sorted(places)


def test_the_list_of_games_tells_an_attack_from_a_turn_and_leads_to_a_solo_lobby():
    world = World().deal_hands(ATTACKER, DEFENDER)
    world.press(ANA, ANA, "TAKE")
    world.say(LUIS, LUIS, "/new")

    assert "under attack" in world.say(LUIS, LUIS, "/games")
    world.press(LUIS, LUIS, "Solo")
    assert "Deal" in world.labels(LUIS)[-1]


def test_leaving_a_game_against_the_computer_calls_it_off():
    world = World()
    world.say(ANA, ANA, "/new")
    world.press(ANA, ANA, "Deal")
    world.say(ANA, ANA, "/leave")
    world.press(ANA, ANA, "Leave for good")
    assert any("called off" in message.screen.text for message in world.shown(ANA))


def test_a_removed_player_is_told_so():
    world = World().deal_hands(RED, BLUE, YELLOW)
    world.kick(ANA, "marta")
    assert "removed you" in world.text(MARTA)


def test_new_during_a_game_alone_brings_back_the_hand_and_not_an_open_page():
    world = World(NAMES[:1], solo=True).deal()
    world.press(ANA, ANA, "History")
    world.say(ANA, ANA, "/new")
    assert "💡 Hint" in labels(world.game_screen(ANA))
