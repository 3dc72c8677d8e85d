"""From a time of day on the host's clock to the moment at which a tournament starts."""

from datetime import datetime, time, timedelta

from tgbot.domain.effects import Step
from tgbot.domain.state import Room
from tgbot.domain.tournament import card
from tgbot.domain.tournament.state import SignUp, Tournament
from tgbot.domain.views.types import ZoneQuestion
from tgbot.domain.zones import tzinfo_of


def schedule(stage: SignUp, zone: str, now: float) -> None:
    assert stage.time_of_day is not None
    tzinfo, at = tzinfo_of(zone), time(*divmod(stage.time_of_day, 60))
    today = datetime.combine(datetime.fromtimestamp(now, tzinfo).date(), at, tzinfo)
    start = today if today.timestamp() > now else today + timedelta(days=1)
    stage.starts_at, stage.time_of_day = start.timestamp(), None


def follow_host(step: Step, tournament: Tournament) -> None:
    if tournament.host and (stage := _awaiting_zone(tournament)):
        [host] = step.facts.people([tournament.host])
        if host.profile and (host.chose_zone or host.profile.quiet.zone != "UTC"):
            schedule(stage, host.profile.quiet.zone, step.now)


def ask_for_zone(step: Step, room: Room, tournament: Tournament) -> None:
    """If it is needed, and not known."""
    follow_host(step, tournament)
    if _awaiting_zone(tournament):
        question = ZoneQuestion(card.ref(room, tournament), int(step.now))
        card.tell_group(step, room, tournament, question)


def _awaiting_zone(tournament: Tournament) -> SignUp | None:
    stage = tournament.stage
    return stage if isinstance(stage, SignUp) and stage.time_of_day is not None else None
