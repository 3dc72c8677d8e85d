"""Running a tournament: each round's tables are opened, and their results are taken in."""

from random import Random

from engine import MIN_PLAYERS
from engine.cards import best_progress
from tgbot.domain.effects import Step
from tgbot.domain.profile import Autopilot
from tgbot.domain.room import records
from tgbot.domain.room.opening import add_table
from tgbot.domain.state import Room
from tgbot.domain.table.events import GameEnded
from tgbot.domain.table.lobby import deal
from tgbot.domain.table.play import end
from tgbot.domain.table.state import FINAL, Ending, Player, Reach, Round, Table
from tgbot.domain.tournament import card, pairing, standings
from tgbot.domain.tournament.state import Break, InRound, Match, Over, Tournament
from tgbot.domain.views.types import ChampionView, News, TournamentNews

LIVE_BREAK_SECONDS, AFTER_THE_RESULT_SECONDS = 60, 2
FINALISTS, PODIUM = 4, 3


def tables_of(room: Room, tournament: Tournament) -> list[Table]:
    return [table for table in room.open_tables if room.tournament_of(table.number) is tournament]


def start(step: Step, room: Room, tournament: Tournament) -> None:
    Random(step.secret(f"lots {tournament.number}")).shuffle(tournament.entrants)
    open_round(step, room, tournament, 1)


def open_round(step: Step, room: Room, tournament: Tournament, number: int) -> None:
    entrants = tournament.entrants
    scores = standings.scores(len(entrants), tournament.matches)
    ranked = standings.ranking(scores)
    players = [each for each in ranked if entrants[each].can_be_paired]
    if number == FINAL:
        players = [p for p in players if entrants[p].profile.autopilot is not Autopilot.EVERYTHING]
    if len(players) < MIN_PLAYERS:
        _crown(step, room, tournament, [])
        return
    tables = [players[:FINALISTS]]
    if number != FINAL:
        chance = Random(step.secret(f"pairing {tournament.number} {number}"))
        wins = {each: scores[each].wins for each in players}
        tables = pairing.pair(wins, (match.seats for match in tournament.matches), chance)
    tournament.stage = InRound(number, step.now + tournament.time_limit)
    tournament.downtime = step.moment.downtime.total
    for seats in tables:
        table = _deal(step, room, tournament, Round(tournament.number, number), seats)
        tournament.matches.append(Match(number, table.number, tuple(seats)))
    for entrant in tournament.remaining if number == tournament.rounds else ():
        if entrant.profile.autopilot is Autopilot.EVERYTHING:
            card.tell_entrant(
                step, entrant, TournamentNews(card.ref(room, tournament), News.NO_FINAL)
            )


def _deal(step: Step, room: Room, tournament: Tournament, origin: Round, seats: list[int]) -> Table:
    entrants = (tournament.entrants[each] for each in seats)
    players = [Player(entrant.id, entrant.name, entrant.profile) for entrant in entrants]
    table = add_table(step, room, tournament.place, tournament.setup, players, origin)
    deal(step, table)
    for player in players:  # nobody sat down by a tap, so the autopilot may be all that is there
        player.sat_down_live &= player.profile.autopilot is not Autopilot.EVERYTHING
    return table


def take_result(step: Step, room: Room, ended: GameEnded) -> None:
    table, origin = ended.table, ended.table.origin
    tournament = room.tournament_of(origin.tournament) if isinstance(origin, Round) else None
    if not tournament:
        return
    game = table.play.game
    [match] = (match for match in tournament.matches if match.table == table.number)
    match.letters = tuple(best_progress(hand, game.variant) for hand in game.hands)
    for index, player in zip(match.seats, table.players, strict=True):
        entrant = tournament.entrants[index]
        if player is ended.winner:
            match.winner = index
        if not entrant.exit:
            entrant.profile = player.profile
            entrant.is_away = player.absence.is_away or player.reach is Reach.BLOCKED
            if entrant.is_away and match.round != FINAL:
                news = TournamentNews(card.ref(room, tournament), News.SITTING_OUT)
                card.tell_entrant(step, entrant, news)


def advance(step: Step, room: Room, tournament: Tournament) -> bool:
    """Ends a round whose last game has ended. Returns whether it did."""
    stage = tournament.stage
    if not isinstance(stage, InRound) or tables_of(room, tournament):
        return False
    matches = [match for match in tournament.matches if match.round == stage.number]
    if stage.number == FINAL:
        _crown(step, room, tournament, _final_places(matches[0]))
        return True
    if tournament.pause:
        return False
    winners = tuple(tournament.entrants[m.winner].name for m in matches if m.winner is not None)
    ref = card.ref(room, tournament)._replace(round=stage.number)
    card.tell_group(step, room, tournament, TournamentNews(ref, News.ROUND_OVER, winners))
    following = tournament.round_after(stage.number)
    if tournament.setup.pace.live:
        tournament.stage = Break(following, step.now + LIVE_BREAK_SECONDS)
    else:
        open_round(step, room, tournament, following)
    return True


def _final_places(final: Match) -> list[int]:
    if final.winner is None:
        return []
    letters = dict(zip(final.seats, final.letters, strict=True))
    return sorted(final.seats, key=lambda each: (each != final.winner, -letters[each]))


def _crown(step: Step, room: Room, tournament: Tournament, finalists: list[int]) -> None:
    """The final's winner keeps the title even if they were removed before their shout."""
    entrants = tournament.entrants
    ranked = standings.ranking(standings.scores(len(entrants), tournament.matches))
    still_in = [each for each in (*finalists, *ranked) if not entrants[each].exit]
    if not (podium := tuple(dict.fromkeys([*finalists[:1], *still_in]))[:PODIUM]):
        close(step, room, tournament, Ending.CANCELLED)
        return
    tournament.stage, champion = Over(Ending.WON, podium), entrants[podium[0]]
    records.count_tournament(step, room, champion.id, champion.name)
    view = ChampionView(tuple(entrants[each].name for each in podium))
    card.tell_group(step, room, tournament, view, delay=AFTER_THE_RESULT_SECONDS)


def close(step: Step, room: Room, tournament: Tournament, ending: Ending) -> None:
    """With no champion."""
    for table in tables_of(room, tournament):
        end(step, table, Ending.CANCELLED)
    tournament.stage = Over(ending)
