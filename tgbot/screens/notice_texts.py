"""The words of each notice, in plain text. A refusal names its cause and what to do."""

from tgbot.domain.notices import NoticeKind
from tgbot.domain.parsing.durations import PaceProblem
from tgbot.screens.locales import phrase

NOTICE_TEXTS: dict[NoticeKind | PaceProblem, str] = {
    NoticeKind.JOINED: phrase("You’re in. Your cards will come in private."),
    NoticeKind.START_ME: phrase(
        "Tap Start in our private chat, so that I can send you your cards."
    ),
    NoticeKind.YOU_ARE_IN: phrase(
        "✅ You’re in. Go back to the group: your cards come here after the deal."
    ),
    NoticeKind.YOU_LEFT: phrase("👋 You left the game"),
    NoticeKind.HAS_LEFT: phrase("👋 {name} left the game"),
    NoticeKind.WAS_KICKED: phrase("🚪 {name} was removed from the game."),
    NoticeKind.KEPT: phrase("Nothing has changed."),
    NoticeKind.REFRESHED: phrase(
        "The game was restored to an earlier point. Fresh buttons are coming."
    ),
    NoticeKind.HAND_SENT: phrase("Your hand is on its way to our private chat."),
    NoticeKind.HINT: phrase("💡 Hint: {advice}"),
    NoticeKind.TIME_ADDED: phrase("⏳ {name} has more time."),
    NoticeKind.WELCOME_BACK: phrase("Welcome back! You play your own turns again."),
    NoticeKind.PAUSED: phrase("⏸ Paused, and the clocks stand still. Go on with {resume}"),
    NoticeKind.RESUMED: phrase("▶️ The game goes on."),
    NoticeKind.SAVED: phrase("Saved."),
    NoticeKind.FORGOTTEN: phrase("I have deleted your data. Send /start to play again."),
    NoticeKind.DAMAGED: phrase(
        "Sorry: I could not read this game’s saved data. Please start a new one."
    ),
    NoticeKind.UNKNOWN_BUTTON: phrase("That button no longer works. Use my latest message."),
    NoticeKind.UNKNOWN_COMMAND: phrase("I didn’t understand that. Tap Help to see my commands."),
    NoticeKind.GROUPS_ONLY: phrase("That command is for a group’s game. Send it in the group."),
    NoticeKind.PRIVATE_ONLY: phrase("That command works in our private chat."),
    NoticeKind.TOO_FAST: phrase("That is too much at once. Try again in a minute."),
    NoticeKind.FAILED: phrase(
        "Something went wrong on my side, and nothing changed. Please try again."
    ),
    NoticeKind.NO_GAME: phrase("There is no game here yet. Shall we start one?"),
    NoticeKind.NO_GAMES: phrase("You are not in any game yet."),
    NoticeKind.NO_SOLO_GAME: phrase(
        "You have no game against the computer. For a group’s game, send that in the group."
    ),
    NoticeKind.GAME_OVER: phrase("That game is over. Start another with {new}"),
    NoticeKind.GAME_RUNNING: phrase(
        "There is a game here already. A new one can start when it ends."
    ),
    NoticeKind.TOO_MANY_TABLES: phrase(
        "This group has all the games it can hold. Finish or end one first."
    ),
    NoticeKind.NOT_DEALT: phrase("The cards are not dealt yet. Tap Deal first."),
    NoticeKind.ALREADY_DEALT: phrase("The cards are already dealt. Yours are in our private chat."),
    NoticeKind.TOO_LATE: phrase("The cards are dealt, so nobody can join until the next game."),
    NoticeKind.ALREADY_SEATED: phrase("You’re already in. Tap Deal when everyone has joined."),
    NoticeKind.ALREADY_SO: phrase("That is already so."),
    NoticeKind.NOT_SEATED: phrase(
        "You are not in this game. You can join any game before its deal."
    ),
    NoticeKind.JOIN_FIRST: phrase("That is for the players. Tap Join first."),
    NoticeKind.ANONYMOUS: phrase(
        "I can’t tell who you are when you write as a group or a channel. "
        "Use the buttons, or write as yourself."
    ),
    NoticeKind.TABLE_FULL: phrase("All 8 seats are taken. Someone must leave to make room."),
    NoticeKind.TOO_FEW: phrase("It takes 2 players. Wait for a friend, or add a computer."),
    NoticeKind.STILL_AWAITED: phrase("Waiting for {name} to tap Start in my private chat."),
    NoticeKind.NOT_YOUR_TURN: phrase("It’s {name}’s move. I’ll write when it’s yours."),
    NoticeKind.STALE: phrase("The game has moved on. Use the newest buttons."),
    NoticeKind.DISCARD_FIRST: phrase("Now you must discard. Tap a card in our private chat."),
    NoticeKind.ILLEGAL: phrase("That move is not possible now. Choose one of the buttons on show."),
    NoticeKind.IS_PAUSED: phrase(
        "The game is paused. The host or an admin can resume it in the group."
    ),
    NoticeKind.IS_CUT_OFF: phrase(
        "The game is paused because I can’t write at its table. "
        "Ask an admin to let me write there, or to reopen the topic."
    ),
    NoticeKind.IS_UNATTENDED: phrase(
        "The game is paused because everyone is on holiday. "
        "It goes on when a player returns or turns their autopilot off."
    ),
    NoticeKind.NOT_PAUSED: phrase("The game is not paused. See it with {table}"),
    NoticeKind.ALREADY_EXTENDED: phrase(
        "This clock has had more time already. It can be given only once."
    ),
    NoticeKind.HOST_ONLY: phrase("Only the game’s host or a group admin can do that."),
    NoticeKind.HOST_ONLY_TAP: phrase(
        "Only the game’s host or a group admin can do that. "
        "Telegram hides anonymous admins from me, so they must type the command instead."
    ),
    NoticeKind.UNKNOWN_PLAYER: phrase(
        "Nobody in this game is “{text}”. Send {kick} to see the players."
    ),
    NoticeKind.UNKNOWN_SETTING: phrase("“{text}” is not a setting. Send {settings} to see them."),
    NoticeKind.NO_DIRECT_MESSAGES: phrase(
        "I can’t run a game in a channel’s direct messages. Add me to a group, or write to me."
    ),
    NoticeKind.ADMINS_UNKNOWN: phrase(
        "Telegram did not tell me whether you are an admin. Try again, or ask the game’s host."
    ),
    NoticeKind.UNREACHABLE: phrase(
        "{name}, I can’t write to you. Open our private chat and unblock me to get your hand."
    ),
    NoticeKind.UNKNOWN_PLACE: phrase(
        "I don’t know “{text}”. Type a large city near you, an offset like UTC-3, "
        "or hours like 23-8."
    ),
    NoticeKind.QUIET_TOO_LONG: phrase(
        "Quiet hours can last 16 hours at most. Type fewer, like 23-8."
    ),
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
