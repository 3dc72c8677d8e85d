"""A game in a chat that the bot is not in: a game by link, and one inline message that shows it.

That message may be deleted or scroll away unseen, so no player ever needs it.
"""

from collections.abc import Iterator

from tgbot.domain.audience.base import table_delay
from tgbot.domain.audience.private import Friends
from tgbot.domain.effects import MessageSpec, Step
from tgbot.domain.inputs import Tap
from tgbot.domain.table.events import Asked
from tgbot.domain.table.state import Ending, Reach, Table
from tgbot.domain.views import builders
from tgbot.domain.views.types import ClosedView, GameRef, LobbyView, PublicView, ResultView


class Inline(Friends):
    def is_at_table(self, tap: Tap, game: int) -> bool:
        return bool(tap.inline) or super().is_at_table(tap, game)

    def messages(self, step: Step, table: Table) -> Iterator[MessageSpec]:
        if not table.ending:
            view = builders.at_the_table(self.ref(table), table)
            if isinstance(view, LobbyView):  # whoever sees it can tap Join
                view = view._replace(token="")
            spec = self._shown(view)
            spec.last, spec.urgent, spec.delay = False, not table.game, table_delay(step, table)
            spec.generation = table.board.generation
            yield spec
        awaited = {p.id for p in (*table.players, *table.former) if p.reach is Reach.AWAITED}
        yield from (hand for hand in super().messages(step, table) if hand.chat_id not in awaited)

    def on_asked(self, step: Step, asked: Asked) -> None:
        if asked.is_new:  # a further decision may follow a secret draw
            board = asked.table.board
            board.more_until, board.shown_turn = 0, asked.table.play.game.turn

    def on_result(self, step: Step, result: ResultView) -> None:
        step.messages.append(self._shown(result))

    def on_lost(self, step: Step, game: int) -> None:
        if tables := self.room.open_tables:
            self.repost(step, tables[0])
        else:
            ref = GameRef(self.room.address, game, "")
            step.messages.append(self._shown(ClosedView(ref, Ending.CANCELLED)))

    def _shown(self, view: PublicView) -> MessageSpec:
        room = self.room
        return MessageSpec(
            "inline",
            room.chat_id,
            view,
            room.language,
            inline=room.inline,
            lasting=True,
            with_photo=False,
        )
