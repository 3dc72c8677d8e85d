"""Telling people of a lobby that they are not watching. A mention waits for the end of a night."""

from collections import defaultdict

from msgspec.structs import replace

from tgbot.domain.audience import audience_of
from tgbot.domain.audience.base import Reader
from tgbot.domain.effects import Step
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.state import Room
from tgbot.domain.table.state import Call, Lobby, Place, Player, Reach, Table
from tgbot.domain.views.types import DealtWithout, LobbyCall


def on_sitting(step: Step, room: Room, table: Table, player: Player) -> None:
    """With no group, nothing else tells the host that their friends have come."""
    lobby, host, audience = table.stage, table.player(table.host or 0), audience_of(room)
    if audience.has_board or not isinstance(lobby, Lobby) or not host or host is player:
        return
    call = Call.FULL if table.is_full else Call.FIRST_FRIEND
    if call not in lobby.calls:
        lobby.calls |= {call, Call.FIRST_FRIEND}
        view = LobbyCall(audience.ref(table), call, player.name)
        step.messages.append(Reader.of(table, host).message(view, rings=True))


def on_waiting(step: Step, room: Room, table: Table) -> None:
    lobby, audience = table.stage, audience_of(room)
    assert isinstance(lobby, Lobby)
    if not (audience.has_board and table.host):
        lobby.calls.add(Call.WAITING)
        return
    [host] = step.facts.people([table.host])
    night = host.profile.quiet if host.profile and not table.setup.pace.live else QuietHours()
    if night.covers(step.now):
        lobby.calls_after = night.after(step.now, 1)
        return
    lobby.calls.add(Call.WAITING)
    [reader] = audience.readers(step, table)
    if host.profile and host.profile.reachable:
        reader = Reader(host.id, host.profile.language, Place(), night)
    is_seated = table.player(host.id) is not None
    awaited = tuple(player.name for player in table.players if player.reach is Reach.AWAITED)
    view = LobbyCall(
        audience.ref(table), Call.WAITING, table.host_name, host.id, is_seated, awaited
    )
    step.messages.append(reader.message(view, rings=True))


def dealt_without(step: Step, room: Room, table: Table, people: list[Player]) -> None:
    audience, by_delay = audience_of(room), defaultdict[float, list[tuple[int, str]]](list)
    for person in people if audience.has_board else ():  # or else no message could reach them
        night = table.quiet_hours(person)
        delay = night.after(step.now, 1) - step.now if night.covers(step.now) else 0
        by_delay[delay].append((person.id, person.name))
    for delay, named in by_delay.items():
        view = DealtWithout(audience.ref(table), tuple(named))
        for reader in audience.readers(step, table):
            spec = reader.message(view, rings=True, lasting=delay > 0)
            step.messages.append(replace(spec, urgent=not delay, delay=delay))
