"""Every decision that a game can offer, and what follows from each."""

from functools import cache

from engine.actions import ATTACK_CARDS, Action, IllegalAction, Seat, Verb
from engine.cards import HAND_SIZE, Card, Cards
from engine.dealer import Dealer, Outcome
from engine.events import Did, Event
from engine.phases import Busting, Choosing, Defending, Discarding, Phase, Picking
from engine.state import Game

_ATTACKED = {
    Verb.STEAL: Did.TRIED_STEAL,
    Verb.TAKE: Did.PLAYED_TAKE,
    Verb.SHOW: Did.PLAYED_SHOW,
    Verb.BUST: Did.PLAYED_BUST,
}
_action = cache(Action)  # there are few, and a frozen dataclass is slow to make


def legal_actions(game: Game, seat: Seat) -> tuple[Action, ...]:
    """All that `seat` may do now: nothing, unless the game waits for that seat."""
    if seat != game.phase.seat:
        return ()
    hand = game.hands[seat]
    match game.phase:
        case Choosing():
            return _openings(game, seat)
        case Discarding():
            return _one_each(Verb.DISCARD, hand)
        case Defending():
            return (*_one_each(Verb.HIDE, _defences(hand)), Action(Verb.ALLOW))
        case Picking(target=target):
            return _one_each(Verb.PICK, game.hands[target])
        case Busting(target=target, removed=removed):
            picks = _one_each(Verb.PICK, game.hands[target])
            return (*picks, Action(Verb.DONE)) if removed else picks
    return ()


def apply(game: Game, seat: Seat, action: Action) -> Outcome:
    """The game after one of the legal actions, up to the next decision, and what was seen."""
    if action not in legal_actions(game, seat):
        raise IllegalAction(f"seat {seat} cannot {action.verb} now")
    return Dealer(game).run(lambda dealer: _carry_out(dealer, game.phase, action))


def _openings(game: Game, seat: Seat) -> tuple[Action, ...]:
    opponents = [other for other in game.seats if other != seat]
    if seat == game.cheater:
        actions = [Action(Verb.DRAW_TWO)]
        if game.discards:
            actions.append(Action(Verb.TAKE_DISCARD))
        actions += [_action(Verb.STEAL, None, target) for target in opponents]
    else:
        actions = [Action(Verb.DRAW)]
    ways = [*ATTACK_CARDS.items(), *((attack, Card.WILD) for attack in ATTACK_CARDS)]
    for attack, card in ways:
        if card in game.hands[seat]:
            actions += [_action(attack, card, target) for target in opponents]
    return tuple(actions)


def _one_each(verb: Verb, cards: Cards) -> tuple[Action, ...]:
    return tuple([_action(verb, card) for card in dict.fromkeys(cards)])


def _defences(hand: Cards) -> Cards:
    return tuple(card for card in (Card.HIDE, Card.WILD) if card in hand)


def _carry_out(dealer: Dealer, phase: Phase, action: Action) -> Phase:
    match phase, action:
        case Choosing(seat), Action(Verb.DRAW | Verb.DRAW_TWO as verb):
            dealer.draw(seat, 1 if verb is Verb.DRAW else 2)
            return Discarding(seat)
        case Choosing(seat), Action(Verb.TAKE_DISCARD):
            top = dealer.discards.pop()
            dealer.note(Event(Did.TOOK_DISCARD, seat, cards=(top,)))
            dealer.give(seat, top)
            return Discarding(seat)
        case Choosing(), Action(attack, spent, int() as target):
            return _attack(dealer, attack, spent, target)
        case Defending(seat, attack), Action(Verb.HIDE, Card() as card):
            return _hide(dealer, attack, seat, card)
        case Defending(seat, attack), Action(Verb.ALLOW):
            return _look(dealer, attack, seat)
        case Picking() as picking, Action(Verb.PICK, Card() as card):
            return _take(dealer, picking, card)
        case Busting() as busting, Action(Verb.PICK, Card() as card):
            return _bust(dealer, busting, card)
        case Busting() as busting, Action(Verb.DONE):
            return _end_bust(dealer, busting.target)
        case Discarding() as discarding, Action(Verb.DISCARD, Card() as card):
            return _discard(dealer, discarding, card)
    raise AssertionError(f"no rule for {action.verb} while {phase.kind}")


def _attack(dealer: Dealer, attack: Verb, spent: Card | None, target: Seat) -> Phase:
    dealer.note(Event(_ATTACKED[attack], dealer.current, target, (spent,) if spent else ()))
    if spent:
        dealer.discard(dealer.current, spent)
    if _defences(dealer.hands[target]):
        return Defending(target, attack)
    # Skipping the wait leaks nothing only because an attack can never be taken back.
    return _look(dealer, attack, target)


def _hide(dealer: Dealer, attack: Verb, target: Seat, card: Card) -> Phase:
    dealer.note(Event(Did.HID, target, dealer.current, (card,)))
    dealer.discard(target, card)
    dealer.draw(target)
    if attack in ATTACK_CARDS:
        dealer.draw(dealer.current)
    return dealer.next_turn()


def _look(dealer: Dealer, attack: Verb, target: Seat) -> Phase:
    attacker = dealer.current
    dealer.reveal(target)
    if attack is Verb.SHOW:
        dealer.draw(attacker)
        return dealer.next_turn()
    if attack is Verb.BUST:
        die = dealer.roll(1)
        dealer.note(Event(Did.ROLLED_FOR_BUST, attacker, numbers=die))
        return Busting(attacker, target, roll=die[0])
    return Picking(attacker, attack, target)


def _take(dealer: Dealer, phase: Picking, card: Card) -> Phase:
    dealer.note(Event(Did.TOOK, phase.seat, phase.target, (card,)))
    dealer.remove(phase.target, card)
    dealer.give(phase.seat, card)
    if phase.attack is Verb.STEAL:
        return Discarding(phase.seat, victim=phase.target)
    dealer.draw(phase.target)
    return dealer.next_turn()


def _bust(dealer: Dealer, phase: Busting, card: Card) -> Phase:
    dealer.note(Event(Did.BUSTED, phase.seat, phase.target, (card,)))
    dealer.discard(phase.target, card)
    if phase.removed + 1 < phase.roll:
        return Busting(phase.seat, phase.target, phase.roll, phase.removed + 1)
    return _end_bust(dealer, phase.target)


def _end_bust(dealer: Dealer, target: Seat) -> Phase:
    dealer.draw(dealer.current)
    dealer.draw(target, HAND_SIZE - len(dealer.hands[target]))
    return dealer.next_turn()


def _discard(dealer: Dealer, phase: Discarding, card: Card) -> Phase:
    dealer.note(Event(Did.DISCARDED, phase.seat, cards=(card,)))
    dealer.discard(phase.seat, card)
    if len(dealer.hands[phase.seat]) > HAND_SIZE:
        return phase
    if phase.victim is not None:
        dealer.draw(phase.victim)
    return dealer.next_turn()
