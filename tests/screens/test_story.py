from engine import Card, Did, Event
from tgbot.domain.table.state import Turn
from tgbot.screens import Locale
from tgbot.screens.story import Narrator

ANA, LUIS, MARTA = range(3)
ROLL = Event(Did.ROLLED, ANA, numbers=(2, 5))


def told(*events, reader=None, language="en"):
    narrator = Narrator(("Ana", "Luis", "Marta"), reader, Locale(language, "bot", in_group=False))
    return narrator.tell(Turn(1, events)).splitlines()


def discard(card):
    return Event(Did.DISCARDED, ANA, cards=(card,))


def test_a_plain_turn_is_one_line():
    events = ROLL, Event(Did.DREW, ANA, numbers=(1,)), discard(Card.YELLOW_E)
    assert told(*events) == ["Ana discarded ⭐E"]
    assert told(*events, reader=ANA) == ["You discarded ⭐E"]


def test_two_discards_share_a_line():
    events = ROLL, Event(Did.DREW, ANA, numbers=(2,)), discard(Card.RED_C), discard(Card.SHOW)
    assert told(*events) == ["Ana drew two, discarded ❤️C SHOW"]
    assert told(*events, language="es") == ["Ana sacó dos y descartó ❤️C MOSTRAR"]


def test_taking_the_discard_shares_a_line_with_what_replaced_it():
    took = Event(Did.TOOK_DISCARD, ANA, cards=(Card.BLUE_H,))
    assert told(ROLL, took) == ["Ana picked up 🟦H"]
    assert told(ROLL, took, discard(Card.RED_C)) == ["Ana picked up 🟦H, discarded ❤️C"]


def test_a_spanish_swap_is_broken_before_a_phone_would_break_it_inside_a_card():
    events = ROLL, Event(Did.TOOK_DISCARD, ANA, cards=(Card.HIDE,)), discard(Card.RED_E)
    assert told(*events, language="es") == ["Ana recogió OCULTAR", "y descartó ❤️E"]


def test_a_long_turn_is_set_apart_and_short_ones_stay_together():
    plain = Turn(1, (ROLL, discard(Card.RED_C)))
    played = Event(Did.PLAYED_SHOW, ANA, LUIS, (Card.SHOW,))
    attack = Turn(2, (ROLL, played, Event(Did.REVEALED, LUIS, cards=(Card.BLUE_H,))))
    narrator = Narrator(("Ana", "Luis"), None, Locale("en", "bot", in_group=True))
    story = narrator.tell_all([plain, plain, attack, attack, plain], room=1000)
    assert [len(paragraph.splitlines()) for paragraph in story.split("\n\n")] == [2, 3, 3, 1]


def test_a_steal_is_told_in_the_order_in_which_it_happened():
    events = (
        ROLL,
        Event(Did.TRIED_STEAL, ANA, LUIS),
        Event(Did.REVEALED, LUIS, cards=(Card.BLUE_H, Card.TAKE)),
        Event(Did.TOOK, ANA, LUIS, (Card.BLUE_H,)),
    )
    assert told(*events) == ["👀 Luis showed:", "🟦H TAKE", "🎭 Ana stole 🟦H from Luis"]
    assert told(*events, reader=LUIS) == ["👀 Everyone saw your hand", "🎭 Ana stole your 🟦H"]
    assert told(*events, reader=ANA)[-1] == "🎭 You stole 🟦H from Luis"


def test_a_blocked_attack_names_both_cards():
    events = (
        ROLL,
        Event(Did.PLAYED_TAKE, ANA, LUIS, (Card.WILD,)),
        Event(Did.HID, LUIS, ANA, (Card.HIDE,)),
        Event(Did.DREW, LUIS, numbers=(1,)),
    )
    assert told(*events, reader=LUIS) == [
        "⚔️ Ana played WILD as TAKE on you",
        "🛡 You blocked it with HIDE",
    ]


def test_a_bust_lists_its_cards_together():
    busted = [Event(Did.BUSTED, ANA, LUIS, (card,)) for card in (Card.RED_A, Card.RED_T)]
    assert told(ROLL, *busted, reader=MARTA) == ["💥 Luis lost ❤️A ❤️T"]


def test_a_tied_opening_roll_goes_to_the_best_of_its_last_round():
    rolls = [(ANA, (6, 6)), (LUIS, (1, 2)), (MARTA, (6, 6)), (ANA, (1, 1)), (MARTA, (1, 2))]
    events = [Event(Did.ROLLED_TO_START, seat, numbers=dice) for seat, dice in rolls]
    assert told(*events) == ["🎲 Marta won the opening roll"]


def test_only_rolls_draws_and_marks_go_untold():
    events = [Event(did, ANA, LUIS, (Card.WILD,), (1,)) for did in Did]
    untold = {event.did for event in events if not told(event)}
    assert untold == {Did.ROLLED, Did.ROLLED_FOR_BUST, Did.DREW, Did.BY_ORDER}


def test_only_the_moves_that_an_order_made_are_marked():
    order, drew = Event(Did.BY_ORDER, ANA), Event(Did.DREW, ANA, numbers=(2,))
    first, second = discard(Card.RED_C), discard(Card.SHOW)
    assert told(ROLL, order, drew, order, first, order, second, reader=ANA) == [
        "You drew two, discarded ❤️C SHOW · 🤖 by your orders"
    ]
    assert told(ROLL, order, drew, first, second, reader=ANA) == [
        "🤖 Your orders chose to draw",
        "You drew two, discarded ❤️C SHOW",
    ]
