"""Short things to tell one person: a toast for a tap, a reply to a command."""

from enum import Enum, unique
from typing import NamedTuple, TypeVar

from engine import Action, Cards, Colour, Variant
from engine.strategy import Reason
from tgbot.domain.pace import Pace
from tgbot.domain.parsing.durations import PaceError, PaceProblem, parse_setup
from tgbot.domain.table.state import Setup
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
    ORDER_ACCEPTED = phrase("Done, for your slow games. Change it at any time in /settings.")
    BY_HAND = phrase("In this game I play for you only by orders that you set yourself.")
    BY_ORDERS = phrase("I play your dull turns again.")
    HANDED_ON = phrase("🤖 {name} left, and a computer plays that seat.")
    KICKED_FROM_SEAT = phrase("🚪 {name} was removed, and a computer plays that seat.")
    SEAT_IS_YOURS = phrase("The seat is yours. Your cards are in our private chat.")
    WILL_TELL = phrase("🔔 I’ll write to you when the next game opens.")
    MISSED_THE_DEAL = phrase(
        "The cards were dealt before I could send you yours. I’ll write to you when the next game "
        "opens."
    )
    NUDGED = phrase("👋 I have nudged {name}.")
    SPED_UP = phrase("🐇 The game goes on as a brisk one.")
    SLOWED_DOWN = phrase("🐢 The game goes on as a slow one.")
    LEFT_TOURNAMENT = phrase("👋 {name} left the tournament.")
    KICKED_FROM_TOURNAMENT = phrase("🚪 {name} was removed from the tournament.")
    TOURNAMENT_ENDED = phrase("🏁 The tournament was called off.")

    # Why not
    UNKNOWN_BUTTON = phrase("That button no longer works. Use my latest message.")
    UNKNOWN_COMMAND = phrase("I didn’t understand that. Tap Help to see my commands.")
    GROUPS_ONLY = phrase("That command is for a group’s game. Send it in the group.")
    PRIVATE_ONLY = phrase("That command works in our private chat.")
    TOO_FAST = phrase("That is too much at once. Try again in a minute.")
    FAILED = phrase("Something went wrong on my side, and nothing changed. Please try again.")
    NO_GAME = phrase("There is no game here yet. Shall we start one?")
    NO_GAMES = phrase("You are not in any game yet.")
    GAME_OVER = phrase("That game is over. Start another with {new}")
    GAME_RUNNING = phrase("There is a game here already. A new one can start when it ends.")
    TOO_MANY_TABLES = phrase("This group has all the games it can hold. Finish or end one first.")
    NOT_DEALT = phrase("The cards are not dealt yet. Tap Deal first.")
    ALREADY_DEALT = phrase("The cards are already dealt. Yours are in our private chat.")
    TOO_LATE = phrase(
        "The cards are dealt. Use the table’s buttons to get in, or open another game."
    )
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
    DECIDED = phrase("No more moves: {name} has something to say.")
    STALE = phrase("The game has moved on. Use the newest buttons.")
    DISCARD_FIRST = phrase("Now you must discard. Tap a card in our private chat.")
    ILLEGAL = phrase("That move is not possible now. Choose one of the buttons on show.")
    IS_PAUSED = phrase("The game is paused until the host or an admin resumes it.")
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
    HOST_ONLY = phrase("Only the host, {name}, or a group admin can do that.")
    HOST_ONLY_TAP = phrase(
        "Only the host, {name}, or an admin can do that. Anonymous admins are hidden from me, and "
        "must type the command."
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
        "I don’t know “{text}”. Type a large city near you, the time on your clock, "
        "or an offset like UTC-3."
    )
    UNKNOWN_HOURS = phrase(
        "I can’t read all of “{text}”. From when to when is your night? Type it like 23:30-7."
    )
    QUIET_TOO_LONG = phrase("Quiet hours can last 16 hours at most. Type fewer, like 23-8.")
    NO_PRIVATE_GAME = phrase(
        "You have no game in this chat. For a group’s game, send that in the group."
    )
    HOST_ALONE = phrase("Only the host, {name}, can do that.")
    ADMINS_ONLY = phrase("Only a group admin can do that now.")
    ADMINS_ONLY_TAP = phrase(
        "Only a group admin can do that now. Anonymous admins are hidden from me, and must type "
        "the command."
    )
    LOBBY_OPEN = phrase("A game here is waiting for players. Tap Join there.")
    REMATCH_PLAYED = phrase("That rematch has been played. Tap Rematch under the latest game.")
    JUST_INVITED = phrase("Your invitation is ready in this chat. For another, send /invite.")
    TOO_MANY_HERE = phrase("This chat has 4 games already. Finish or end one first.")
    TOO_MANY_INVITES = phrase(
        "You have 5 invitations open. Deal or leave one first: /games lists them."
    )
    TOO_MANY_GAMES = phrase(
        "You have 30 games open. Finish or leave one first: /games lists them in our private chat."
    )
    TOO_MANY_HOSTED = phrase(
        "You host 2 games in this chat already. Finish or end one, or let someone else open this."
    )
    TOO_MANY_WAITING = phrase(
        "Too many people are waiting already. Watch this chat for the next game."
    )
    SECOND_TABLE = phrase("All 8 seats are taken. Tap “Second table” in the group.")
    OLD_LINK = phrase(
        "That invitation is no longer open. Ask for a new link, or send /invite to make your own."
    )
    JOIN_IN_GROUP = phrase(
        "Telegram does not confirm that you are in that group. Tap Join at its table."
    )
    WAS_REMOVED = phrase("You were removed from this game, so you can join only the next one.")
    HAD_A_SEAT = phrase("You have had a seat in this game already.")
    SEAT_TAKEN = phrase("Somebody has just taken that seat.")
    NOT_YOUR_QUESTION = phrase("That question is for another player. To leave, send {leave}")
    NOT_YOUR_GAME = phrase("That is only for those who played that game to its end.")
    REPLAY_GONE = phrase("That game has no replay any more. They are kept for 30 days.")
    REPLAY_NOT_YET = phrase("That game is still being played. Its replay comes when it ends.")
    REPLAY_NOT_KEPT = phrase("That game has no replay: not all of its moves were kept.")
    YOUR_OWN_MOVE = phrase("It’s your own move.")
    ALREADY_NUDGED = phrase("{name} has been nudged already. It works once for each clock.")
    IS_RESTING = phrase("These are {name}’s quiet hours. Try again later.")
    TOURNAMENT_OPEN = phrase("There is a tournament here already. Another can open when it ends.")
    TOURNAMENT_BEGUN = phrase(
        "The tournament has started. If you are in it, you can go with {leave}"
    )
    TOURNAMENT_OVER = phrase("That tournament is over. Open another with {tournament}")
    TOURNAMENT_FULL = phrase("All 100 places are taken. Someone must leave to make room.")
    TOO_FEW_ENTRANTS = phrase(
        "A tournament takes 5 people who have started me in private. "
        "Fewer can play an ordinary game."
    )
    TOO_MANY_TOURNAMENTS = phrase("This group has 3 tournaments already. One must end first.")
    NOT_ENTERED = phrase("You are not in this tournament.")
    NO_TABLE_YET = phrase("No such game is being played now. See the tournament with {table}")


class Notice(NamedTuple):
    kind: NoticeKind | PaceProblem
    name: str = ""  # a player's
    text: str = ""  # as someone typed it
    start: str = ""  # opens the private chat, with this as the argument of /start


class HandAlert(NamedTuple):
    cards: Cards
    colour: Colour | None  # the one that they would rather collect
    variant: Variant


class HintAlert(NamedTuple):
    action: Action
    target: str
    reason: Reason


class HandHere:
    """Show the tapper their hand and moves, in the group and to them alone."""


# What a handler answers. An alert holds a secret, so it is only ever the answer to a tap.
Response = Notice | HandAlert | HintAlert | None
Outcome = Response | HandHere


class Refused(Exception):
    """Raised before anything has changed, to tell the sender why not."""

    def __init__(
        self, kind: NoticeKind | PaceProblem, name: str = "", text: str = "", start: str = ""
    ) -> None:
        self.notice = Notice(kind, name, text, start=start)


def chosen(choice: T, current: T) -> T:
    """A button's choice, if it changes something."""
    if choice == current:
        raise Refused(NoticeKind.ALREADY_SO)
    return choice


def typed_setup(text: str, default: Pace) -> Setup:
    """The arguments of /new, or a refusal that says what is wrong with them."""
    try:
        return Setup(*parse_setup(text, default))
    except PaceError as error:
        raise Refused(error.problem, text=error.text) from None
