"""Each reason is checked against the whole game, secrets and all, wherever it is given."""

import random

import pytest

from engine import Card, Colour, Variant, Verb, apply, new_game, view
from engine.cards import letters_short, missing, progress, without
from engine.strategy import Reason, hint, sharp, steady
from engine.strategy.collecting import colour_to_collect, spares
from engine.strategy.odds import ACTION_CARD_WORTH, Odds
from engine.strategy.sharp import weigh_openings
from tests.support.positions import BLUE, RED, YELLOW, Table, steps

SIX_BLUE = "bC bH bE bE bA bT yR"


@pytest.fixture(scope="module", params=Variant)
def hints(request):
    """(game, view, the shown colour, advice) all through seeded games."""
    rng = random.Random(0)

    def choose(seen):
        return rng.choice(seen.actions) if rng.random() < 0.2 else steady(seen)

    variant = request.param
    # Play seldom leaves a hand with nothing worth busting.
    pairs = Table("rH rE rA yT pT bT BUST", "rC rC bC bC yC yC pH", variant=variant)
    games = [pairs.play("bust BUST 1", die=3).play("pick pH").game]
    for number in range(30):
        games += steps(new_game(2 + number % 3, f"hint-{number}", variant)[0], choose)

    found = []
    for game in games:
        if not game.is_over:
            seen, preferred = view(game, game.phase.seat), rng.choice([None, *Colour])
            shown = colour_to_collect(seen.hand, preferred, variant)
            found.append((game, seen, shown, hint(seen, preferred)))
    return found


def is_true(reason, game, seen, shown, action):
    hand, variant, verb, card = seen.hand, seen.variant, action.verb, action.card
    target = getattr(seen.phase, "target", action.target)
    theirs = () if target is None else seen.known[target]
    match reason:
        case Reason.ONLY_MOVE:
            return seen.actions == (action,)
        case Reason.WINS:
            after, _ = apply(game, seen.seat, action)
            return after.is_over and after.phase.seat == seen.seat
        case Reason.NEEDED:
            within_reach = {
                Verb.TAKE_DISCARD: seen.discards[-1:],
                Verb.PICK: (card,) if seen.phase.kind == "picking" else (),
                Verb.TAKE: theirs,
                Verb.STEAL: theirs,
            }[verb]
            return bool(set(within_reach) & set(missing(hand, shown, variant)))
        case Reason.SETS_BACK:
            short_by = letters_short(theirs, variant)
            if verb is Verb.PICK:
                return 2 >= short_by < letters_short(without(theirs, [card]), variant)
            return short_by <= 2 and verb in (Verb.TAKE, Verb.STEAL, Verb.BUST)
        case Reason.BEST_ODDS if verb is Verb.PICK:
            gains = Odds(seen).gains(hand)
            losses = Odds(seen).losses(theirs)
            return gains[card] > gains[max(losses, key=losses.get)]
        case Reason.BEST_ODDS:
            worth = weigh_openings(seen, Odds(seen))
            return worth[action] == max(worth.values())
        case Reason.FREE_LOOK:
            return (verb, card) == (Verb.SHOW, Card.SHOW)
        case Reason.REPEATED:
            kept = without(hand, [card])
            return card in kept and missing(kept, card.colour, variant) == missing(
                hand, card.colour, variant
            )
        case Reason.FURTHEST:
            losses = Odds(seen).losses(hand)
            return card.colour and losses[card] == min(
                map(losses.get, spares(hand, shown, variant))
            )
        case Reason.WEAKEST_ACTION_CARD:
            return card is min(ACTION_CARD_WORTH.keys() & hand, key=ACTION_CARD_WORTH.get)
        case Reason.DEAREST:
            losses = Odds(seen).losses(theirs)
            return verb is Verb.PICK and losses[card] == max(losses.values())
        case Reason.NOTHING_WORTH_IT:
            return verb is Verb.DONE and max(Odds(seen).losses(theirs).values()) < 0.15
        case Reason.MUCH_TO_LOSE:
            at_risk = seen.phase.attack is not Verb.SHOW
            return verb is Verb.HIDE and at_risk and letters_short(hand, variant) <= 3
        case Reason.SPARE_DEFENCE:
            return verb is Verb.HIDE and Card.HIDE in without(hand, [card])
        case Reason.LITTLE_TO_LOSE:
            harmless = seen.phase.attack is Verb.SHOW
            return verb is Verb.ALLOW and (harmless or letters_short(hand, variant) > 3)


@pytest.mark.parametrize("reason", Reason)
def test_a_reason_is_given_and_only_where_it_is_true(hints, reason):
    given = [each for each in hints if each[-1].reason is reason]
    assert given
    for game, seen, shown, advice in given:
        assert is_true(reason, game, seen, shown, advice.action), (seen, advice)


def test_it_is_sharps_move_unless_that_breaks_up_the_shown_word(hints):
    differences = 0
    for _, seen, shown, (action, _) in hints:

        def breaks_the_word(move, seen=seen, shown=shown):
            kept = without(seen.hand, [move.card] if move.verb is Verb.DISCARD else [])
            return progress(kept, shown, seen.variant) < progress(seen.hand, shown, seen.variant)

        assert action in seen.actions
        assert not breaks_the_word(action)
        assert (action != sharp(seen)) == breaks_the_word(sharp(seen))
        differences += action != sharp(seen)
    assert differences


def test_with_tied_colours_it_keeps_the_word_that_is_shown():
    table = Table("rC rH rE bC bH bE WILD", YELLOW, draws="BUST", discards="rT rT rR rR")
    seen = table.play("draw").view
    assert sharp(seen).card.colour is Colour.RED
    assert hint(seen).action.card.colour is not Colour.RED
    assert hint(seen, Colour.BLUE).action.card.colour is Colour.RED


def test_a_steal_for_the_last_letter_is_not_called_a_win_since_hide_could_stop_it():
    table = Table("rC rH rE rE rA rT yT", BLUE, cheater=0, shown=[1])
    assert hint(table.view).reason is Reason.NEEDED
    assert hint(table.play("steal 1").view).reason is Reason.WINS


def test_it_says_nothing_of_a_close_rival_whose_hand_is_secret():
    assert hint(Table(RED, SIX_BLUE, cheater=0).view).reason is Reason.BEST_ODDS
    assert hint(Table(RED, SIX_BLUE, cheater=0, shown=[1]).view).reason is Reason.SETS_BACK


@pytest.mark.parametrize("seat", [None, 1])
def test_only_the_seat_that_must_answer_gets_a_hint(seat):
    with pytest.raises(ValueError, match="must answer"):
        hint(view(Table(RED, BLUE).game, seat))
