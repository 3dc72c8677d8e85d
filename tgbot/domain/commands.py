"""Every command. Dispatch, permissions, quotas, the menus and /help all come from this table."""

from tgbot.domain.quota import MESSAGE
from tgbot.domain.room import chat_pages, departures, host_controls, opening, tools
from tgbot.domain.routes import RoomRoute, Route, UserRoute, Who
from tgbot.domain.tournament import controls, sign_up
from tgbot.domain.user import pages, private_games, typed_settings
from tgbot.domain.views.types import Page
from tgbot.languages import phrase

# fmt: off
COMMANDS: tuple[Route, ...] = (
    RoomRoute("new", opening.new, Who.ANYONE, MESSAGE, menu=phrase("Start a game")),
    RoomRoute("tournament", sign_up.command, Who.ANYONE, MESSAGE, menu=phrase("Open a tournament")),
    RoomRoute("table", tools.show_table, Who.ONLOOKER, MESSAGE, menu=phrase("Show the table again"), in_tournament=controls.show),
    RoomRoute("hand", tools.hand, Who.PLAYER, MESSAGE, menu=phrase("Get your hand in private"), in_tournament=controls.hand),
    RoomRoute("leave", departures.ask_leave, Who.PLAYER, MESSAGE, menu=phrase("Leave the game"), in_tournament=controls.ask_leave),
    RoomRoute("pause", host_controls.pause, Who.HOST, MESSAGE, menu=phrase("Pause the game"), in_tournament=controls.pause),
    RoomRoute("resume", host_controls.resume, Who.HOST_OR_RETURNING, MESSAGE, menu=phrase("Resume the game"), in_tournament=controls.resume),
    RoomRoute("kick", host_controls.ask_kick, Who.HOST, MESSAGE, menu=phrase("Remove a player"), in_tournament=controls.ask_kick),
    RoomRoute("end", host_controls.ask_end, Who.HOST, MESSAGE, menu=phrase("End the game"), in_tournament=controls.ask_end),
    RoomRoute("settings", chat_pages.settings, Who.ANYONE, MESSAGE, menu=phrase("Language and pace")),
    RoomRoute("stats", chat_pages.page(Page.STATS), Who.ANYONE, MESSAGE, menu=phrase("Wins and titles")),
    RoomRoute("rules", chat_pages.page(Page.RULES), Who.ANYONE, MESSAGE, menu=phrase("How to play")),
    RoomRoute("help", chat_pages.page(Page.HELP), Who.ANYONE, MESSAGE, menu=phrase("List the commands")),
    RoomRoute("start", chat_pages.page(Page.WELCOME), Who.ANYONE, MESSAGE),

    UserRoute("games", pages.page(Page.GAMES), MESSAGE, menu=phrase("List your games")),
    UserRoute("hand", pages.hands, MESSAGE, menu=phrase("Show your hand again")),
    UserRoute("new", private_games.new, MESSAGE, menu=phrase("Play the computer")),
    UserRoute("invite", private_games.invite, MESSAGE, menu=phrase("Play friends, with no group")),
    UserRoute("settings", typed_settings.command(Page.SETTINGS), MESSAGE, menu=phrase("Language, orders, quiet hours")),
    UserRoute("stats", pages.page(Page.STATS), MESSAGE, menu=phrase("Wins and titles")),
    UserRoute("rules", pages.page(Page.RULES), MESSAGE, menu=phrase("How to play")),
    UserRoute("help", pages.page(Page.HELP), MESSAGE, menu=phrase("List the commands")),
    UserRoute("start", pages.start, MESSAGE, menu=phrase("Show the welcome")),
    UserRoute("forgetme", pages.page(Page.FORGET), MESSAGE, menu=phrase("Delete your data")),
    UserRoute("hide", typed_settings.command(Page.HIDE), MESSAGE),
    UserRoute("autopilot", typed_settings.command(Page.AUTOPILOT), MESSAGE),
    UserRoute("quiet", typed_settings.command(Page.QUIET), MESSAGE),
    UserRoute("zone", typed_settings.command(Page.ZONE), MESSAGE),
    UserRoute("leave", private_games.forward_leave, MESSAGE),
    UserRoute("end", private_games.forward, MESSAGE),
    UserRoute("kick", private_games.forward_to_friends, MESSAGE),
    UserRoute("pause", private_games.forward_to_friends, MESSAGE),
    UserRoute("resume", private_games.forward_to_friends, MESSAGE),
    UserRoute("table", private_games.forward_to_friends, MESSAGE),
    UserRoute("", typed_settings.answer, MESSAGE),  # plain text
)
# fmt: on

ROOM_COMMANDS = {route.name: route for route in COMMANDS if isinstance(route, RoomRoute)}
USER_COMMANDS = {route.name: route for route in COMMANDS if isinstance(route, UserRoute)}


def is_offered(name: str) -> bool:
    """In a group, any other command may be meant for another bot."""
    return any(route.name == name and route.menu for route in COMMANDS)
