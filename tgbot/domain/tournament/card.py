"""The group's one message about a tournament, and the notes that go beside it."""

import zlib

import msgspec
from msgspec.structs import replace

from tgbot.domain.audience.base import Reader
from tgbot.domain.effects import Step
from tgbot.domain.lengths import usual_length
from tgbot.domain.pace import DAY
from tgbot.domain.state import Room
from tgbot.domain.table.state import Place
from tgbot.domain.tournament import standings
from tgbot.domain.tournament.pairing import USUAL_SIZE
from tgbot.domain.tournament.state import Break, Entrant, InRound, Match, Over, SignUp, Tournament
from tgbot.domain.views import types as views


def ref(room: Room, tournament: Tournament) -> views.GameRef:
    return views.GameRef(room.address, tournament.number, room.title)


def tell_group(
    step: Step, room: Room, tournament: Tournament, view: views.PublicView, delay: float = 0
) -> None:
    spec = Reader(room.chat_id, room.language, tournament.place).message(
        view, rings=True, lasting=True
    )
    step.messages.append(replace(spec, urgent=not delay, delay=delay))


def tell_entrant(step: Step, entrant: Entrant, view: views.AnyView) -> None:
    if entrant.profile.reachable:
        reader = Reader(entrant.id, entrant.profile.language, Place(), entrant.profile.quiet)
        step.messages.append(reader.message(view, rings=True, lasting=True))


def update(step: Step, room: Room, tournament: Tournament) -> None:
    view, stage = _view(room, tournament), tournament.stage
    is_over = isinstance(stage, Over)
    pin = room.pinning and not is_over and (not room.rights or room.rights.pin)
    shows = view, room.chat_id, room.language, tournament.generation, pin
    if (checksum := zlib.crc32(msgspec.msgpack.encode(shows))) == tournament.posted:
        return
    tournament.posted = checksum
    spec = Reader(room.chat_id, room.language, tournament.place).message(
        view, rings=False, lasting=True
    )
    step.messages.append(
        replace(
            spec,
            slot=f"tournament:{tournament.number}",
            generation=tournament.generation,
            pin=pin,
            last=is_over,
        )
    )


def _view(room: Room, tournament: Tournament) -> views.SignUpView | views.StandingsView:
    stage, name = tournament.stage, ref(room, tournament)
    if isinstance(stage, SignUp):
        return views.SignUpView(
            name,
            tournament.host_name,
            tournament.setup,
            tournament.rounds,
            tuple(_row(each) for each in tournament.remaining),
            _likely_length(tournament),
            None if stage.starts_at is None else int(stage.starts_at),
            stage.time_of_day is not None,
        )
    entrants = tournament.entrants
    scores = standings.scores(len(entrants), tournament.matches)
    ranked = [each for each in standings.ranking(scores) if not entrants[each].exit]
    rows = tuple(_row(entrants[each], scores[each].wins) for each in ranked)
    if isinstance(stage, Over):
        champion = entrants[stage.podium[0]].name if stage.podium else ""
        rows = rows if tournament.matches else ()
        return views.StandingsView(name, rows, ending=stage.ending, champion=champion)
    shown = tournament.matches[-1].round
    tables = tuple(_table(room, tournament, m) for m in tournament.matches if m.round == shown)
    is_timed = not (tournament.pause or (isinstance(stage, InRound) and stage.is_overdue))
    return views.StandingsView(
        name._replace(round=stage.number),
        rows,
        tournament.rounds,
        tables,
        int(stage.until) if is_timed else None,
        isinstance(stage, Break),
        tournament.pause is not None,
    )


def _row(entrant: Entrant, wins: int = 0) -> views.EntrantView:
    return views.EntrantView(entrant.name, wins, not entrant.profile.reachable, entrant.is_away)


def _table(room: Room, tournament: Tournament, match: Match) -> views.MatchView:
    names = tuple(tournament.entrants[each].name for each in match.seats)
    winner = "" if match.winner is None else tournament.entrants[match.winner].name
    return views.MatchView(match.table, names, winner, room.table_numbered(match.table) is not None)


def _likely_length(tournament: Tournament) -> int:
    """In minutes when live, or else in days. A round waits for its slowest game."""
    pace, variant = tournament.setup.pace, tournament.setup.variant
    game = usual_length(pace, variant, USUAL_SIZE)
    limit = tournament.time_limit // (60 if pace.live else DAY)
    return tournament.rounds * min(limit, 2 * game) + game
