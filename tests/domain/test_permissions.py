"""Every row of the tables of commands and callbacks keeps out those whom it should."""

import pytest
from msgspec.structs import replace

from tests.support.positions import BLUE, RED, YELLOW
from tests.support.world import ANA, CHAT, GROUP, LUIS, MARTA, OMAR, World
from tgbot.domain.callback_data import Callback, CallbackKind
from tgbot.domain.callbacks import CALLBACKS, ROOM_CALLBACKS
from tgbot.domain.commands import COMMANDS, ROOM_COMMANDS
from tgbot.domain.notices import NoticeKind
from tgbot.domain.routes import Scope, Who
from tgbot.domain.table.state import Pause

HOST, PLAYER, ADMIN, STRANGER = ANA, LUIS, OMAR, 5
FOR_HOSTS = (Who.HOST, Who.HOST_OF_CHAT, Who.HOST_OR_RETURNING)
# What a handler would act on, if it were reached.
ARGUMENTS = {"kick": str(MARTA), "end": "yes", "set": "pace=live", "pace": "live", "move": "draw"}


def names(table, *who):
    return [name for name, route in table.items() if route.who in who]


def game(*, paused=False):
    world = World().deal_hands(RED, BLUE, YELLOW)
    if paused:
        world.say(HOST, CHAT, "/pause")
    return world


def callback(world, kind):
    table = world.table
    prompt = table.play.prompt if table.game else 0
    return Callback(kind, ARGUMENTS.get(kind, ""), GROUP, table.number, prompt)


def tap(world, user, kind, chat=CHAT):
    return world.tap_input(user, chat, callback(world, kind))


def command(world, user, name):
    return world.command_input(user, CHAT, f"/{name} {ARGUMENTS.get(name, '')}")


def refusal(world, request):
    """The one notice that a request brings, when all that it changes is its sender's quota."""
    before = world.state()
    step = world.step(*request)
    assert replace(world.state(), quota=before.quota) == before
    assert not step.envelopes and not step.documents
    [notice] = [answer.notice for answer in step.answers] + [spec.view for spec in step.messages]
    return notice.kind


def test_every_kind_of_button_has_a_row():
    """But for those that take the row of a command."""
    assert {route.name for route in CALLBACKS} == set(CallbackKind) - {CallbackKind.COMMAND}


@pytest.mark.parametrize("table", [CALLBACKS, COMMANDS], ids=["callbacks", "commands"])
def test_no_row_hides_another(table):
    assert len({(type(route), route.name) for route in table}) == len(table)


def test_the_rows_that_guard_a_game_stay_guarded():
    """The tests below read the tables, so they would pass over a row that was opened to all."""
    assert set(names(ROOM_COMMANDS, *FOR_HOSTS)) >= {"pause", "resume", "kick", "end"}
    assert set(names(ROOM_COMMANDS, Who.PLAYER)) >= {"hand", "leave"}
    assert set(names(ROOM_CALLBACKS, *FOR_HOSTS)) >= {
        "pace",
        "resume",
        "kick",
        "end",
        "keep",
        "set",
        *("word", "slow", "faster", "whom"),
    }
    assert set(names(ROOM_CALLBACKS, Who.PLAYER)) >= {
        *("move", "aim", "back", "peek", "hand", "hint", "history", "known", "time", "return"),
        *("here", "more", "nudge", "byhand", "quit", "shout"),
    }
    assert {name for name, route in ROOM_CALLBACKS.items() if route.scope is Scope.ROOM_CHAT} >= {
        *("leave", "pace", "add", "remove", "level"),
        *("resume", "kick", "end", "new", "send", "set"),
        *("word", "here", "quit", "seat", "slow", "whom"),
    }


@pytest.mark.parametrize("user", [PLAYER, STRANGER], ids=["player", "stranger"])
@pytest.mark.parametrize("kind", names(ROOM_CALLBACKS, *FOR_HOSTS))
def test_a_hosts_button_refuses_anyone_else(kind, user):
    world = game(paused=True)
    assert refusal(world, tap(world, user, kind)) is NoticeKind.HOST_ONLY_TAP


@pytest.mark.parametrize("user", [PLAYER, STRANGER], ids=["player", "stranger"])
@pytest.mark.parametrize("name", names(ROOM_COMMANDS, *FOR_HOSTS))
def test_a_hosts_command_refuses_anyone_else(name, user):
    world = game(paused=name != "pause")
    assert refusal(world, command(world, user, name)) is NoticeKind.HOST_ONLY


@pytest.mark.parametrize("name", names(ROOM_COMMANDS, *FOR_HOSTS))
def test_a_hosts_command_on_a_button_refuses_another_player(name):
    world = game(paused=name != "pause")
    button = Callback(CallbackKind.COMMAND, name, GROUP, world.table.number)
    assert refusal(world, world.tap_input(PLAYER, CHAT, button)) is NoticeKind.HOST_ONLY_TAP


@pytest.mark.parametrize("kind", names(ROOM_CALLBACKS, *FOR_HOSTS))
def test_a_hosts_button_refuses_an_admin_whom_telegram_will_not_confirm(kind):
    world = game(paused=True)
    world.admins = None
    assert refusal(world, tap(world, ADMIN, kind)) is NoticeKind.ADMINS_UNKNOWN


@pytest.mark.parametrize("user", [ADMIN, STRANGER], ids=["admin", "stranger"])
@pytest.mark.parametrize("kind", names(ROOM_CALLBACKS, Who.PLAYER))
def test_a_players_button_refuses_anyone_without_a_seat(kind, user):
    world = game()
    assert refusal(world, tap(world, user, kind)) is NoticeKind.NOT_SEATED


@pytest.mark.parametrize("name", names(ROOM_COMMANDS, Who.PLAYER))
def test_a_players_command_refuses_a_stranger(name):
    world = game()
    assert refusal(world, command(world, STRANGER, name)) is NoticeKind.NOT_SEATED


@pytest.mark.parametrize(
    "kind", [name for name, route in ROOM_CALLBACKS.items() if route.scope is Scope.ROOM_CHAT]
)
def test_a_button_of_the_rooms_chat_refuses_even_the_host_in_private(kind):
    world = game(paused=True)
    assert refusal(world, tap(world, HOST, kind, chat=HOST)) is NoticeKind.STALE


def test_join_in_private_refuses_someone_who_is_not_in_the_group():
    world = World()
    world.say(HOST, CHAT, "/new")
    world.outsiders.add(STRANGER)
    request = tap(world, STRANGER, CallbackKind.JOIN, chat=STRANGER)
    assert refusal(world, request) is NoticeKind.JOIN_IN_GROUP


@pytest.mark.parametrize("user", [HOST, ADMIN], ids=["host", "admin"])
def test_resume_is_for_the_host_and_the_admins(user):
    world = game(paused=True)

    assert world.press(PLAYER, CHAT, "Resume").kind is NoticeKind.HOST_ONLY_TAP
    assert Pause.ASKED in world.table.pauses

    assert world.press(user, CHAT, "Resume").kind is NoticeKind.RESUMED
    assert not world.table.pauses


@pytest.mark.parametrize("user", [HOST, ADMIN], ids=["host", "admin"])
def test_keep_is_for_the_host_and_the_admins(user):
    world = game()
    question = world.say(HOST, CHAT, "/kick")

    assert world.press(PLAYER, CHAT, "Nobody").kind is NoticeKind.HOST_ONLY_TAP
    assert world.text(CHAT) == question

    world.press(user, CHAT, "Nobody")
    assert world.view(CHAT).kind is NoticeKind.KEPT
