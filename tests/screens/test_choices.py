"""Each screen holds what its question needs, and the picture what everyone has seen."""

import re

from engine import Card, Did, Variant
from tests.support.keyboards import labels
from tests.support.positions import YELLOW, cards
from tests.support.world import ANA, CHAT, LUIS, MARTA, NAMES, World
from tgbot.domain.views.types import TableView
from tgbot.screens.cards import cards_of_the_word

TAKER, VICTIM = "rC rH rE rA TAKE SHOW BUST", "bC bC bH bE bA rT pR"


def picture(world):
    return world.game_screen(CHAT).photo.picture


def test_a_target_shows_their_progress_and_a_letter_that_you_need():
    world = World().deal_hands(TAKER, VICTIM, YELLOW, shown=[1])
    world.press(ANA, ANA, "TAKE")
    assert labels(world.game_screen(ANA))[:2] == ["🎯 Luis 🟦4/7 · has your ❤️T", "🎯 Marta 0/7"]


def test_a_shown_hand_marks_your_letters_and_theirs_but_the_table_only_theirs():
    world = World().deal_hands(TAKER, VICTIM, YELLOW)
    for label in ("TAKE", "Luis"):
        world.press(ANA, ANA, label)

    assert labels(world.game_screen(ANA))[:6] == ["❤️T✅", "🟣R", "🟦C", "🟦H💔", "🟦E💔", "🟦A💔"]
    assert "❤️T" in labels(world.game_screen(CHAT))
    assert picture(world).attack[:2] == (0, 1)
    assert picture(world).rows[1][1:4] == (cards("bC bH bE bA rT pR bC"), 0, "4/7")
    assert picture(world).rows[2][1:4] == ((), 7, "")


def test_a_hide_question_says_what_could_be_lost():
    world = World().deal_hands(TAKER, "bC bH bE yA yR pR HIDE")
    world.press(ANA, ANA, "TAKE")
    assert "You could lose: 🟦C 🟦H 🟦E" in world.game_screen(LUIS).text


def test_a_secret_draw_adds_no_card_to_the_picture():
    world = World().deal_hands(TAKER, VICTIM, draws="HIDE")
    before = world.game_screen(CHAT)
    world.press(ANA, ANA, "Draw")
    assert world.game_screen(CHAT) == before


def test_the_picture_of_a_win_shows_nothing_new_before_the_shout():
    world = World()
    world.shouts_at_once = False
    world.deal_hands("rC rH rE rA rT rE WILD", VICTIM, draws="rR")
    world.press(ANA, ANA, "Draw")
    assert (picture(world).rows[0].face_up, picture(world).top_discard) == ((), None)
    world.press(ANA, ANA, "CHEATER!")
    assert (picture(world).rows[0].progress, picture(world).top_discard) == ("7/7", Card.WILD)


def test_a_turn_says_how_many_the_bot_has_played():
    world = World(seed=4, lazy=True).deal("brisk")
    tapped, told = dict.fromkeys(world.people, 0), 0
    for _ in world.play(40):
        user, turn = world.mover, world.table.game.turn
        count = next(m.spec.view for m in world.shown(user) if m.spec.slot).decision.played_for
        assert count <= (turn - tapped[user] + 2) // 3
        told += f"I played {count} turn" in world.game_screen(user).text
        assert "I played 0" not in world.game_screen(user).text
        tapped[user] = tapped[user] if world.table.player(user).played_for else turn
    assert told


def test_the_caption_names_those_whom_the_picture_numbers():
    world = World(("Ana", "李明", "😀")).deal()
    photo = world.game_screen(CHAT).photo
    assert "#2 李明 · #3 😀" in photo.caption
    assert [row.name for row in photo.picture.rows] == ["Ana", "#2 李明", "#3 😀"]


def test_more_on_the_table_holds_the_rest_and_closes_when_the_game_moves_on():
    world = World().deal_hands(TAKER, VICTIM, YELLOW, cheater=0)
    world.press(MARTA, CHAT, "⋯ More")
    assert {"👋 Nudge", "⏳ More time", "🔔 Next game"} <= set(labels(world.game_screen(CHAT)))
    for label in ("SHOW", "Luis"):
        world.press(ANA, ANA, label)
    assert "👁 My hand" in labels(world.game_screen(CHAT))


def test_more_closes_by_itself_and_never_hides_a_defence_or_a_pick():
    world = World().deal_hands(TAKER, "bC bH bE yA yR pR HIDE", YELLOW, cheater=0)
    world.press(MARTA, CHAT, "⋯ More")
    world.wait(31)
    assert "👁 My hand" in labels(world.game_screen(CHAT))

    for label in ("Steal", "Luis"):
        world.press(ANA, ANA, label)
    world.press(MARTA, CHAT, "⋯ More")
    world.press(LUIS, CHAT, "Let them look")
    assert "🟣R" in labels(world.game_screen(CHAT))


def test_a_lobby_that_awaits_someone_keeps_its_options_behind_more():
    world = World()
    world.say(ANA, CHAT, "/new")
    world.press(ANA, CHAT, "Join")
    world.press_at_table(ANA, "Add computer")
    world.press_at_table(ANA, "Short game")
    assert len(world.table.players) == 2 and world.table.setup.variant.length == 5


def test_a_blocked_attack_is_drawn_and_told_as_blocked():
    world = World().deal_hands(TAKER, "bC bH bE yA yR pR HIDE")
    world.press(ANA, ANA, "TAKE")
    world.press(LUIS, LUIS, "Hide")
    assert picture(world).attack.is_blocked and "HIDE" in picture(world).attack.name
    assert "blocked" in world.game_screen(CHAT).photo.caption


def test_no_card_sets_back_a_hand_with_two_colours_as_good():
    assert cards_of_the_word(cards("rT yE yT pA pA pR bR"), Variant.STANDARD) == ()


def test_a_theft_reaches_a_caption_though_automatic_turns_follow_at_once():
    world = World(NAMES[:2], seed=3, lazy=True).deal("brisk", computers=2)
    for _ in world.play(30):
        pass
    tables = [m for m in world.writes if isinstance(m.spec.view, TableView)]
    turns = {turn for m in tables for turn in m.spec.view.turns}
    thefts = {t.number for t in turns if any(event.did is Did.TOOK for event in t.events)}
    told = {
        turn.number
        for m in tables
        for turn in m.spec.view.turns
        if re.search("stole|took", m.screen.photo.caption)
    }
    assert thefts and thefts <= told
