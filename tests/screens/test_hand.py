import pytest

from engine import Action, Card, Colour, Verb
from engine.phases import Choosing, Defending, Discarding, Picking
from engine.strategy.collecting import colour_to_collect, spares
from tests.screens.club import BOT, GROUP, NAMES, Club, buttons, keys, labels
from tests.support.limits import checked
from tgbot.domain.callback_data import CallbackKind, hand_link
from tgbot.domain.log import is_against
from tgbot.domain.notices import NoticeKind
from tgbot.domain.state import Pause, Tip
from tgbot.screens import LANGUAGES, Locale, render, toast
from tgbot.screens.cards import sorted_out, word_progress

PRIVATE = Locale("en", BOT, in_group=False)


def play_until(club, condition):
    next(None for _ in club.play(600) if condition(club.latest[club.mover].view))
    return club.screen(club.mover)


def test_the_slots_count_two_es_and_no_third():
    hand = (Card.BLUE_C, Card.BLUE_E, Card.BLUE_E, Card.BLUE_E, Card.BLUE_A, Card.RED_T, Card.WILD)
    assert word_progress(hand, Colour.BLUE) == "🟦 C _ E A _ E _  4/7"


def test_the_cards_of_the_word_have_a_row_of_their_own():
    hand = (Card.RED_T, Card.BLUE_C, Card.BLUE_E, Card.BLUE_E, Card.BLUE_E, Card.BLUE_A, Card.WILD)
    assert sorted_out(hand, Colour.BLUE, PRIVATE) == "🟦C 🟦E 🟦E 🟦A\n❤️T 🟦E WILD"


def test_hiding_with_wild_has_a_whole_row_for_its_long_label():
    club = Club(seed=1).deal()
    play_until(club, lambda view: isinstance(view.decision.game.phase, Defending))
    view = club.latest[club.mover].view
    actions = (Action(Verb.HIDE, Card.WILD), Action(Verb.ALLOW))
    screen = render(view._replace(decision=view.decision._replace(actions=actions)), PRIVATE)
    assert [key["text"] for key in screen.keyboard[0]] == ["🛡 Hide with WILD"]


@pytest.mark.parametrize(("language", "lengths"), [("en", [3]), ("es", [2, 1])])
def test_three_attacks_share_a_row_only_where_their_names_fit(language, lengths):
    club = Club().deal()
    view = club.latest[club.mover].view
    attacks = [Action(Verb[card.name], card, 1) for card in (Card.TAKE, Card.SHOW, Card.BUST)]
    actions = (Action(Verb.DRAW), *attacks)
    locale = Locale(language, BOT, in_group=False)
    screen = render(view._replace(decision=view.decision._replace(actions=actions)), locale)
    assert [len(row) for row in screen.keyboard if "⚔" in row[0]["text"]] == lengths


def test_the_opening_roll_is_not_told_as_something_that_was_missed():
    club = Club().deal()
    text = club.screen(club.mover).text
    assert "You won the opening roll" in text and "Meanwhile" not in text


def test_picking_from_a_shown_hand_does_not_repeat_the_news():
    def picks_after_news(view):
        return isinstance(view.decision.game.phase, Picking) and len(view.turns) > 2

    text = play_until(Club().deal(), picks_after_news).text
    assert "showed" in text and "blockquote" not in text


def test_a_hand_names_its_group_and_the_table_links_to_it():
    club = Club().deal()
    assert all("Friday club" in club.screen(user).text for user in club.people)
    (link,) = [key["url"] for key in keys(club.screen(GROUP)) if "url" in key]
    assert link == f"https://t.me/{BOT}?start={hand_link(club.room.address, club.table.number)}"


def test_spare_cards_come_first_among_the_discards():
    club = Club().deal()
    for _ in club.play(60):
        game = club.table.game
        if isinstance(game.phase, Discarding):
            hand = game.hands[game.phase.seat]
            spare = {f"discard {card}" for card in spares(hand, colour_to_collect(hand, None))}
            offered = [
                button.value for button in buttons(club.screen(club.mover), CallbackKind.MOVE)
            ]
            assert set(offered[: len(spare)]) == spare


def test_wild_says_what_it_stands_for():
    screen = play_until(
        Club(seed=1).deal(),
        lambda view: Card.WILD in view.hand and isinstance(view.decision.game.phase, Choosing),
    )
    assert {f"⚔️ WILD as {card}" for card in ("TAKE", "SHOW", "BUST")} <= set(labels(screen))


def test_what_was_done_to_the_reader_is_told_first():
    def has_both_kinds_of_news(view):
        return {is_against(turn, view.seat) for turn in view.turns[:-1]} == {True, False}

    text = play_until(Club(NAMES[:4]).deal(), has_both_kinds_of_news).text
    assert text.index("Done to you") < text.index("Meanwhile")


def test_history_pages_back_to_the_opening_roll_and_returns_to_the_hand():
    club = Club().deal()
    hand = play_until(club, lambda view: view.decision.game.turn > 20 and not view.decision.aiming)
    user = club.mover
    club.press(user, user, "History")
    assert "Newer ➡️" not in labels(club.screen(user))
    while "⬅️ Older" in labels(club.screen(user)):
        club.press(user, user, "Older")
    assert "won the opening roll" in checked(club.screen(user)).text
    club.press(user, user, "Back")
    assert club.screen(user) == hand


def test_known_cards_list_every_opponent():
    club = Club().deal()
    club.press(1, 1, "Known")
    assert "Nothing known of Luis, Marta." in checked(club.screen(1)).text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_hint_reads_as_advice(language):
    club, locale = Club(seed=1).deal(), Locale(language, BOT, in_group=False)
    for _ in club.play(200):
        for hint in buttons(club.screen(club.mover), CallbackKind.HINT):
            notice = club.tap(club.mover, club.mover, hint)
            text = toast(notice, locale).text
            assert text.endswith(".") and notice.target in text and " ." not in text


@pytest.mark.parametrize("chat", ["group", "private"])
def test_more_time_is_offered_until_it_is_given(chat):
    club = Club().deal()
    chat = GROUP if chat == "group" else club.mover
    assert club.press(club.mover, chat, "More time").kind is NoticeKind.TIME_ADDED
    assert not buttons(club.screen(chat), CallbackKind.MORE_TIME)


def test_a_paused_game_offers_no_move_until_it_is_resumed():
    club = Club().deal()
    club.command(1, "pause")
    table = next(spec for spec in reversed(club.messages) if spec.slot == "table:1")
    screens = [render(table.view, Locale("en", BOT, in_group=True)), club.screen(club.mover)]
    assert all("Paused" in each.text and not buttons(each, CallbackKind.MOVE) for each in screens)
    assert club.tap(1, GROUP, *buttons(screens[0], CallbackKind.RESUME)).kind is NoticeKind.RESUMED


def test_a_player_who_keeps_timing_out_can_return_from_either_chat():
    club = Club(NAMES[:2]).deal("live")
    while Pause.UNATTENDED not in club.table.pauses:
        club.now += 100
        club.step()
    assert "on holiday" in checked(club.screen(GROUP)).text
    for user, chat in ((1, GROUP), (2, 2)):
        assert club.press(user, chat, "here again").kind is NoticeKind.WELCOME_BACK


def test_a_reminder_says_so_in_its_first_line():
    club = Club().deal()
    club.now += 20 * 3600
    club.step()
    assert checked(club.screen(club.mover)).text.startswith("⏰ Your time is running out")


def test_a_game_against_the_computer_has_tips_and_no_deadline():
    club = Club(NAMES[:1], solo=True).deal()
    view = club.latest[1].view
    screens = [render(view._replace(decision=view.decision._replace(tip=t)), PRIVATE) for t in Tip]
    assert len({checked(screen).text for screen in screens}) == len(Tip)
    assert "tg-time" not in club.screen(1).text and not buttons(
        club.screen(1), CallbackKind.MORE_TIME
    )
