"""What every audience answers, and the hand that each sends to a player in private."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple, Self

from msgspec.structs import replace

from engine.phases import Busting, Discarding
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Receipt, Request, Tap
from tgbot.domain.notices import NoticeKind
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.state import Room
from tgbot.domain.table.clock import Running
from tgbot.domain.table.events import Asked
from tgbot.domain.table.state import FINAL, NOBODY, Place, Player, Reach, Round, Table
from tgbot.domain.views import builders
from tgbot.domain.views.types import AnyView, GameChoice, GameRef, PublicView, ResultView

# The next move usually follows within seconds, and then two edits become one.
MERGE_DELAY = 30.0
# A late delivery moves the deadline on show, and that edit can share the next move's.
RECEIPT_WAIT = 60.0


class Reader(NamedTuple):
    """A chat that hears of a table."""

    chat_id: int
    language: str
    place: Place
    night: QuietHours = QuietHours()

    @classmethod
    def of(cls, table: Table, player: Player) -> Self:
        """A player's private chat."""
        place, night = Place(player.message.topic), table.quiet_hours(player)
        return cls(player.id, player.profile.language, place, night)

    def message(self, view: AnyView, *, rings: bool, lasting: bool = False) -> MessageSpec:
        spec = MessageSpec(
            None, self.chat_id, view, self.language, self.place.topic, self.night.zone
        )
        return replace(
            spec, thread=self.place.thread, silent=not rings, night=self.night, lasting=lasting
        )


class Audience(ABC):
    has_board: ClassVar[bool]  # one message shows a table to everyone
    is_timed: ClassVar[bool] = True
    keeps_records: ClassVar[bool] = True  # or else each person keeps their own
    computers: ClassVar[int] = 0  # in a new lobby
    when_full: ClassVar[NoticeKind] = NoticeKind.TABLE_FULL

    def __init__(self, room: Room) -> None:
        self.room = room

    @property
    def tables(self) -> list[Table]:
        """The open ones that are this audience's."""
        return [table for table in self.room.open_tables if not is_played_in_private(table)]

    # Who may sit down, and who rules

    @abstractmethod
    def tables_in(self, topic: int, thread: int | None = None) -> list[Table]: ...

    @abstractmethod
    def table_to_join(self, place: Place) -> Table | None:
        """Where a wish for a new game leads, instead of opening one."""

    @abstractmethod
    def admit(self, step: Step, user: int, is_invited: bool) -> None:
        """Refuses someone who may not sit down from outside the room's own chat."""

    def is_at_table(self, tap: Tap, game: int) -> bool:
        return tap.chat_id == self.room.chat_id

    def is_admin(self, step: Step, user: int) -> bool | None:
        """None if Telegram would not say."""
        return False

    def who_rules(self, request: Request, has_host: bool) -> NoticeKind:
        return NoticeKind.HOST_ALONE

    def tables_for(self, request: Request) -> list[Table]:
        """Those that a command may mean: the sender's own, or else all that are near."""
        user = request.sender.id
        # A game among a post's comments can be ruled from the rest of the chat too.
        near = self.tables_in(request.topic, request.thread) or self.tables_in(request.topic)
        own = [t for t in self.tables_in(request.topic) if t.player(user) or t.host == user]
        return [table for table in own if table in near] or own or near

    # Which messages show a table

    @abstractmethod
    def messages(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        """Those that are kept up to date."""

    @abstractmethod
    def readers(self, step: Step, table: Table, only: Player | None = None) -> list[Reader]:
        """Where to tell everyone, or one player, in a message of its own."""

    @abstractmethod
    def repost(self, step: Step, table: Table) -> None:
        """New messages at the foot of the chats, in place of the old ones."""

    def on_opened(self, step: Step, table: Table) -> None:  # noqa: B027
        pass

    def on_sitting(self, step: Step, table: Table) -> None:  # noqa: B027
        pass

    def on_asked(self, step: Step, asked: Asked) -> None:  # noqa: B027
        pass

    def on_result(self, step: Step, result: ResultView) -> None:  # noqa: B027
        pass

    def on_lost(self, step: Step, game: int) -> None:  # noqa: B027
        """A message shows a game that a restore has undone, or that was damaged."""

    @abstractmethod
    def keep_for(self) -> int | None:
        """Seconds, for a room with no game and no record. None if it holds nothing of worth."""

    def ring(self, step: Step, table: Table, view: PublicView, only: Player | None = None) -> None:
        """A message of its own, since a mention in an edit tells nobody."""
        step.messages += [
            each.message(view, rings=True) for each in self.readers(step, table, only)
        ]

    def follow_rights(self, step: Step) -> None:  # noqa: B027
        """After a change of the bot's rights, or of the setting for pins."""

    def ref(self, table: Table) -> GameRef:
        number = table.origin.number if isinstance(table.origin, Round) else None
        return GameRef(self.room.address, table.number, self.room.title, number)

    def choice(self, table: Table) -> GameChoice:
        return GameChoice(self.ref(table), tuple(p.name for p in table.players if not p.exit))

    def own_view(self, table: Table, player: Player) -> builders.OwnView:
        return builders.in_private(self.ref(table), table, player, with_table=False)

    def _hands(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        for player in (*table.players, *table.former):
            # The last one is made even for one who blocks the bot, since it frees their slot.
            is_needed = table.waits_for(player) or player.exit or table.ending
            if player.id > NOBODY and (is_needed or player.reach is not Reach.BLOCKED):
                yield self._hand(step, table, player)

    def _hand(self, step: Step, table: Table, player: Player) -> MessageSpec:
        message, clock = player.message, table.clock
        is_asked = table.waits_for(player) and not table.pauses
        receipt_wait = None
        if player.reach is Reach.BLOCKED:
            receipt_wait = 0.0
        elif is_asked and clock and not isinstance(clock, Running):
            receipt_wait = min(RECEIPT_WAIT, clock.left / 2)
        prompt = table.play.prompt if table.game else 0
        return MessageSpec(
            f"hand:{table.number}:{player.id}",
            player.id,
            self.own_view(table, player),
            player.profile.language,
            topic=message.topic,
            zone=player.profile.quiet.zone,
            generation=message.generation,
            silent=not is_asked or message.asked_for,
            night=table.quiet_hours(player),
            last=bool(player.exit or table.ending),
            lasting=True,
            urgent=is_asked or not table.game,
            receipt=Receipt(table.number, player.id, message.generation, prompt=prompt),
            receipt_wait=receipt_wait,
        )


def is_played_in_private(table: Table) -> bool:
    """A round's many tables would flood their group, but its final is for all to see."""
    return isinstance(table.origin, Round) and table.origin.number != FINAL


def table_delay(step: Step, table: Table) -> float:
    """For how long an edit of a message that shows the table may wait, to merge with the next."""
    match table.game and table.game.phase:
        # Only after a tap: after a standing order's draw, the table has a new turn to show.
        case Discarding(seat) | Busting(seat, removed=1 | 2 | 3 | 4 | 5):
            player, play = table.players[seat], table.play
            if (
                player.id in step.movers
                and player.acted_in == play.game.turn
                and not play.unseen_draw
            ):
                return MERGE_DELAY
    return step.table_delay
