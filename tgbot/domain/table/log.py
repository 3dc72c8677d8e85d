"""The public log of a table, and the parts of it that each screen tells."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, dropwhile

from engine import Did, Event, Seat
from engine.phases import Over
from tgbot.domain.table import move_list
from tgbot.domain.table.state import Playing, Question, Turn

EVENTS_KEPT = 64  # about a dozen turns. Older ones come from the list of moves
EVENTS_KEPT_WITHOUT_MOVES = 160
TURNS_TOLD = 10  # keeps a message within Telegram's size, whatever the names
ATTACKS = {Did.TRIED_STEAL, Did.PLAYED_TAKE, Did.PLAYED_SHOW, Did.PLAYED_BUST}
_DRAWING = {Did.DREW, Did.RESHUFFLED}


def record(play: Playing, events: tuple[Event, ...]) -> None:
    play.log += events
    kept = EVENTS_KEPT_WITHOUT_MOVES if play.moves is None else EVENTS_KEPT
    if (excess := len(play.log) - kept) > 0:
        starts = (i for i in range(excess, len(play.log)) if play.log[i].did is Did.ROLLED)
        del play.log[: next(starts, excess)]


def by_holder(events: Sequence[Event], seats: int) -> Sequence[Event]:
    """Each move stays with whoever made it. Former holders follow the seats, the latest first."""
    if not any(event.did in move_list.SEAT_CHANGES for event in events):
        return events
    holders, former, told = list(range(seats)), count(seats), []
    for event in reversed(events):
        other = None if event.other is None else holders[event.other]
        told.append(event._replace(seat=holders[event.seat], other=other))
        if event.did in move_list.SEAT_CHANGES:
            holders[event.seat] = next(former)
    return told[::-1]


def _public(play: Playing, events: Sequence[Event]) -> Sequence[Event]:
    """Before the shout, that is without the word and the cards that it left to spare."""
    if isinstance(play.game.phase, Over) and isinstance(play.waiting, Question):
        events = [*dropwhile(lambda e: e.did in (Did.WON, Did.DISCARDED), events[::-1])][::-1]
    return by_holder(events, len(play.game.hands))


def as_turns(events: Sequence[Event], last: int, first: int = 0) -> list[Turn]:
    """Events that end in turn `last`, from turn `first` on. Turn 0 is the opening roll."""
    return [*_latest_first(events, last, first)][::-1]


def _latest_first(events: Sequence[Event], last: int, first: int) -> Iterator[Turn]:
    number, end = last, len(events)
    for index in reversed(range(end)):
        if number < first:
            break
        if index == 0 or events[index].did is Did.ROLLED:
            yield Turn(number, tuple(events[index:end]))
            number, end = number - 1, index


def turns_from(play: Playing, first: int, reader: Seat | None = None) -> list[Turn]:
    """As far as they are kept."""
    return _as_seen(play, as_turns(_public(play, play.log), play.game.turn, first), reader)


def all_events(play: Playing) -> list[Event]:
    """From the deal, if the table has its moves."""
    game = play.game
    if play.moves is None:
        return play.log
    outcomes = move_list.replay(len(game.hands), game.seed, game.variant, play.moves)
    return [event for _, events in outcomes for event in events]


def page(play: Playing, reader: Seat, last: int, size: int) -> list[Turn]:
    """The turns up to `last`, or the earliest that are left. Only old ones cost a replay."""
    turns = as_turns(_public(play, play.log), play.game.turn)
    if turns[0].number > max(0, last - size):
        turns = as_turns(_public(play, all_events(play)), play.game.turn)
    end = sum(turn.number <= last for turn in turns) or size
    return _as_seen(play, turns[:end][-size:], reader)


def _as_seen(play: Playing, turns: list[Turn], reader: Seat | None) -> list[Turn]:
    """Orders are private, and so is the moment of a plain draw."""
    seen = []
    for number, events in turns:
        turn = Turn(
            number, tuple([e for e in events if e.did is not Did.BY_ORDER or e.seat == reader])
        )
        if events[0].seat != reader and _is_plain_draw(turn):
            turn = _drawn_late(turn, number == play.game.turn and play.unseen_draw is not None)
        seen.append(turn)
    return seen


def _is_plain_draw(turn: Turn) -> bool:
    drew_one = any(event.did is Did.DREW and event.numbers == (1,) for event in turn.events)
    return drew_one and not attack_in(turn)


def _drawn_late(turn: Turn, is_open: bool) -> Turn:
    """As if the card were drawn with the discard: after any timeout, and after anyone's leaving."""
    draw = [event for event in turn.events if event.did in _DRAWING]
    rest = [event for event in turn.events if event.did not in _DRAWING]
    at = next((i for i, e in enumerate(rest) if e.did in (Did.DISCARDED, Did.WON)), len(rest))
    return Turn(turn.number, tuple(rest if is_open else rest[:at] + draw + rest[at:]))


def attack_in(turn: Turn) -> Event | None:
    return next((event for event in turn.events if event.did in ATTACKS), None)


def is_against(turn: Turn, seat: Seat) -> bool:
    attack = attack_in(turn)
    return attack is not None and attack.other == seat


def gave_a_card(turns: Iterable[Turn], seat: Seat) -> bool:
    gains = (Did.DREW, Did.TOOK, Did.TOOK_DISCARD)
    return any(event.did in gains and event.seat == seat for turn in turns for event in turn.events)


def for_the_table(play: Playing, first: int) -> tuple[Turn, ...]:
    """What the group has yet to see. Of a long backlog, attacks outlast plain turns."""
    turns = turns_from(play, first)
    if len(turns) > TURNS_TOLD:
        recent = play.game.turn - 1
        turns.sort(key=lambda turn: turn.number >= recent or attack_in(turn) is not None)
    return tuple(sorted(turns[-TURNS_TOLD:]))


def catching_up(play: Playing, seat: Seat, acted_in: int) -> tuple[Turn, ...]:
    """What happened since a player last acted. Attacks on them outlast the other turns."""
    *past, current = turns_from(play, acted_in, seat)
    past = [turn for turn in past if turn.number > acted_in or not acted_in or _ended_unseen(turn)]
    against = [turn for turn in past if is_against(turn, seat)][-TURNS_TOLD // 2 :]
    others = [turn for turn in past if not is_against(turn, seat)]
    return (*sorted((*against, *others[len(against) - TURNS_TOLD :])), current)


def _ended_unseen(turn: Turn) -> bool:
    """A player's own turn is no news to them, unless an attack or their clock finished it."""
    return any(event.did in ATTACKS or event.did is Did.RAN_OUT_OF_TIME for event in turn.events)


def last_part(play: Playing, seat: Seat) -> tuple[Turn, ...]:
    """The latest turn that the player had a part in, to explain the hand that they hold."""
    oldest = max(1, play.game.turn - 2 * len(play.game.hands))
    for turn in _latest_first(_public(play, play.log), play.game.turn, oldest):
        if turn.events[0].seat == seat or is_against(turn, seat):
            return tuple(_as_seen(play, [turn], seat))
    return ()
