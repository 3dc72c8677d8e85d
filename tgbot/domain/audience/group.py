"""A group: any member may sit down, and one message shows each table to all."""

from collections.abc import Iterator

from msgspec.structs import replace

from tgbot.domain.audience.base import MERGE_DELAY, RECEIPT_WAIT, Audience, Reader, table_delay
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Receipt, Request, Tap
from tgbot.domain.notices import NoticeKind, Refused
from tgbot.domain.pace import DAY, HOUR
from tgbot.domain.table.events import Asked
from tgbot.domain.table.state import Exit, Pause, Place, Player, Table
from tgbot.domain.views import builders
from tgbot.domain.views.types import HandView

KEEP_SETTINGS_FOR = 180 * DAY
# Each pin leaves a notice, which only an admin who may delete messages can clear away.
PIN_AGAIN_AFTER_SECONDS = HOUR
LIVE_REPOST_AFTER_SECONDS = 45


class Group(Audience):
    has_board = True
    when_full = NoticeKind.SECOND_TABLE

    def tables_in(self, topic: int, thread: int | None = None) -> list[Table]:
        return [
            t for t in self.tables if t.place.topic == topic and thread in (None, t.place.thread)
        ]

    def table_to_join(self, place: Place) -> Table | None:
        return next((t for t in self.tables_in(*place) if not (t.game or t.is_full)), None)

    def admit(self, step: Step, user: int, is_invited: bool) -> None:
        if not step.facts.is_member(self.room.chat_id, user):
            raise Refused(NoticeKind.JOIN_IN_GROUP)

    def is_admin(self, step: Step, user: int) -> bool | None:
        admins = step.facts.admins(self.room.chat_id)
        return None if admins is None else user in admins

    def who_rules(self, request: Request, has_host: bool) -> NoticeKind:
        if isinstance(request, Tap):
            return NoticeKind.HOST_ONLY_TAP if has_host else NoticeKind.ADMINS_ONLY_TAP
        return NoticeKind.HOST_ONLY if has_host else NoticeKind.ADMINS_ONLY

    def messages(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        yield self._board(step, table)
        # Whoever left a lobby had no message of it, and need not be remembered.
        table.former = [p for p in table.former if p.progress or p.exit is Exit.REMOVED]
        dealt_to = {player.id for player in (*table.players, *table.former) if player.progress}
        for hand in self._hands(step, table):
            if hand.chat_id in dealt_to:
                yield replace(hand, delay=_hand_delay(step, table, hand))

    def readers(self, step: Step, table: Table, only: Player | None = None) -> list[Reader]:
        return [Reader(self.room.chat_id, self.room.language, table.place)]

    def repost(self, step: Step, table: Table) -> None:
        table.board.generation += 1
        self.on_opened(step, table)

    def on_opened(self, step: Step, table: Table) -> None:
        board = table.board
        board.posted_in, board.posted_at = table.game.turn if table.game else 0, step.now
        board.pinned = None if self._may_pin(step, table) else False

    def on_asked(self, step: Step, asked: Asked) -> None:
        """In privacy mode the bot cannot see talk bury the table, so it goes by time and rounds."""
        table, board, game = asked.table, asked.table.board, asked.table.play.game
        if asked.is_new:  # a further decision may follow a secret draw
            board.more_until = 0
        if table.setup.pace.live:
            is_due = step.now >= board.posted_at + LIVE_REPOST_AFTER_SECONDS
        else:
            is_due = game.turn >= board.posted_in + len(game.seats)
        if asked.is_new and is_due and board.pinned is False:
            self.repost(step, table)

    def follow_rights(self, step: Step) -> None:
        for table in self.tables:
            if table.board.pinned is False:
                table.board.pinned_at = 0
                if self._may_pin(step, table):
                    self.repost(step, table)
            elif not self.room.pinning:
                self.repost(step, table)

    def keep_for(self) -> int | None:
        return KEEP_SETTINGS_FOR if self.room.title or self.room.language else None

    def _may_pin(self, step: Step, table: Table) -> bool:
        rights = self.room.rights
        if not self.room.pinning or (rights and not rights.pin):
            return False
        is_time = step.now >= table.board.pinned_at + PIN_AGAIN_AFTER_SECONDS
        return is_time or bool(rights and rights.delete)

    def _board(self, step: Step, table: Table) -> MessageSpec:
        board, turn = table.board, table.game.turn if table.game else 0
        cut_off = Pause.CUT_OFF in table.pauses
        return MessageSpec(
            f"table:{table.number}",
            self.room.chat_id,
            builders.at_the_table(self.ref(table), table),
            self.room.language,
            table.place.topic,
            generation=board.generation,
            thread=table.place.thread,
            pin=board.pinned is not False and not table.ending,
            last=table.ending is not None,
            lasting=True,
            urgent=not table.game or cut_off,
            delay=table_delay(step, table),
            with_photo=self.room.pictures,
            receipt=None if table.ending else Receipt(table.number, None, board.generation, turn),
            receipt_wait=0 if cut_off else RECEIPT_WAIT,
        )


def _hand_delay(step: Step, table: Table, hand: MessageSpec) -> float:
    """One who is attacked or played for is not looking, so a quick game's next turn can tell it."""
    player, view = table.player(hand.chat_id), hand.view
    if not (step.movers and player) or player.id in step.movers or hand.last or hand.urgent:
        return 0
    if table.winner:  # the table says so, and the end is near
        return MERGE_DELAY
    is_theirs = (
        isinstance(view, HandView) and view.turns and view.turns[-1].number == player.acted_in
    )
    return 0 if is_theirs else MERGE_DELAY
