"""One whole game, written down. If it changes, so have the dice, a rule or a computer's play."""

from engine import Did, apply, new_game, view
from engine.strategy import sharp, steady

NAMES = ("sharp", "steady")

GAME = """
sharp is dealt rR yE pT bH bE TAKE SHOW
steady is dealt pC bE bA TAKE SHOW HIDE HIDE
sharp: opening 3 1
steady: opening 6 2
steady: roll 3 6, take TAKE
    (sharp reveal rR yE pT bH bE TAKE SHOW), took bH, (sharp draw 1)
sharp: roll 6 2, take TAKE, (steady hide HIDE), (steady draw 1), draw 1
steady: roll 1 6, show SHOW
    (sharp reveal rR yC yE pT bC bE SHOW), draw 1
sharp: roll 6 4, show SHOW, (steady hide HIDE), (steady draw 1), draw 1
steady: roll 5 5, cheater, draw 2, discard pC, discard pH
sharp: roll 6 2, draw 1, discard pT
steady: roll 5 3, draw 2, discard yH, discard pR
sharp: roll 5 1, draw 1, discard bE
steady: roll 6 1, top bE, discard SHOW
sharp: roll 2 3, draw 1, discard bC
steady: roll 3 4, top bC, discard SHOW
sharp: roll 6 4, draw 1, discard rE
steady: roll 2 6, steal, (sharp hide HIDE), (sharp draw 1)
sharp: roll 3 2, bust BUST, (steady hide HIDE), (steady draw 1)
    (steady won bC bH bE bA bT bE bR)
"""


def transcript(seed):
    """Each turn's roll, then all that the table saw. Brackets name who did what is in them."""
    game, events = new_game(2, seed)
    lines = [f"{NAMES[seat]} is dealt {' '.join(hand)}" for seat, hand in enumerate(game.hands)]
    while not game.is_over:
        seat = game.phase.seat
        game, seen = apply(game, seat, (sharp, steady)[seat](view(game, seat)))
        events += seen
    current = None
    for did, seat, _, cards, numbers in events:
        words = " ".join(map(str, (did, *cards, *numbers)))
        if did in (Did.ROLLED_TO_START, Did.ROLLED):
            current = seat
            lines.append(f"{NAMES[seat]}: {words}")
        elif did in (Did.REVEALED, Did.WON):
            lines.append(f"    ({NAMES[seat]} {words})")
        else:
            lines[-1] += f", {words}" if seat == current else f", ({NAMES[seat]} {words})"
    return lines


def test_a_seed_always_plays_the_same_game():
    assert transcript("golden-429") == GAME.strip().splitlines()
