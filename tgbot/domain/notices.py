"""Short things to tell one person: a toast for a tap, a reply to a command."""

from enum import Enum, unique
from typing import NamedTuple, TypeVar

from engine import Action, Cards
from tgbot.domain.parsing.durations import PaceProblem
from tgbot.languages import phrase

T = TypeVar("T")


@unique
class NoticeKind(Enum):
    """Plain text. `{name}` and `{text}` come from the notice, and `{new}` is the command /new."""

    # What happened
    JOINED = phrase("You’re in. Your cards will come in private.")
    START_ME = phrase("Tap Start in our private chat, so that I can send you your cards.")
    YOU_ARE_IN = phrase("✅ You’re in. Go back to the group: your cards come here after the deal.")
    YOU_LEFT = phrase("👋 You left the game")
    HAS_LEFT = phrase("👋 {name} left the game")
    WAS_KICKED = phrase("🚪 {name} was removed from the game.")
    KEPT = phrase("Nothing has changed.")
    REFRESHED = phrase("The game was restored to an earlier point. Fresh buttons are coming.")
    HAND_SENT = phrase("Your hand is on its way to our private chat.")
    TIME_ADDED = phrase("⏳ {name} has more time.")
    WELCOME_BACK = phrase("Welcome back! You play your own turns again.")
    PAUSED = phrase("⏸ Paused, and the clocks stand still. Go on with {resume}")
    RESUMED = phrase("▶️ The game goes on.")
    SAVED = phrase("Saved.")
    FORGOTTEN = phrase("I have deleted your data. Send /start to play again.")
    DAMAGED = phrase("Sorry: I could not read this game’s saved data. Please start a new one.")
    # Why not
    UNKNOWN_BUTTON = phrase("That button no longer works. Use my latest message.")
    UNKNOWN_COMMAND = phrase("I didn’t understand that. Tap Help to see my commands.")
    GROUPS_ONLY = phrase("That command is for a group’s game. Send it in the group.")
    PRIVATE_ONLY = phrase("That command works in our private chat.")
    TOO_FAST = phrase("That is too much at once. Try again in a minute.")
    FAILED = phrase("Something went wrong on my side, and nothing changed. Please try again.")
    NO_GAME = phrase("There is no game here yet. Shall we start one?")
    NO_GAMES = phrase("You are not in any game yet.")
    NO_SOLO_GAME = phrase(
        "You have no game against the computer. For a group’s game, send that in the group."
    )
    GAME_OVER = phrase("That game is over. Start another with {new}")
    GAME_RUNNING = phrase("There is a game here already. A new one can start when it ends.")
    TOO_MANY_TABLES = phrase("This group has all the games it can hold. Finish or end one first.")
    NOT_DEALT = phrase("The cards are not dealt yet. Tap Deal first.")
    ALREADY_DEALT = phrase("The cards are already dealt. Yours are in our private chat.")
    TOO_LATE = phrase("The cards are dealt, so nobody can join until the next game.")
    ALREADY_SEATED = phrase("You’re already in. Tap Deal when everyone has joined.")
    ALREADY_SO = phrase("That is already so.")
    NOT_SEATED = phrase("You are not in this game. You can join any game before its deal.")
    JOIN_FIRST = phrase("That is for the players. Tap Join first.")
    ANONYMOUS = phrase(
        "I can’t tell who you are when you write as a group or a channel. "
        "Use the buttons, or write as yourself."
    )
    TABLE_FULL = phrase("All 8 seats are taken. Someone must leave to make room.")
    TOO_FEW = phrase("It takes 2 players. Wait for a friend, or add a computer.")
    STILL_AWAITED = phrase("Waiting for {name} to tap Start in my private chat.")
    NOT_YOUR_TURN = phrase("It’s {name}’s move. I’ll write when it’s yours.")
    STALE = phrase("The game has moved on. Use the newest buttons.")
    DISCARD_FIRST = phrase("Now you must discard. Tap a card in our private chat.")
    ILLEGAL = phrase("That move is not possible now. Choose one of the buttons on show.")
    IS_PAUSED = phrase("The game is paused. The host or an admin can resume it in the group.")
    IS_CUT_OFF = phrase(
        "The game is paused because I can’t write at its table. "
        "Ask an admin to let me write there, or to reopen the topic."
    )
    IS_UNATTENDED = phrase(
        "The game is paused because everyone is on holiday. "
        "It goes on when a player returns or turns their autopilot off."
    )
    NOT_PAUSED = phrase("The game is not paused. See it with {table}")
    ALREADY_EXTENDED = phrase("This clock has had more time already. It can be given only once.")
    HOST_ONLY = phrase("Only the game’s host or a group admin can do that.")
    HOST_ONLY_TAP = phrase(
        "Only the game’s host or a group admin can do that. "
        "Telegram hides anonymous admins from me, so they must type the command instead."
    )
    UNKNOWN_PLAYER = phrase("Nobody in this game is “{text}”. Send {kick} to see the players.")
    UNKNOWN_SETTING = phrase("“{text}” is not a setting. Send {settings} to see them.")
    NO_DIRECT_MESSAGES = phrase(
        "I can’t run a game in a channel’s direct messages. Add me to a group, or write to me."
    )
    ADMINS_UNKNOWN = phrase(
        "Telegram did not tell me whether you are an admin. Try again, or ask the game’s host."
    )
    UNREACHABLE = phrase(
        "{name}, I can’t write to you. Open our private chat and unblock me to get your hand."
    )
    UNKNOWN_PLACE = phrase(
        "I don’t know “{text}”. Type a large city near you, an offset like UTC-3, "
        "or hours like 23-8."
    )
    QUIET_TOO_LONG = phrase("Quiet hours can last 16 hours at most. Type fewer, like 23-8.")


class Notice(NamedTuple):
    kind: NoticeKind | PaceProblem
    name: str = ""  # a player's
    text: str = ""  # as someone typed it
    start: str = ""  # opens the private chat, with this as the argument of /start


class HandAlert(NamedTuple):
    cards: Cards


class HintAlert(NamedTuple):
    action: Action
    target: str


# What a handler answers. An alert holds a secret, so it is only ever the answer to a tap.
Response = Notice | HandAlert | HintAlert | None


class Refused(Exception):
    """Raised before anything has changed, to tell the sender why not."""

    def __init__(
        self, kind: NoticeKind | PaceProblem, name: str = "", text: str = "", start: str = ""
    ) -> None:
        self.notice = Notice(kind, name, text, start=start)


def chosen(choice: T | None, current: T) -> T:
    """A button's choice, if it is a real one and changes something."""
    if choice is None:
        raise Refused(NoticeKind.UNKNOWN_BUTTON)
    if choice == current:
        raise Refused(NoticeKind.ALREADY_SO)
    return choice
