"""All that can arrive in a mailbox: from Telegram, from the sender, or from another mailbox."""

from msgspec import Struct

from tgbot.domain.addresses import Address
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.documents import Result
from tgbot.domain.profile import Offer, Profile
from tgbot.domain.table.clock import Downtime

EDIT_SECONDS = 5 * 60  # after which an edit of a message is no longer read


class _Input(Struct, omit_defaults=True):
    """Inputs wait in Redis across upgrades, so a tag never changes, even if its class does."""


class Sender(Struct, frozen=True):
    id: int
    name: str
    language: str


class _Request(_Input):
    """Something that a person asks for, and gets an answer to."""

    sender: Sender
    chat_id: int
    topic: int  # 0 outside a forum's topics
    title: str
    is_admin: bool | None = None  # known only of one who speaks as the group
    profile: Profile | None = None  # when a person's mailbox passes the request on to a room
    thread: int = 0  # the post whose comments it is among: a thread, but no topic
    direct_topic: int = 0  # in a channel's direct-messages chat
    inline: str = ""  # the id of the inline message that was tapped, in whose chat no bot can write

    @property
    def is_private(self) -> bool:
        return self.chat_id > 0


class Tap(_Request, tag="Tap", kw_only=True):
    ephemeral_id: int = 0  # of the tapped message. Only its tapper sees it, so it counts as private
    query: str
    message_id: int
    callback: Callback | None  # None if the data is not ours

    @property
    def kind(self) -> CallbackKind | None:
        return self.callback.kind if self.callback else None


class Command(_Request, tag="Command", kw_only=True):
    name: str  # empty for plain text in private
    text: str
    is_anonymous: bool = False  # sent as the group or as a channel
    sent_at: float = 0  # or edited, by Telegram's clock; long ago if it waited out an outage
    message_id: int = 0
    is_edit: bool = False  # made within EDIT_SECONDS of the message


Request = Tap | Command


# From Telegram


class Rights(Struct, frozen=True):
    """What the bot may do as a group's admin."""

    pin: bool
    delete: bool


class BotAdded(_Input, tag="BotAdded"):
    title: str
    language: str
    rights: Rights | None = None
    may_be_upgrade: bool = False  # becoming a supergroup looks the same


class WritingChanged(_Input, tag="WritingChanged"):
    """The bot may write again, or no longer: in a private chat, a group or one topic."""

    allowed: bool
    topic: int | None = None
    rights: Rights | None = None


class PinNotice(_Input, tag="PinNotice"):
    """The service message that a pin by the bot leaves in the chat."""

    message_id: int


class MemberLeft(_Input, tag="MemberLeft"):
    user: int


class Migrated(_Input, tag="Migrated"):
    chat_id: int


class Retitled(_Input, tag="Retitled"):
    title: str


# From the sender and the store


class Receipt(_Input, tag="Receipt"):
    """A message that the game waits on was delivered, or cannot be."""

    game: int
    user: int | None  # None: the table
    generation: int
    turn: int = 0
    at: float = 0
    delivered: bool = True
    pinned: bool | None = None  # None: not tried
    prompt: int = 0  # the decision that the message asks for
    gone: bool = False  # the account has been deleted


class Damaged(_Input, tag="Damaged"):
    """A table's stored data was unreadable, and has been set aside."""

    topic: int


class Suspended(_Input, tag="Suspended"):
    """The room has come from a backup, and its clocks are to stand where that found them."""

    at: float
    downtime: Downtime


class Restored(_Input, tag="Restored"):
    """After a restore or a ban, the chats may show another game than the stored one."""


# Between a person and their rooms


class Seated(_Input, tag="Seated"):
    room: Address
    profile: Profile | None  # the seat's copy; None when they no longer play there
    remembered: bool  # whether the room still holds anything about them


class ProfileChanged(_Input, tag="ProfileChanged"):
    user: int
    profile: Profile


class SendHand(_Input, tag="SendHand"):
    user: int
    game: int | None = None
    topic: int | None = None  # of their private chat, where they asked


class OpenedLink(_Input, tag="OpenedLink"):
    sender: Sender
    profile: Profile
    topic: int
    game: int
    token: str


class Offered(_Input, tag="Offered"):
    offer: Offer


class LanguageSeen(_Input, tag="LanguageSeen"):
    """Telegram gave this language with a tap, which only the room saw."""

    language: str


class ZoneTold(_Input, tag="ZoneTold"):
    """In answer to a room's question."""

    zone: str


class CommandRefused(_Input, tag="CommandRefused"):
    """By the room to which it was passed on, so an edit of its message may run."""

    message_id: int


class Played(_Input, tag="Played"):
    """A game with no group, for the person's own record."""

    room: Address
    result: Result
    at: float  # later than the room's last, so that one which comes twice counts once


class Forget(_Input, tag="Forget"):
    user: int


Input = (
    Tap
    | Command
    | BotAdded
    | WritingChanged
    | PinNotice
    | MemberLeft
    | Migrated
    | Retitled
    | Receipt
    | Damaged
    | Suspended
    | Restored
    | Seated
    | ProfileChanged
    | SendHand
    | OpenedLink
    | Offered
    | LanguageSeen
    | ZoneTold
    | CommandRefused
    | Played
    | Forget
)


def asks_to_be_forgotten(item: Input) -> bool:
    if isinstance(item, Tap):
        return item.kind is CallbackKind.FORGET
    return isinstance(item, Command) and item.name == "forgetme"
