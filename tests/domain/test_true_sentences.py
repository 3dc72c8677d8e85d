"""Over seeded games, each highlight and each line of the story was true when it was said.

The truth is taken from the engine's whole game, move by move. Feats are in room/test_replays.py.
"""

import re
from collections import Counter
from dataclasses import replace

import pytest

from engine import Did
from engine.cards import letters_short, without
from tests.support.positions import hand
from tests.support.world import BOT, NAMES, World
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.room import highlights
from tgbot.domain.table import log, move_list
from tgbot.domain.views import builders
from tgbot.domain.views.types import Highlight, HighlightKind
from tgbot.screens import Locale
from tgbot.screens.cards import card_name
from tgbot.screens.story import Narrator
from tgbot.store import codec

LOCALE = Locale("en", BOT, in_group=True)


def outcomes(table):
    game = table.game
    return list(move_list.replay(len(game.hands), game.seed, game.variant, table.play.moves))


def is_true(view, table, waited):
    """Of the latest attack on its target that it can be about."""
    names, game = builders.names(table), table.game
    attacker, target = names.index(view.attacker), names.index(view.target)
    events = [event for _, events in outcomes(table) for event in events]
    turn = log.as_turns(events, game.turn)[view.wording - table.number]
    did = {event.did: event for event in turn.events}
    assert log.attack_in(turn)[1:3] == (attacker, target)
    short = letters_short(game.hands[target], game.variant)
    busted = tuple(e.cards[0] for e in turn.events if e.did is Did.BUSTED)
    match view.kind:
        case HighlightKind.BUST:
            return view.cards == busted
        case HighlightKind.FULL_BUST:
            return view.cards == busted and len(busted) == did[Did.ROLLED_FOR_BUST].numbers[0]
        case HighlightKind.ONE_SHORT:
            return short == letters_short(did[Did.REVEALED].cards, game.variant) == 1
        case HighlightKind.THEFT:
            had = did[Did.REVEALED].cards
            was, then = (letters_short(h, game.variant) for h in (had, without(had, view.cards)))
            return view.cards == did[Did.TOOK].cards and then == was + 1 <= 3
        case HighlightKind.ESCAPE:
            return Did.HID in did and short == 1
        case HighlightKind.LATE_BLOCK:
            return Did.HID in did and waited >= 18


def test_every_highlight_was_true(monkeypatch):
    monkeypatch.setattr(highlights, "LIVE_GAP_SECONDS", 0)
    told = Counter()
    for seed in range(14):
        world = World(NAMES[:3], seed=seed, lazy=True).deal("live short" if seed % 2 else "live")
        seen, waited = 0, 0
        for _ in world.play(150):
            for spec in world.specs[seen:]:
                if isinstance(spec.view, Highlight):
                    assert is_true(spec.view, world.table, waited), spec.view
                    told[spec.view.kind] += 1
            seen, waited = len(world.specs), world.chance.choice((0, 5, 19))
            world.wait(waited)
    assert set(told) >= set(HighlightKind) - {HighlightKind.ESCAPE}


@pytest.mark.parametrize(("seen", "is_told"), [("bC bH bE bA bT bE", True), ("bC bH bE bA", False)])
def test_a_block_is_a_narrow_escape_only_for_one_known_to_be_a_letter_short(seen, is_told):
    """Too rare for the seeded games."""
    world = World().deal_hands("rC rH yE yA pT pE TAKE", "bC bH bE bA bT bE HIDE")
    room = world.state()
    play = room.tables[0].play
    play.game = replace(play.game, known=((), hand(seen)))
    world.stored[world.address] = codec.encode(room)
    world.press(1, 1, "TAKE")
    world.press(2, 2, "Hide")
    told = [spec.view for spec in world.specs if isinstance(spec.view, Highlight)]
    assert [view.kind for view in told] == [HighlightKind.ESCAPE] * is_told


# What a line claims, as the events that must be in its turn: by whom, and with which cards.
CLAIMS = {
    r"(?P<who>\S+) discarded (?P<cards>.+)": [Did.DISCARDED],
    r"(?P<who>\S+) drew two, discarded (?P<cards>\S+ \S+)": [Did.DISCARDED],
    r"(?P<who>\S+) picked up \S+, discarded (?P<cards>.+)": [Did.DISCARDED],
    r"(?P<who>\S+) picked up (?P<cards>\S+)": [Did.TOOK_DISCARD],
    r"(?P<who>\S+) took (?P<cards>\S+)": [Did.TOOK],
    r"🎭 (?P<who>\S+) stole (?P<cards>\S+) from (?P<whom>\S+)": [Did.TOOK],
    r"🎭 (?P<who>\S+) (tried to steal|is stealing) from (?P<whom>\S+)": [Did.TRIED_STEAL],
    r"⚔️ (?P<who>\S+) played (?P<cards>\S+)( as \S+)? on (?P<whom>\S+)": list(log.ATTACKS),
    r"🛡 (?P<who>\S+) blocked it with (?P<cards>\S+)": [Did.HID],
    r"👀 (?P<who>\S+) showed: (?P<cards>.+)": [Did.REVEALED],
    r"💥 (?P<whom>\S+) lost (?P<cards>.+)": [Did.BUSTED],
    r"🎭 Doubles! (?P<who>\S+) is the Cheater": [Did.BECAME_CHEATER],
    r"🚨 Doubles again: (?P<who>\S+) loses .*": [Did.LOST_MARKER],
    r"⏰ (?P<who>\S+) ran out of time": [Did.RAN_OUT_OF_TIME],
    r"🔀 .*": [Did.RESHUFFLED],
    r"🤖 A seat passed to a computer": [Did.HANDED_ON],
    r"🪑 .*": [Did.TOOK_SEAT],
}


def holds(line, facts):
    for pattern, kinds in CLAIMS.items():
        if found := re.fullmatch(pattern, line):
            claim = found.groupdict()
            fitting = [
                cards
                for did, who, whom, cards in facts
                if did in kinds and claim.get("who", who) == who and claim.get("whom", whom) == whom
            ]
            named = " ".join(card_name(card, LOCALE) for cards in fitting for card in cards)
            return bool(fitting) and claim.get("cards", named) == named
    return False


@pytest.mark.parametrize("seed", range(6))
def test_every_line_of_the_story_names_whoever_made_the_move(seed):
    world = World(NAMES[:4], seed=seed, lazy=True).deal()
    world.say(5, 5, "/start")
    for tap, _ in enumerate(world.play(70)):
        table = world.table
        if tap == 20:
            leaver = next(p for p in table.people if p.id != world.mover)
            seat = table.seat_of(leaver)
            world.leave(leaver.id, "Hand my seat on")
        if tap == 40:
            world.tap(5, world.chat, Callback(CallbackKind.TAKE_SEAT, str(seat), world.address, 1))
    sitting, coming, facts = list(NAMES[:4]), iter(("🤖Ace", "Pia")), [[]]
    for event in (event for _, events in outcomes(table) for event in events):
        facts += [[]] if event.did is Did.ROLLED else []
        if event.did in move_list.SEAT_CHANGES:
            sitting[event.seat] = next(coming)
        whom = None if event.other is None else sitting[event.other]
        facts[-1].append((event.did, sitting[event.seat], whom, event.cards))

    narrator = Narrator(builders.holders(table), None, LOCALE)
    for turn in log.page(table.play, -1, table.game.turn, table.game.turn):
        story = re.sub(r"showed:\n(.*)\n(.*)", r"showed: \1 \2", narrator.tell(turn))
        for line in story.splitlines():
            assert holds(line, facts[turn.number]), (line, facts[turn.number])


def test_a_draw_of_two_that_won_with_its_first_card_is_not_told_as_two():
    world = World().deal_hands(
        "rC rH rE rA rT rE yT", "bC bH yA yT pR pE pE", cheater=0, draws="rR bT"
    )
    world.press(1, 1, "Draw two")
    story = next(m.screen.text for m in world.shown(world.chat) if "spelt" in m.screen.text)
    assert "Ana discarded ⭐T" in story and "drew two" not in story
