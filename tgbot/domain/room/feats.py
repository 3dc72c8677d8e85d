"""A few things that really happened in a won game, for its result."""

from collections import Counter
from collections.abc import Iterator

from engine import Did, Seat
from engine.cards import letters_short
from tgbot.domain.table import move_list
from tgbot.domain.table.state import NOBODY, Table
from tgbot.domain.views.types import Feat, FeatKind

MOST_NAMED = 3
_COUNTED = {Did.TOOK: FeatKind.TOOK, Did.BUSTED: FeatKind.BUSTED, Did.HID: FeatKind.BLOCKED}
_AT_LEAST = {FeatKind.TOOK: 2, FeatKind.WAITED: 4, FeatKind.BLOCKED: 2, FeatKind.BUSTED: 2}
_LAST_LETTER = {
    Did.DREW: FeatKind.DREW_LAST,
    Did.TOOK: FeatKind.TOOK_LAST,
    Did.TOOK_DISCARD: FeatKind.PICKED_UP_LAST,
}


def feats(table: Table, winner: Seat) -> tuple[Feat, ...]:
    found = [*_of_whole_game(table), *_of_the_end(table, winner)]
    return tuple(found[:MOST_NAMED])


def _of_whole_game(table: Table) -> Iterator[Feat]:
    """Only a list of moves reaches back to the deal."""
    if table.play.moves is None:
        return
    dealt, turn = table.play.game, 0
    counts: dict[FeatKind, Counter[Seat]] = {kind: Counter() for kind in _AT_LEAST}
    of_former_holders: Counter[FeatKind] = Counter()  # the most, which is not the new holder's
    waiting: Counter[Seat] = Counter()
    for game, events in move_list.replay(
        len(table.players), dealt.seed, dealt.variant, table.play.moves
    ):
        for event in events:
            if event.did in _COUNTED:
                counts[_COUNTED[event.did]][event.seat] += 1
            elif event.did in move_list.SEAT_CHANGES:
                of_former_holders |= Counter({k: counts[k].pop(event.seat, 0) for k in counts})
                waiting[event.seat] = 0
        for seat in game.seats if game.turn != turn else ():
            is_short = letters_short(game.hands[seat], game.variant) == 1
            waiting[seat] = waiting[seat] + game.turn - turn if is_short else 0
        counts[FeatKind.WAITED] |= waiting
        turn = game.turn
    for kind, fewest in _AT_LEAST.items():
        (seat, most), (_, next_most) = [*counts[kind].most_common(2), (0, 0), (0, 0)][:2]
        stands_out = most >= fewest and most > max(next_most, of_former_holders[kind])
        if stands_out and table.players[seat].id != NOBODY:
            yield Feat(kind, seat, most)


def _of_the_end(table: Table, winner: Seat) -> Iterator[Feat]:
    game = table.play.game
    rivals = [seat for seat in game.seats if seat != winner]
    short = {seat: letters_short(game.hands[seat], game.variant) for seat in rivals}
    closest = [seat for seat in rivals if short[seat] == min(short.values())]
    if len(closest) == 1:
        yield Feat(FeatKind.CLOSEST, closest[0], short[closest[0]])
    gains = (e.did for e in reversed(table.play.log) if e.seat == winner and e.did in _LAST_LETTER)
    if last_gain := next(gains, None):
        yield Feat(_LAST_LETTER[last_gain], winner, 1)
