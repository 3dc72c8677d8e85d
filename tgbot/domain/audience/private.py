"""Games in private: of friends who came by a link, of a round, or against the computer."""

from collections.abc import Iterator

from msgspec.structs import replace

import engine
from tgbot.domain.addresses import WITH_FRIENDS, venue_of
from tgbot.domain.audience import tips
from tgbot.domain.audience.base import Audience, Reader, table_delay
from tgbot.domain.documents import REPLAY_KEPT_SECONDS
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Tap
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.pace import DAY
from tgbot.domain.state import Room
from tgbot.domain.table.events import Asked
from tgbot.domain.table.state import Closed, Lobby, Place, Player, Table
from tgbot.domain.views import builders
from tgbot.domain.views.types import GameRef

_NAMES_IN_A_TITLE = 2
# They tell apart games among the same people, in any language. No card or computer uses one.
_MASCOTS = "🦊🐼🐙🦉🐸🦁🐧🐳🦒🐝🦋🦀🐨🦓🐬🦔🐷🐮🐵🐔🦆🐴🦄🐌🐞🐊🐘🦘🐪🦚🦜🐺🐯🐭🐻🐱🐶🦈🐠🦖"


class _Private(Audience):
    """There is one table at a time, and each player's own message is its lobby and its hand."""

    has_board = False
    kept_for = 7 * DAY  # for Rematch

    def tables_in(self, topic: int, thread: int | None = None) -> list[Table]:
        return self.room.open_tables

    def table_to_join(self, place: Place) -> Table | None:
        return next(iter(self.room.open_tables), None)

    def admit(self, step: Step, user: int, is_invited: bool) -> None:
        if not is_invited:
            raise Refused(NoticeKind.OLD_LINK)

    def messages(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        for hand in self._hands(step, table):
            generation = hand.generation + table.board.generation
            yield replace(hand, generation=generation, delay=table_delay(step, table))

    def readers(self, step: Step, table: Table, only: Player | None = None) -> list[Reader]:
        return [Reader.of(table, player) for player in ([only] if only else table.people)]

    def repost(self, step: Step, table: Table) -> None:
        table.board.generation += 1
        for person in table.people:
            person.message.menu = Closed()

    def keep_for(self) -> int | None:
        return self.kept_for if self.room.last_games else None


class Friends(_Private):
    """With no group to be a member of, only a lobby's token lets someone in."""

    keeps_records = False
    kept_for = REPLAY_KEPT_SECONDS  # since it counts the replays, in which a person may be erased

    def is_at_table(self, tap: Tap, game: int) -> bool:
        table = self.room.table_numbered(game)
        return bool(tap.is_private and table and table.player(tap.sender.id))

    def on_opened(self, step: Step, table: Table) -> None:
        table.stage = Lobby(token=step.secret(f"token {self.room.address} {table.number}")[:20])

    def on_sitting(self, step: Step, table: Table) -> None:
        people = step.facts.people(person.id for person in table.people)
        others = {room for person in people for room in person.playing_in} - {self.room.address}
        taken = {
            _mascot(r)
            for r in step.facts.rooms(sorted(others))
            if venue_of(r.address) in WITH_FRIENDS
        }
        if _mascot(self.room) in taken:
            self.room.title = next((each for each in _MASCOTS if each not in taken), "")

    def ref(self, table: Table) -> GameRef:
        named = ", ".join(builders.names(table)[:_NAMES_IN_A_TITLE])
        others = len(table.players) - _NAMES_IN_A_TITLE
        title = f"{_mascot(self.room)} {named}" + (f" +{others}" if others > 0 else "")
        return super().ref(table)._replace(title=title)

    def own_view(self, table: Table, player: Player) -> builders.OwnView:
        return builders.in_private(self.ref(table), table, player, with_table=True)


def _mascot(room: Room) -> str:
    return room.title or _MASCOTS[int(room.address[1:]) % len(_MASCOTS)]


class Entrants(_Private):
    """One table of a tournament's round. Its group can look at it."""

    def is_at_table(self, tap: Tap, game: int) -> bool:
        table = self.room.table_numbered(game)
        return super().is_at_table(tap, game) or bool(table and table.player(tap.sender.id))

    def own_view(self, table: Table, player: Player) -> builders.OwnView:
        return builders.in_private(self.ref(table), table, player, with_table=True)


class Solo(_Private):
    """Nobody else waits, and each situation is explained the first time that it comes up."""

    is_timed = False
    computers = 1

    def messages(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        for hand in super().messages(step, table):
            yield replace(hand, slot=f"table:{table.number}")

    def on_asked(self, step: Step, asked: Asked) -> None:
        if question := asked.table.question:
            question.tip = tips.first_time(
                self.room, engine.view(asked.table.play.game, question.seat)
            )
