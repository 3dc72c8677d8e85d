import re
from textwrap import wrap

import pytest

from engine import Action, Card, Colour, Variant, Verb
from engine.phases import Choosing, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect, spares
from tests.support.keyboards import buttons, keys, labels
from tests.support.limits import A_CARD, checked
from tests.support.positions import BLUE, YELLOW
from tests.support.rigging import ATTACKER
from tests.support.world import BOT, CHAT, HOUR, NAMES, World
from tgbot.domain.callback_data import Callback, CallbackKind, hand_link
from tgbot.domain.notices import NoticeKind
from tgbot.domain.table.state import Pause, Tip
from tgbot.screens import LANGUAGES, Locale, render, toast
from tgbot.screens.cards import sorted_out, word_progress

PRIVATE = Locale("en", BOT, in_group=False)


def play_until(world, condition):
    next(None for _ in world.play(600) if condition(world.view(world.mover)))
    return world.screen(world.mover)


def test_the_slots_count_two_es_and_no_third():
    hand = (Card.BLUE_C, Card.BLUE_E, Card.BLUE_E, Card.BLUE_E, Card.BLUE_A, Card.RED_T, Card.WILD)
    assert word_progress(hand, Colour.BLUE, Variant.STANDARD, PRIVATE) == "🟦 C _ E A _ E _  4/7"


def test_the_cards_of_the_word_have_a_row_of_their_own():
    hand = (Card.RED_T, Card.BLUE_C, Card.BLUE_E, Card.BLUE_E, Card.BLUE_E, Card.BLUE_A, Card.WILD)
    assert (
        sorted_out(hand, Colour.BLUE, Variant.STANDARD, PRIVATE) == "🟦C 🟦E 🟦E 🟦A\n❤️T 🟦E WILD"
    )


def test_hiding_with_wild_has_a_whole_row_for_its_long_label():
    world = World(seed=1).deal()
    play_until(world, lambda view: isinstance(view.decision.game.phase, Defending))
    view = world.view(world.mover)
    actions = (Action(Verb.HIDE, Card.WILD), Action(Verb.ALLOW))
    screen = render(view._replace(decision=view.decision._replace(actions=actions)), PRIVATE)
    assert [key["text"] for key in screen.keyboard[0]] == ["🛡 Hide with WILD"]


@pytest.mark.parametrize(("language", "lengths"), [("en", [3]), ("es", [2, 1])])
def test_three_attacks_share_a_row_only_where_their_names_fit(language, lengths):
    world = World().deal_hands(ATTACKER, BLUE)
    view = world.view(world.mover)
    attacks = [Action(Verb[card.name], card, 1) for card in (Card.TAKE, Card.SHOW, Card.BUST)]
    actions = (Action(Verb.DRAW), *attacks)
    locale = Locale(language, BOT, in_group=False)
    screen = render(view._replace(decision=view.decision._replace(actions=actions)), locale)
    assert [len(row) for row in screen.keyboard if "⚔" in row[0]["text"]] == lengths


def test_the_opening_roll_is_not_told_as_something_that_was_missed():
    world = World().deal()
    text = world.screen(world.mover).text
    assert "You won the opening roll" in text and "in History" not in text


def test_picking_from_a_shown_hand_does_not_repeat_the_news():
    def picks_after_news(view):
        return isinstance(view.decision.game.phase, Picking) and len(view.turns) > 2

    text = play_until(World().deal(), picks_after_news).text
    assert "showed" in text and "blockquote" not in text


def test_a_hand_names_its_group_and_the_table_links_to_it():
    world = World().deal()
    assert all("Friday club" in world.screen(user).text for user in world.people)
    world.press(1, CHAT, "⋯ More")
    (link,) = [key["url"] for key in keys(world.screen(CHAT)) if "url" in key]
    assert (
        link == f"https://t.me/{BOT}?start={hand_link(world.state().address, world.table.number)}"
    )


def test_spare_cards_come_first_among_the_discards():
    world = World().deal()
    for _ in world.play(60):
        game = world.table.game
        if isinstance(game.phase, Discarding):
            hand = game.hands[game.phase.seat]
            spare = [f"discard {card}" for card in spares(hand, colour_to_collect(hand, None))]
            offered = [
                button.value for button in buttons(world.screen(world.mover), CallbackKind.MOVE)
            ]
            assert offered[: len(spare)] == spare and len(offered) == len(hand)


def test_wild_says_what_it_stands_for():
    screen = play_until(
        World(seed=1).deal(),
        lambda view: Card.WILD in view.hand and isinstance(view.decision.game.phase, Choosing),
    )
    assert {f"🌈 {card}" for card in ("TAKE", "SHOW", "BUST")} <= set(labels(screen))
    assert "🌈 plays your WILD" in screen.text


def test_what_was_done_to_the_reader_is_told_first():
    world = World().deal_hands(ATTACKER, YELLOW, BLUE, draws="pE pT pR")
    for user, label in [(1, "TAKE"), (1, "Marta"), (1, "🟦C"), (2, "🟣C")]:
        world.press(user, user, label)

    assert checked(world.screen(3)).text.splitlines()[1:3] == [
        "Ana took a card from you",
        "Taken from you: 🟦C",
    ]


def test_history_pages_back_to_the_opening_roll_and_returns_to_the_hand():
    world = World().deal()
    hand = play_until(world, lambda view: view.decision.game.turn > 20 and not view.decision.aiming)
    user = world.mover
    world.press(user, user, "History")
    assert "Newer ➡️" not in labels(world.screen(user))
    while "⬅️ Older" in labels(world.screen(user)):
        world.press(user, user, "Older")
    assert "won the opening roll" in checked(world.screen(user)).text
    world.press(user, user, "Back")
    assert world.screen(user) == hand


def test_known_cards_list_every_opponent():
    world = World().deal()
    world.press(1, 1, "Known")
    assert "Nothing known of Luis, Marta." in checked(world.screen(1)).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hint_reads_as_advice(language):
    world, locale = World(seed=1).deal(), Locale(language, BOT, in_group=False)
    for _ in world.play(200):
        for hint in buttons(world.screen(world.mover), CallbackKind.HINT):
            notice = world.tap(world.mover, world.mover, hint)
            text = toast(notice, locale).text
            assert text[-1] in ".।。" and notice.target in text and " ." not in text


@pytest.mark.parametrize("chat", ["group", "private"])
def test_more_time_is_offered_until_it_is_given(chat):
    world = World().deal()
    chat = CHAT if chat == "group" else world.mover
    opening = [] if chat == CHAT else ["More"]
    for label in (*opening, "More time"):
        notice = world.press(world.mover, chat, label)
    assert notice.kind is NoticeKind.TIME_ADDED
    for label in opening:
        world.press(world.mover, chat, label)
    assert not buttons(world.screen(chat), CallbackKind.MORE_TIME)


def test_a_paused_game_offers_no_move_until_it_is_resumed():
    world = World().deal()
    world.say(1, CHAT, "/pause")
    table = next(spec for spec in reversed(world.specs) if spec.slot == "table:1")
    screens = [render(table.view, Locale("en", BOT, in_group=True)), world.screen(world.mover)]
    assert all("Paused" in each.text and not buttons(each, CallbackKind.MOVE) for each in screens)
    assert world.tap(1, CHAT, *buttons(screens[0], CallbackKind.RESUME)).kind is NoticeKind.RESUMED


def test_a_player_who_keeps_timing_out_can_return_from_either_chat():
    world = World(NAMES[:2]).deal("live")
    while Pause.UNATTENDED not in world.table.pauses:
        world.wait(100)
    assert "on holiday" in checked(world.screen(CHAT)).text
    for user, chat in ((1, CHAT), (2, 2)):
        assert world.press(user, chat, "here again").kind is NoticeKind.WELCOME_BACK


def test_a_reminder_says_so_in_its_first_line():
    world = World().deal()
    world.wait(20 * HOUR)
    assert checked(world.screen(world.mover)).text.startswith("⏰ Your time is running out")


def test_a_game_against_the_computer_has_tips_and_no_deadline():
    world = World(NAMES[:1], solo=True).deal()
    view = world.view(1)
    screens = [render(view._replace(decision=view.decision._replace(tip=t)), PRIVATE) for t in Tip]
    assert len({checked(screen).text for screen in screens}) == len(Tip)
    assert "tg-time" not in world.screen(1).text and not buttons(
        world.screen(1), CallbackKind.MORE_TIME
    )


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("cheater", [None, 0])
def test_a_second_tap_where_draw_was_discards_nothing(language, cheater):
    """A chat is anchored at its foot, so the last row stays under the finger."""
    world = World(language=language).deal_hands(
        "rC rH rE TAKE SHOW BUST WILD", BLUE, cheater=cheater
    )
    draw = Callback.decode(world.screen(1).keyboard[-1][0]["callback_data"])
    assert draw.value == (Verb.DRAW if cheater is None else Verb.DRAW_TWO)

    world.tap(1, 1, draw)

    screen = world.screen(1)
    assert isinstance(world.table.game.phase, Discarding)
    assert not buttons(screen._replace(keyboard=screen.keyboard[-1:]), CallbackKind.MOVE)


@pytest.mark.parametrize("by_link", [False, True])
def test_no_message_that_rings_has_a_card_in_its_first_two_lines(by_link):
    world = World(NAMES[:4], seed=2, by_link=by_link, lazy=True).deal()
    for tap, _ in enumerate(world.play(150)):
        if tap % 10 == 0:
            world.wait(min(20 * HOUR, world.table.clock.announced - world.now - 1))  # a reminder
    previews = ["".join(checked(m.screen).text.splitlines()[:2]) for m in world.writes if m.rang]
    assert {preview[0] for preview in previews} >= {"🔔", "🛡", "⏰"}
    assert not any(map(A_CARD.search, previews))


def test_the_cheater_is_named_at_the_foot_of_a_full_table():
    world = World(NAMES, seed=2, lazy=True).deal()
    next(None for _ in world.play(200) if world.table.game.cheater is not None)
    name = world.table.players[world.table.game.cheater].name
    foot = checked(world.game_screen(CHAT)).text.splitlines()[-5:]
    assert any(f"{name} is the Cheater" in line for line in foot)


def test_an_onlooker_in_a_game_by_link_is_not_asked_to_tap():
    world = World(by_link=True).deal_hands(ATTACKER, BLUE, YELLOW)
    for label in ("BUST", "Luis"):
        world.press(1, 1, label)
    assert "Tap" in world.text(1) and "Tap" not in world.text(3)


def height_from_the_hand_down(screen):
    """In pixels, on a phone that shows 32 characters in a line."""
    text = checked(screen).text.splitlines()
    word = next(i for i, line in enumerate(text) if re.search(r"  \d/\d$", line))
    return 21 * sum(len(wrap(line, 32)) or 1 for line in text[word:]) + 46 * len(screen.keyboard)


@pytest.mark.parametrize("cheater", [None, 0])
@pytest.mark.parametrize("hand", ["rC rH rE TAKE SHOW BUST WILD", "rC bH yE pA rT TAKE BUST"])
def test_the_hand_the_question_and_the_moves_share_a_small_screen(hand, cheater):
    room = 640 - 24 - 56 - 48  # less the status bar, the chat's title and the field for typing
    world = World().deal_hands(hand, BLUE, YELLOW, cheater=cheater)
    assert height_from_the_hand_down(world.screen(1)) <= room
    world.press(1, 1, "Draw")
    assert height_from_the_hand_down(world.screen(1)) <= room
