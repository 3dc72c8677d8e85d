"""Every kind of button, with who may tap it, where, and at what cost. Playing is always free.

A COMMAND button has no row here: it takes the row of the command that it names.
"""

from tgbot.domain.callback_data import CallbackKind as Kind
from tgbot.domain.quota import EDIT, FREE, MESSAGE
from tgbot.domain.room import (
    chat_pages,
    departures,
    host_controls,
    invitations,
    lobby,
    moves,
    opening,
    replays,
    tools,
)
from tgbot.domain.routes import RoomRoute, Route, Scope, UserRoute, Who
from tgbot.domain.tournament import controls, sign_up
from tgbot.domain.user import offers, pages, preferences, private_games

CALLBACKS: tuple[Route, ...] = (
    # In a lobby
    RoomRoute(Kind.JOIN, lobby.join, Who.ANYONE, EDIT, Scope.ANY_CHAT, private_cost=EDIT),
    RoomRoute(Kind.LEAVE, lobby.leave, Who.ANYONE, EDIT, in_tournament=sign_up.leave),
    RoomRoute(Kind.PACE, lobby.set_pace, Who.HOST, EDIT, in_tournament=sign_up.set_pace),
    RoomRoute(Kind.ADD_COMPUTER, lobby.add_computer, Who.ANYONE, EDIT),
    RoomRoute(Kind.REMOVE_COMPUTER, lobby.remove_computer, Who.ANYONE, EDIT),
    RoomRoute(Kind.LEVEL, lobby.set_level, Who.ANYONE, EDIT),
    RoomRoute(Kind.VARIANT, lobby.set_variant, Who.HOST, EDIT, in_tournament=sign_up.set_variant),
    RoomRoute(Kind.BY_HAND, lobby.play_by_hand, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.DEAL, lobby.deal, Who.ANYONE, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.POSTED, opening.first_tap, Who.ANYONE, EDIT),
    # In a game
    RoomRoute(Kind.MOVE, moves.move, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.AIM, moves.aim, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.BACK, moves.back, Who.PLAYER, 2 * EDIT, Scope.ANY_CHAT),  # and what it undoes
    RoomRoute(Kind.SHOUT, moves.shout, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.PLAY_HERE, tools.play_here, Who.PLAYER, FREE, Scope.ROOM_CHAT),
    RoomRoute(Kind.PEEK, tools.peek, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.SEND_HAND, tools.send_hand, Who.PLAYER, EDIT, Scope.ANY_CHAT, private_cost=EDIT),
    RoomRoute(Kind.HINT, tools.hint, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.HISTORY, tools.history, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.KNOWN, tools.known, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.MORE, tools.more, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.TABLE_MORE, tools.table_more, Who.ANYONE, FREE),
    RoomRoute(Kind.PICTURE, tools.picture, Who.ONLOOKER, MESSAGE, Scope.ANY_CHAT, MESSAGE),
    RoomRoute(Kind.MORE_TIME, tools.more_time, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.NUDGE, tools.nudge, Who.PLAYER, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.RETURN, moves.come_back, Who.PLAYER, FREE, Scope.ANY_CHAT),
    # Seats
    RoomRoute(Kind.QUIT, departures.leave, Who.PLAYER, EDIT, in_tournament=controls.leave),
    RoomRoute(Kind.TAKE_SEAT, departures.take_seat, Who.ANYONE, EDIT),
    RoomRoute(Kind.NEXT_GAME, invitations.ask_for_next, Who.ANYONE, FREE),
    # The host's
    RoomRoute(Kind.SLOW_DOWN, host_controls.slow_down, Who.HOST, MESSAGE),
    RoomRoute(Kind.SPEED_UP, host_controls.speed_up, Who.HOST, MESSAGE, Scope.ANY_CHAT),
    RoomRoute(Kind.CHOOSE_KICK, host_controls.choose_kick, Who.HOST, EDIT),
    RoomRoute(
        Kind.RESUME,
        host_controls.resume,
        Who.HOST_OR_RETURNING,
        EDIT,
        in_tournament=controls.resume,
    ),
    RoomRoute(Kind.KICK, host_controls.kick, Who.HOST, EDIT, in_tournament=controls.kick),
    RoomRoute(Kind.END, host_controls.end_game, Who.HOST, EDIT, in_tournament=controls.end),
    RoomRoute(
        Kind.KEEP, host_controls.keep, Who.HOST, EDIT, Scope.ANY_CHAT, in_tournament=controls.keep
    ),
    # On a tournament's card
    RoomRoute(Kind.SIGN_UP, sign_up.enter, Who.ANYONE, EDIT, Scope.ANY_CHAT, private_cost=EDIT),
    RoomRoute(Kind.ROUNDS, sign_up.set_rounds, Who.ANYONE, EDIT),
    RoomRoute(Kind.ZONE, sign_up.set_zone, Who.ANYONE, EDIT),
    RoomRoute(Kind.START, sign_up.start, Who.ANYONE, MESSAGE),
    # In a room's chat
    RoomRoute(Kind.NEW_GAME, opening.new_game, Who.ANYONE, MESSAGE),
    RoomRoute(Kind.REMATCH, opening.rematch, Who.ANYONE, MESSAGE, Scope.ANY_CHAT, MESSAGE),
    RoomRoute(Kind.REPLAY, replays.show, Who.ANYONE, FREE, Scope.ANY_CHAT),
    RoomRoute(Kind.SEND, chat_pages.send, Who.ANYONE, MESSAGE),
    RoomRoute(Kind.SET, chat_pages.change_setting, Who.HOST_OF_CHAT, EDIT),
    # In private
    UserRoute(Kind.NEW_GAME, private_games.new, MESSAGE),
    UserRoute(Kind.INVITE, private_games.invite, MESSAGE),
    UserRoute(Kind.ACCEPT, offers.accept, FREE),
    UserRoute(Kind.SEND, pages.send, MESSAGE),
    UserRoute(Kind.OPEN, pages.open_in_place, FREE),
    UserRoute(Kind.CLOSE, pages.close, FREE),
    UserRoute(Kind.SET, preferences.change, FREE),
    UserRoute(Kind.FORGET, preferences.forget, FREE),
)

ROOM_CALLBACKS = {route.name: route for route in CALLBACKS if isinstance(route, RoomRoute)}
USER_CALLBACKS = {route.name: route for route in CALLBACKS if isinstance(route, UserRoute)}
