"""What a tournament learns without being asked. It learns each thing before the room's tables."""

from tgbot.domain import inputs
from tgbot.domain.effects import Step
from tgbot.domain.room import labels
from tgbot.domain.state import Room
from tgbot.domain.table.state import NOBODY, Exit, Pause
from tgbot.domain.tournament import game_night, timers
from tgbot.domain.tournament.state import Entrant, SignUp, Tournament


def on_event(step: Step, room: Room, tournament: Tournament, event: inputs.Input) -> None:
    match event:
        case (
            inputs.MemberLeft(user)
            | inputs.Forget(user)
            | inputs.Receipt(user=int(user), gone=True)
        ):
            if entrant := tournament.entrant(user):
                withdraw(tournament, entrant, Exit.LEFT)
            if tournament.host == user:
                tournament.host, tournament.host_name = None, ""
        case inputs.ProfileChanged(user, profile) if entrant := tournament.entrant(user):
            is_unblocked = profile.reachable and not entrant.profile.reachable
            entrant.is_away &= not is_unblocked and profile.autopilot == entrant.profile.autopilot
            entrant.profile = profile
            if user == tournament.host:
                game_night.follow_host(step, tournament)
        case inputs.WritingChanged(allowed, topic) if topic in (None, tournament.place.topic):
            writing_changed(step, room, tournament, allowed)
        case inputs.BotAdded():
            writing_changed(step, room, tournament, allowed=True)
        case inputs.Suspended(at, downtime):
            lost = max(0, step.now - at) + max(0, downtime.total - tournament.downtime)
            timers.postpone(tournament, 0 if tournament.pause else lost)
            tournament.downtime = step.moment.downtime.total
            if isinstance(tournament.stage, SignUp):
                tournament.stage.touched += lost
        case inputs.Restored():
            tournament.posted = 0


def withdraw(tournament: Tournament, entrant: Entrant, how: Exit) -> None:
    """One who was removed is remembered, so that they cannot sign up again."""
    entrant.exit = how
    if isinstance(tournament.stage, SignUp) and how is Exit.LEFT:
        tournament.entrants.remove(entrant)


def erase(tournament: Tournament, user: int) -> None:
    for index, entrant in enumerate(tournament.entrants):
        if entrant.id == user:
            tournament.entrants[index] = Entrant(NOBODY, labels.NAMELESS, exit=Exit.LEFT)


def writing_changed(step: Step, room: Room, tournament: Tournament, allowed: bool) -> None:
    if tournament.pause is (Pause.CUT_OFF if allowed else None):
        timers.set_pause(step, room, tournament, None if allowed else Pause.CUT_OFF)
        tournament.generation += allowed
