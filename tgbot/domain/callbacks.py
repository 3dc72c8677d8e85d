"""Every kind of button, with who may tap it, where, and at what cost. Playing is always free."""

from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.quota import EDIT, FREE, MESSAGE
from tgbot.domain.room import chat_pages, host_controls, lobby, moves
from tgbot.domain.routes import RoomRoute, Route, Scope, UserRoute, Who
from tgbot.domain.user import pages, preferences, private_games

CALLBACKS: tuple[Route, ...] = (
    # In a lobby
    RoomRoute(Kind.JOIN, lobby.join, Who.ANYONE, EDIT),
    RoomRoute(Kind.LEAVE, lobby.leave, Who.ANYONE, EDIT),
    RoomRoute(Kind.PACE, lobby.set_pace, Who.HOST, EDIT),
    RoomRoute(Kind.ADD_COMPUTER, lobby.add_computer, Who.ANYONE, EDIT),
    RoomRoute(Kind.REMOVE_COMPUTER, lobby.remove_computer, Who.ANYONE, EDIT),
    RoomRoute(Kind.LEVEL, lobby.set_level, Who.ANYONE, EDIT),
    RoomRoute(Kind.DEAL, lobby.deal, Who.ANYONE, FREE),
    # In a game
    RoomRoute(Kind.MOVE, moves.move, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.AIM, moves.aim, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.BACK, moves.back, Who.PLAYER, 2 * EDIT, Scope.ANY_CHAT),  # and what it undoes
    RoomRoute(Kind.PEEK, moves.peek, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.SEND_HAND, moves.send_hand, Who.PLAYER, EDIT, Scope.ANY_CHAT, private_cost=EDIT),
    RoomRoute(Kind.HINT, moves.hint, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.HISTORY, moves.history, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.KNOWN, moves.known, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.MORE_TIME, moves.more_time, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.RETURN, moves.come_back, Who.PLAYER, FREE, Scope.ANY_CHAT),
    # The host's
    RoomRoute(Kind.RESUME, host_controls.resume, Who.HOST_OR_RETURNING, EDIT),
    RoomRoute(Kind.KICK, host_controls.kick, Who.HOST, EDIT),
    RoomRoute(Kind.END, host_controls.end_game, Who.HOST, EDIT),
    RoomRoute(Kind.KEEP, host_controls.keep, Who.HOST, EDIT),
    # In a room's chat
    RoomRoute(Kind.NEW_GAME, lobby.new_game, Who.ANYONE, MESSAGE),
    RoomRoute(Kind.REMATCH, lobby.rematch, Who.ANYONE, MESSAGE),
    RoomRoute(Kind.SEND, chat_pages.send, Who.ANYONE, MESSAGE),
    RoomRoute(Kind.SET, chat_pages.change_setting, Who.HOST_OF_CHAT, EDIT),
    # In private
    UserRoute(Kind.NEW_GAME, private_games.new, MESSAGE),
    UserRoute(Kind.SEND, pages.send, MESSAGE),
    UserRoute(Kind.OPEN, pages.open_in_place, FREE),
    UserRoute(Kind.SET, preferences.change, FREE),
    UserRoute(Kind.FORGET, preferences.forget, FREE),
)

ROOM_CALLBACKS = {route.name: route for route in CALLBACKS if isinstance(route, RoomRoute)}
USER_CALLBACKS = {route.name: route for route in CALLBACKS if isinstance(route, UserRoute)}
