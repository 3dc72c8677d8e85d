"""What holds at every step of seeded games, played by a mix of sense, chance and leaving."""

import random
from collections import Counter

import pytest

from engine import (
    Action,
    Card,
    Colour,
    Did,
    IllegalAction,
    Variant,
    Verb,
    apply,
    check,
    leave,
    legal_actions,
    new_game,
    view,
)
from engine.cards import DECK, letters_short, progress, without
from engine.phases import PHASES, Choosing
from engine.strategy import autopilot, routine, sharp, steady
from engine.strategy.collecting import colour_to_collect
from tests.support.redeal import redeal


def play(players, seed, variant):
    """Each position of one game, with the events that led to it."""
    rng = random.Random(seed)
    game, events = new_game(players, seed, variant)
    yield game, events
    while not game.is_over and game.turn < 400:
        seen = view(game, game.phase.seat)
        if rng.random() < 0.004:
            game, events = leave(game, rng.choice(game.seats))
        else:
            move = rng.choice(seen.actions) if rng.random() < 0.25 else steady(seen)
            game, events = apply(game, seen.seat, move)
        yield game, events


@pytest.fixture(scope="module", params=Variant)
def history(request):
    return [
        step
        for players in range(2, 9)
        for n in "abc"
        for step in play(players, f"{players}{n}", request.param)
    ]


@pytest.fixture(scope="module")
def games(history):
    return [game for game, _ in history]


@pytest.fixture(scope="module")
def sample(games):
    """As many positions of a rare phase as of a common one, for the dearer checks."""
    rng = random.Random(0)
    by_phase = [[game for game in games if game.phase.kind == kind] for kind in PHASES]
    return [game for group in by_phase for game in rng.sample(group, min(60, len(group)))]


def test_these_games_reach_every_phase_and_event(history):
    assert {game.phase.kind for game, _ in history} == set(PHASES)
    seen = {event.did for _, events in history for event in events}
    the_tables = {Did.RAN_OUT_OF_TIME, Did.REMOVED, Did.HANDED_ON, Did.TOOK_SEAT, Did.BY_ORDER}
    assert seen == set(Did) - the_tables


def test_there_are_always_the_same_seventy_cards(games):
    deck = Counter(DECK)
    for game in games:
        assert Counter(sum(game.hands, game.draw_pile + game.discards)) == deck


def test_every_hand_has_seven_cards_between_turns(games):
    for game in games:
        if isinstance(game.phase, Choosing):
            assert {len(game.hands[seat]) for seat in game.seats} == {7}


def test_a_winner_holds_seven_cards_and_the_word_is_known(games):
    won = [game for game in games if game.is_over and game.phase.colour]
    assert won
    for game in won:
        assert len(game.hands[game.phase.seat]) == 7
        assert letters_short(game.known[game.phase.seat], game.variant) == 0


def test_exactly_one_player_can_act_until_the_end(games):
    for game in games:
        able = [seat for seat in range(len(game.hands)) if legal_actions(game, seat)]
        assert able == ([] if game.is_over else [game.phase.seat])


def test_no_word_goes_unnoticed(games):
    for game in games:
        assert game.is_over or all(letters_short(hand, game.variant) for hand in game.hands)


def test_known_and_fresh_cards_are_in_the_hand(games):
    for game in games:
        for hand, known, fresh in zip(game.hands, game.known, game.fresh, strict=True):
            assert without(known, hand) == without(fresh, hand) == ()


def test_apply_accepts_every_legal_action_and_a_retry_gives_the_same(sample):
    for game in sample:
        seat = game.phase.seat
        for move in legal_actions(game, seat):
            outcome = apply(game, seat, move)
            check(outcome[0])
            assert outcome == apply(game, seat, move)


def test_apply_refuses_everything_else(sample):
    for game in sample[::30]:
        seat = game.phase.seat
        other = (seat + 1) % len(game.hands)
        targets = (None, seat, other, len(game.hands))
        every = {Action(verb, card, t) for verb in Verb for card in (None, *Card) for t in targets}
        legal = legal_actions(game, seat)
        attempts = [(seat, move) for move in every - set(legal)] + [(other, m) for m in legal]
        for who, move in attempts:
            with pytest.raises(IllegalAction):
                apply(game, who, move)


def test_redealing_what_a_seat_cannot_see_changes_neither_its_view_nor_the_rooms(sample):
    rng = random.Random(0)
    for game in sample:
        for seat in (None, *game.seats):
            twin = redeal(game, seat, rng)
            check(twin)
            assert view(twin, seat) == view(game, seat)
            assert view(twin) == view(game)


def test_a_redeal_does_change_the_secrets():
    game, _ = new_game(3, "secrets")
    twin = redeal(game, 0, random.Random(0))
    assert [a == b for a, b in zip(twin.hands, game.hands, strict=True)] == [True, False, False]
    assert twin.draw_pile != game.draw_pile
    assert twin.seed != game.seed


def test_anyone_can_leave_at_any_step(sample):
    for game in sample[::3]:
        for seat in () if game.is_over else game.seats:
            after, (left, *events) = leave(game, seat)
            check(after)
            assert (left.did, left.seat) == (Did.LEFT, seat)
            assert seat not in {event.seat for event in events} | {*after.seats, after.cheater}
            assert not after.hands[seat]
            assert Did.REVEALED not in {event.did for event in events}
            assert after.is_over or view(after, after.phase.seat).actions


@pytest.mark.parametrize("strategy", [autopilot, steady, sharp, routine])
def test_a_strategy_chooses_only_legal_actions(games, strategy):
    for game in games:
        if not game.is_over:
            seen = view(game, game.phase.seat)
            move = strategy(seen)
            assert move in seen.actions or (move is None and strategy is routine)


@pytest.fixture(scope="module")
def views(games):
    return [view(game, game.phase.seat) for game in games if not game.is_over]


@pytest.mark.parametrize("preferred", [None, Colour.RED, Colour.BLUE])
@pytest.mark.parametrize("strategy", [autopilot, routine])
def test_an_absent_player_loses_no_needed_letter(views, strategy, preferred):
    for seen in views:
        move = strategy(seen, preferred)
        assert move is None or move in seen.actions
        if move and move.verb is Verb.DISCARD:
            kept = without(seen.hand, [move.card])
            shown = colour_to_collect(seen.hand, preferred, seen.variant)
            assert progress(kept, shown, seen.variant) == progress(seen.hand, shown, seen.variant)


def test_the_autopilot_plays_no_action_card(views):
    verbs = {autopilot(seen).verb for seen in views}
    assert verbs == set(Verb) - {Verb.TAKE, Verb.SHOW, Verb.BUST, Verb.HIDE}


def test_routine_takes_no_rivals_card_and_plays_no_card_but_show(views):
    moves = {move for seen in views if (move := routine(seen))}
    assert {(move.verb, move.card) for move in moves if move.verb is not Verb.DISCARD} == {
        (Verb.DRAW, None),
        (Verb.DRAW_TWO, None),
        (Verb.TAKE_DISCARD, None),
        (Verb.SHOW, Card.SHOW),
    }
