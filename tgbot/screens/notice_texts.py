"""The words of each remark, in plain text. A refusal names its cause and what to do."""

from tgbot.domain.notices import Say
from tgbot.domain.parsing.durations import PaceProblem
from tgbot.screens.locales import phrase

SAYINGS: dict[Say | PaceProblem, str] = {
    Say.JOINED: phrase("You’re in. Your cards will come in private."),
    Say.START_ME: phrase("Tap Start in our private chat, so that I can send you your cards."),
    Say.YOU_ARE_IN: phrase(
        "✅ You’re in. Go back to the group: your cards come here after the deal."
    ),
    Say.YOU_LEFT: phrase("👋 You left the game"),
    Say.HAS_LEFT: phrase("👋 {name} left the game"),
    Say.WAS_KICKED: phrase("🚪 {name} was removed from the game."),
    Say.KEPT: phrase("Nothing has changed."),
    Say.REFRESHED: phrase("The game was restored to an earlier point. Fresh buttons are coming."),
    Say.HAND_SENT: phrase("Your hand is on its way to our private chat."),
    Say.HINT: phrase("💡 Hint: {advice}"),
    Say.TIME_ADDED: phrase("⏳ {name} has more time."),
    Say.WELCOME_BACK: phrase("Welcome back! You play your own turns again."),
    Say.PAUSED: phrase("⏸ Paused, and the clocks stand still. Go on with {resume}"),
    Say.RESUMED: phrase("▶️ The game goes on."),
    Say.SAVED: phrase("Saved."),
    Say.FORGOTTEN: phrase("I have deleted your data. Send /start to play again."),
    Say.DAMAGED: phrase("Sorry: I could not read this game’s saved data. Please start a new one."),
    Say.UNKNOWN_BUTTON: phrase("That button no longer works. Use my latest message."),
    Say.UNKNOWN_COMMAND: phrase("I didn’t understand that. Tap Help to see my commands."),
    Say.GROUPS_ONLY: phrase("That command is for a group’s game. Send it in the group."),
    Say.PRIVATE_ONLY: phrase("That command works in our private chat."),
    Say.TOO_FAST: phrase("That is too much at once. Try again in a minute."),
    Say.FAILED: phrase("Something went wrong on my side, and nothing changed. Please try again."),
    Say.NO_GAME: phrase("There is no game here yet. Shall we start one?"),
    Say.NO_GAMES: phrase("You are not in any game yet."),
    Say.NO_SOLO_GAME: phrase(
        "You have no game against the computer. For a group’s game, send that in the group."
    ),
    Say.GAME_OVER: phrase("That game is over. Start another with {new}"),
    Say.GAME_RUNNING: phrase("There is a game here already. A new one can start when it ends."),
    Say.TOO_MANY_TABLES: phrase(
        "This group has all the games it can hold. Finish or end one first."
    ),
    Say.NOT_DEALT: phrase("The cards are not dealt yet. Tap Deal first."),
    Say.ALREADY_DEALT: phrase("The cards are already dealt. Yours are in our private chat."),
    Say.TOO_LATE: phrase("The cards are dealt, so nobody can join until the next game."),
    Say.ALREADY_SEATED: phrase("You’re already in. Tap Deal when everyone has joined."),
    Say.ALREADY_SO: phrase("That is already so."),
    Say.NOT_SEATED: phrase("You are not in this game. You can join any game before its deal."),
    Say.JOIN_FIRST: phrase("That is for the players. Tap Join first."),
    Say.ANONYMOUS: phrase(
        "I can’t tell who you are when you write as a group or a channel. "
        "Use the buttons, or write as yourself."
    ),
    Say.TABLE_FULL: phrase("All 8 seats are taken. Someone must leave to make room."),
    Say.TOO_FEW: phrase("It takes 2 players. Wait for a friend, or add a computer."),
    Say.STILL_AWAITED: phrase("Waiting for {name} to tap Start in my private chat."),
    Say.NOT_YOUR_TURN: phrase("It’s {name}’s move. I’ll write when it’s yours."),
    Say.STALE: phrase("The game has moved on. Use the newest buttons."),
    Say.DISCARD_FIRST: phrase("Now you must discard. Tap a card in our private chat."),
    Say.ILLEGAL: phrase("That move is not possible now. Choose one of the buttons on show."),
    Say.IS_PAUSED: phrase("The game is paused. The host or an admin can resume it in the group."),
    Say.IS_CUT_OFF: phrase(
        "The game is paused because I can’t write at its table. "
        "Ask an admin to let me write there, or to reopen the topic."
    ),
    Say.IS_UNATTENDED: phrase(
        "The game is paused because everyone is on holiday. "
        "It goes on when a player returns or turns their autopilot off."
    ),
    Say.NOT_PAUSED: phrase("The game is not paused. See it with {table}"),
    Say.ALREADY_EXTENDED: phrase(
        "This clock has had more time already. It can be given only once."
    ),
    Say.HOST_ONLY: phrase("Only the game’s host or a group admin can do that."),
    Say.HOST_ONLY_TAP: phrase(
        "Only the game’s host or a group admin can do that. "
        "Telegram hides anonymous admins from me, so they must type the command instead."
    ),
    Say.UNKNOWN_PLAYER: phrase("Nobody in this game is “{text}”. Send {kick} to see the players."),
    Say.UNKNOWN_SETTING: phrase("“{text}” is not a setting. Send {settings} to see them."),
    Say.NO_DIRECT_MESSAGES: phrase(
        "I can’t run a game in a channel’s direct messages. Add me to a group, or write to me."
    ),
    Say.ADMINS_UNKNOWN: phrase(
        "Telegram did not tell me whether you are an admin. Try again, or ask the game’s host."
    ),
    Say.UNREACHABLE: phrase(
        "{name}, I can’t write to you. Open our private chat and unblock me to get your hand."
    ),
    Say.UNKNOWN_PLACE: phrase(
        "I don’t know “{text}”. Type a large city near you, an offset like UTC-3, "
        "or hours like 23-8."
    ),
    Say.QUIET_TOO_LONG: phrase("Quiet hours can last 16 hours at most. Type fewer, like 23-8."),
    PaceProblem.UNKNOWN_WORD: phrase(
        "I don’t know “{text}”. Use live, slow, turn= or hide=, as in:\n{new} turn=12h hide=30m"
    ),
    PaceProblem.NO_UNIT: phrase("“{text}” needs a unit: s, m, h or d, as in:\n{new} turn=12h"),
    PaceProblem.BAD_DURATION: phrase(
        "I can’t read a time in “{text}”. Give a number and a unit, as in:\n{new} turn=1h30m"
    ),
    PaceProblem.AMBIGUOUS_NUMBER: phrase(
        "“{text}” could be thousands or a decimal. Write it like 1500s or 1.5h."
    ),
    PaceProblem.OUT_OF_RANGE: phrase(
        "“{text}” is out of range. Choose a time from {shortest} to {longest}."
    ),
    PaceProblem.CONFLICT: phrase(
        "“{text}” contradicts what came before it. Give the pace and each clock only once."
    ),
}
