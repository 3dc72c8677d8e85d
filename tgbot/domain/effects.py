"""One step of a mailbox: the time that it is given, and all that it asks to be done."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from tgbot.domain.addresses import Address
from tgbot.domain.facts import Facts
from tgbot.domain.inputs import Input, Receipt, Request, Tap
from tgbot.domain.notices import Notice, Response
from tgbot.domain.quiet_hours import QuietHours
from tgbot.domain.quota import Quota
from tgbot.domain.table.clock import Downtime
from tgbot.domain.table.events import TableEvent
from tgbot.domain.views.types import AnyView

T = TypeVar("T")

KEEP_NOTHING_FOR = 600  # seconds for which an empty mailbox stays, to send its last replies


class Moment(NamedTuple):
    now: float
    polled_until: float  # every earlier update is in its inbox, unless the poll has hung
    confirmed_until: float  # the same, for certain, so no deadline passes beyond it
    downtime: Downtime
    seed: str  # secret, for any game that is dealt
    writes_per_minute: int  # the budget of this mailbox's chat
    more_waiting: bool = False  # inputs that this step does not see, and which beat any deadline


class Delivery(Struct, kw_only=True, omit_defaults=True):
    """How a message is to be sent, whatever it shows. Stored as part of a desired message."""

    generation: int = 0
    message_id: int | None = None  # a tapped message, to edit
    silent: bool = True
    night: QuietHours = QuietHours()  # its reader's
    pin: bool = False
    last: bool = True  # nothing will be posted to this slot again
    lasting: bool = False  # worth days of retries, unlike a reply
    receipt: Receipt | None = None
    # A receipt for a delivery may wait this long, to share the next input's step. None: send none.
    receipt_wait: float | None = None
    thread: int = 0  # sent as a reply to this post, to stay among its comments
    direct_topic: int = 0
    inline: str = ""  # an inline message, to edit. It can be neither sent nor given a photo

    def rings(self, at: float) -> bool:
        """By when it is sent, since it may have waited."""
        return not (self.silent or self.night.covers(at))


class MessageSpec(Delivery):
    """What one message should show. A later spec for the same slot replaces it."""

    slot: str | None  # None: a message that is sent once and never changed
    chat_id: int
    view: AnyView | None  # None: `message_id` is to be deleted
    language: str
    topic: int = 0
    zone: str = "UTC"
    urgent: bool = True
    delay: float = 0
    with_photo: bool = True  # if its screen has one


class Ephemeral(NamedTuple):
    """A player's hand, shown in the group to them alone. Nothing may depend on its delivery."""

    chat_id: int
    user: int
    view: AnyView | None  # None: the tapped one is to be deleted
    zone: str
    tapped: int  # the id of the ephemeral message that was tapped, if it was one
    start: str  # on any refusal the private chat opens, with this as the argument of /start
    is_play: bool  # a turn needs it, so it costs no quota and may wait its place among the tables


class Answer(NamedTuple):
    query: str
    notice: Response
    language: str
    ephemeral: Ephemeral | None = None


class Document(NamedTuple):
    """A document as a step leaves it."""

    value: object | None  # None deletes it
    keep_for: int | None = None  # seconds; None is for ever


@dataclass
class Step:
    moment: Moment
    facts: Facts
    messages: list[MessageSpec] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    envelopes: list[tuple[Address, Input]] = field(default_factory=list)
    events: list[TableEvent] = field(default_factory=list)  # until their table is settled
    documents: dict[str, Document] = field(default_factory=dict)  # by name
    # Games and users whose clock waits for a receipt, which even an unchanged message must give.
    asked: set[tuple[int, int]] = field(default_factory=set)
    games_finished: int = 0  # of those that were dealt
    timed_out: bool = False
    movers: set[int] = field(default_factory=set)  # if nothing came but their moves, in private
    table_delay: float = 0  # the table's edit may wait this long, to merge with the next
    wake_at: float | None = None
    keep_for: int | None = None  # seconds; None is for ever

    @property
    def now(self) -> float:
        return self.moment.now

    def load(self, room: Address, kind: type[T], names: Sequence[str]) -> list[T | None]:
        """Documents of this step's own mailbox, with any changes that it has made."""
        unread = [name for name in names if name not in self.documents]
        stored = self.facts.documents(kind, [(room, name) for name in unread])
        read = dict(zip(unread, stored, strict=True))
        return [read[n] if n in read else cast("T | None", self.documents[n].value) for n in names]

    def store(self, name: str, value: object | None, keep_for: float | None = None) -> None:
        self.documents[name] = Document(value, None if keep_for is None else max(1, int(keep_for)))

    def secret(self, purpose: str) -> str:
        """Hex digits that tell nothing of the seed of any game."""
        return sha256(f"{purpose}:{self.moment.seed}".encode()).hexdigest()

    def spend(self, quota: Quota, request: Request, cost: int) -> bool:
        # By when it was sent, so that the backlog of an outage is not taken for a flood.
        at = self.now if isinstance(request, Tap) else request.sent_at or self.now
        return not cost or quota.spend(request.sender.id, cost, self.moment.writes_per_minute, at)

    def reply(self, request: Request, view: AnyView, language: str, zone: str = "UTC") -> None:
        chat_id = request.sender.id if request.inline else request.chat_id
        spec = MessageSpec(None, chat_id, view, language, request.topic, zone)
        self.messages.append(
            replace(spec, thread=request.thread, direct_topic=request.direct_topic)
        )

    def rewrite(self, tap: Request, view: AnyView, language: str) -> None:
        """Change the message that was tapped. What was typed gets a reply instead."""
        if not isinstance(tap, Tap) or tap.inline:
            self.reply(tap, view, language)
            return
        slot = f"message:{tap.message_id}"
        self.messages.append(
            MessageSpec(slot, tap.chat_id, view, language, tap.topic, message_id=tap.message_id)
        )

    def tell(
        self, request: Request, notice: Response, language: str, hand: Ephemeral | None = None
    ) -> None:
        if isinstance(request, Tap):
            self.answers.append(Answer(request.query, notice, language, hand))
        elif isinstance(notice, Notice):
            self.reply(request, notice, language)
