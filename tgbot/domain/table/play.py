"""Making a move. Whatever must follow from it is left to `settle`."""

from engine import Action, Did, Event, Game, Verb
from engine.cards import best_progress
from engine.phases import Defending
from tgbot.domain.effects import Step
from tgbot.domain.table import log, move_list
from tgbot.domain.table.events import GameEnded, TurnEnded
from tgbot.domain.table.move_list import Move
from tgbot.domain.table.state import Closed, Ended, Ending, Table, Targets, UnseenDraw

PROGRESS_SAMPLES = 64
LAST_SHARE_OF_CLOCK, LAST_SECONDS = 0.1, 300


def make(step: Step, table: Table, move: Move) -> None:
    play = table.play
    before = play.game
    game, events = move_list.carry_out(before, move)
    if play.moves is not None:
        moves = play.moves + move_list.encode(move)
        play.moves = moves if len(moves) <= move_list.LONGEST else None
    if game is before:  # only a note
        log.record(play, events)
        return
    if move == Action(Verb.DRAW) and not game.is_over:
        play.unseen_draw = UnseenDraw(len(before.draw_pile) - len(game.draw_pile), play.prompt)
    elif game.turn != before.turn or game.is_over:
        play.unseen_draw = None
    play.game = game
    take_in(step, table, events)
    if game.turn != before.turn and not game.is_over:
        turn, player = log.turns_from(play, before.turn)[0], table.players[before.current]
        is_lost = any(event.did is Did.LOST_MARKER for event in turn.events)
        player.played_for += not (player.is_computer or player.acted_in == before.turn or is_lost)
        step.events.append(TurnEnded(table, turn, game, _is_last_moment(step, table, before)))


def _is_last_moment(step: Step, table: Table, game: Game) -> bool:
    """Of the clock of a defence."""
    question, clock = table.question, table.clock
    if not (question and clock and question.seat == game.phase.seat):
        return False
    last = min(LAST_SECONDS, clock.length * LAST_SHARE_OF_CLOCK)
    return isinstance(game.phase, Defending) and clock.announced - step.now < last


def take_in(step: Step, table: Table, events: tuple[Event, ...]) -> None:
    """The game has changed by these events."""
    play = table.play
    _sample_progress(table, play.game)
    log.record(play, events)
    # By the time, so that no button from a future that a restore has undone fits a question.
    play.prompt = max(play.prompt + 1, int(step.now * 1000))
    for player in table.players:
        if isinstance(player.message.menu, Targets):
            player.message.menu = Closed()
    for event in events:
        if event.did in (Did.TOOK, Did.BUSTED) and event.other is not None:
            victim = table.players[event.other]
            victim.lost += () if victim.is_computer else event.cards


def play_out(table: Table) -> None:
    """Nothing stops it any more: no pause, and nobody's return."""
    table.play.is_played_out = True


def end(step: Step, table: Table, ending: Ending) -> None:
    """A game that has been won stays won, whatever ends it."""
    ending = Ending.WON if table.winner else ending
    table.stage = stage = Ended(ending, table.play if table.game else None)
    if stage.play:
        stage.play.waiting = None
    step.events.append(GameEnded(table))


def _sample_progress(table: Table, game: Game) -> None:
    play = table.play
    while (samples := max(len(p.progress) for p in table.players)) * play.stride <= game.turn:
        for seat in game.seats:
            table.players[seat].progress += str(best_progress(game.hands[seat], game.variant))
        if samples >= PROGRESS_SAMPLES:
            play.stride *= 2
            for player in table.players:
                player.progress = player.progress[::2]
