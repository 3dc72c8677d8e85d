"""What a player reads on coming back to a game that their orders have been playing."""

import re

import pytest

from engine import Action, Card, Did, Event, Verb
from tests.support.keyboards import labels
from tests.support.limits import checked
from tests.support.positions import BLUE, RED
from tests.support.rigging import ATTACKER
from tests.support.world import ANA, CHAT, LUIS, NAMES, World
from tgbot.domain.table import log, move_list


def after_a_long_absence(seed, turns):
    """Ana's autopilot has played against three people."""
    world = World(NAMES[:4], seed=seed, lazy=True)
    world.set_preference(ANA, "autopilot=everything")
    world.set_preference(ANA, "hide=never")
    world.deal()
    next(None for _ in world.play(900) if world.table.game.turn >= turns)
    world.set_preference(ANA, "autopilot=off")
    next(None for _ in world.play(50) if world.mover == ANA)
    return world


@pytest.fixture(scope="module")
def world():
    return after_a_long_absence(seed=2, turns=60)


def test_every_lost_card_is_listed_however_long_ago(world):
    taken = [
        card
        for event in log.all_events(world.table.play)
        if event.did in (Did.TOOK, Did.BUSTED) and event.other == 0
        for card in event.cards
    ]
    assert taken and list(world.view(ANA).lost) == taken
    listed = re.search("Taken from you: (.*)", world.text(ANA))[1].split()
    assert sum(int(card.partition("×")[2] or 1) for card in listed) == len(taken)


def test_the_turns_that_were_played_for_her_are_counted(world):
    *turns, _ = log.as_turns(log.all_events(world.table.play), world.table.game.turn)[1:]
    hers = [t for t in turns if t.events[0].seat == 0 and Event(Did.LOST_MARKER, 0) not in t.events]
    assert f"I played {len(hers)} turns for you" in world.text(ANA)


def test_history_lists_every_turn_once_back_to_the_first(world):
    world.press(LUIS, LUIS, "History")
    numbers = []
    while True:
        numbers[:0] = map(int, re.findall(r"Turn (\d+)", checked(world.screen(LUIS)).text))
        if "⬅️ Older" not in labels(world.screen(LUIS)):
            break
        world.press(LUIS, LUIS, "Older")
    assert numbers == list(range(1, world.table.game.turn + 1))


def test_a_tap_at_the_table_does_not_count_as_reading_of_a_lost_card():
    world = World().deal_hands(ATTACKER, BLUE, cheater=1, draws="yC yH yA")
    world.press(ANA, ANA, "TAKE")
    world.press(ANA, ANA, "🟦C")

    world.press(LUIS, CHAT, "Draw two")

    assert "Taken from you: 🟦C" in world.text(LUIS)


@pytest.mark.parametrize("hand", ["rC rH rE bC bH bE yT", "pC pA pT yC yH yR bE", RED])
def test_hint_and_routine_spare_the_word_that_is_shown(hand):
    world = World().deal_hands(hand, "rA rT rR bA bT bR yA", draws="HIDE")
    shown = re.search(r"<b>(\S+) [A-Z_] ", world.text(ANA))[1]
    suits = {"❤️": "r", "⭐": "y", "🟣": "p", "🟦": "b"}

    advised = world.press(ANA, ANA, "Hint").action.card
    world.set_preference(ANA, "autopilot=routine")

    discarded = next(e.cards[0] for e in world.table.play.log if e.did is Did.DISCARDED)
    assert suits[shown] not in (advised.colour, discarded.colour)


def test_the_characters_of_the_move_list_stay_since_they_are_stored():
    verbs = {verb.name: move_list.encode(Action(verb)) for verb in Verb}
    cards = {move_list.encode(Action(Verb.DISCARD, card))[1]: str(card) for card in Card}
    notes = (Did.LEFT, Did.REMOVED, Did.HANDED_ON, Did.TOOK_SEAT, Did.RAN_OUT_OF_TIME, Did.BY_ORDER)
    assert verbs == {
        "DRAW": "D",
        "DRAW_TWO": "W",
        "TAKE_DISCARD": "U",
        "STEAL": "S",
        "TAKE": "T",
        "SHOW": "O",
        "BUST": "B",
        "HIDE": "H",
        "ALLOW": "A",
        "PICK": "P",
        "DONE": "N",
        "DISCARD": "X",
    }
    assert "".join(cards) == "abcdefghijklmnopqrstuvwxyz+-="
    assert " ".join(cards.values()) == (
        "rC rH rE rA rT rR yC yH yE yA yT yR pC pH pE pA pT pR bC bH bE bA bT bR "
        "TAKE SHOW BUST HIDE WILD"
    )
    assert "".join(move_list.encode(Event(did, 3)) for did in notes) == "L3K3G3J3Z3Q3"
    assert move_list.encode(Action(Verb.TAKE, Card.WILD, 2)) == "T=2"
